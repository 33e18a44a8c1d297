"""Decides when an answer is over. Cutting off someone who is thinking would lower their score."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...models.speech import Span

FIRST_WORD_PATIENCE_S = 20.0
THINKING_PATIENCE_S = 12.0  # Ten seconds of thought in mid-answer is ordinary.
SETTLED_PATIENCE_S = 3.0  # Room for "no, wait" after an answer that sounds whole.
BREATH_S = 1.0
OVERTIME_S = 15.0


@dataclass(frozen=True)
class Endpointing:
    limit_s: float
    whole_time: bool = False
    """The task lasts exactly `limit_s`, however long the silences are."""

    def is_over(self, heard_s: float, speech: Sequence[Span], settled: bool = False) -> bool:
        """After `heard_s` of audio. `settled` says that the words so far make a whole answer."""
        if self.whole_time:
            return heard_s >= self.limit_s
        quiet_s = quiet_for_s(heard_s, speech)
        if heard_s >= self.limit_s:
            return quiet_s >= BREATH_S or heard_s >= self.limit_s + OVERTIME_S
        if not speech:
            return quiet_s >= FIRST_WORD_PATIENCE_S
        return quiet_s >= (SETTLED_PATIENCE_S if settled else THINKING_PATIENCE_S)


def quiet_for_s(heard_s: float, speech: Sequence[Span]) -> float:
    return heard_s - (speech[-1].end_s if speech else 0.0)
