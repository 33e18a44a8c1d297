"""Where each figure starts to harm scores. docs/noise.md says how they were measured."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from statistics import fmean

import numpy as np

from ....models.speech import Word
from ...records.quality import Verdict

WORD_DOUBT = (0.2, 0.3)  # Up to the first the recogniser is sure, and from the second it is unsure.
UNHEARD_UNSURENESS = 0.4


@dataclass(frozen=True)
class Limits:
    """From best to worst, whichever way the figure runs."""

    suspect: float
    """Past this, it warns if the recogniser was unsure too."""
    warn: float
    block: float

    def verdict(self, figure: float, unsureness: float = 0.0) -> Verdict:
        worse = 1 if self.block > self.suspect else -1
        if worse * figure > worse * self.block:
            return "block"
        warn = self.warn + unsureness * (self.suspect - self.warn)
        return "warn" if worse * figure > worse * warn else "ok"


def unsureness_of(words: Sequence[Word]) -> float:
    """From 0 to 1. The recogniser's own doubt is the best sign that noise did harm."""
    if not words:
        return UNHEARD_UNSURENESS
    doubt = fmean(1 if word.doubtful else 1 - word.confidence for word in words)
    return float(np.interp(doubt, WORD_DOUBT, (0, 1)))


STEADY_SNR_DB = Limits(suspect=18, warn=8, block=7)
UNPAUSED_SNR_DB = Limits(suspect=11, warn=8, block=7)
"""With no pause, the floor may be only the faintest of the speech itself."""
PAUSE_SNR_DB = Limits(suspect=21, warn=0, block=-inf)
COVERED_SHARE = Limits(suspect=0.05, warn=0.8, block=inf)
OTHER_VOICE_SHARE = Limits(suspect=0.1, warn=0.2, block=inf)
OVERLAP_SHARE = Limits(suspect=0.33, warn=0.45, block=inf)
CLIPPED_SHARE = Limits(suspect=0.02, warn=0.15, block=0.4)
DROPOUT_SHARE = Limits(suspect=0, warn=0.05, block=0.2)
VOICE_DBFS = Limits(suspect=-60, warn=-70, block=-80)

DEAD_MICROPHONE_DBFS = -100.0
# With no voice to compare, a room is held against one at a usual level. It warns early: it is
# easier to put right before the screening, and the person may speak softly.
USUAL_VOICE_DBFS = -26.0
ROOM_STEADY_SNR_DB = Limits(suspect=22, warn=22, block=7)
ROOM_CHANGING_SNR_DB = Limits(suspect=10, warn=10, block=-inf)
ROOM_VOICE_SHARE = Limits(suspect=0.1, warn=0.1, block=0.4)
