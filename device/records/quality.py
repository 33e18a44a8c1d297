"""The verdict on the sound of one recording."""

from typing import Literal

from msgspec import Struct

from ...models.messages import Message, message
from .hearing import Doubt

Verdict = Literal["ok", "warn", "block"]
Problem = Literal[
    "no_signal", "too_quiet", "clipping", "dropouts", "steady_noise", "changing_noise", "other_voices"
]
EQUIPMENT_PROBLEMS: tuple[Problem, ...] = ("no_signal", "too_quiet", "clipping", "dropouts")


class Quality(Struct, frozen=True, kw_only=True):
    verdict: Verdict = "ok"
    problems: tuple[Problem, ...] = ()
    """The worst first. Empty when the verdict is ok."""
    level_dbfs: float | None = None
    """Of the voice, or of the room if nobody spoke."""
    snr_db: float | None = None
    """Against the steady noise, as a mean over the bands of speech. None if nobody spoke."""
    clipped_share: float = 0.0
    dropout_share: float = 0.0
    doubts: tuple[Doubt, ...] = ()
    """Speech under a short sound or a dropout, or in what may be another voice."""
    source: str = ""
    """What the noise sounds like, if the bundle can name noises."""

    @property
    def equipment_fault(self) -> bool:
        """The microphone is to blame, not the room."""
        return bool(self.problems) and self.problems[0] in EQUIPMENT_PROBLEMS

    @property
    def advice(self) -> Message:
        all_clear = "quiet-room" if self.snr_db is None else "good-sound"
        return message(f"advice-{self.problems[0] if self.problems else all_clear}")

    def advice_on(self, from_file: bool) -> Message:
        """Nobody can try a finished recording again."""
        return message(f"file-advice-{self.problems[0]}") if from_file and self.problems else self.advice
