"""Notices a file that answers something else than its name says: another subtest, or another form."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from msgspec.structs import replace

from ...models.messages import Message, message
from ..hearing.editing import is_same_sound
from ..languages.folders import builtin_languages
from ..languages.mentions import Utterance
from ..protocols.forms import all_forms
from ..protocols.loader import load_protocol, load_subtest
from ..records.hearing import Hearing, typed_hearing
from ..records.scores import SubtestScore
from ..records.subtests import Subtest
from .kinds.registry import scorer_for
from .marking import Marking
from .models import ScoringModels

CHANCE_SHARE = 0.25  # Of a subtest's items. An answer to something else earns no more.
BEYOND_CHANCE_ITEMS = 3
EXPLAINED_SHARE = 1 / 3  # Of an answer's words of content.
SAME_LENGTH_S = 0.3
ANSWER_WORDS, RETELLING_WORDS = 3, 15
"""Words of content that make an answer out of "I don't know", and a whole retelling out of a remark."""


def misfiled(markings: Sequence[Marking], models: ScoringModels) -> dict[str, Message]:
    """By subtest, why its file cannot be its answer. What a person says to the device is always theirs."""
    files = {one.subtest.name: one for one in markings if one.answer.occasion.from_file and one.hearing}
    cuts = {one.subtest.name: one.answer.cut for one in markings}
    found = {name: cut.doubt for name, cut in cuts.items() if cut and cut.doubt}
    for name, marking in files.items():
        if _is_chance(marking) and (other := _truly_answers(marking, markings, models)):
            found[name] = message("recording-misfiled", title=other.label)
            # Files are swapped more often than doubled.
            if (
                (swapped := files.get(other.name))
                and _is_chance(swapped)
                and _fits(swapped, marking.subtest, models)
            ):
                found.setdefault(other.name, message("recording-misfiled", title=marking.subtest.label))
    for first, later in combinations(files.values(), 2):
        if first.subtest.name not in found and _is_copy(first, later):
            found.setdefault(later.subtest.name, message("recording-copy", title=first.subtest.label))
    return found


def in_another_language(markings: Sequence[Marking], models: ScoringModels) -> bool:
    """A file that earns next to nothing is a good answer to the same subtest in another language."""
    for marking in markings:
        if marking.answer.occasion.from_file and marking.hearing and _is_chance(marking):
            for language in set(builtin_languages()) - {marking.subtest.language}:
                twin = next((one for one in _builtin(language) if one.name == marking.subtest.name), None)
                if (
                    twin
                    and twin.item_count > 1
                    and not scorer_for(twin).needs_embedder
                    and _answers(marking, twin, models, 2 * BEYOND_CHANCE_ITEMS)
                ):
                    return True
    return False


def may_have_another_key(marking: Marking, markings: Sequence[Marking]) -> bool:
    """Nobody said which form was given, and nothing shows it. With the wrong key, anyone looks amnesic."""
    if not (marking.answer.occasion.form_guessed and marking.hearing):
        return False
    guessed = (one for one in markings if one.answer.occasion.form_guessed)
    confirmed = {_family(one.subtest) for one in guessed if len(one.score.credited) > 1 and not _is_luck(one)}
    said = len(Utterance(marking.hearing.words, marking.subtest.language).content())
    whole_answer = max(min(RETELLING_WORDS, marking.subtest.item_count), ANSWER_WORDS)
    unexplained = said >= (whole_answer if confirmed else ANSWER_WORDS)
    return _family(marking.subtest) not in confirmed and _is_chance(marking) and unexplained


def _truly_answers(marking: Marking, markings: Sequence[Marking], models: ScoringModels) -> Subtest | None:
    """It takes twice as much to be the answer to a subtest that has its own, or that was not given at all."""
    own, given = marking.subtest, {one.subtest.name: one for one in markings}
    strangers = (one for one in _builtin(own.language) if one.name not in given and one.item_count > 1)
    for other in (*(one.subtest for one in markings), *strangers):
        if _family(other) == _family(own) or other.is_questionnaire or other.cues:
            continue
        if other.name not in given and scorer_for(other).needs_embedder:
            found = not scorer_for(own).needs_embedder and _retells(marking, other)
        elif other.name in given and _is_chance(given[other.name]):
            found = _answers(marking, other, models, BEYOND_CHANCE_ITEMS)
        else:
            least = min(2 * BEYOND_CHANCE_ITEMS, max(other.item_count - 1, BEYOND_CHANCE_ITEMS))
            found = _answers(marking, other, models, least)
        if found:
            return other
    return None


@cache
def _builtin(language: str) -> tuple[Subtest, ...]:
    """Of every form, since a file may have strayed in from a longer protocol."""
    if language not in builtin_languages():
        return ()
    forms = all_forms(load_protocol("full", language))
    return (*(one for form in forms for one in form.spoken_subtests), load_subtest("vegetables", language))


def _retells(marking: Marking, story: Subtest) -> bool:
    """By its words alone, since a bundle for short protocols has no model of meaning."""
    said, told = (
        {utterance.tokens[at].text for at in utterance.content()}
        for hearing in (marking.hearing or Hearing(words=()), typed_hearing(getattr(story, "text", "")))
        for utterance in [Utterance(hearing.words, story.language)]
    )
    return len(said & told) >= max(2 * BEYOND_CHANCE_ITEMS, EXPLAINED_SHARE * len(said))


def _family(subtest: Subtest) -> str:
    return subtest.of or subtest.name


def _is_chance(marking: Marking) -> bool:
    return len(marking.score.credited) <= CHANCE_SHARE * marking.subtest.item_count


def _is_luck(marking: Marking) -> bool:
    """Two units of a story are no accident, but two of thirty letters are."""
    return _is_chance(marking) and not scorer_for(marking.subtest).needs_embedder


def _as(marking: Marking, other: Subtest, models: ScoringModels) -> SubtestScore:
    return models.score(other, marking.hearing or Hearing(words=()), replace(marking.context, credits=()))


def _fits(marking: Marking, other: Subtest, models: ScoringModels) -> bool:
    return bool(_words_in(_as(marking, other, models)))


def _answers(marking: Marking, other: Subtest, models: ScoringModels, least: int) -> bool:
    """Whether it is plainly an answer to `other`, with `least` of its items right."""
    own, score = marking.score, _as(marking, other, models)
    ours, theirs = _words_in(own), _words_in(score)
    utterance = Utterance(marking.hearing.words if marking.hearing else (), other.language)
    content = set(utterance.word_indexes(utterance.content()))
    if not theirs or len(theirs & content) < EXPLAINED_SHARE * len(content):
        return False
    if len(score.credited) >= least and other.item_count > 1:
        return len(score.credited) > CHANCE_SHARE * other.item_count and len(theirs) >= len(ours)
    # One item says little, so it must be all that was offered.
    if other.item_count > 1 or own.credited or utterance.giving_up or not ours <= theirs:
        return False
    both_dates = marking.subtest.domain == other.domain == "orientation"
    return bool(score.credited) or (both_dates and ours < theirs)


def _words_in(score: SubtestScore) -> set[int]:
    """Those that were taken as answers, right or wrong."""
    offered = (
        item for item in score.items if item.credited or item.note in ("", "repeat", "wrong", "last year")
    )
    return {index for item in offered for index in item.words}


def _is_copy(one: Marking, other: Marking) -> bool:
    first, second = (_spoken_s(marking.answer.hearing) for marking in (one, other))
    return abs(first - second) <= SAME_LENGTH_S and is_same_sound(one.answer.contour, other.answer.contour)


def _spoken_s(hearing: Hearing | None) -> float:
    return hearing.speech[-1].end_s - hearing.speech[0].start_s if hearing and hearing.speech else 0.0
