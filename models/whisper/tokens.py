"""Whisper's tokens: the ones that steer it, and how the others make words."""

from collections.abc import Sequence
from pathlib import Path

from tokenizers import Tokenizer

from ..errors import VoxcogError

_WORD_START = "Ġ"  # How a byte-level tokenizer writes a leading space.


class LanguageError(VoxcogError):
    """The recogniser does not know the language."""


class Tokens:
    def __init__(self, tokenizer_file: Path, language: str, multilingual: bool) -> None:
        self._tokenizer = Tokenizer.from_file(str(tokenizer_file))
        self.end = self._special("endoftext")
        # Its name differs between releases, but never its place.
        self.no_speech = self._special("notimestamps") - 1
        self._multilingual = multilingual
        self.start = self.start_for(language)

    def start_for(self, language: str) -> list[int]:
        task = (language, "transcribe") if self._multilingual else ()
        return [self._special(name) for name in ("startoftranscript", *task, "notimestamps")]

    def _special(self, name: str) -> int:
        token: int = self._tokenizer.token_to_id(f"<|{name}|>")
        return token

    def encode(self, text: str) -> list[int]:
        """`text` as it is written after a space."""
        tokens: list[int] = self._tokenizer.encode(f" {text}", add_special_tokens=False).ids
        return tokens

    def decode(self, tokens: Sequence[int]) -> str:
        text: str = self._tokenizer.decode(list(tokens))
        return text.strip()

    def starts_word(self, token: int) -> bool:
        piece: str = self._tokenizer.id_to_token(token)
        return piece.startswith(_WORD_START)

    def is_digits(self, token: int) -> bool:
        piece: str = self._tokenizer.id_to_token(token)
        return piece.removeprefix(_WORD_START).isdecimal()

    def is_mark(self, token: int) -> bool:
        piece: str = self._tokenizer.id_to_token(token)
        return piece.isascii() and not any(char.isalnum() for char in piece)
