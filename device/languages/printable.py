"""Text from outside the program: names, transcripts and file names."""


def printable(text: str) -> str:
    """`text` without the control characters that a terminal would obey."""
    return "".join(char if char.isprintable() or char == "\n" else " " for char in text)
