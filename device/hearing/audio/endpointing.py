"""Decides when an answer is over. Cutting off someone who is thinking would lower their score."""

from dataclasses import dataclass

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
    silent_work: bool = False
    """Silence is part of the task, as in counting or searching, and so does not end it."""
    least_s: float = 0.0
    first_word_s: float = FIRST_WORD_PATIENCE_S
    thinking_s: float = THINKING_PATIENCE_S
    settled_s: float = SETTLED_PATIENCE_S

    def is_over(self, heard_s: float, quiet_s: float, has_spoken: bool, settled: bool) -> bool:
        """After `heard_s`, the last `quiet_s` silent. `settled`: the words so far make a whole answer."""
        if self.whole_time:
            return heard_s >= self.limit_s
        if heard_s >= self.limit_s:
            return quiet_s >= BREATH_S or heard_s >= self.limit_s + OVERTIME_S
        if heard_s < self.least_s:
            return False
        if settled:
            return quiet_s >= self.settled_s
        patience_s = self.thinking_s if has_spoken else self.first_word_s
        return quiet_s >= patience_s and not self.silent_work
