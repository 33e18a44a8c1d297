"""Scores an answer to any kind of subtest."""

from functools import cache

from msgspec.structs import replace

from ..language.dates import month_names
from ..language.mentions import Utterance
from ..listening.hearing import Hearing, Vocabulary
from ..protocols.loader import builtin_languages, load_forms
from ..protocols.records import (
    Address,
    Counting,
    Description,
    Fluency,
    Naming,
    Orientation,
    PictureTask,
    Recall,
    Recognition,
    Sequence,
    Story,
    Subtest,
    pictures_in,
)
from .address import score_address
from .counting import COUNTS, score_counting
from .fluency.lexicon import animal_vocabulary
from .fluency.scorer import score_fluency
from .orientation import score_orientation
from .pictures import score_description, score_naming, score_recall, score_recognition
from .score import ScoringContext, SubtestScore, unscored
from .sequence import score_sequence
from .story.scorer import score_story


def score_subtest(subtest: Subtest, hearing: Hearing, context: ScoringContext) -> SubtestScore:
    """The score, or why there is none: silence and "I can't hear you" are not wrong answers."""
    utterance = Utterance(hearing.words, subtest.language)
    if not utterance.tokens:
        nothing = unscored(subtest, "no_response")
        return replace(nothing, status="needs_review") if hearing.doubts else nothing
    score = _score_by_kind(subtest, hearing, context)
    if not score.credited:
        if utterance.covered_by(utterance.lexicon.cannot_hear):
            return unscored(subtest, "could_not_hear")
        on_screen = subtest.needs_sight and not isinstance(subtest, Recall)
        if on_screen and utterance.covered_by(utterance.lexicon.cannot_see):
            return unscored(subtest, "could_not_see")
    return score


def vocabulary_for(subtest: Subtest) -> Vocabulary | None:
    """What the recogniser may know of the task. It is the same whatever the key."""
    match subtest:
        case Sequence():
            return Vocabulary(frozenset(subtest.vocabulary))
        case Counting():
            return Vocabulary(frozenset(COUNTS))
        case Fluency():
            return animal_vocabulary(subtest.language)
        case Orientation(asks="month"):
            return Vocabulary(frozenset(month_names(subtest.language)), closed=False)
        case PictureTask() if subtest.language in builtin_languages():
            return _picture_vocabulary(subtest.language)
    return None


def needs_embedder(subtest: Subtest) -> bool:
    return isinstance(subtest, Story)


def _score_by_kind(subtest: Subtest, hearing: Hearing, context: ScoringContext) -> SubtestScore:
    match subtest:
        case Story():
            if context.embedder is None:
                raise ValueError("Scoring a story needs an embedder in the context")
            return score_story(subtest, hearing, subtest.language, context.embedder)
        case Fluency():
            return score_fluency(subtest, hearing, subtest.language)
        case Sequence():
            return score_sequence(subtest, hearing, context)
        case Orientation():
            return score_orientation(subtest, hearing, context)
        case Address():
            return score_address(subtest, hearing)
        case Counting():
            return score_counting(subtest, hearing)
        case Naming():
            return score_naming(subtest, hearing)
        case Recall():
            return score_recall(subtest, hearing)
        case Recognition():
            return score_recognition(subtest, hearing)
        case Description():
            return score_description(subtest, hearing)


@cache
def _picture_vocabulary(language: str) -> Vocabulary:
    """The names of all the built-in pictures, of every form and with the distractors, so of no one key."""
    forms = load_forms("recognition", language)
    pictures = (picture for form in forms for picture in pictures_in(form))
    return Vocabulary(frozenset(picture.names[0] for picture in pictures), closed=False)
