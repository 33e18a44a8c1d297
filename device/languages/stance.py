"""How a clause is meant, from its grammar: as a question, or as a remark on the speaker's own life."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile

from .discourse import clauses, find_phrases
from .lexicon import Lexicon, lexicon_of
from .normaliser import Token


def asked(tokens: Sequence[Token], language: str) -> set[int]:
    """The positions in questions, where a negation denies nothing.

    "Wasn't it March" is one by its order, and "It wouldn't be March, would it?" by its tag.
    """
    lexicon, found, before = lexicon_of(language), set[int](), range(0)
    for clause in clauses(tokens, language):
        texts = [tokens[at].text for at in clause]
        opening = list(dropwhile(lexicon.clause_openers.__contains__, texts))
        is_small = all(text in lexicon.function_words or text in lexicon.negations for text in texts)
        if tokens[clause[-1]].ends_question and is_small and before and not tokens[before[-1]].ends_sentence:
            found.update(before)
        if tokens[clause[-1]].ends_question or _is_inverted(opening, lexicon):
            found.update(clause)
        before = clause
    return found


def own_life(tokens: Sequence[Token], language: str) -> set[int]:
    """The positions in clauses about the speaker and theirs. "I think" and "I remember" are not."""
    return {at for clause in _about_the_speaker(tokens, language) for at in clause}


def _is_inverted(texts: Sequence[str], lexicon: Lexicon) -> bool:
    verb, *rest = [text for text in texts if text not in lexicon.negations] or [""]
    return verb in lexicon.auxiliaries and bool(rest) and rest[0] in lexicon.others | lexicon.dummies


def _about_the_speaker(tokens: Sequence[Token], language: str) -> Iterator[range]:
    lexicon = lexicon_of(language)
    pronouns = lexicon.selves | lexicon.own | lexicon.others
    minding = lexicon.minding | lexicon.dont_know | lexicon.corrections - lexicon.negations
    found = list(find_phrases(tokens, minding | lexicon.idioms))  # "You know" is no knowing.
    of_mind = {at for positions, phrase in found if phrase in minding for at in positions}
    idioms = {at for positions, phrase in found if phrase not in minding for at in positions}
    for clause in clauses(tokens, language):
        persons = [at for at in clause if tokens[at].text in pronouns and at not in idioms]
        if not persons:
            continue
        is_theirs = tokens[persons[0]].text in lexicon.own
        is_alone = not any(tokens[at].text in lexicon.others for at in persons)
        has_own = any(tokens[at].text in lexicon.own for at in persons)
        if (is_alone and has_own) or ((is_alone or is_theirs) and of_mind.isdisjoint(clause)):
            yield clause
