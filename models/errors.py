"""The base of every error that is worded for a person."""


class VoxcogError(Exception):
    """A failure whose message names the cause and, where there is one, the fix."""


class MissingExtraError(VoxcogError):
    def __init__(self, purpose: str, extra: str) -> None:
        super().__init__(
            f'{purpose} needs the "{extra}" extra. In the voxcog folder, run: pip install ".[{extra}]"'
        )
