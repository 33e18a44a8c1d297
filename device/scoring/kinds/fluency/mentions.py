"""Tells the items of a list from words in passing, as an examiner would."""

from collections.abc import Iterator
from dataclasses import dataclass

from .animal_list import AnimalList, AnimalName, positions_of
from .lexicon import Animal
from .names import find_names, guess_names

REACH_TOKENS = 6
# An animal is in a sentence if its clause is longer than this, in an answer with more other words than this.
LONGEST_PLAIN_CLAUSE, MOST_PLAIN_CHATTER = 4, 3
# An answer is a list if it has this many animals outside remarks, or is this thick with animals.
LEAST_LISTED = 2
LEAST_NAMED, LEAST_ANIMAL_SHARE = 3, 0.25


@dataclass(frozen=True)
class AnimalMention:
    positions: range
    animal: Animal | None = None
    """None for an intrusion."""
    guess: str = ""
    aside: bool = False
    """It is only talked about, in an answer that is no list."""
    looks_back: bool = False
    """As in "I said cat already"."""
    may_be_saying: bool = False


def find_mentions(answer: AnimalList) -> list[AnimalMention]:
    """Animals and intrusions, in order."""
    names = list(find_names(answer))
    namings = [naming for naming in names if not _has_other_sense(answer, naming)]
    if namings:  # With no sign of a list, nothing is worth a guess.
        namings += guess_names(answer, positions_of(names))
    taken = positions_of(namings)
    remarks = {naming for naming in namings if _is_in_remark(answer, naming, taken)}
    namings = [naming for naming in namings if not (naming.guess and naming in remarks)]
    listed = {naming.animal for naming in namings if naming not in remarks}
    thick = len(namings) >= max(LEAST_NAMED, LEAST_ANIMAL_SHARE * len(answer.meaningful))
    asides = set() if thick or len(listed) >= LEAST_LISTED else remarks
    asides = asides | {naming for naming in namings if answer.is_likened(naming.positions)}
    # Among bare names, one in a sentence may be a saying.
    worded = remarks if len(listed) >= LEAST_LISTED else set()
    animals = [
        AnimalMention(
            each.positions,
            each.animal,
            each.guess,
            each in asides,
            _looks_back(answer, each),
            each in worded and answer.is_governed(each.positions),
        )
        for each in namings
    ]
    intrusions = _intrusions(answer, taken | positions_of(names))
    return sorted((*animals, *intrusions), key=lambda mention: mention.positions.start)


def _has_other_sense(answer: AnimalList, naming: AnimalName) -> bool:
    """As in "I can't bear it", and "I don't know what that bird is called"."""
    start = naming.positions.start
    before = answer.text_before(start)
    if naming.animal.name in answer.animals.verbs and before in answer.lists.verb_cues:
        return True
    gives_up = any(
        at < start and at in answer.giving_up for at in answer.around(naming.positions, REACH_TOKENS)
    )
    return gives_up and before in answer.lists.definite


def _is_in_remark(answer: AnimalList, naming: AnimalName, taken: set[int]) -> bool:
    """As in "my son has a hamster"."""
    if answer.around(naming.positions) & taken:
        return False
    start, small_words = naming.positions.start, answer.lexicon.function_words
    nearby = answer.around(naming.positions, REACH_TOKENS) - taken
    if answer.text_before(start) in small_words and nearby & answer.meaningful:
        return True
    wordy = len(answer.meaningful) - len(taken) > MOST_PLAIN_CHATTER
    long_clause = len(answer.clause_of[start]) > LONGEST_PLAIN_CLAUSE
    return wordy and long_clause and any(answer.text_at(at) in small_words for at in nearby)


def _looks_back(answer: AnimalList, naming: AnimalName) -> bool:
    return any(answer.text_at(at) in answer.lists.looking_back for at in answer.around(naming.positions, 2))


def _intrusions(answer: AnimalList, taken: set[int]) -> Iterator[AnimalMention]:
    """Words that are offered as the animals are: alone, or in a run with no small words around it."""
    # A lone "She." is likelier a sheep misheard than a remark.
    lone = {at for at, clause in enumerate(answer.clause_of) if len(clause) == 1}
    others = {
        at
        for at in (answer.meaningful | lone) - taken - answer.sayings
        if answer.text_at(at) not in answer.lists.interjections and not answer.text_at(at).isdigit()
    }
    for start in (at for at in others if at - 1 not in others or at == answer.clause_of[at].start):
        end = answer.clause_of[start].stop
        run = range(start, next((at for at in range(start, end) if at not in others), end))
        by_animal = bool(answer.around(run) & taken)
        # With commas, a word that shares its clause with an animal describes it: "big dog".
        listed = (len(run) == 1 and not by_animal) if answer.punctuated else (len(run) == 1 or by_animal)
        if listed and answer.stands_in_list(run, taken):
            yield from (AnimalMention(range(at, at + 1)) for at in run)
