"""The rule that turns scores into findings, and findings into an outcome."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from ..records.estimates import TotalEstimate
from ..records.protocol import Protocol
from ..records.result import Change, Comparison, Finding, Level, Outcome, ScoredAnswer
from ..records.subtests import Domain
from .doubt import OTHER_VOICES, echoed_items
from .kinds.registry import scorer_for
from .norms.blessed import IMPAIRED_FROM, QUESTIONABLE_FROM, WEIGHTS, blessed_total


class _Check(NamedTuple):
    finding: Finding
    may_hold: bool
    """With all doubt against the person."""
    parts: tuple[str, ...] = ()
    """The subtests that it rests on, where there are several."""


def decide(
    protocol: Protocol,
    answers: Sequence[ScoredAnswer],
    comparisons: Sequence[Comparison],
    changes: Sequence[Change],
    total: TotalEstimate | None,
) -> Outcome:
    """The rule is applied twice: with all doubt for the person, and with all against."""
    counted = {one.name: one for one in answers if not protocol.subtest(one.name).practice}
    signs = {
        sign: name
        for name, one in counted.items()
        if (sign := protocol.subtest(name).sign_at(one.score.score))
    }
    checks = [*_against_norms(protocol, comparisons, changes), *_checks(protocol, counted, total)]
    if "decline" in signs:
        checks.append(_Check(Finding("relative", signs["decline"], "report", certain=True), True))
    findings = tuple(one.finding for one in checks if one.may_hold)
    items = [
        one.score for one in counted.values() if one.name in WEIGHTS and protocol.rule == "short_blessed"
    ]
    blessed = blessed_total(items) if items else None
    by_classifier = any(
        one.may_move_outcome and one.probability is not None
        for answer in counted.values()
        for one in answer.classifiers
    )

    def level(points: float, domains: set[Domain]) -> Level:
        if points >= IMPAIRED_FROM or is_memory_and_more(points, domains):
            return "see_a_clinician"
        if points >= QUESTIONABLE_FROM or domains:
            return "worth_a_follow_up"
        is_clear = (blessed or by_classifier) and "sudden_onset" not in signs
        return "no_concern_found" if is_clear else "could_not_tell"

    least, most = (blessed.lowest, blessed.highest) if blessed else (0, 0)
    sure, possible = {one.domain for one in findings if one.certain}, {one.domain for one in findings}
    best, worst = level(least, sure), level(most, possible)
    undecided = []
    if any(level(least, domains) != level(most, domains) for domains in (sure, possible)):
        undecided += [score.name for score in items if score.is_open]
    if any(level(points, sure) != level(points, possible) for points in (least, most)):
        for check in (one for one in checks if one.may_hold and one.finding.domain not in sure):
            undecided += [name for name in check.parts if counted[name].score.is_open] or [
                check.finding.subtest
            ]
    judged = {score.name for score in items} | {
        name for one in checks for name in (one.finding.subtest, *one.parts)
    }
    helped = [name for name in counted if name in judged and _was_supplied(counted[name])]
    helped = helped if worst == "no_concern_found" else []
    worst = "could_not_tell" if helped else worst
    against = [score.name for score in items if score.highest and (findings or most >= QUESTIONABLE_FROM)]
    taught = {one.of for one in protocol.subtests} - {one.name for one in protocol.subtests if one.to_read}
    return Outcome(
        level="could_not_tell" if best == "no_concern_found" != worst else best,
        best=best,
        worst=worst,
        blessed=blessed,
        by_classifier=by_classifier,
        findings=findings,
        undecided=() if best == worst else tuple(dict.fromkeys(undecided + helped)),
        against=tuple(
            dict.fromkeys(
                against
                + [name for one in checks if one.may_hold for name in one.parts or [one.finding.subtest]]
            )
        ),
        helped=tuple(helped),
        uncounted=tuple(
            name
            for name, one in counted.items()
            if name not in judged | taught
            and one.score.score is not None
            and not protocol.subtest(name).is_questionnaire
        ),
        signs=tuple(signs),
    )


def is_memory_and_more(blessed_points: float, domains: Collection[Domain]) -> bool:
    return "memory" in domains and (len(domains) > 1 or blessed_points >= QUESTIONABLE_FROM)


def _against_norms(
    protocol: Protocol, comparisons: Sequence[Comparison], changes: Sequence[Change]
) -> Iterator[_Check]:
    """Other people's scores, and the person's own earlier ones."""
    for norm in (one for one in comparisons if one.low_z is not None):
        last = protocol.subtest(norm.subtests[-1])
        yield _Check(Finding("below_norm", last.name, last.domain, norm.is_low), norm.may_be_low, norm.parts)
    for change in changes:
        last = protocol.subtest(change.parts[-1])
        yield _Check(
            Finding("decline", last.name, last.domain, change.has_fallen),
            change.may_have_fallen,
            change.parts,
        )


def _checks(
    protocol: Protocol, answers: Mapping[str, ScoredAnswer], total: TotalEstimate | None
) -> Iterator[_Check]:
    """Every other finding that the protocol could yield."""
    for name, answer in answers.items():
        subtest = protocol.subtest(name)
        first = answers[subtest.of].score if subtest.of in answers else None
        for floor, at_best, at_worst in scorer_for(subtest).breaches(answer.score, first):
            parts = (subtest.of, name) if floor == "story_lost" else ()
            yield _Check(Finding(floor, name, subtest.domain, at_best), at_worst, parts)
        if verdicts := [one for one in answer.classifiers if one.may_move_outcome]:
            certain = not answer.excused and any(one.over_threshold and not one.doubtful for one in verdicts)
            may_hold = any(one.over_threshold or one.doubtful for one in verdicts)
            yield _Check(Finding("classifier", name, subtest.domain, certain), may_hold)
    if total and total.raises_outcome:
        # It is one finding, however many tasks it read.
        read = [protocol.subtest(name) for name in total.subtests]
        domain: Domain = "memory" if any(subtest.domain == "memory" for subtest in read) else "attention"
        yield _Check(Finding("estimated_total", total.subtests[-1], domain, certain=True), True)


def _was_supplied(answer: ScoredAnswer) -> bool:
    """All its credit may be in someone else's voice, or two items echo one, and it is not settled."""
    doubts = answer.hearing.doubts if answer.hearing else ()
    voices = [doubt.span for doubt in doubts if doubt.reason.code in OTHER_VOICES]
    credited = [item for item in answer.score.items if item.credited]
    in_doubt = (item.doubtful and item.span and any(map(item.span.overlap_s, voices)) for item in credited)
    echoed = echoed_items(answer.score, answer.hearing) >= min(2, len(credited))
    return answer.score.is_open and bool(credited) and (echoed or all(in_doubt))
