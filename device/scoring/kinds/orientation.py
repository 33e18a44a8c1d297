"""Scores the date and the time of day against the device's clock, and the place against a site's own key."""

import dataclasses
from collections.abc import Collection
from datetime import datetime, timedelta

from msgspec.structs import replace

from ...languages.dates import (
    EITHER_HALF,
    MINUTES_A_DAY,
    NOON,
    month_names,
    read_days,
    read_times,
    read_years,
)
from ...languages.items import read_items
from ...languages.lexicon import lexicon_of
from ...languages.mentions import Mention, Standing, Utterance
from ...records.hearing import Hearing, Vocabulary
from ...records.scores import SubtestScore, scored
from ...records.subtests import Orientation
from .checklist import CHATTER, tick_off, without_guesses, words_heard
from .doubt import doubtful_words, items_of
from .scorer import Breach, Scorer, ScoringContext

TIME_TOLERANCE_MINUTES = 60
NEW_YEAR_DAYS = 7
SHORT_ANSWER_TOKENS = 3
LAST_YEAR = "last year"


class OrientationScorer(Scorer[Orientation]):
    has_natural_end = True

    @property
    def vocabulary(self) -> Vocabulary | None:
        language = self.subtest.language
        names = {"month": month_names(language), "weekday": [one[0] for one in lexicon_of(language).weekdays]}
        return (
            Vocabulary(frozenset(names[asks]), closed=False) if (asks := self.subtest.asks) in names else None
        )

    def mark(self, hearing: Hearing, context: ScoringContext) -> SubtestScore:
        subtest, utterance = self.subtest, Utterance(hearing.words, self.subtest.language)
        if subtest.asks == "place":
            return self._mark_place(utterance, hearing, context)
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
            is_open = self._may_mean_wrong(open_items, true, claims, utterance)
            doubtful = not any(item.credited and item.reviewed for item in items) and (
                is_open or any(item.doubtful for item in items if item.credited)
            )
        else:
            is_open = self._may_mean_right(open_items, true, claims, utterance, context)
            misheard = any(item.doubtful for item in items) if claims else bool(doubtful_words(hearing))
            # "You, I think" is likelier a June misheard than an answer.
            is_short = hearing.timed and len(utterance.tokens) <= SHORT_ANSWER_TOKENS
            misheard |= is_short and bool(self.vocabulary) and not (mentions or utterance.giving_up)
            by_clock = rests_on_clock and not context.clock_trusted
            doubtful = misheard or is_open or bool(hearing.doubts) or by_clock
        is_vague = not right and (hedged or not (claims or utterance.giving_up))
        score = scored(
            subtest,
            int(not right),
            (0, 1) if doubtful else (),
            heard=[mention.label.removesuffix(EITHER_HALF) for mention in offered],
            items=items,
            ask_again=subtest.tries > 1 and (is_vague or is_open),
        )
        unknown = not (right or self._present(context) or claims.isdisjoint(open_items))
        return replace(score, status="needs_review", score=None, lowest=0) if unknown else score

    def sounds_whole(self, score: SubtestScore) -> bool:
        return bool(score.heard) and not score.ask_again

    def _mark_place(self, utterance: Utterance, hearing: Hearing, context: ScoringContext) -> SubtestScore:
        names = [self.subtest.accepted]
        mentions = [
            dataclasses.replace(one, standing="one of several") if utterance.is_hedged(one) else one
            for one in utterance.weigh(utterance.find(names), CHATTER)
        ]
        checklist = tick_off(names, mentions, utterance, hearing)
        checklist = without_guesses(checklist, len(checklist.intrusions) - 1, certain=False).settled(context)
        # The recogniser is told no place's name, and spells most by ear.
        by_ear = (
            hearing.timed and checklist.missed[0] and utterance.content() and not checklist.items[0].reviewed
        )
        could_be = (*checklist.missed, *[0] * bool(by_ear))
        return scored(
            self.subtest, checklist.missed[0], could_be, heard=words_heard(utterance), items=checklist.items
        )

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

    def _may_mean_wrong(
        self, mentions: Collection[Mention], true: set[Mention], claims: set[Mention], utterance: Utterance
    ) -> bool:
        """The right answer is part of a remark or of hearsay, or follows a wrong one that still stands."""
        named = {at for one in mentions for at in one.positions}
        around = {
            at for one in claims if one in mentions for at in utterance.clause_of[one.positions.start]
        } - named
        is_own_life = not around.isdisjoint(utterance.own_life)
        if (utterance.content(around) and (is_own_life or utterance.giving_up)) or utterance.covered_by(
            utterance.lexicon.hearsay
        ):
            return True
        is_settled = sum(one.standing == "offered" for one in true) > 1
        wrong = (one for one in mentions if one not in true and one.standing == "offered")
        return not is_settled and any(self._is_open_reading(one, claims, utterance) for one in wrong)

    def _may_mean_right(
        self,
        mentions: Collection[Mention],
        true: set[Mention],
        claims: set[Mention],
        utterance: Utterance,
        context: ScoringContext,
    ) -> bool:
        if self.subtest.asks == "month" and not mentions and not true:
            # Without its comma, "May, I think" reads as a question.
            return any(self._is_true(token.text.title(), context) for token in utterance.tokens)
        # "The one after February" names no month.
        shifted = [one.label for one in mentions if one.standing == "another time" and not claims]
        return any(self._is_next_to_true(label, context) for label in shifted) or any(
            self._is_open_reading(one, claims, utterance) for one in true if one in mentions
        )

    def _is_open_reading(self, mention: Mention, claims: set[Mention], utterance: Utterance) -> bool:
        """An examiner who heard the tone of voice might have taken this for the answer."""
        if mention.standing == "aside":
            return True
        is_worded = any(len(utterance.clause_of[one.positions.start]) > len(one.positions) for one in claims)
        is_corrected = not utterance.corrections.isdisjoint(
            range(mention.positions.stop, len(utterance.tokens))
        )
        is_apart = any(token.ends_clause for token in utterance.tokens[mention.positions[-1] : -1])
        return (
            mention.standing == "offered"
            and mention not in claims
            and is_worded
            and is_apart
            and not is_corrected
        )

    def _is_next_to_true(self, claim: str, context: ScoringContext) -> bool:
        days = {"year": 365, "month": 30}.get(self.subtest.asks, 1)
        moments = (context.now + timedelta(days=way * days) for way in (-1, 1)) if context.now else ()
        return any(claim == true_answer(self.subtest, one) for one in moments)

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
        return any(claim == true_answer(self.subtest, one) for one in (now - slack, now + slack))

    def _note(self, claim: str, context: ScoringContext) -> str:
        now = context.now if self.subtest.asks == "year" else None
        is_new_year = now and now.month == 1 and now.day <= NEW_YEAR_DAYS
        return LAST_YEAR if now and is_new_year and _is_year(claim, now.year - 1) else ""


