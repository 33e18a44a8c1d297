"""Marks one try by itself: its words, as staff have corrected them, against its key."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ...models.messages import Message, message
from ..records.corrections import Correction, Credit, Edit, Ruling
from ..records.evidence import Answer, Reading
from ..records.hearing import Hearing
from ..records.scores import SubtestScore, scored, unscored
from ..records.subtests import Subtest
from .doubt import weighed_by_key, with_echoes_in_doubt
from .edits import edited
from .kinds.scorer import ScoringContext
from .models import ScoringModels

UNFIT = message("review-unfit")


class Marking(Struct, frozen=True, kw_only=True):
    subtest: Subtest
    answer: Answer
    hearing: Hearing | None
    context: ScoringContext
    """With nothing that could excuse an error."""
    score: SubtestScore
    ruling: Correction | None
    warnings: tuple[Message, ...]
    misfiled: bool = False
    other_language: bool = False
    """One of its screening's files is in another language than the protocol."""

    @property
    def ruled(self) -> SubtestScore:
        """The score that staff set, or else this one."""
        if not (self.ruling and isinstance(self.ruling.change, Ruling)):
            return self.score
        if isinstance(value := self.ruling.change.score, str):
            return replace(unscored(self.subtest, value), items=self.score.items)
        return replace(self.score, status="ok", score=value, lowest=value, highest=value)


def mark(
    subtest: Subtest,
    answer: Answer,
    corrections: Sequence[Correction],
    models: ScoringModels,
    readings: tuple[Reading, ...] = (),
    earlier: Sequence[Answer] = (),
) -> Marking:
    occasion, changes = answer.occasion, [one.change for one in corrections]
    context = ScoringContext(
        now=occasion.at,
        day_only=occasion.day_only,
        clock_trusted=occasion.clock_trusted,
        attempt=occasion.attempt,
        readings=readings,
        cue_starts_s=answer.cue_starts_s,
        trimmed=occasion.from_file,
    )
    hearing = answer.second_hearing or answer.hearing
    if hearing and answer.hearing and any(word.doubtful or word.risk for word in hearing.words):
        scores = (models.score(subtest, one, context) for one in (hearing, answer.hearing))
        hearing = weighed_by_key(subtest, hearing, *scores)
    if not corrections:
        context = replace(context, as_good_as=_best_other_score(subtest, answer, earlier, context, models))
    # In timed and cued tasks, the same words come again of themselves.
    if hearing and not (subtest.cues or subtest.is_timed):
        tries = filter(None, (one.second_hearing or one.hearing for one in earlier))
        hearing = with_echoes_in_doubt(hearing, tries, subtest)
    warnings = []
    for edit in (change for change in changes if isinstance(change, Edit)):
        if (changed := edited(hearing or Hearing(words=(), timed=False), edit)) is None:
            warnings.append(UNFIT)
        hearing = changed or hearing
    context = replace(context, credits=tuple(change for change in changes if isinstance(change, Credit)))
    return Marking(
        subtest=subtest,
        answer=answer,
        hearing=hearing,
        context=context,
        score=score_in(context, subtest, answer, hearing, models),
        ruling=next((one for one in reversed(corrections) if isinstance(one.change, Ruling)), None),
        warnings=tuple(warnings),
    )


def _best_other_score(
    subtest: Subtest,
    answer: Answer,
    earlier: Sequence[Answer],
    context: ScoringContext,
    models: ScoringModels,
) -> float | None:
    """By the first hearing, or of a try that was asked again only because the first hearing was wrong."""
    others = (
        [models.score(subtest, answer.hearing, context)] if answer.hearing and answer.second_hearing else []
    )
    tries = (score_alone(subtest, one, models) for one in earlier if one.second_hearing)
    scores = [
        one.score for one in (*others, *(one for one in tries if not one.ask_again)) if one.score is not None
    ]
    return (max if subtest.scale.higher_is_better else min)(scores, default=None)


def score_in(
    context: ScoringContext, subtest: Subtest, answer: Answer, hearing: Hearing | None, models: ScoringModels
) -> SubtestScore:
    if hearing:
        return models.score(subtest, hearing, context)
    if (score := subtest.score_of(answer.choices) if answer.choices else answer.raw_score) is None:
        return unscored(subtest, answer.missing or ("declined" if answer.choices else "not_given"))
    return scored(subtest, score, [subtest.scale.perfect] * context.excused, heard=(), items=())


def score_alone(subtest: Subtest, answer: Answer, models: ScoringModels) -> SubtestScore:
    """By the rules, with nothing else of its screening known."""
    return mark(subtest, answer, (), models).score
