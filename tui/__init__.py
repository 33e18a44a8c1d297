"""The commands and the Textual app."""
