"""What a score becomes when staff overrule one of its items, or all of it."""

from msgspec.structs import replace

from ..protocols.records import Sequence, Subtest
from ..subtests.score import Item, SubtestScore, scored, unscored
from .corrections import CorrectionError, Credit, Ruling

REVIEWED = "reviewed"


def with_ruling(subtest: Subtest, score: SubtestScore, ruling: Ruling) -> SubtestScore:
    if isinstance(ruling.score, str):
        return unscored(subtest, ruling.score)
    scale = subtest.scale
    if not 0 <= ruling.score <= scale.most or (scale.unit != "seconds" and ruling.score % 1):
        number = "a number" if scale.unit == "seconds" else "a whole number"
        raise CorrectionError(f"Expected {number} from 0 to {scale.most:g} ({scale.unit}).")
    items = tuple(replace(item, doubtful=False) for item in score.items)
    value = ruling.score
    return replace(score, status="ok", score=value, lowest=value, highest=value, items=items)


def with_credit(subtest: Subtest, score: SubtestScore, credit: Credit) -> SubtestScore | None:
    """None if the score has no such item, or does not count it."""
    at = _find(credit.item, score.items)
    if at is None or score.score is None or not _counts(subtest, score.items[at]):
        return None
    items = list(score.items)
    items[at] = replace(items[at], credited=credit.credited, doubtful=False, note=REVIEWED)
    gain = credit.credited - score.items[at].credited
    details = dict(score.details)
    if isinstance(errors := details.get("errors"), int | float):
        details["errors"] = errors = errors - gain
    if subtest.scale.unit in ("seconds", "words"):
        return replace(score, items=tuple(items), details=details)

    better = 1 if subtest.scale.higher_is_better else -1
    value = score.score + better * gain
    if (
        subtest.scale.unit == "errors"
        and score.score == subtest.scale.most
        and isinstance(errors, int | float)
    ):
        value = errors  # The score was capped, and there may be more errors than it shows.
    doubted = [item for item in items if item.doubtful and _counts(subtest, item)]
    # Doubt that rests on no item, such as a stretch under a cough, is still there.
    room = abs(score.best - score.score) - sum(item.doubtful and not item.credited for item in score.items)
    best = value + better * (sum(not item.credited for item in doubted) + max(room, 0))
    worst = value - better * sum(item.credited for item in doubted)
    credited = [at for at, item in enumerate(items) if item.credited] if subtest.kind == "story" else None
    return scored(
        subtest, value, (best, worst), heard=score.heard, items=items, credited=credited, details=details
    )


def _find(wanted: Item, items: tuple[Item, ...]) -> int | None:
    """Word indexes move when words are corrected, so an item is known by its label and its time."""
    alike = [at for at, item in enumerate(items) if item.label == wanted.label]
    same = [at for at in alike if items[at] == wanted] or [
        at for at in alike if items[at].span == wanted.span
    ]
    return same[0] if same else alike[0] if len(alike) == 1 else None


def _counts(subtest: Subtest, item: Item) -> bool:
    """A wrong item in a sequence shares its error with the omitted one, and false alarms are not misses."""
    if isinstance(subtest, Sequence):
        return item.credited or item.note in ("omitted", REVIEWED)
    return item.note != "false alarm"
