"""Text from bytes, as Windows, Excel and Praat save it."""

import json


def decoded(content: bytes) -> str | None:
    """None if it is not text. Unicode is never left to the guesser, which takes CHAT's symbols for damage."""
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes

        if (best := from_bytes(content, cp_isolation=["cp1252"]).best()) is None:
            return None
        text = str(best)
    return None if "\0" in text else text
