"""The rule that turns scores into findings, and findings into an outcome."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from ..records.estimates import TotalEstimate
from ..records.protocol import Protocol
from ..records.result import Comparison, Finding, Level, Outcome, ScoredAnswer
from ..records.subtests import Domain
from .kinds.registry import scorer_for
from .norms.blessed import IMPAIRED_FROM, QUESTIONABLE_FROM, WEIGHTS, blessed_total

OTHER_VOICES = ("doubt-another-voice", "doubt-examiner")


def decide(
    protocol: Protocol,
    answers: Sequence[ScoredAnswer],
    comparisons: Sequence[Comparison],
    total: TotalEstimate | None,
) -> Outcome:
    """The rule is applied twice: with all doubt for the person, and with all against."""
    counted = {one.name: one for one in answers if not protocol.subtest(one.name).practice}
    checks = list(_checks(protocol, counted, comparisons, total))
    findings = tuple(finding for finding, may_hold in checks if may_hold)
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
        return "no_concern_found" if blessed or by_classifier else "could_not_tell"

    least, most = (blessed.lowest, blessed.highest) if blessed else (0, 0)
    sure, possible = {one.domain for one in findings if one.certain}, {one.domain for one in findings}
    best, worst = level(least, sure), level(most, possible)
    undecided = []
    if any(level(least, domains) != level(most, domains) for domains in (sure, possible)):
        undecided += [score.name for score in items if score.is_open]
    if any(level(points, sure) != level(points, possible) for points in (least, most)):
        for one in (one for one in findings if one.domain not in sure):
            first = protocol.subtest(one.subtest).of
            if one.kind == "story_lost" and counted[first].score.is_open:
                undecided.append(first)
            if one.kind != "story_lost" or counted[one.subtest].score.is_open:
                undecided.append(one.subtest)
    judged = {score.name for score in items} | {finding.subtest for finding, _ in checks}
    helped = [name for name in counted if name in judged and _was_supplied(counted[name])]
    helped = helped if worst == "no_concern_found" else []
    worst = "could_not_tell" if helped else worst
    against = [score.name for score in items if score.highest and (findings or most >= QUESTIONABLE_FROM)]
    taught = {subtest.of for subtest in protocol.subtests}
    return Outcome(
        level="could_not_tell" if best == "no_concern_found" != worst else best,
        best=best,
        worst=worst,
        blessed=blessed,
        by_classifier=by_classifier,
        findings=findings,
        undecided=() if best == worst else tuple(dict.fromkeys(undecided + helped)),
        against=tuple(dict.fromkeys(against + [finding.subtest for finding in findings])),
        helped=tuple(helped),
        uncounted=tuple(
            name
            for name, one in counted.items()
            if name not in judged | taught and one.score.score is not None
        ),
    )


def is_memory_and_more(blessed_points: float, domains: Collection[Domain]) -> bool:
    return "memory" in domains and (len(domains) > 1 or blessed_points >= QUESTIONABLE_FROM)


def _checks(
    protocol: Protocol,
    answers: Mapping[str, ScoredAnswer],
    comparisons: Sequence[Comparison],
    total: TotalEstimate | None,
) -> Iterator[tuple[Finding, bool]]:
    """Every finding that the protocol could yield, and whether it holds at worst."""
    for one in comparisons:
        domain = protocol.subtest(one.subtest).domain
        yield (
            Finding("below_norm", one.subtest, domain, one.z.highest <= one.low_z),
            one.z.lowest <= one.low_z,
        )
    for name, answer in answers.items():
        subtest = protocol.subtest(name)
        first = answers[subtest.of].score if subtest.of in answers else None
        for floor, at_best, at_worst in scorer_for(subtest).breaches(answer.score, first):
            yield Finding(floor, name, subtest.domain, at_best), at_worst
        if verdicts := [one for one in answer.classifiers if one.may_move_outcome]:
            certain = not answer.excused and any(one.over_threshold and not one.doubtful for one in verdicts)
            may_hold = any(one.over_threshold or one.doubtful for one in verdicts)
            yield Finding("classifier", name, subtest.domain, certain), may_hold
    if total and total.raises_outcome:
        # It is one finding, however many tasks it read.
        read = [protocol.subtest(name) for name in total.subtests]
        domain = "memory" if any(subtest.domain == "memory" for subtest in read) else "attention"
        yield Finding("estimated_total", total.subtests[-1], domain, certain=True), True


def _was_supplied(answer: ScoredAnswer) -> bool:
    """Everything that earned credit in it may be in someone else's voice, and staff have not settled that."""
    doubts = answer.hearing.doubts if answer.hearing else ()
    voices = [doubt.span for doubt in doubts if doubt.reason.code in OTHER_VOICES]
    credited = [item for item in answer.score.items if item.credited]
    in_doubt = (item.doubtful and item.span and any(map(item.span.overlap_s, voices)) for item in credited)
    return answer.score.is_open and bool(credited) and all(in_doubt)
