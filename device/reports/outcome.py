"""A result in words. Probabilities and the likely cause are for staff only, so they never appear here."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from statistics import NormalDist

from ..languages.wording import Wording
from ..records.result import Level, Result, ScoredAnswer
from ..scoring.kinds.registry import scorer_for
from ..scoring.norms.blessed import IMPAIRED_FROM
from .facts import ends, title_of
from .reported import change_in_words

CAUTIONS = ("screening", "may-miss", "emergency", "unvalidated")


@dataclass(frozen=True, kw_only=True)
class OutcomeText:
    headline: str
    basis: tuple[str, ...]
    next_step: str
    cautions: tuple[str, ...]
    """They go with every outcome, wherever it is shown."""
    warnings: tuple[str, ...]
    """What bears on the validity of this screening."""


def word_outcome(result: Result, say: Wording, has_staff: bool = True) -> OutcomeText:
    outcome = result.outcome
    next_step = say(
        "next-step-sudden-onset" if "sudden_onset" in outcome.signs else f"next-step-{outcome.level}"
    )
    if "low_mood" in outcome.signs:
        is_all = outcome.level == "no_concern_found"
        next_step = say("next-step-mood-alone") if is_all else f"{next_step} {say('next-step-mood')}"
    if has_staff and any(result.answer(name).hearing for name in outcome.undecided):
        next_step += f" {say('basis-review')}"
    return OutcomeText(
        headline=headline(outcome.level, outcome.at_least, say),
        basis=(*_basis(result, say), *_left_out(result, say), *_doubt(result, say)),
        next_step=next_step,
        cautions=tuple(say(f"caution-{name}") for name in CAUTIONS),
        warnings=tuple(_warnings(result, say)),
    )


def headline(level: Level, at_least: bool, say: Wording) -> str:
    text = say(f"headline-{level}")
    return say("headline-at-least", headline=text) if at_least else text


def _basis(result: Result, say: Wording) -> Iterator[str]:
    outcome = result.outcome
    if outcome.blessed:
        yield say("basis-blessed", total=ends(outcome.blessed, say))
    elif not outcome.by_classifier:
        yield say("basis-no-rule")
    for norm in (one for one in result.comparisons if one.low_z is not None):
        if norm.is_low or not norm.may_be_low:
            facts = {
                "title": title_of(result, norm.subtest, say),
                "count": round(100 * NormalDist().cdf(norm.low_z or 0)),
            }
            yield say("basis-below-norm" if norm.is_low else "basis-within-norm", **facts)
    if any(one.borrowed and one.z.value is not None for one in result.comparisons):
        yield say("basis-borrowed")
    for finding in (
        one for one in outcome.findings if one.certain and one.kind not in ("below_norm", "decline")
    ):
        yield say(f"basis-{finding.kind}", **_score(result, finding.subtest, say))
    yield from (
        change_in_words(result, one, say)
        for one in result.changes
        if one.now.value is not None or one.has_fallen
    )
    yield from (say(f"basis-{sign}") for sign in outcome.signs if sign != "decline")
    if outcome.best == "see_a_clinician" and not (
        outcome.blessed and outcome.blessed.lowest >= IMPAIRED_FROM
    ):
        yield say("basis-combined")
    if outcome.by_classifier and all(finding.kind != "classifier" for finding in outcome.findings):
        yield say("basis-classifier-clear")


def _left_out(result: Result, say: Wording) -> Iterator[str]:
    """What did not count, so that nobody takes it for clear."""
    outcome, tests = (
        result.outcome,
        [result.answer(one.name) for one in result.protocol.spoken_subtests if not one.practice],
    )
    for name, reason in result.no_norm.items():
        if any(one.name == name and one.score.score is not None for one in tests):
            has_floor = scorer_for(result.subtest(name)).breaches(result.answer(name).score, None)
            if has_floor:
                yield say("basis-no-norm", **_score(result, name, say), reason=say(f"no-norm-{reason}"))
    withheld = (one for one in tests if one.score.score is not None)
    lists = {
        "basis-not-counted": outcome.uncounted if outcome.blessed or outcome.by_classifier else (),
        "basis-not-scored": [
            one.name for one in tests if one.score.score is None and one.name not in outcome.undecided
        ],
        "basis-classifier-withheld": [
            one.name
            for one in withheld
            if any(c.may_move_outcome and c.probability is None for c in one.classifiers)
        ],
    }
    yield from (say(code, titles=_titles(result, names)) for code, names in lists.items() if names)


def _doubt(result: Result, say: Wording) -> Iterator[str]:
    outcome = result.outcome
    if outcome.helped:
        yield say("basis-helped", titles=_titles(result, outcome.helped))
    elif outcome.undecided:
        yield say(
            "basis-undecided-no-rule" if outcome.best == "could_not_tell" else "basis-undecided",
            best=say(f"headline-{outcome.best}"),
            worst=say(f"headline-{outcome.worst}"),
            titles=_titles(result, outcome.undecided),
        )


def _score(result: Result, name: str, say: Wording) -> dict[str, object]:
    score = result.answer(name).score
    return {"title": result.subtest(name).label, "score": ends(score, say), "most": score.scale.most}


def _warnings(result: Result, say: Wording) -> Iterator[str]:
    if result.simulated:
        yield say("warning-simulated")
    dates = (one for one in result.answers if result.subtest(one.name).domain == "orientation")
    if any(one.score.status == "needs_review" and not one.occasion.clock_trusted for one in dates):
        yield say("warning-clock")
    yield from (say(f"warning-{sense}") for sense in sorted(result.lacking))
    # One line for each remark, naming every subtest that it holds for.
    subtests: dict[tuple[str, str], list[str]] = defaultdict(list)
    for answer in (result.answer(one.name) for one in result.protocol.spoken_subtests):
        for remark in dict.fromkeys(_remarks(answer, say)):
            subtests[remark].append(answer.name)
    for (code, text), names in subtests.items():
        yield say(f"warning-{code}", titles=_titles(result, names), text=text)


def _remarks(answer: ScoredAnswer, say: Wording) -> Iterator[tuple[str, str]]:
    """Each is a warning's code, and the text that it quotes."""
    if answer.score.status != "ok":
        status = say(f"status-{answer.score.status}")
        yield "status", status[0].upper() + status[1:]
    if answer.quality and answer.quality.verdict != "ok":
        yield "note", say(answer.quality.advice_on(answer.occasion.from_file))
    yield from (("note", say(one)) for one in answer.warnings)
    yield from (("mended", say(one.reason)) for one in (answer.hearing.mended if answer.hearing else ()))
    paths = (
        answer.hearing and answer.hearing.provenance,
        answer.embedder,
        *(one.provenance for one in answer.classifiers),
    )
    yield from (
        ("reference", say(path.reason).rstrip(".")) for path in paths if path and path.path == "reference"
    )


def _titles(result: Result, names: Iterable[str]) -> str:
    return "; ".join(result.subtest(name).label for name in names)
