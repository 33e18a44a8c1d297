"""Text from outside the program, shown as it is."""

from textual.content import Content

from ...device.languages.printable import printable


def plain(text: str, style: str = "") -> Content:
    """`text` with neither its markup nor its terminal escapes obeyed."""
    return Content.styled(printable(text), style) if style else Content(printable(text))
