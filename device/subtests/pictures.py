"""Scores naming, recalling, recognising and describing pictures."""

import dataclasses

from msgspec.structs import replace

from ..language.mentions import Mention, Utterance
from ..listening.hearing import Hearing
from ..protocols.records import Description, Naming, Recall, Recognition
from .checklist import CHATTER, Checklist, tick_off, without_guesses, words_heard
from .score import Detail, SubtestScore, scored
from .timing import FINISHED_SHARE, timed_score


def score_naming(subtest: Naming, hearing: Hearing) -> SubtestScore:
    utterance = Utterance(hearing.words, subtest.language)
    checklist = _pictures_said(subtest, utterance, hearing)
    # A picture that was called something else has still been got through.
    attempted = [len(subtest.pictures) - missed for missed in checklist.missed]
    attempted = [count + min(count, len(checklist.intrusions)) for count in attempted]
    finished = [count >= FINISHED_SHARE * len(subtest.pictures) for count in attempted]
    details: dict[str, Detail] = {"errors": checklist.missed[0]}
    items = (*checklist.items, *(checklist.intrusions if checklist.missed[0] else ()))
    return timed_score(subtest, hearing, items, finished, heard=words_heard(utterance), details=details)


def score_recall(subtest: Recall, hearing: Hearing) -> SubtestScore:
    utterance = Utterance(hearing.words, subtest.language)
    checklist = _pictures_said(subtest, utterance, hearing)
    checklist = without_guesses(checklist, len(checklist.intrusions), certain=False)
    return scored(
        subtest,
        checklist.missed[0],
        checklist.missed,
        heard=words_heard(utterance),
        items=(*checklist.items, *checklist.intrusions),
        details={"intrusions": len(checklist.intrusions)},
    )


def score_recognition(subtest: Recognition, hearing: Hearing) -> SubtestScore:
    utterance = Utterance(hearing.words, subtest.language)
    mentions = _mentions(utterance, [picture.names for picture in subtest.mixed])
    targets = tick_off([picture.names for picture in subtest.pictures], mentions, utterance, hearing)
    new = [picture.names for picture in subtest.distractors]
    claimed = [item for item in tick_off(new, mentions, utterance, hearing).items if item.credited]
    false_alarms = [replace(item, credited=False, note="false alarm") for item in claimed]
    targets = without_guesses(targets, len(false_alarms), certain=True)
    return scored(
        subtest,
        targets.missed[0],
        targets.missed,
        heard=words_heard(utterance),
        items=(*targets.items, *false_alarms),
        details={"false_alarms": len(false_alarms)},
    )


def score_description(subtest: Description, hearing: Hearing) -> SubtestScore:
    """The named things of the scene that were mentioned or, if it has none, the words said."""
    utterance = Utterance(hearing.words, subtest.language)
    things = [picture.names for picture in subtest.scene if picture.names]
    mentions = [mention for names in things for mention in utterance.find([names])]
    checklist = tick_off(things, mentions, utterance, hearing)
    word_count = len({index for token in utterance.tokens for index in token.words})
    scores = [len(things) - missed for missed in checklist.missed] if things else [word_count]
    heard = words_heard(utterance)
    return scored(
        subtest, scores[0], scores, heard=heard, items=checklist.items, details={"words": word_count}
    )


def _pictures_said(subtest: Naming | Recall, utterance: Utterance, hearing: Hearing) -> Checklist:
    things = [picture.names for picture in subtest.pictures]
    return tick_off(things, _mentions(utterance, things), utterance, hearing)


def _mentions(utterance: Utterance, things: list[tuple[str, ...]]) -> list[Mention]:
    """Among pictures a "no" is a verdict, not a correction: "apple, no" or "key, no umbrella"."""
    mentions = utterance.weigh(utterance.find(things), CHATTER)
    tokens = utterance.tokens
    for index, mention in enumerate(mentions):
        at = mention.positions.stop
        if at == len(tokens) or tokens[at].text not in utterance.lexicon.refusals or at in utterance.idioms:
            continue
        following = [one for one in mentions[index + 1 : index + 2] if one.positions.start == at + 1]
        if following and tokens[at - 1].ends_clause and not tokens[at].ends_clause:
            mentions[index] = dataclasses.replace(mention, standing="offered")
            mentions[index + 1] = dataclasses.replace(following[0], standing="denied")
        elif not tokens[at - 1].ends_sentence and (
            following or at + 1 == len(tokens) or tokens[at].ends_sentence
        ):
            mentions[index] = dataclasses.replace(mention, standing="denied")
    return mentions
