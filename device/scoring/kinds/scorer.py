"""What every kind's scorer takes, and what they all do alike."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, ClassVar, Generic, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ...languages.mentions import Utterance
from ...records.corrections import Credit
from ...records.evidence import Reading
from ...records.hearing import Hearing, Vocabulary
from ...records.protocol import Protocol
from ...records.result import Floor, Measure
from ...records.scores import Item, SubtestScore, unscored
from ...records.subtests import Subtest

if TYPE_CHECKING:
    from ....models.embedder import Embedder
    from ....models.entailment import EntailmentModel

Kind = TypeVar("Kind", bound=Subtest, covariant=True)


class ScoringContext(Struct, frozen=True, kw_only=True):
    """What a scorer needs besides the subtest and the words."""

    now: datetime | None = None
    """The local time of the answer. None if unknown, as for an old recording."""
    day_only: bool = False
    clock_trusted: bool = False
    """The clock is synchronised, or staff confirmed it. If not, a mismatch with it is doubtful."""
    attempt: int = 1
    """From 1. A later try follows the subtest's `again`."""
    credits: tuple[Credit, ...] = ()
    readings: tuple[Reading, ...] = ()
    """Of this subtest's list, in all its trials."""
    cue_starts_s: tuple[float, ...] = ()
    cut_start: bool = False
    cut_end: bool = False
    """The recording starts, or stops, in mid-speech."""
    trimmed: bool = False
    """Somebody else chose where the recording starts and stops."""
    unrecorded_s: float = 0.0
    """How much shorter it is than a task that runs for its whole time."""
    practice_s: float = 0.0
    garbled: bool = False
    """Any item that was not heard may have been said."""
    excused: bool = False
    """But for the way that it was given, the answer might have been perfect, whatever was said."""
    as_good_as: float | None = None
    """Another hearing earned this, so the score may be no worse."""
    embedder: "Embedder | None" = None
    entailment: "EntailmentModel | None" = None

    def settled(self, items: Iterable[Item], may_earn: Callable[[Item], bool] = lambda _: True) -> list[Item]:
        """`items`, with staff's rulings on them. A scorer counts only after this."""
        settled = list(items)
        for credit in self.credits:
            if (at := credit.find(settled)) is not None and (may_earn(settled[at]) or not credit.credited):
                settled[at] = replace(settled[at], credited=credit.credited, doubtful=False, reviewed=True)
        return settled


class Breach(NamedTuple):
    """Whether a score is under one of our floors: with all doubt for the person, and with all against."""

    floor: Floor
    at_best: bool
    at_worst: bool


@dataclass(frozen=True)
class Scorer(Generic[Kind]):
    subtest: Kind

    needs_embedder: ClassVar[bool] = False
    """It scores by meaning, so a credited word need not be a word of the key."""
    lures_to_key: ClassVar[bool] = False
    """Its vocabulary is small and open, so an intrusion is easily heard as a word of the key."""
    places_cuts: ClassVar[bool] = False
    """`mark` knows which items a cut can have taken. Otherwise it can have taken any."""
    has_natural_end: ClassVar[bool] = False
    """`sounds_whole` can tell. Free recall is never whole."""

    @property
    def vocabulary(self) -> Vocabulary | None:
        """What the recogniser may know of the task. It is the same whatever the key."""
        return None

    def mark(self, hearing: Hearing, context: ScoringContext) -> SubtestScore:
        raise NotImplementedError

    def sounds_whole(self, score: SubtestScore) -> bool:
        """As many items as were asked for have been said, right or wrong."""
        return False

    def is_keyed(self, item: Item) -> bool:
        """Leaving it uncredited costs a point."""
        return item.note not in ("intrusion", "false alarm")

    def breaches(self, score: SubtestScore, first: SubtestScore | None) -> Sequence[Breach]:
        """One for each floor that the subtest has. `first` is the score of the subtest that it recalls."""
        if not self.subtest.is_timed:
            return ()
        finished, limit_s = score.is_open and score.details.get("finished"), self.subtest.limit_s
        return [Breach("unfinished", score.best >= limit_s, score.worst >= limit_s and not finished)]

    def measures(self, protocol: Protocol, scores: Mapping[str, SubtestScore]) -> Sequence[Measure]:
        """Those that begin with this subtest. `scores` are the whole screening's."""
        return ()

    def answers_cue(self, index: int, hearing: Hearing) -> bool:
        """Whether this is a whole answer to that cue, right or wrong."""
        return False

    def goes_on(self, hearings: Sequence[Hearing]) -> bool:
        """After these answers to the first cues."""
        return True

    def score(self, hearing: Hearing, context: ScoringContext) -> SubtestScore:
        """The score, or why there is none: silence and "I can't hear you" are not wrong answers."""
        subtest, utterance = self.subtest, Utterance(hearing.words, self.subtest.language)
        if not utterance.tokens:
            return unscored(subtest, "needs_review" if hearing.doubts else "no_response")
        score = self.mark(hearing, context)
        if not any(item.credited for item in score.items):
            if utterance.covered_by(utterance.lexicon.cannot_hear):
                return unscored(subtest, "could_not_hear")
            if subtest.exhibit and utterance.covered_by(utterance.lexicon.cannot_see):
                return unscored(subtest, "could_not_see")
        if context.garbled or (not self.places_cuts and (context.cut_start or context.cut_end)):
            score = self._with_errors_in_doubt(score, hearing)
        if (
            (other := context.as_good_as) is not None
            and (other > score.best) == subtest.scale.higher_is_better
            and not subtest.is_timed
        ):
            score = _reaching(score, other)
        return _reaching(score, subtest.scale.perfect) if context.excused else score

    def at_best(self, confirmed_errors: int, hearing: Hearing) -> float:
        """The score if every error but those that staff have confirmed is the machine's."""
        scale = self.subtest.scale
        return 0 if self.subtest.is_timed else abs(scale.perfect - min(confirmed_errors, scale.most))

    def _with_errors_in_doubt(self, score: SubtestScore, hearing: Hearing) -> SubtestScore:
        errors = [item for item in score.items if self.is_keyed(item) and not item.credited]
        items = (
            replace(item, doubtful=True) if item in errors and not item.reviewed else item
            for item in score.items
        )
        best = self.at_best(sum(item.reviewed for item in errors), hearing)
        is_better = best > score.best if score.scale.higher_is_better else best < score.best
        return _reaching(replace(score, items=tuple(items)), best) if is_better else score


def _reaching(score: SubtestScore, value: float) -> SubtestScore:
    if score.lowest <= value <= score.highest:
        return score
    return replace(
        score, status="needs_review", lowest=min(score.lowest, value), highest=max(score.highest, value)
    )
