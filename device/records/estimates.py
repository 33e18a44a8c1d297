"""What a site's heads estimate of one answer, and of a whole screening. Both are for staff only."""

from typing import Literal

from msgspec import Struct

from ...models.messages import Message
from ...models.paths import Provenance

Group = Literal["no_impairment", "mci", "dementia"]
TotalModel = Literal["linear", "fused"]


class ScoreEstimate(Struct, frozen=True, kw_only=True):
    """It stands beside the rule score, and never replaces it."""

    score: float | None = None
    """None if it is withheld."""
    withheld: Message | None = None
    rule_score: float | None = None
    """What the rules gave when it was made. It holds only while they still do."""
    rmse: float = 0.0
    """Against the experts of the cohort, cross-validated."""
    provenance: Provenance = Provenance()
    head: str = ""
    """The fingerprint of the weights, so that `outputs` never reach another bundle's total."""
    outputs: tuple[float, ...] = ()
    """What the fused total takes from this answer. States are too large to store."""


class TotalEstimate(Struct, frozen=True, kw_only=True):
    """The total that the site's experts would have given, motor subtests included."""

    value: float
    lowest: float
    highest: float
    """The ends of a `COVERAGE` interval, widened by taking doubtful scores both ways."""
    groups: tuple[Group, ...]
    """Those that the interval reaches into, mildest first."""
    subtests: tuple[str, ...]
    model: TotalModel
    provenance: Provenance = Provenance()
    cohort: str
    people: int
    simulated: bool

    @property
    def is_clear(self) -> bool:
        return len(self.groups) == 1

    @property
    def raises_outcome(self) -> bool:
        return not self.simulated and "no_impairment" not in self.groups
