"""A result in words. Probabilities and the likely cause are for staff only, so they never appear here."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

from ..phrases import translated, wording_file
from ..protocols.records import Orientation
from ..subtests.score import Status
from .outcome import LOW_Z
from .records import Answer
from .result import Level, Result

PHRASES = Path(__file__).with_name("phrases")


class _Phrases(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    cautions: tuple[str, ...]
    headline: dict[Level, str]
    next_step: dict[Level, str]
    status: dict[Status, str]
    basis: dict[str, str]
    warning: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class Wording:
    headline: str
    basis: tuple[str, ...]
    next_step: str
    cautions: tuple[str, ...]
    """They go with every outcome, wherever it is shown."""
    warnings: tuple[str, ...]
    """What bears on the validity of this screening."""


def word_outcome(result: Result, language: str) -> Wording:
    phrases, outcome = _phrases(language), result.outcome
    next_step = phrases.next_step[outcome.level]
    if any(result.answer(name).hearing for name in outcome.undecided):
        next_step += f" {phrases.basis['review']}"
    return Wording(
        headline=phrases.headline[outcome.level],
        basis=tuple(_basis(result, phrases)),
        next_step=next_step,
        cautions=phrases.cautions,
        warnings=tuple(_warnings(result, phrases, language)),
    )


def headline(level: Level, language: str) -> str:
    return _phrases(language).headline[level]


def status_text(status: Status, language: str) -> str:
    return _phrases(language).status[status]


@cache
def _phrases(language: str) -> _Phrases:
    return msgspec.toml.decode(wording_file(PHRASES, language).read_bytes(), type=_Phrases)


def _basis(result: Result, phrases: _Phrases) -> Iterator[str]:
    outcome, basis = result.outcome, phrases.basis

    def between(lowest: float, highest: float) -> str:
        ends = {"lowest": f"{lowest:g}", "highest": f"{highest:g}"}
        return ends["lowest"] if lowest == highest else basis["range"].format(**ends)

    if outcome.blessed:
        yield basis["blessed"].format(total=between(outcome.blessed.lowest, outcome.blessed.highest))
    elif not outcome.by_classifier:
        yield basis["no_rule"]
    for norm in result.comparisons:
        if norm.z.highest <= LOW_Z or norm.z.lowest > LOW_Z:
            score = result.answer(norm.subtest).score
            yield basis["below_norm" if norm.z.highest <= LOW_Z else "within_norm"].format(
                title=_titles(result, [norm.subtest]),
                score=between(score.lowest, score.highest),
                mean=f"{norm.mean:.0f}",
                source=norm.source,
            )
    for finding in outcome.findings:
        if finding.certain and finding.kind != "below_norm":
            yield basis[finding.kind].format(title=_titles(result, [finding.subtest]))
    if outcome.by_classifier and all(finding.kind != "classifier" for finding in outcome.findings):
        yield basis["classifier_clear"]
    if outcome.undecided:
        yield basis["undecided_no_rule" if outcome.best == "could_not_tell" else "undecided"].format(
            best=phrases.headline[outcome.best],
            worst=phrases.headline[outcome.worst],
            titles=_titles(result, outcome.undecided),
        )


def _warnings(result: Result, phrases: _Phrases, language: str) -> Iterator[str]:
    if result.simulated:
        yield phrases.warning["simulated"]
    if any(_doubted_by_clock(result, answer) for answer in result.answers):
        yield phrases.warning["clock"]
    yield from (phrases.warning[sense] for sense in sorted(result.lacking))
    # One line for each remark, naming every subtest that it holds for.
    subtests: dict[tuple[str, str], list[str]] = defaultdict(list)
    for answer in result.answers:
        for remark in _remarks(result, answer, phrases):
            subtests[remark].append(answer.name)
    for (key, text), names in subtests.items():
        yield phrases.warning[key].format(titles=_titles(result, names), text=translated(text, language))


def _remarks(result: Result, answer: Answer, phrases: _Phrases) -> Iterator[tuple[str, str]]:
    """Each is a warning's key, and the text that it quotes."""
    status = answer.score.status
    if status != "ok":
        yield "status", phrases.status[status][0].upper() + phrases.status[status][1:]
    if answer.quality and answer.quality.verdict != "ok":
        yield "note", answer.quality.advice
    yield from (("note", text) for text in (*answer.warnings, *answer.occasion.adaptations))
    if answer.occasion.handicap and status == "needs_review":
        yield answer.occasion.handicap, ""
    if answer.occasion.practised and status == "needs_review":
        yield "practised", ""
    if answer.name in result.interrupted:
        yield "abandoned" if status == "not_given" else "restarted", ""
    if any(tried.name == answer.name and tried.score.score is None for tried in result.tries):
        yield "retaken", ""
    paths = (
        answer.hearing and answer.hearing.provenance,
        answer.embedder,
        *(one.provenance for one in answer.classifiers),
    )
    for reason in dict.fromkeys(path.reason for path in paths if path and path.path == "reference"):
        yield "reference", reason.rstrip(".")


def _doubted_by_clock(result: Result, answer: Answer) -> bool:
    asks_clock = isinstance(result.subtest(answer.name), Orientation)
    return asks_clock and answer.score.status == "needs_review" and not answer.occasion.clock_trusted


def _titles(result: Result, names: Iterable[str]) -> str:
    return "; ".join(result.subtest(name).title or name for name in names)
