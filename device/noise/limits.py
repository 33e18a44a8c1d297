"""Where each figure starts to harm scores. docs/noise.md says how they were measured."""

from dataclasses import dataclass
from math import inf
from typing import Literal

Verdict = Literal["ok", "warn", "block"]


@dataclass(frozen=True)
class Limits:
    """From best to worst, whichever way the figure runs."""

    suspect: float
    """Past this, it warns if the recogniser was unsure too."""
    warn_unheard: float
    """Past this, it warns if there is no recogniser to ask."""
    warn: float
    block: float

    def verdict(self, figure: float, unsure: bool | None = None) -> Verdict:
        worse = 1 if self.block > self.suspect else -1
        warn = self.warn_unheard if unsure is None else self.suspect if unsure else self.warn
        return (
            "block"
            if worse * figure > worse * self.block
            else "warn"
            if worse * figure > worse * warn
            else "ok"
        )


UNSURE_WORDS = 0.15
"""The share of doubtful words from which the recogniser counts as unsure."""

STEADY_SNR_DB = Limits(suspect=22, warn_unheard=13, warn=9, block=7)
PAUSE_SNR_DB = Limits(suspect=16, warn_unheard=3, warn=0, block=-inf)
COVERED_SHARE = Limits(suspect=0, warn_unheard=0.3, warn=0.5, block=inf)
OTHER_VOICE_SHARE = Limits(suspect=0, warn_unheard=0.06, warn=0.15, block=inf)
CLIPPED_SHARE = Limits(suspect=0.02, warn_unheard=0.02, warn=0.15, block=0.4)
DROPOUT_SHARE = Limits(suspect=0, warn_unheard=0.02, warn=0.05, block=0.2)
VOICE_DBFS = Limits(suspect=-60, warn_unheard=-65, warn=-70, block=-80)

DEAD_MICROPHONE_DBFS = -100.0
# With no voice to compare, a room is held against one at a usual level. It warns early: it is
# easier to put right before the screening, and the person may speak softly.
USUAL_VOICE_DBFS = -26.0
ROOM_STEADY_SNR_DB = Limits(suspect=22, warn_unheard=22, warn=22, block=7)
ROOM_CHANGING_SNR_DB = Limits(suspect=10, warn_unheard=10, warn=10, block=-inf)
ROOM_VOICE_SHARE = Limits(suspect=0.1, warn_unheard=0.1, warn=0.1, block=0.4)
