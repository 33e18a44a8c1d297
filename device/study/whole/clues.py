"""What each exchange says for each subtest: by what is asked, what is read out, and what is replied."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from msgspec.structs import replace
from rapidfuzz import fuzz
from rapidfuzz.distance import LCSseq, Levenshtein

from ....models.speech import Word
from ...languages.mentions import Utterance
from ...languages.normaliser import tokenize
from ...protocols.forms import all_forms
from ...records.hearing import Hearing, typed_hearing
from ...records.protocol import Protocol
from ...records.subtests import Subtest
from ...scoring.kinds.registry import score_subtest, scorer_for
from ...scoring.kinds.scorer import ScoringContext
from .requests import Request, Requests, asking_in
from .turns import Exchange

STEM_LETTERS = 5
ALIKE_RATIO = 75  # Of two spellings, out of 100.
READ_OUT_SHARE = 0.6
BY_HEART_SHARE = 0.8
FEWEST_READ_OUT_WORDS = 8  # Anyone can say back fewer than these.
TELLING_ITEMS = 4
MOST_REPLY_WORDS = 250
OFFERED = ("", "repeat", "wrong", "last year", "missed", "false alarm")


@dataclass(frozen=True)
class Clues:
    exchange: Exchange
    request: Request
    read_out: dict[str, int]
    """By family of subtests, the form whose stimulus was presented."""
    offered: dict[str, frozenset[str]]
    """By subtest, the stems in the reply that could be answers to it, right or wrong."""
    fits: dict[str, float]
    """By subtest, from 0 to 1: how much the reply is like an answer to it."""
    is_empty: bool
    """The reply is silence, or no more than "all right" or "pardon?"."""
    gives_up: bool

    @property
    def asks_back(self) -> bool:
        return any(word.text.endswith("?") for word in self.exchange.reply[-1:])


def family_of(subtest: Subtest) -> str:
    return subtest.of or subtest.name


def stimulus_of(subtest: Subtest) -> str:
    """What must be presented just before the answer."""
    return " ".join(subtest.to_read) or (subtest.spoken["text"].text if "text" in subtest.spoken else "")


def stems_of(words: Sequence[Word], language: str) -> list[str]:
    """Of the words of content."""
    utterance = Utterance(words, language)
    return [utterance.tokens[at].text[:STEM_LETTERS] for at in utterance.content()]


def clues_in(exchanges: Sequence[Exchange], protocol: Protocol, requests: Requests) -> list[Clues]:
    stimuli = [
        (family_of(one), form.form, _stems(text, protocol.language))
        for form in all_forms(protocol)
        for one in form.spoken_subtests
        if (text := stimulus_of(one))
    ]
    found: list[Clues] = []
    for exchange in _with_readings(exchanges, [stems for *_, stems in stimuli], protocol.language):
        reply = Utterance(exchange.reply[:MOST_REPLY_WORDS], protocol.language)
        content = {reply.tokens[at].text for at in reply.content()} - asking_in(protocol.language).assent
        said = stems_of(exchange.question, protocol.language)
        # An "all right" may come between the reading and the question.
        read_out = dict(found[-1].read_out) if found and found[-1].is_empty else {}
        shares = [
            (_share(stems, said), form == protocol.form, family, form) for family, form, stems in stimuli
        ]
        read_out |= {family: form for share, _, family, form in sorted(shares) if share >= READ_OUT_SHARE}
        answers = {
            one.name: _as_answer(one, exchange.reply[:MOST_REPLY_WORDS], reply)
            for one in protocol.spoken_subtests
        }
        found.append(
            Clues(
                exchange,
                requests.in_turn(exchange.question),
                read_out,
                {name: offered for name, (offered, _) in answers.items()},
                {name: fit for name, (_, fit) in answers.items()},
                is_empty=not (content or reply.giving_up),
                gives_up=bool(reply.giving_up),
            )
        )
    return found


@cache
def _stems(text: str, language: str) -> list[str]:
    return stems_of(typed_hearing(text).words, language)


def _share(stimulus: Sequence[str], said: Sequence[str]) -> float:
    """Of the stimulus's words. A name may be spelt otherwise, and digits may be run together."""
    if all(map(str.isdecimal, stimulus)):
        runs = ("".join(run) for is_number, run in groupby(said, str.isdecimal) if is_number)
        return max((Levenshtein.normalized_similarity("".join(stimulus), run) for run in runs), default=0)
    heard = set(said)
    found = (word in heard or any(fuzz.ratio(word, one) >= ALIKE_RATIO for one in heard) for word in stimulus)
    return sum(found) / (len(stimulus) or 1)


def _with_readings(
    exchanges: Sequence[Exchange], stimuli: Sequence[list[str]], language: str
) -> list[Exchange]:
    """A list that the person reads or echoes, or a story from a loudspeaker, is part of the question."""
    long = [stems for stems in stimuli if len(stems) >= FEWEST_READ_OUT_WORDS]
    joined: list[Exchange] = []
    is_reading = False
    for exchange, later in zip(exchanges, [*exchanges[1:], None], strict=False):
        asked, said = (stems_of(words, language) for words in (exchange.question, exchange.reply))
        if is_reading:
            before = joined.pop()
            exchange = replace(exchange, asked=(*before.asked, *before.replied, *exchange.asked))
        joined.append(exchange)
        # Once she has read it out herself, the same words from the person are a good memory.
        long = [stems for stems in long if _share(stems, asked) < READ_OUT_SHARE]
        following = set(stems_of(later.reply, language)) if later else set()
        is_echo = len(said) == 1 and said == asked[-1:] and any(said[0] in stems for stems in long)
        is_reading = bool(later) and (
            is_echo
            or any(
                LCSseq.similarity(stems, said) >= BY_HEART_SHARE * len(stems)
                and (len(following) < TELLING_ITEMS or not following.isdisjoint(stems))
                for stems in long
            )
        )
    return joined


def _as_answer(subtest: Subtest, words: tuple[Word, ...], reply: Utterance) -> tuple[frozenset[str], float]:
    """By what kind of thing is said, and hardly by whether it is right: a wrong year is still a year."""
    content = set(reply.word_indexes(reply.content()))
    if scorer_for(subtest).needs_embedder:  # Its words are clue enough, and far quicker.
        said = stems_of(words, subtest.language)
        told = frozenset(said).intersection(_stems(getattr(subtest, "text", ""), subtest.language))
        explained = min(1.0, 3 * sum(stem in told for stem in said) / (len(said) or 1))
        return told, min(1.0, len(told) / (TELLING_ITEMS + 1)) * explained
    score = score_subtest(subtest, Hearing(words=words, timed=False), ScoringContext(trimmed=True))
    items = [item for item in score.items if item.words and (item.credited or item.note in OFFERED)]
    used = {index for item in items for index in item.words}
    if not items:
        return frozenset(), 0.0
    offered = frozenset(
        token.text[:STEM_LETTERS] for token in tokenize([words[at] for at in sorted(used)], subtest.language)
    )
    enough = 1 if subtest.cues else min(subtest.item_count, TELLING_ITEMS)
    explained = len(used) / len(used | content)
    too_many = (
        min(1.0, 2 * subtest.item_count / max(len(score.heard), 1))
        if subtest.item_count < TELLING_ITEMS
        else 1
    )
    return offered, min(1.0, len(items) / enough) * min(1.0, 2 * explained) * too_many
