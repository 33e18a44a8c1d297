"""Scores the year, the month and the time of day against the device's clock."""

from datetime import datetime

from msgspec.structs import replace

from ..language.dates import EITHER_HALF, MINUTES_A_DAY, NOON, month_names, read_times, read_years
from ..language.items import read_items
from ..language.mentions import Mention, Utterance
from ..listening.hearing import Hearing
from ..protocols.records import Orientation
from .checklist import CHATTER
from .doubt import doubtful_words, items_of
from .score import ScoringContext, SubtestScore, scored

TIME_TOLERANCE_MINUTES = 60


def score_orientation(subtest: Orientation, hearing: Hearing, context: ScoringContext) -> SubtestScore:
    utterance = Utterance(hearing.words, subtest.language)
    mentions = _mentions(subtest, utterance)
    offered = [mention for mention in mentions if mention.standing == "offered"]
    claims = set(_final_claims(utterance, offered))
    true = {one for one in mentions if context.now and _is_true(subtest, one.label, context.now)}
    right = bool(claims) and claims <= true  # "Ten or eleven" is right if both are.
    hedged = len({claim.label for claim in claims}) > 1
    items = [
        replace(item, credited=right and mention in claims)
        for mention, item in zip(mentions, items_of(utterance, mentions, hearing), strict=True)
    ]
    if right:
        doubtful = any(item.doubtful for item in items if item.credited)
    else:
        misheard = any(item.doubtful for item in items) if claims else bool(doubtful_words(hearing))
        # Two different years or months cannot both be right, whatever the clock says.
        rests_on_clock = bool(claims) and (not hedged or subtest.asks == "time")
        passed_over = any(mention.standing == "aside" for mention in true)
        if subtest.asks == "month" and context.now and not mentions:
            # Without its comma, "May, I think" reads as a question.
            passed_over = any(
                _is_true(subtest, token.text.title(), context.now) for token in utterance.tokens
            )
        doubtful = (
            misheard or passed_over or bool(hearing.doubts) or (rests_on_clock and not context.clock_trusted)
        )
    score = scored(
        subtest,
        int(not right),
        (0, 1) if doubtful else (),
        heard=[mention.label.removesuffix(EITHER_HALF) for mention in offered],
        items=items,
        ask_again=subtest.tries > 1 and not right and (hedged or not (claims or utterance.giving_up)),
    )
    return (
        replace(score, status="needs_review", score=None, lowest=0) if claims and not context.now else score
    )


def _mentions(subtest: Orientation, utterance: Utterance) -> list[Mention]:
    """What stands clear of other talk or, failing that, what is said amid it."""
    clear = _weighed(subtest, utterance, 0)
    if any(mention.standing == "offered" for mention in clear):
        return clear
    return [
        one if _counts_something(utterance, one) else other
        for one, other in zip(clear, _weighed(subtest, utterance, CHATTER), strict=True)
    ]


def _weighed(subtest: Orientation, utterance: Utterance, chatter: int) -> list[Mention]:
    if subtest.asks == "month":
        return read_items(utterance, month_names(subtest.language), chatter)
    return utterance.weigh(
        read_years(utterance) if subtest.asks == "year" else read_times(utterance), chatter
    )


def _counts_something(utterance: Utterance, mention: Mention) -> bool:
    """As in "ten fingers" and "a hard one"."""
    text, stop = utterance.tokens[mention.positions[0]].text, mention.positions.stop
    bare = len(mention.positions) == 1 and text.isdigit() and len(text) <= 2
    noun_follows = stop in utterance.clause_of[stop - 1] and bool(utterance.content([stop]))
    return bare and (noun_follows or text in utterance.lexicon.everyday)


def _final_claims(utterance: Utterance, offered: list[Mention]) -> list[Mention]:
    """The answer that the person settles on or, if they only list guesses, all of them."""
    if not offered:
        return []
    *earlier, last = offered
    others = {mention.label for mention in earlier} - {last.label}
    settled = last.label in {mention.label for mention in earlier}
    if not settled and (len(others) > 1 or (others and utterance.is_hedged(last))):
        return offered
    return [last]


def _is_true(subtest: Orientation, claim: str, now: datetime) -> bool:
    if subtest.asks == "year":
        return claim in (f"{now:%Y}", f"{now:%y}")
    if subtest.asks == "month":
        return claim == month_names(subtest.language)[now.month - 1]
    hour, minute = claim.removesuffix(EITHER_HALF).split(":")
    period = NOON if claim.endswith(EITHER_HALF) else MINUTES_A_DAY
    off = (60 * (int(hour) - now.hour) + int(minute) - now.minute) % period
    return min(off, period - off) <= TIME_TOLERANCE_MINUTES
