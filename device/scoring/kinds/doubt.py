"""Where the machine may have missed or misheard something."""

from collections.abc import Iterable

from ....models.speech import Span
from ...languages.mentions import Mention, Utterance
from ...records.hearing import Hearing
from ...records.scores import Item, item_at

SHORTEST_ITEM_S = 0.3


def doubtful_words(hearing: Hearing) -> set[int]:
    """The indexes of the words that are marked so, or that lie under one of the hearing's doubts."""
    return {
        index
        for index, word in enumerate(hearing.words)
        if word.doubtful or any(doubt.span.overlap_s(word.span) for doubt in hearing.doubts)
    }


def items_of(utterance: Utterance, mentions: Iterable[Mention], hearing: Hearing) -> list[Item]:
    """Not yet credited, and with a note unless the mention was offered as an answer."""
    doubtful = doubtful_words(hearing)
    items = []
    for mention in mentions:
        words = utterance.word_indexes(mention.positions)
        note = "" if mention.standing == "offered" else mention.standing
        items.append(item_at(hearing, words, mention.label, False, not doubtful.isdisjoint(words), note))
    return items


def room_for_lost_items(hearing: Hearing, within: Span | None = None) -> int:
    """How many items the hearing's doubts could hide, in all or `within` a stretch."""
    lengths_s = (doubt.span.overlap_s(within or doubt.span) for doubt in hearing.doubts)
    return sum(max(1, int(length_s / SHORTEST_ITEM_S)) for length_s in lengths_s if length_s > 0)
