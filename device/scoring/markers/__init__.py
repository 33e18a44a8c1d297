"""Numbers that describe how something was said."""
