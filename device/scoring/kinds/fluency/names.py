"""Finds the names of animals in an answer: as they stand in the lexicon, misspelt or misheard."""

from collections.abc import Iterator

from .animal_list import AnimalList, AnimalName, positions_of
from .lexicon import key_of

LONGEST_NAME_TOKENS = 4
LEAST_ALTERNATIVE = 0.2


def find_names(answer: AnimalList) -> Iterator[AnimalName]:
    """Longest first, and never overlapping."""
    start, count = 0, len(answer.tokens)
    while start < count:
        spans = (range(start, stop) for stop in range(min(start + LONGEST_NAME_TOKENS, count), start, -1))
        found = next(filter(None, (_name_at(answer, span) for span in spans)), None)
        if found:
            yield found
        start = found.positions.stop if found else start + 1


def guess_names(answer: AnimalList, named: set[int]) -> list[AnimalName]:
    """Among the words that are not `named`."""
    spoken_for = named | answer.sayings
    rest = [at for at in range(len(answer.tokens)) if at not in spoken_for]
    items = named | {at for at in rest if answer.text_at(at) in answer.animals.homophones}
    guesses = [guess for at in rest if (guess := _guess_word(answer, at, named, items))]
    spoken_for |= positions_of(guesses)
    clauses = {answer.clause_of[at] for at in answer.meaningful}
    misheard = (_guess_clause(answer, clause) for clause in clauses if spoken_for.isdisjoint(clause))
    return [*guesses, *filter(None, misheard)]


def _name_at(answer: AnimalList, positions: range) -> AnimalName | None:
    animals, texts = answer.animals, list(map(answer.text_at, positions))
    # "Does" is no plural of doe, and "do do" is no dodo.
    real_words = sum(text not in answer.lexicon.function_words for text in texts)
    if real_words < min(2, len(texts)) or not answer.sayings.isdisjoint(positions):
        return None
    key = key_of("".join(texts))
    if animal := animals.find(key):
        return AnimalName(positions, animal) if _is_one_name(answer, positions) else None
    unbroken_pair = len(texts) == 2 and positions[1] in answer.clause_of[positions[0]]
    if unbroken_pair and (animal := animals.find_misspelt(key)) and " " in animal.name:
        # "Guina pig", but not "black boar" for "black bear".
        changed = set(texts) - set(animal.name.split())
        return None if any(map(animals.find, changed)) else AnimalName(positions, animal, "misspelt")
    return None


def _is_one_name(answer: AnimalList, positions: range) -> bool:
    """Whether "tiger shark" is one animal or two: by the commas and pauses, or else by what is usual."""
    first, last = answer.tokens[positions[0]], answer.tokens[positions[-1]]
    texts = list(map(answer.text_at, positions))
    usual = " ".join(texts).rstrip("s") in answer.animals.phrases
    if positions[-1] not in answer.clause_of[positions[0]]:
        return usual and not answer.animals.find(first.text)  # "Guinea ... pig"
    return usual or first.words == last.words or answer.punctuated or not all(map(answer.animals.find, texts))


def _guess_word(answer: AnimalList, at: int, named: set[int], items: set[int]) -> AnimalName | None:
    animals, text, here = answer.animals, answer.text_at(at), range(at, at + 1)
    if animal := animals.homophones.get(text):
        among_animals = not named.isdisjoint(range(at - 2, at + 3))
        return (
            AnimalName(here, animal, "sounds alike")
            if among_animals and answer.stands_in_list(here, items)
            else None
        )
    if at not in answer.meaningful:
        return None
    if animal := animals.find_misspelt(text):
        return AnimalName(here, animal, "misspelt")
    animal = animals.find_compound(text)
    return AnimalName(here, animal, "not in the lexicon") if animal else None


def _guess_clause(answer: AnimalList, clause: range) -> AnimalName | None:
    """A burst in the midst of a list that was nearly heard as an animal, or that sounds like one."""
    words = [answer.words[index] for index in sorted(set(answer.word_indexes(clause)))]
    if len(words) > 1:
        animal = answer.animals.find_by_ear(key_of("".join(word.text for word in words)))
    else:
        likely = (other.text for other in words[0].alternatives if other.confidence >= LEAST_ALTERNATIVE)
        animal = next(filter(None, map(answer.animals.find, map(key_of, likely))), None)
    return AnimalName(clause, animal, "sounds alike") if animal else None
