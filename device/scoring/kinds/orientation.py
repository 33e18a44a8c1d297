"""Scores the year, the month and the time of day against the device's clock."""

from datetime import datetime, timedelta

from msgspec.structs import replace

from ...languages.dates import EITHER_HALF, MINUTES_A_DAY, NOON, month_names, read_times, read_years
from ...languages.items import read_items
from ...languages.mentions import Mention, Utterance
from ...records.hearing import Hearing, Vocabulary
from ...records.scores import SubtestScore, scored
from ...records.subtests import Orientation
from .checklist import CHATTER
from .doubt import doubtful_words, items_of
from .scorer import Breach, Scorer, ScoringContext

TIME_TOLERANCE_MINUTES = 60
NEW_YEAR_DAYS = 7
LAST_YEAR = "last year"


class OrientationScorer(Scorer[Orientation]):
    has_natural_end = True

    @property
    def vocabulary(self) -> Vocabulary | None:
        months = frozenset(month_names(self.subtest.language))
        return Vocabulary(months, closed=False) if self.subtest.asks == "month" else None

    def mark(self, hearing: Hearing, context: ScoringContext) -> SubtestScore:
        subtest, utterance = self.subtest, Utterance(hearing.words, self.subtest.language)
        mentions = _mentions(subtest, utterance)
        offered = [mention for mention in mentions if mention.standing == "offered"]
        claims = set(_final_claims(utterance, offered))
        true = {one for one in mentions if self._is_true(one.label, context)}
        fits = bool(claims) and claims <= true  # "Ten or eleven" is right if both are.
        hedged = len({claim.label for claim in claims}) > 1
        items = context.settled(
            replace(item, credited=fits and one in claims, note=item.note or self._note(one.label, context))
            for one, item in zip(mentions, items_of(utterance, mentions, hearing), strict=True)
        )
        right = any(item.credited for item in items)
        open_items = {one: item for one, item in zip(mentions, items, strict=True) if not item.reviewed}
        # Two different years or months cannot both be right, whatever the clock says.
        rests_on_clock = not claims.isdisjoint(open_items) and (not hedged or subtest.asks == "time")
        if right:
            doubtful = not any(item.credited and item.reviewed for item in items) and any(
                item.doubtful for item in items if item.credited
            )
        else:
            misheard = any(item.doubtful for item in items) if claims else bool(doubtful_words(hearing))
            passed_over = any(one.standing == "aside" and one in open_items for one in true)
            if subtest.asks == "month" and not mentions:
                # Without its comma, "May, I think" reads as a question.
                passed_over = any(self._is_true(token.text.title(), context) for token in utterance.tokens)
            by_clock = rests_on_clock and not context.clock_trusted
            doubtful = misheard or passed_over or bool(hearing.doubts) or by_clock
        score = scored(
            subtest,
            int(not right),
            (0, 1) if doubtful else (),
            heard=[mention.label.removesuffix(EITHER_HALF) for mention in offered],
            items=items,
            ask_again=subtest.tries > 1 and not right and (hedged or not (claims or utterance.giving_up)),
        )
        unknown = not (right or self._present(context) or claims.isdisjoint(open_items))
        return replace(score, status="needs_review", score=None, lowest=0) if unknown else score

    def sounds_whole(self, score: SubtestScore) -> bool:
        return bool(score.heard) and not score.ask_again

    def breaches(self, score: SubtestScore, first: SubtestScore | None) -> list[Breach]:
        if self.subtest.asks != "year":
            return []
        claims = [item for item in score.items if item.note in ("", LAST_YEAR)]
        # Wavering between last year and the one after it is no worse than saying last year.
        years = {int(item.label) % 100 for item in claims}
        allowed = any(
            item.note and years <= {int(item.label) % 100, (int(item.label) + 1) % 100} for item in claims
        )
        misheard = any(item.doubtful for item in claims)
        return [
            Breach(
                "wrong_year", score.best > 0 and not allowed, score.worst > 0 and (misheard or not allowed)
            )
        ]

    def _present(self, context: ScoringContext) -> datetime | None:
        return None if context.day_only and self.subtest.asks == "time" else context.now

    def _is_true(self, claim: str, context: ScoringContext) -> bool:
        if not (now := self._present(context)):
            return False
        if self.subtest.asks == "time":
            hour, minute = claim.removesuffix(EITHER_HALF).split(":")
            period = NOON if claim.endswith(EITHER_HALF) else MINUTES_A_DAY
            off = (60 * (int(hour) - now.hour) + int(minute) - now.minute) % period
            return min(off, period - off) <= TIME_TOLERANCE_MINUTES
        # Whoever may be an hour out about the time may be on the other side of midnight.
        slack = timedelta(minutes=0 if context.day_only else TIME_TOLERANCE_MINUTES)
        if self.subtest.asks == "year":
            return any(_is_year(claim, one.year) for one in (now - slack, now + slack))
        return any(
            claim == month_names(self.subtest.language)[one.month - 1] for one in (now - slack, now + slack)
        )

    def _note(self, claim: str, context: ScoringContext) -> str:
        now = context.now if self.subtest.asks == "year" else None
        is_new_year = now and now.month == 1 and now.day <= NEW_YEAR_DAYS
        return LAST_YEAR if now and is_new_year and _is_year(claim, now.year - 1) else ""


def _is_year(claim: str, year: int) -> bool:
    return claim in (str(year), str(year)[-2:])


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
