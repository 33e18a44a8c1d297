"""Ticks off things that may be said in any order: pictures, the parts of an address."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace
from rapidfuzz.distance import Levenshtein

from ...languages.lexicon import fold
from ...languages.mentions import Mention, Utterance
from ...records.hearing import Hearing
from ...records.scores import Item
from .doubt import items_of, room_for_lost_items
from .scorer import ScoringContext

CHATTER = 3
"""A right word counts in a clause with up to so many other words of content: "a big red door key"."""
NEAR_SPELLING = 0.6
"""A word that shares so much with a name may be the recogniser's spelling of it."""
OPEN_TO_JUDGEMENT = ("aside", "taken back", "one of several")
"""These earn nothing, but an examiner who heard the tone of voice might have credited them."""


@dataclass(frozen=True)
class Checklist:
    items: tuple[Item, ...]
    """One for each thing, in the key's order."""
    intrusions: tuple[Item, ...]
    """What else was listed."""
    room: int
    """How many of the things that were not heard at all may still have been said."""

    @property
    def missed(self) -> tuple[int, int, int]:
        """As heard, then at least and at most."""
        missed = sum(not item.credited for item in self.items)
        unsure = [item.credited for item in self.items if item.doubtful]
        confirmed = sum(item.reviewed and not item.credited for item in self.items)
        return missed, max(missed - unsure.count(False) - self.room, confirmed), missed + unsure.count(True)

    def settled(self, context: ScoringContext) -> "Checklist":
        return Checklist(tuple(context.settled(self.items)), self.intrusions, self.room)


def words_heard(utterance: Utterance) -> list[str]:
    """The answer's words of content, whatever the key."""
    return [utterance.tokens[position].written for position in utterance.content()]


def tick_off(
    things: Sequence[Sequence[str]], mentions: Sequence[Mention], utterance: Utterance, hearing: Hearing
) -> Checklist:
    """`things` are lists of names, and `mentions` are weighed. A thing's last mention decides."""
    named = {position for mention in mentions for position in mention.positions}
    positions = [position for position in utterance.content() if position not in named]
    strays = [Mention(utterance.tokens[at].written, range(at, at + 1)) for at in positions]
    others = items_of(utterance, strays, hearing)
    # Sorted so that a later use of the word never overrules an answer.
    said = sorted(
        items_of(utterance, mentions, hearing), key=lambda item: item.note not in ("aside", "misplaced")
    )
    last = {item.label: item for item in said}
    items = tuple(_ticked(last[names[0]]) if names[0] in last else _missed(names, others) for names in things)
    listed = (item for item, at in zip(others, positions, strict=True) if utterance.is_listed(at))
    intrusions = {fold(item.label): replace(item, note="intrusion") for item in listed}
    room = sum(item.doubtful for item in others) + room_for_lost_items(hearing)
    return Checklist(items, tuple(intrusions.values()), room)


def without_guesses(checklist: Checklist, wrong_count: int, certain: bool) -> Checklist:
    """Whoever lists more wrong things than there are right ones to find is bound to hit some."""
    if wrong_count <= len(checklist.items):
        return checklist
    items = tuple(
        replace(item, credited=False, doubtful=not certain, note="among many guesses")
        if item.credited
        else item
        for item in checklist.items
    )
    return Checklist(items, checklist.intrusions, checklist.room)


def _ticked(item: Item) -> Item:
    return replace(item, credited=not item.note, doubtful=item.doubtful or item.note in OPEN_TO_JUDGEMENT)


def _missed(names: Sequence[str], others: Sequence[Item]) -> Item:
    spellings = [fold(name) for name in names if not name.isdigit()]
    for other in others:
        word = fold(other.label)
        if any(Levenshtein.normalized_similarity(word, name) >= NEAR_SPELLING for name in spellings):
            return replace(other, label=names[0], doubtful=True, note="heard as", heard_as=other.label)
    return Item(label=names[0], credited=False, note="missed")
