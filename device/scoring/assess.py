"""The one way from evidence to a result. It reads no clock, file or store, and derives everything afresh."""

from msgspec.structs import replace

from ... import __version__
from ...models.messages import message
from ..records.evidence import Answer, EarlierScore, Evidence, Screening
from ..records.person import Person
from ..records.protocol import Protocol
from ..records.result import Result, ScoredAnswer
from ..records.scores import unscored
from ..records.subtests import Subtest
from .change import changes_since
from .comparing import compare_with_norms
from .doubt import echoed_items
from .handicaps import Markings, handicaps, senses
from .kinds.registry import scorer_for
from .marking import Marking, mark, score_in
from .measures import measures_of, normable_measures
from .misfiling import in_another_language, misfiled
from .models import ScoringModels
from .norms.points import site_points
from .outcome import decide


def assess(protocol: Protocol, person: Person, evidence: Evidence, models: ScoringModels) -> Result:
    screening = Screening(protocol=protocol, person=person, evidence=evidence)
    markings = {subtest.name: _mark_tries(subtest, screening, models) for subtest in protocol.subtests}
    lasts = [tries[-1] for tries in markings.values()]
    if in_another_language(lasts, models):
        markings = {
            name: [*tries[:-1], replace(tries[-1], other_language=True)] for name, tries in markings.items()
        }
    for name, why in misfiled(lasts, models).items():
        last = markings[name][-1]
        markings[name][-1] = replace(
            last, score=unscored(last.subtest, "needs_review"), warnings=(why,), misfiled=True
        )
    answers = tuple(_scored(name, screening, markings, models) for name in markings)
    measures = measures_of(protocol, answers)
    comparisons, no_norm = compare_with_norms(protocol, person, normable_measures(protocol, answers))
    changes = changes_since(evidence.earlier or (), measures, protocol.language)
    total = models.estimator.total(protocol, answers) if models.estimator else None
    return Result(
        protocol=protocol,
        person=person,
        evidence=replace(evidence, earlier=evidence.earlier or ()),
        answers=answers,
        outcome=decide(protocol, answers, comparisons, changes, total),
        lacking=frozenset(sense for sense, has in senses(markings).items() if not has),
        comparisons=comparisons,
        no_norm=no_norm,
        changes=changes,
        points=site_points(
            protocol, [one.score for one in answers], person.age_years, person.schooling_years
        ),
        total=total,
        version=__version__,
        bundle_fingerprint=models.fingerprint,
    )


def with_earlier(result: Result, earlier: tuple[EarlierScore, ...]) -> Result:
    """What `assess` gives with these earlier scores. No answer depends on them, so it needs no model."""
    protocol = result.protocol
    changes = changes_since(earlier, measures_of(protocol, result.answers), protocol.language)
    outcome = decide(protocol, result.answers, result.comparisons, changes, result.total)
    return replace(
        result, evidence=replace(result.evidence, earlier=earlier), changes=changes, outcome=outcome
    )


def assess_answer(subtest: Subtest, answer: Answer, models: ScoringModels) -> ScoredAnswer:
    """An answer that belongs to no screening, by the same rules as one that does."""
    alone = replace(subtest, of="")
    protocol = Protocol(name="", language=subtest.language, form=1, form_count=1, subtests=(alone,))
    screening = Screening(protocol=protocol, person=Person(), evidence=Evidence(answers=(answer,)))
    return _marked(subtest.name, screening, {subtest.name: [mark(alone, answer, (), models)]}, models)


def _mark_tries(subtest: Subtest, screening: Screening, models: ScoringModels) -> list[Marking]:
    evidence, readings = screening.evidence, screening.readings(subtest)
    *earlier, last = evidence.tries(subtest.name) or [Answer(id="", subtest=subtest.name)]
    corrections = evidence.standing_corrections(subtest.name)
    return [
        *(mark(subtest, one, (), models, readings) for one in earlier),
        mark(subtest, last, corrections, models, readings, earlier),
    ]


def _scored(name: str, screening: Screening, markings: Markings, models: ScoringModels) -> ScoredAnswer:
    """With what the site's models make of it."""
    scored, answer = _marked(name, screening, markings, models), markings[name][-1].answer
    if answer.estimate and answer.estimate.rule_score == scored.score.score:
        scored = replace(scored, estimate=answer.estimate)
    if not (topic := screening.subtest(name).topic(answer.occasion.delay_s)):
        return scored
    if not scored.hearing or scored.score.score is None or markings[name][-1].misfiled:
        return replace(scored, classifiers=models.classifiers.unanswered(topic))
    hearing = replace(scored.hearing, timed=False, speech=()) if answer.pauses_cut else scored.hearing
    markers, classifiers = models.read(topic, hearing, answer.voice_markers, screening.person.age_years)
    return replace(scored, markers=markers, classifiers=classifiers)


def _marked(name: str, screening: Screening, markings: Markings, models: ScoringModels) -> ScoredAnswer:
    *earlier, marking = markings[name]
    subtest, answer, hearing = marking.subtest, marking.answer, marking.hearing
    score, context, reasons = marking.score, marking.context, []
    if not marking.misfiled:
        for why, allowance in handicaps(name, screening, markings):
            before, context = score, replace(context, **allowance)
            score = score_in(context, subtest, answer, hearing, models)
            reasons += [why] * ((score.lowest, score.highest) != (before.lowest, before.highest))
    ruled = replace(marking, score=score).ruled
    if marking.ruling:
        differs = score.score is not None and score.score != ruled.score
        reasons = [message("review-overruled", by=marking.ruling.by, score=score.score or 0)] * differs
    if apart := screening.evidence.was_corrected_apart(name):
        ruled = ruled if ruled.score is None else replace(ruled, status="needs_review")
    retaken = any(one.score.score is None for one in earlier)
    signs = {
        "recording-examiner": hearing and any(one.reason.code == "doubt-examiner" for one in hearing.doubts),
        "given-restarted" if answer.was_taken else "given-abandoned": name in screening.evidence.interrupted,
        "given-helped": echoed_items(ruled, hearing),
        "given-retaken": retaken,
        "review-conflict": apart,
    }
    notes = (*answer.notes, *answer.occasion.adaptations, *(message(code) for code in signs if signs[code]))
    uses_embedder = scorer_for(subtest).needs_embedder and hearing and hearing.words
    return ScoredAnswer(
        id=answer.id,
        score=ruled,
        measures_status=ruled.status if ruled.score is None else score.status,
        occasion=answer.occasion,
        hearing=hearing,
        quality=answer.quality,
        embedder=models.embedder.provenance if uses_embedder else None,
        excused=context.excused or context.garbled or context.cut_start or context.cut_end,
        retaken=retaken,
        warnings=(*notes, *marking.warnings, *reasons),
    )
