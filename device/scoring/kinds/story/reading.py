"""Reads a unit or a retelling into short phrases, and into terms: the words that carry its content."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

from .....models.speech import Word
from ....languages.discourse import clauses, find_phrases
from ....languages.lexicon import fold, has_lexicon, lexicon_of
from ....languages.normaliser import Token, tokenize
from ....languages.stance import asked, own_life
from .lexicon import story_lexicon

LIGHT_WEIGHT = 0.3
SHORT_WORD_LETTERS = 3  # In a language without word lists, words this short are taken to be light.
LONGEST_PHRASE_TOKENS = 6  # Clauses are cut to this, so that text without punctuation reads much the same.
LAPSE_REACH_TOKENS = 9
SHORTEST_STATEMENT_TOKENS, LONGEST_STATEMENT_TOKENS = 3, 18

MOST_STATEMENTS = 3  # In one sentence.

_SENTENCE_END = re.compile(r"[.!?]\W*$")
_EDGE_MARKS = re.compile(r"^\W+|\W+$")


@dataclass(frozen=True)
class Term:
    stem: str
    text: str
    position: int
    """Among the tokens."""
    phrase: int
    weight: float
    negated: bool
    capitalised: bool
    is_name: bool
    corrected: bool
    """A word such as "no" or "sorry" comes next."""
    of_own_life: bool

    @property
    def is_number(self) -> bool:
        return self.stem.isdigit() and self.weight == 1


@dataclass(frozen=True)
class Phrase:
    text: str
    negative: bool
    statement: int


@dataclass(frozen=True)
class Reading:
    tokens: tuple[Token, ...]
    phrases: tuple[Phrase, ...]
    terms: tuple[Term, ...]
    statements: tuple[str, ...]
    """Whole clauses as they were said, each long enough to say who did what."""

    @property
    def is_first_person(self) -> bool:
        return any(term.of_own_life for term in self.terms)

    def sentences(self) -> dict[str, set[str]]:
        """Each with the stems of its terms."""
        found: dict[str, set[str]] = {}
        start = 0
        for stop, statement in enumerate(self.statements, 1):
            if (
                stop == len(self.statements)
                or _SENTENCE_END.search(statement)
                or stop - start == MOST_STATEMENTS
            ):
                own = (one.stem for one in self.terms if start <= self.phrases[one.phrase].statement < stop)
                found[" ".join(self.statements[start:stop])], start = set(own), stop
        return found

    def text(self, phrases: slice = slice(None)) -> str:
        return " ".join(phrase.text for phrase in self.phrases[phrases])


def read(words: Sequence[Word], language: str, story_lapses: frozenset[str] | None = None) -> Reading:
    """With `story_lapses` this is a retelling, and what the speaker says is forgotten is left out of it."""
    tokens, known = tokenize(words, language), story_lexicon(language)
    lapses = frozenset() if story_lapses is None else known.lists.lapses - story_lapses
    weights = [_weight(token.text, language) for token in tokens]
    corrections = {found.start for found, _ in find_phrases(tokens, lexicon_of(language).corrections)}
    phrases: list[Phrase] = []
    terms: list[Term] = []
    statements: list[list[int]] = [[]]
    # "Didn't she fall asleep?" tells it.
    questions = asked(tokens, language) if story_lapses is not None else set()
    idle = {at for at in questions if tokens[at].text in lexicon_of(language).negations}
    own = own_life(tokens, language)
    for clause in clauses(tokens, language):
        told = [at for at in _without_lapses(tokens, clause, lapses, language) if at not in idle]
        negated = _negated(tokens, told, weights, language)
        for phrase in _cut(told):
            if _starts_statement(tokens, phrase[0], statements[-1], language):
                statements.append([])
            statements[-1] += phrase
            texts = {at: _plain_text(tokens, at, words, language) for at in phrase}
            for at in (at for at in phrase if weights[at]):
                term = Term(
                    stem=known.stem(tokens[at].text),
                    text=texts[at],
                    position=at,
                    phrase=len(phrases),
                    weight=weights[at],
                    negated=at in negated,
                    capitalised=_written(tokens[at], words)[:1].isupper(),
                    is_name=_is_name(tokens, at, words, language),
                    corrected=at + 1 in corrections,
                    of_own_life=at in own,
                )
                terms.append(term)
            phrases.append(
                Phrase(" ".join(texts.values()), not negated.isdisjoint(phrase), len(statements) - 1)
            )
    return Reading(
        tokens, tuple(phrases), tuple(terms), tuple(_as_said(tokens, one, words) for one in statements)
    )


def _starts_statement(tokens: Sequence[Token], at: int, last: Sequence[int], language: str) -> bool:
    opens = tokens[at].text in lexicon_of(language).clause_openers and len(last) >= SHORTEST_STATEMENT_TOKENS
    return bool(last) and (opens or tokens[last[-1]].ends_sentence or len(last) >= LONGEST_STATEMENT_TOKENS)


def _as_said(tokens: Sequence[Token], positions: Sequence[int], words: Sequence[Word]) -> str:
    """A word that has lost a token, as "didn't" its "not", gives way to what is left of it."""
    around = range(max(0, min(positions, default=0) - 1), min(len(tokens), max(positions, default=0) + 2))
    broken = {index for at in around if at not in positions for index in tokens[at].words}
    texts = {
        index: tokens[at].text if index in broken else words[index].text
        for at in positions
        for index in tokens[at].words
    }
    return " ".join(texts.values()).replace("?", ".")


def lapses_in(readings: Sequence[Reading], language: str) -> frozenset[str]:
    """A story that says "I don't know" can be retold with those words."""
    lapses = story_lexicon(language).lists.lapses
    return frozenset(phrase for reading in readings for _, phrase in find_phrases(reading.tokens, lapses))


def _weight(token: str, language: str) -> float:
    lexicon, known = lexicon_of(language), story_lexicon(language)
    if any(token in words for words in (lexicon.function_words, lexicon.negations, known.persons)):
        return 0.0
    short = not has_lexicon(language) and len(token) <= SHORT_WORD_LETTERS and not token.isdigit()
    return LIGHT_WEIGHT if short or token in known.light else 1.0


def _without_lapses(
    tokens: Sequence[Token], clause: range, lapses: frozenset[str], language: str
) -> list[int]:
    presupposing = story_lexicon(language).lists.presupposing
    lapsed: set[int] = set()
    for found, _ in find_phrases(tokens[clause.start : clause.stop], lapses):
        after = clause[found.stop : found.stop + LAPSE_REACH_TOKENS]
        stop = next((at for at in after if tokens[at].text in presupposing), after.stop)
        # With nothing after it, what was forgotten came first: "the driver's name I forget".
        before = 0 if after else LAPSE_REACH_TOKENS
        lapsed.update(range(clause[found.start] - before, stop))
    return [at for at in clause if at not in lapsed]


def _negated(tokens: Sequence[Token], clause: list[int], weights: list[float], language: str) -> set[int]:
    """Each negation and the term that it governs: the next one or, if there is none, those before it."""
    known, negations = story_lexicon(language), lexicon_of(language).negations
    negated: set[int] = set()
    terms = [at for at in clause if weights[at] and tokens[at].text not in known.lists.intensifiers]
    for at in clause:
        if tokens[at].text in negations or known.stem(tokens[at].text) in known.denials:
            negated.update([at], [term for term in terms if term > at][:1] or terms)
    return negated


def _cut(positions: list[int]) -> Iterator[list[int]]:
    count = ceil(len(positions) / LONGEST_PHRASE_TOKENS)
    edges = [len(positions) * index // count for index in range(count + 1)] if count else []
    return (positions[start:stop] for start, stop in pairwise(edges))


def _written(token: Token, words: Sequence[Word]) -> str:
    return _EDGE_MARKS.sub("", words[token.words[0]].text)


def _plain_text(tokens: Sequence[Token], at: int, words: Sequence[Word], language: str) -> str:
    """What the embedder reads: the token, with the umlauts that folding took from it."""
    token, written = tokens[at], _written(tokens[at], words).lower()
    return story_lexicon(language).persons.get(
        token.text, written if fold(written) == token.text else token.text
    )


def _is_name(tokens: Sequence[Token], at: int, words: Sequence[Word], language: str) -> bool:
    if not _written(tokens[at], words)[:2].istitle():
        return False
    if cues := story_lexicon(language).lists.name_cues:
        return at > 0 and tokens[at - 1].text in cues
    if at > 0 and not tokens[at - 1].ends_sentence:
        return True
    # Any word has a capital at the start of a sentence, but a first name has a surname after it.
    if tokens[at].ends_clause or at + 1 == len(tokens):
        return False
    after, known = tokens[at + 1], story_lexicon(language)
    surname = _weight(after.text, language) == 1 and known.stem(after.text) not in known.same_kind
    return surname and _written(after, words).istitle()
