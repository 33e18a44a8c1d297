"""What the story scorer knows about a language's words, which is data: `story.toml`."""

import tomllib
import unicodedata
from collections import defaultdict
from functools import cache

import msgspec
from Stemmer import Stemmer

from ....languages.folders import language_text
from ....languages.lexicon import fold

UNKNOWN_STEM_LETTERS = 5  # Without a stemmer, words that start alike are taken for one.
SHORTEST_PARTICIPLE_LETTERS = 7


class WordLists(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Each is explained where a data file first uses it. Any may be left out."""

    stemmer: str = ""
    light: str = ""
    lapses: frozenset[str] = frozenset()
    presupposing: frozenset[str] = frozenset()
    denials: frozenset[str] = frozenset()
    intensifiers: frozenset[str] = frozenset()
    articles: frozenset[str] = frozenset()
    name_cues: frozenset[str] = frozenset()
    persons: str = ""
    genders: tuple[str, ...] = ()
    kinds: str = ""
    opposites: str = ""
    alike: str = ""
    forms: str = ""
    participle_prefix: str = ""


class StoryLexicon:
    """The lists, ready to look words and stems up in."""

    def __init__(self, lists: WordLists) -> None:
        self.lists = lists
        self._base_forms = _first_of_group(lists.forms)
        self.persons = _first_of_group(lists.persons)
        self.light = frozenset(lists.light.split())
        self.denials = frozenset(map(self.stem, lists.denials))
        self.same_kind = self._rivals(lists.kinds)
        self.opposites = self._rivals(lists.opposites)
        self.alike: dict[str, set[str]] = {}
        for group in f"{lists.alike} {lists.kinds} {lists.opposites}".split():
            stems = set(map(self.stem, group.split("/")))
            self.alike |= {stem: self.alike.get(stem, set()) | stems for stem in stems}

    def stem(self, token: str) -> str:
        token = self._base_forms.get(token, token)
        if len(token) >= SHORTEST_PARTICIPLE_LETTERS:
            token = token.removeprefix(self.lists.participle_prefix)
        # Accents go first: typed text often lacks them, and a stemmer would then cut elsewhere.
        plain = "".join(c for c in unicodedata.normalize("NFD", token) if not unicodedata.combining(c))
        if not self.lists.stemmer:
            return plain[:UNKNOWN_STEM_LETTERS]
        # A stemmer cannot be shared between threads, and costs next to nothing to make.
        stem: str = Stemmer(self.lists.stemmer, 0).stemWord(plain)
        return stem

    def _rivals(self, lines: str) -> dict[str, set[str]]:
        """For each stem, the stems of the other things on its lines."""
        rivals: dict[str, set[str]] = defaultdict(set)
        for line in lines.splitlines():
            things = [set(map(self.stem, thing.split("/"))) for thing in line.split()]
            for thing in things:
                for stem in thing:
                    rivals[stem] |= set().union(*things) - thing
        return dict(rivals)


@cache
def story_lexicon(language: str) -> StoryLexicon:
    table = tomllib.loads(fold(language_text(language, "story.toml")))
    return StoryLexicon(msgspec.convert(table, WordLists))


def _first_of_group(groups: str) -> dict[str, str]:
    return {word: group.split("/")[0] for group in groups.split() for word in group.split("/")}
