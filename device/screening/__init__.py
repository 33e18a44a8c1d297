"""The one pipeline from a person's answers to a result, and the rules for what a result may say."""
