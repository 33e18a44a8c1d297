"""A language's animals, which are data: `animals.toml` and `rare_animals.toml` in its folder."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import msgspec
from rapidfuzz import process
from rapidfuzz.distance import OSA

from .....models.errors import VoxcogError
from ....languages.folders import language_text
from ....languages.lexicon import fold
from ....records.hearing import Vocabulary

LETTERS_FOR_TWO_SLIPS = 7
FEWEST_SOUNDS = 5
SOUNDS_FOR_A_SLIP = 7
SHORTEST_COMPOUND_PART = 3


class EverydayLists(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Each is explained where a data file first uses it."""

    groups: dict[str, str]
    shortest_misspelt_letters: int
    endings: dict[str, str] = {}
    umlauts: dict[str, str] = {}
    compounds: bool = False
    spelling_sounds: tuple[tuple[str, str], ...] = ()
    mythical: str = ""
    not_animals: str = ""
    sounds_like: str = ""
    unexpected: str = ""
    verbs: str = ""
    verb_cues: frozenset[str] = frozenset()
    idioms: frozenset[str] = frozenset()
    looking_back: frozenset[str] = frozenset()
    definite: frozenset[str] = frozenset()
    interjections: frozenset[str] = frozenset()
    list_words: frozenset[str] = frozenset()


class RareLists(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    groups: dict[str, str] = {}
    look_alikes: str = ""
    """Real words that would pass for a misspelt animal: "house", "carrot"."""


@dataclass(frozen=True)
class Animal:
    name: str
    groups: frozenset[str]


def key_of(name: str) -> str:
    """The same for "sting ray", "Sting-ray" and "stingray"."""
    return re.sub(r"[\W_]", "", fold(name))


class AnimalLexicon:
    """Looks animals up by the `key_of` a word or phrase."""

    def __init__(self, lists: EverydayLists, rare: RareLists) -> None:
        self.lists = lists
        self._spelling_sounds = [(re.compile(letters), sound) for letters, sound in lists.spelling_sounds]
        self._everyday = _animals(lists.groups)
        self._all = _animals(rare.groups) | self._everyday
        self.everyday_names = frozenset(name for _, names in _entries(lists.groups) for name in names)
        self.phrases = frozenset(fold(name).rstrip("s") for name in self.everyday_names if " " in name)
        self.knows_rare_ones = bool(rare.groups)
        self.verbs = frozenset(lists.verbs.split())
        self._refused = frozenset(map(key_of, f"{lists.mythical} {lists.not_animals}".split()))
        self._look_alikes = frozenset(rare.look_alikes.split())
        self._by_spelling = {_without_doubles(key): animal for key, animal in self._everyday.items()}
        self._by_sound = {self._sound_of(key): animal for key, animal in self._everyday.items()}
        sounds = (entry.split("/") for entry in lists.sounds_like.split())
        self.homophones = {key_of(word): self._all[key_of(name)] for name, *words in sounds for word in words}

    def find(self, key: str) -> Animal | None:
        """In the singular or the plural."""
        forms = list(self._singulars(key))
        if not self._refused.isdisjoint(forms):
            return None
        known = (table[form] for table in (self._everyday, self._all) for form in forms if form in table)
        return next(known, None)

    def find_misspelt(self, key: str) -> Animal | None:
        """The everyday animal that `key` looks or sounds like, unless it is a word in its own right."""
        forms = [form for form in self._singulars(key) if len(form) >= self.lists.shortest_misspelt_letters]
        if key in self._look_alikes or not self._refused.isdisjoint(forms):
            return None
        checked = bool(self.lists.spelling_sounds)  # Against a list of real words.
        for form in forms:
            slips = 2 if len(form) >= LETTERS_FOR_TWO_SLIPS and checked else 1
            spelling, distance = _nearest(_without_doubles(form), self._by_spelling, slips)
            # People who misspell a word mostly start it right, and two slips can make it anything.
            if spelling and (spelling[0] == form[0] or (distance < 2 and checked)):
                return self._by_spelling[spelling]
        return self.find_by_ear(key) if forms else None

    def find_by_ear(self, key: str) -> Animal | None:
        """A longer name as someone wrote down its sound: "fessant", "a packer"."""
        sound = self._sound_of(key)
        if not self.lists.spelling_sounds or len(sound) < FEWEST_SOUNDS:
            return None
        return self._by_sound.get(_nearest(sound, self._by_sound, int(len(sound) >= SOUNDS_FOR_A_SLIP))[0])

    def find_compound(self, key: str) -> Animal | None:
        """An animal that no list has, in a language that joins its nouns."""
        if not self.lists.compounds or not self._refused.isdisjoint(self._singulars(key)):
            return None
        for form in self._singulars(key):
            for start in range(SHORTEST_COMPOUND_PART + 1, len(form) - SHORTEST_COMPOUND_PART):
                if head := self._everyday.get(form[start:]):
                    return Animal(form[:start].capitalize() + head.name.lower(), head.groups)
        return None

    def _sound_of(self, key: str) -> str:
        for letters, sound in self._spelling_sounds:
            key = letters.sub(sound, key)
        return _without_doubles(key)

    def _singulars(self, key: str) -> Iterator[str]:
        yield key
        for ending, singular_ending in self.lists.endings.items():
            if key.endswith(ending):
                singular = key.removesuffix(ending) + singular_ending
                yield singular
                yield from self._without_umlaut(singular)
        yield from self._without_umlaut(key)

    def _without_umlaut(self, key: str) -> Iterator[str]:
        return (
            plain.join(key.rsplit(umlaut, 1)) for umlaut, plain in self.lists.umlauts.items() if umlaut in key
        )


def everyday_lists(language: str) -> EverydayLists:
    if not (text := language_text(language, "animals.toml")):
        raise VoxcogError(f'There is no list of animals for the language "{language}". See docs/fluency.md.')
    return msgspec.toml.decode(text, type=EverydayLists)


@cache
def animals_of(language: str) -> AnimalLexicon:
    rare = msgspec.toml.decode(language_text(language, "rare_animals.toml"), type=RareLists)
    return AnimalLexicon(everyday_lists(language), rare)


@cache
def animal_vocabulary(language: str) -> Vocabulary:
    """The everyday animals, which the recogniser takes to be likelier than other words."""
    animals = animals_of(language)
    return Vocabulary(animals.everyday_names - set(animals.lists.unexpected.split()), closed=False)


def _entries(groups: dict[str, str]) -> Iterator[tuple[str, list[str]]]:
    for group, entries in groups.items():
        yield from ((group, entry.replace("_", " ").split("/")) for entry in entries.split())


def _animals(groups: dict[str, str]) -> dict[str, Animal]:
    usual_names: dict[str, str] = {}
    groups_of = defaultdict(set)
    for group, names in _entries(groups):
        groups_of[names[0]].add(group)
        usual_names |= {key_of(name): names[0] for name in names}
    return {key: Animal(name, frozenset(groups_of[name])) for key, name in usual_names.items()}


def _nearest(text: str, table: dict[str, Animal], most_slips: int) -> tuple[str, int]:
    near = process.extractOne(text, table.keys(), scorer=OSA.distance, score_cutoff=most_slips)
    return (near[0], int(near[1])) if near else ("", 0)


def _without_doubles(key: str) -> str:
    """Doubled letters are what spellers get wrong most: "raccoon", "gorrila"."""
    return re.sub(r"(.)\1+", r"\1", key)
