"""Scores a name and address, as it is learnt and as it is recalled."""

from collections.abc import Iterator
from dataclasses import replace

from ...languages.lexicon import fold
from ...languages.mentions import Mention, Utterance
from ...records.hearing import Hearing, typed_hearing
from ...records.scores import SubtestScore, scored
from ...records.subtests import Address
from .checklist import CHATTER, tick_off, without_guesses, words_heard
from .scorer import Scorer, ScoringContext


class AddressScorer(Scorer[Address]):
    has_natural_end = True

    def mark(self, hearing: Hearing, context: ScoringContext) -> SubtestScore:
        subtest = self.subtest
        utterance = Utterance(hearing.words, subtest.language)
        # "Five eight" is the house number too.
        parts = [(*names, *(" ".join(name) for name in names if name.isdigit())) for names in subtest.parts]
        taught = Utterance(typed_hearing(subtest.text).words, subtest.language)
        streets = {mention.label for mention in taught.find(parts) if _names_a_street(taught, mention)}
        # German writes "Gartenstraße" as one word.
        streets |= {names[0] for names in parts if fold(names[0]).endswith(tuple(utterance.lexicon.streets))}
        digits = [
            Mention(one.text, range(at, at + 1))
            for at, one in enumerate(utterance.tokens)
            if one.text.isdigit()
        ]
        claimed = (
            one
            for one in utterance.weigh(digits, CHATTER)
            if one.standing != "aside" and one.positions.start not in utterance.own_life
        )
        numbers = {one.label: one.positions.start for one in claimed}
        weighed = utterance.weigh(utterance.find(parts), CHATTER, of_things=True)
        mentions = [
            _as_claimed(utterance, mention, streets, numbers) if mention.standing == "offered" else mention
            for mention in _without_false_corrections(weighed, utterance)
        ]
        checklist = tick_off(parts, mentions, utterance, hearing)
        rivals = [item for item in checklist.intrusions if fold(item.label) not in utterance.lexicon.streets]
        checklist = without_guesses(checklist, len(rivals), certain=False).settled(context)
        return scored(
            subtest,
            checklist.missed[0],
            checklist.missed,
            heard=words_heard(utterance),
            items=checklist.items,
            ask_again=subtest.tries > 1 and checklist.missed[0] > 0,
        )

    def sounds_whole(self, score: SubtestScore) -> bool:
        return score.score == 0


def _without_false_corrections(mentions: list[Mention], utterance: Utterance) -> Iterator[Mention]:
    """A part is not taken back for another part: "Lehmann, ne, Gartenstraße"."""
    for mention, following in zip(mentions, (*mentions[1:], None), strict=False):
        goes_on = following and not utterance.content(
            range(mention.positions.stop, following.positions.start)
        )
        yield (
            replace(mention, standing="offered") if mention.standing == "taken back" and goes_on else mention
        )


def _as_claimed(
    utterance: Utterance, mention: Mention, streets: set[str], numbers: dict[str, int]
) -> Mention:
    """A right word earns nothing in a wrong claim ("Boston Road"), or as one of several ("58 or 59")."""
    if mention.label.isdigit():
        rivals = [at for number, at in numbers.items() if number not in (mention.label, *mention.label)]
        if len(rivals) > 1 or (rivals and rivals[0] > mention.positions.start):
            return replace(mention, standing="one of several")
    elif _names_a_street(utterance, mention) and mention.label not in streets:
        return replace(mention, standing="misplaced")
    return replace(mention, standing="one of several") if utterance.is_hedged(mention) else mention


def _names_a_street(utterance: Utterance, mention: Mention) -> bool:
    following = mention.positions.stop
    in_clause = following in utterance.clause_of[following - 1]
    return in_clause and utterance.tokens[following].text in utterance.lexicon.streets
