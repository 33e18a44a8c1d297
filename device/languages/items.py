"""Reads an answer as a run of items from a small vocabulary. It never sees the key."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import replace

from .discourse import find_phrases
from .lexicon import fold
from .mentions import Mention, Utterance
from .normaliser import normalise

FEW_ENTRIES = 4
"""With so few, any run of their letters is items ("ABBA"), and a repeated stretch is mere chance."""
LONGEST_RUN = 200


def label_of(entry: str, language: str) -> str:
    """How an item is reported: as its entry is written, but with numbers as numerals."""
    text = " ".join(normalise(entry, language))
    return text if text.isdigit() else entry


def read_items(utterance: Utterance, vocabulary: Iterable[str], chatter: int = 0) -> list[Mention]:
    """Every item in order, with its standing. Where the vocabulary is numbers, any number is an item."""
    language, lexicon = utterance.language, utterance.lexicon
    labels = {
        " ".join(normalise(entry, language)) or entry: label_of(entry, language) for entry in vocabulary
    }
    for usual, *others in lexicon.months:
        if fold(usual) in labels:
            labels = dict.fromkeys(map(fold, others), labels[fold(usual)]) | labels
    found = sorted(_candidates(utterance, labels), key=lambda mention: mention.positions.start)
    taken = {position for mention in found for position in mention.positions}
    plausible = [mention for mention in found if _is_item(utterance, mention, labels, taken)]
    weighed = utterance.weigh(_multiplied(utterance, plausible), chatter)
    return _with_restarts(utterance, weighed, len(set(labels.values())) > FEW_ENTRIES)


def _candidates(utterance: Utterance, labels: Mapping[str, str]) -> Iterator[Mention]:
    exact = list(find_phrases(utterance.tokens, labels))
    yield from (Mention(labels[phrase], positions) for positions, phrase in exact)
    taken = {position for positions, _ in exact for position in positions}
    numeric = any(text.isdigit() for text in labels)
    for position, token in enumerate(utterance.tokens):
        if position in taken:
            continue
        texts: list[str] = []
        if token.text.isdigit() and numeric:
            texts = split_run(token.text, labels) or [token.text]
        elif (sound := utterance.lexicon.sounds_like.get(token.text, "")) in labels:
            texts = [sound]
        elif len(labels) <= FEW_ENTRIES:
            texts = split_run(token.text, labels)
        yield from (Mention(labels.get(text, text), range(position, position + 1)) for text in texts)


def split_run(run: str, labels: Container[str]) -> list[str]:
    """`run` as the fewest entries: "357" is three digits, and "201918" three numbers. Empty if it is none."""
    best: dict[int, list[str]] = {0: []}
    for stop in range(1, len(run) + 1 if len(run) <= LONGEST_RUN else 0):
        ways = [[*best[start], run[start:stop]] for start in best if run[start:stop] in labels]
        if ways:
            best[stop] = min(ways, key=len)
    return best.get(len(run), [])


def _is_item(utterance: Utterance, mention: Mention, labels: Mapping[str, str], taken: set[int]) -> bool:
    """Whether its neighbours make a "to" the number 2, or an "a" the letter."""
    lexicon, position = utterance.lexicon, mention.positions.start
    token = utterance.tokens[position]
    sounds_alike = token.text in lexicon.sounds_like and token.text not in labels
    if not sounds_alike and token.text not in lexicon.everyday:
        return True
    beside = [at for at in (position - 1, position + 1) if at in utterance.clause_of[position]]
    fitting = [
        at in taken or at in utterance.corrections or utterance.tokens[at].text in lexicon.connectors
        for at in beside
    ]
    if not sounds_alike:
        return all(fitting) or any(at in taken for at in beside)
    if token.text in lexicon.interjections and (position + 1 in utterance.corrections or not position):
        return not token.ends_clause and position + 1 in taken
    return all(fitting) and not taken.isdisjoint((position - 1, position + 1))


def _multiplied(utterance: Utterance, mentions: list[Mention]) -> list[Mention]:
    """With "double three" as two threes."""
    items: list[Mention] = []
    for mention in mentions:
        start = mention.positions.start
        times = utterance.lexicon.multiples.get(utterance.tokens[start - 1].text, 1) if start else 1
        items += [replace(mention, positions=range(start - (times > 1), mention.positions.stop))] * times
    return items


def _with_restarts(utterance: Utterance, mentions: list[Mention], varied: bool) -> list[Mention]:
    """Take back all that a fresh start replaces: "3 5 6, no, 3 5 7", or "let me start again"."""
    live = [index for index, mention in enumerate(mentions) if mention.standing in ("offered", "taken back")]
    labels = [mentions[index].label for index in live]
    withdrawn: set[int] = set()
    fresh = 0
    for at in range(1, len(live)):
        before, mention = mentions[live[at - 1]], mentions[live[at]]
        if not utterance.restarts.isdisjoint(range(before.positions.stop, mention.positions.start)):
            withdrawn.update(live[fresh:at])
            fresh = at
        elif varied and before.standing == "taken back":
            withdrawn.update(live[at - _said_again(labels, fresh, at) : at])
            fresh = at
    return [
        replace(one, standing="taken back") if at in withdrawn else one for at, one in enumerate(mentions)
    ]


def _said_again(labels: list[str], fresh: int, at: int) -> int:
    """How many items before `at` are said again from there, with one of them put right."""
    for count in range(min(at - fresh, len(labels) - at, LONGEST_RUN), 1, -1):
        first, second = labels[at - count : at], labels[at : at + count]
        changed = sum(one != other for one, other in zip(first, second, strict=True))
        if changed <= 1 and (first[0] == second[0] or count > 2):
            return count
    return 1
