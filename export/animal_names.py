"""Rebuilds the list of rarer English animals from WordNet 3.0 (Debian: wordnet-base).

    python -m voxcog.export.animal_names /usr/share/wordnet

Run it after changing the everyday animals too, since it lists the real words that look like them.
"""

import re
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..device.languages.folders import FOLDER
from ..device.scoring.kinds.fluency.lexicon import AnimalLexicon, RareLists, everyday_lists, key_of

# The first group whose roots lead to a name takes it.
GROUP_ROOTS = {
    "extinct": ("dinosaur", "pterosaur"),
    "dogs": ("canine",),
    "cats": ("feline",),
    "primates": ("primate",),
    "rodents": ("rodent", "lagomorph"),
    "australia": ("marsupial", "monotreme"),
    "farm": ("cattle", "domestic_sheep", "domestic_goat", "horse", "swine", "domestic_fowl"),
    "africa": ("antelope", "pachyderm", "zebra"),
    "woodland": ("deer", "bear", "musteline", "procyonid", "bat", "insectivore"),
    "birds": ("bird",),
    "reptiles": ("reptile", "amphibian"),
    "water": ("fish", "aquatic_mammal", "mollusk", "crustacean", "echinoderm", "coelenterate"),
    "insects": ("arthropod", "worm", "larva"),
    "mammals": ("mammal",),
}
LEFT_OUT_ROOTS = ("hominid", "racehorse", "workhorse", "saddle_horse", "harness_horse")
ANIMAL_FILE, FOOD_FILE = "05", "13"  # WordNet's broad classes of sense.
SHORTEST_NAME_LETTERS = 4  # Shorter ones, such as "bot" and "ern", are said by accident.
LINE_WIDTH = 120


@dataclass(frozen=True)
class Synset:
    sense_class: str
    names: list[str]
    kinds: list[str]
    """The offsets of its hyponyms."""


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.synsets = {fields[0]: _synset(fields) for fields in self.rows("data.noun")}
        self.senses = {fields[0]: fields[-int(fields[2]) :] for fields in self.rows("index.noun")}
        self.other_words = {row[0] for kind in ("verb", "adj", "adv") for row in self.rows(f"index.{kind}")}

    def rows(self, name: str) -> list[list[str]]:
        lines = (self.folder / name).read_text("utf-8").splitlines()
        return [line.split("|")[0].split() for line in lines if not line.startswith(" ")]

    def licence(self) -> str:
        lines = (self.folder / "data.noun").read_text("utf-8").splitlines()
        return "\n".join(f"# {line.strip()[2:].strip()}".strip() for line in lines if line.startswith(" "))

    def names_under(self, root: str) -> set[str]:
        """Without Latin names, and without words such as "drill" that mostly mean something else."""
        offset = next(at for at in self.senses[root] if self.synsets[at].sense_class == ANIMAL_FILE)
        return {
            name.lower()
            for synset in self._descendants(offset)
            for index, name in enumerate(synset.names)
            if not _is_latin(name, index, synset) and self._mostly_animal(name.lower())
        }

    def words(self) -> set[str]:
        """With their regular and irregular endings."""
        irregular = {row[0] for kind in ("noun", "verb", "adj") for row in self.rows(f"{kind}.exc")}
        nouns = {noun + ending for noun in (*self.senses, *self.other_words) for ending in ("", "s")}
        verbs = {row[0] for row in self.rows("index.verb")}
        inflected = {
            form for verb in verbs for form in (f"{verb.removesuffix('e')}ed", f"{verb.removesuffix('e')}ing")
        }
        return {word for word in irregular | nouns | inflected if word.isalpha()}

    def _descendants(self, offset: str) -> Iterator[Synset]:
        yield self.synsets[offset]
        for kind in self.synsets[offset].kinds:
            yield from self._descendants(kind)

    def _mostly_animal(self, name: str) -> bool:
        first_sense = self.synsets[self.senses[name][0]].sense_class
        plain_noun = name not in self.other_words and len(name) >= SHORTEST_NAME_LETTERS
        return plain_noun and first_sense in (ANIMAL_FILE, FOOD_FILE)


def _synset(fields: list[str]) -> Synset:
    names_end = 4 + 2 * int(fields[3], 16)
    pointers = fields[names_end + 1 :]
    kinds = [pointers[at + 1] for at in range(0, len(pointers), 4) if pointers[at] == "~"]
    return Synset(fields[1], fields[4:names_end:2], kinds)


def _is_latin(name: str, index: int, synset: Synset) -> bool:
    """WordNet puts a species' Latin name after its English ones."""
    last = index > 0 and index >= len(synset.names) - 2
    return last and bool(
        re.fullmatch(r"[A-Z][a-z]+(a|us|is|o|um|on|x|es|er|e|as|os|ys|ps|ur)(_[a-z]+)+", name)
    )


def build(wordnet: WordNet) -> str:
    everyday = AnimalLexicon(everyday_lists("en"), RareLists())
    taken = {name for root in LEFT_OUT_ROOTS for name in wordnet.names_under(root) if "_" not in name}
    groups = {}
    for group, roots in GROUP_ROOTS.items():
        names = set().union(*map(wordnet.names_under, roots)) - taken
        groups[group] = _wrapped({name for name in names if not everyday.find(key_of(name))})
        taken |= names
    look_alikes = {
        word for word in wordnet.words() if not everyday.find(word) and everyday.find_misspelt(word)
    }
    tables = "".join(f"{group} = {names}\n" for group, names in groups.items())
    return (
        f"# Built from WordNet 3.0 by voxcog.export.animal_names. Do not edit.\n#\n{wordnet.licence()}\n\n"
        f"look_alikes = {_wrapped(look_alikes)}\n\n[groups]\n{tables}"
    )


def _wrapped(words: set[str]) -> str:
    return '"""\n' + textwrap.fill(" ".join(sorted(words)), LINE_WIDTH, break_on_hyphens=False) + '\n"""'


if __name__ == "__main__":
    (FOLDER / "en" / "rare_animals.toml").write_text(build(WordNet(Path(sys.argv[1]))), "utf-8")
