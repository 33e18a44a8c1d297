"""Doubt that a look at the whole answer takes away, or adds."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...models.messages import message
from ...models.speech import Span
from ..languages.mentions import Utterance
from ..records.hearing import DOUBTFUL_FROM, Doubt, Hearing
from ..records.scores import SubtestScore
from ..records.subtests import Subtest
from .kinds.registry import scorer_for, vocabulary_for

HIT_ODDS, MISS_ODDS = 0.1, 10.0
"""About one misheard word in ten lands on the key, and about one that a person says in ten misses it."""
LIKELY_HIT_ODDS = 0.5
"""Where the other recogniser heard a miss, or stray words are drawn towards a list that holds the key."""
GARBLED_SHARE = 0.25
GARBLED_WORDS = 3
GARBLED_FROM = (
    0.3  # A word that reads better is doubtful because of a sound over it, which spares its neighbours.
)
OTHER_VOICES = ("doubt-another-voice", "doubt-examiner")
ECHOED = message("doubt-echoed")


def weighed_by_key(subtest: Subtest, hearing: Hearing, score: SubtestScore, first: SubtestScore) -> Hearing:
    """`hearing`, less unsure of words that hit the key, and more of those that miss it.

    The recogniser never knows the key, so it seldom hits it by mistake, while people hit it more often
    than not. But it may mend a series, a gap beside a word may be inside it, and another voice may be right.
    In fluency any new animal is a hit: its rivals are other animals, which count the same, or non-words.
    """
    agreed = {item.label for item in first.items if item.credited}
    is_lured = scorer_for(subtest).lures_to_key
    factors: dict[int, float] = {}
    for at, item in enumerate(score.items):
        beside_gap = any(other.note == "omitted" for other in score.items[max(0, at - 1) : at + 2])
        has_rivals = all(hearing.words[index].alternatives for index in item.words)
        if item.credited and not beside_gap:
            factor = (
                HIT_ODDS
                if item.label in agreed and not is_lured
                else LIKELY_HIT_ODDS
                if has_rivals or item.label in agreed
                else 1.0
            )
        elif item.credited:
            factor = 1.0
        else:
            # In free speech a word's risk is also that of another spelling, so it bears no such weight.
            factor = MISS_ODDS if item.note in ("", "wrong", "intrusion") and vocabulary_for(subtest) else 1.0
        factors |= {index: max(factor, factors.get(index, 0)) for index in item.words}
    words = list(hearing.words)
    for index, factor in factors.items():
        word = words[index]
        risk = word.risk or (1 - word.confidence) * word.doubtful  # Format 1 kept no risk.
        is_likely = factor * risk > DOUBTFUL_FROM * (factor * risk + 1 - risk)
        if factor > 1:
            words[index] = replace(word, doubtful=word.doubtful or is_likely)
        elif factor < 1 and not any(doubt.span.overlap_s(word.span) for doubt in hearing.doubts):
            words[index] = replace(word, doubtful=is_likely)
    return replace(hearing, words=tuple(words))


def with_echoes_in_doubt(hearing: Hearing, earlier: Iterable[Hearing], subtest: Subtest) -> Hearing:
    """Whatever another voice has said, in this try or an `earlier` one, may only be repeated after it.

    Where one word is the whole answer, any hint may have given it away.
    """
    supplied: set[str] = set()
    echoes: list[Doubt] = []
    for one in (*earlier, hearing):
        if (
            not (voices := [doubt.span for doubt in one.doubts if doubt.reason.code == OTHER_VOICES[0]])
            and not supplied
        ):
            continue
        utterance, echoes = Utterance(one.words, subtest.language), []
        for token in (utterance.tokens[at] for at in utterance.content()):
            span = Span(one.words[token.words[0]].start_s, one.words[token.words[-1]].end_s)
            if any(map(span.overlap_s, voices)):
                supplied.add(token.text)
            elif token.text in supplied or (supplied and subtest.item_count == 1):
                echoes.append(Doubt(span, ECHOED))
    return hearing.with_doubts(tuple(echoes))


def echoed_items(score: SubtestScore, hearing: Hearing | None) -> int:
    """How many of those that earned credit, and that staff have not settled."""
    echoes = [doubt.span for doubt in (hearing.doubts if hearing else ()) if doubt.reason == ECHOED]
    said = {
        index
        for index, word in enumerate(hearing.words if hearing else ())
        if any(map(word.span.overlap_s, echoes))
    }
    return sum(item.credited and item.doubtful and not said.isdisjoint(item.words) for item in score.items)


def is_garbled(hearing: Hearing) -> bool:
    """Where the machine is unsure of much, the words that it is sure of cannot be trusted either."""
    doubtful = sum(word.doubtful and 1 - word.confidence > GARBLED_FROM for word in hearing.words)
    return doubtful >= max(GARBLED_WORDS, GARBLED_SHARE * len(hearing.words))
