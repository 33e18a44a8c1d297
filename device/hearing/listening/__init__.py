"""From a recording to the words that were said, with their times and doubts."""