def true_answer(subtest: Orientation, now: datetime) -> str:
    lexicon = lexicon_of(subtest.language)
    match subtest.asks:
        case "month":
            return lexicon.months[now.month - 1][0]
        case "weekday":
            return lexicon.weekdays[now.weekday()][0]
        case "place":
            return subtest.accepted[0]
        case _:
            return {"year": str(now.year), "date": str(now.day), "time": f"{now:%H:%M}"}[subtest.asks]


def _is_year(claim: str, year: int) -> bool:
    return claim in (str(year), str(year)[-2:])


def _mentions(subtest: Orientation, utterance: Utterance) -> list[Mention]:
    """What stands clear of other talk or, failing that, what is said amid it."""
    if subtest.asks == "date":  # Its month and its weekday stand beside it.
        beside = utterance.find([*utterance.lexicon.months, *utterance.lexicon.weekdays])
        numbers = (
            at
            for at, token in enumerate(utterance.tokens)
            if token.text.isdigit() or token.text in utterance.lexicon.ordinals
        )
        utterance = utterance.ignoring((*numbers, *(at for one in beside for at in one.positions)))
    clear = _weighed(subtest, utterance, 0)
    if any(mention.standing == "offered" for mention in clear):
        return clear
    return [
        one if _counts_something(utterance, one) else other
        for one, other in zip(clear, _weighed(subtest, utterance, CHATTER), strict=True)
    ]


def _weighed(subtest: Orientation, utterance: Utterance, chatter: int) -> list[Mention]:
    """An hour's leeway makes "nearly eleven" and "not quite eleven" answers, as "nearly March" is not."""
    mentions, lexicon = _read(subtest, utterance, chatter), utterance.lexicon
    was: Standing = "denied" if subtest.asks == "time" else "offered"
    becomes: Standing = "offered" if subtest.asks == "time" else "another time"
    signs = utterance.covered_by(lexicon.approaches if subtest.asks == "time" else lexicon.shifts)
    return [
        dataclasses.replace(one, standing=becomes)
        if one.standing == was and not signs.isdisjoint(utterance.around_alone(one, mentions))
        else one
        for one in mentions
    ]


def _read(subtest: Orientation, utterance: Utterance, chatter: int) -> list[Mention]:
    if subtest.asks == "month":
        return read_items(utterance, month_names(subtest.language), chatter)
    if subtest.asks == "weekday":
        return utterance.weigh(utterance.find(utterance.lexicon.weekdays), chatter)
    readers = {"year": read_years, "date": read_days, "time": read_times}
    return utterance.weigh(readers[subtest.asks](utterance), chatter)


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
