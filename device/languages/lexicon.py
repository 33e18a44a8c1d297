"""The word lists of a language, which are data: `lexicon.toml` in its folder."""

import tomllib
import unicodedata
from functools import cache

import msgspec

from .folders import language_file, language_text

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "’": "'", "‘": "'", "`": "'"})


class Lexicon(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Every entry is folded, and a phrase has single spaces between its normalised words."""

    numbers: dict[str, int] = {}
    number_joiner: str = ""
    """The "and" of "two thousand and six" and the "und" of "einundzwanzig"."""
    number_stems: dict[str, int] = {}
    """Number words that count only inside a longer number: "ein" alone is an article."""
    sounds_like: dict[str, str] = {}
    """What a recogniser may write for a number or a letter: "to" for 2."""
    multiples: dict[str, int] = {}
    """"Double" three is two threes."""
    contractions: dict[str, str] = {}
    """Endings, and the words that they stand for."""
    fillers: frozenset[str] = frozenset()
    negations: frozenset[str] = frozenset()
    corrections: frozenset[str] = frozenset()
    """Phrases that take back what came just before."""
    refusals: frozenset[str] = frozenset()
    """The opposite of "yes"."""
    restarts: frozenset[str] = frozenset()
    dont_know: frozenset[str] = frozenset()
    cannot_hear: frozenset[str] = frozenset()
    cannot_see: frozenset[str] = frozenset()
    cannot_follow: frozenset[str] = frozenset()
    """Phrases which say that the instruction was not understood."""
    examiner_prompts: frozenset[str] = frozenset()
    """What an examiner says in any test, and a participant hardly ever does."""
    idioms: frozenset[str] = frozenset()
    """Phrases whose negation denies nothing, or whose number counts nothing: "isn't it", "that one"."""
    clause_openers: frozenset[str] = frozenset()
    """Words at which a negation stops applying."""
    alternatives: frozenset[str] = frozenset()
    function_words: frozenset[str] = frozenset()
    lead_ins: frozenset[str] = frozenset()
    """Other words that may stand beside an answer without making it a remark: "I think", "comes"."""
    connectors: frozenset[str] = frozenset()
    """The few that may stand beside an item which is also an `everyday` word."""
    everyday: frozenset[str] = frozenset()
    """Items that turn up in any talk: "a", "one", "may"."""
    selves: frozenset[str] = frozenset()
    """"I" and "we". Then their possessives, the third persons, and the subjects that stand for nobody."""
    own: frozenset[str] = frozenset()
    others: frozenset[str] = frozenset()
    dummies: frozenset[str] = frozenset()
    auxiliaries: frozenset[str] = frozenset()
    """Verbs that come first in a question."""
    minding: frozenset[str] = frozenset()
    """Words of thinking, recalling and saying, with which "I" gives an answer."""
    hearsay: frozenset[str] = frozenset()
    """They give an answer as someone else's."""
    likenings: frozenset[str] = frozenset()
    """After one of these a thing is only a comparison: "like a", "I am a"."""
    partitives: frozenset[str] = frozenset()
    """They join the words of one name: a bunch "of" keys."""
    shifts: frozenset[str] = frozenset()
    """They put a date before or after the present: "nearly", "just had"."""
    approaches: frozenset[str] = frozenset()
    """With one of these, a time that is denied is near: "not yet", "not long after"."""
    interjections: frozenset[str] = frozenset()
    streets: frozenset[str] = frozenset()
    plural_endings: tuple[str, ...] = ()
    months: tuple[tuple[str, ...], ...] = ()
    """From January: each month's usual name, then its others. They are kept as written."""
    weekdays: tuple[tuple[str, ...], ...] = ()
    """From Monday, as the months are."""
    ordinals: dict[str, int] = {}
    """Those that are not a number with one of `ordinal_endings`."""
    ordinal_endings: tuple[str, ...] = ()
    inflections: tuple[str, ...] = ()
    """Endings that make another form of the same word."""
    yes: frozenset[str] = frozenset()
    """Besides these, an answer with a negation in it means no."""
    digressions: frozenset[str] = frozenset()
    """Words that show a clause to be about something else: "born", "yesterday"."""
    clock: dict[str, tuple[str, ...]] = {}
    """The words of telling the time, by their role."""
    typists: dict[str, tuple[str, ...]] = {}
    """What transcripts call the `participant` and the `examiner`, a `gap`, and an answer left `blank`."""
    half_is_before: bool = False
    """"Halb drei" is 2:30, where "half three" is 3:30."""


def fold(text: str) -> str:
    """One spelling for every way to type a word: "März", "MAERZ"."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_UMLAUTS)


def has_lexicon(language: str) -> bool:
    return language_file(language, "lexicon.toml") is not None


@cache
def lexicon_of(language: str) -> Lexicon:
    """Empty for a language that has no file, whose words are then only split and folded."""
    text = language_text(language, "lexicon.toml")
    as_written = {key: value for key, value in tomllib.loads(text).items() if key in ("months", "weekdays")}
    return msgspec.convert(tomllib.loads(fold(text)) | as_written, Lexicon)
