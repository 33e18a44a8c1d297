"""What a user says of a file that holds several subtests."""

from msgspec import Struct

from ....models.speech import Span
from ...records.cuts import Cut

SESSION = "session"
"""What its name or row has in place of a subtest."""


class Stated(Struct, frozen=True):
    spans: tuple[tuple[str, Span], ...] = ()
    """From a table. These overrule all else."""
    grid: tuple[tuple[str, tuple[Cut, ...]], ...] | None = None
    """From a TextGrid. It takes the place of the search."""
    searched: bool = True
