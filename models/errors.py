"""The base of every error that is worded for a person."""

from .messages import Message, verbatim


class VoxcogError(Exception):
    """A failure whose text names the cause and, where there is one, the fix. A screen words its `code`."""

    def __init__(self, text: str, code: Message | None = None) -> None:
        super().__init__(text)
        self.code = code


class MissingExtraError(VoxcogError):
    def __init__(self, purpose: str, extra: str) -> None:
        super().__init__(
            f'{purpose} needs the "{extra}" extra. In the voxcog folder, run: python install.py {extra} '
            f'(or, in an environment of your own: pip install ".[{extra}]")'
        )


def cause_of(error: Exception) -> Message:
    return (error.code if isinstance(error, VoxcogError) else None) or verbatim(str(error))
