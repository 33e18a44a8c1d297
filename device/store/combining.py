"""Joins the evidence of two versions of one screening."""

from msgspec.structs import replace

from ..records.result import Result


def with_evidence_of(ours: Result, theirs: Result) -> Result:
    """`ours`, with their answers where it has none, and all corrections. It must be assessed afresh."""
    answered = {one.subtest for one in ours.evidence.answers if one.was_taken}
    taken = {one.subtest for one in theirs.evidence.answers if one.was_taken} - answered
    subtests = {one.name: one for one in ours.protocol.subtests} | {
        name: theirs.subtest(name) for name in taken
    }
    answers = [one for one in ours.evidence.answers if one.subtest not in taken]
    answers += [one for one in theirs.evidence.answers if one.subtest in taken]
    corrections = {one.id: one for one in (*ours.corrections, *theirs.corrections)}
    return replace(
        ours,
        protocol=replace(ours.protocol, subtests=tuple(subtests.values())),
        evidence=replace(ours.evidence, answers=tuple(answers), corrections=tuple(corrections.values())),
    )
