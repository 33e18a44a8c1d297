"""Scores naming, recalling, recognising and describing pictures."""

import dataclasses
from functools import cache

from msgspec.structs import replace

from ...languages.folders import builtin_languages
from ...languages.mentions import Mention, Utterance
from ...protocols.loader import load_forms
from ...records.hearing import Hearing, Vocabulary
from ...records.scores import Detail, SubtestScore, scored
from ...records.subtests import Description, PictureNaming, Recall, Recognition
from .checklist import CHATTER, Checklist, tick_off, without_guesses, words_heard
from .scorer import Breach, Kind, Scorer, ScoringContext
from .timing import FINISHED_SHARE, timed_score


class _PictureScorer(Scorer[Kind]):
    @property
    def vocabulary(self) -> Vocabulary | None:
        return (
            _picture_vocabulary(self.subtest.language)
            if self.subtest.language in builtin_languages()
            else None
        )


class NamingScorer(_PictureScorer[PictureNaming]):
    def mark(self, hearing: Hearing, context: ScoringContext) -> SubtestScore:
        subtest = self.subtest
        utterance = Utterance(hearing.words, subtest.language)
        checklist = _pictures_said(subtest, utterance, hearing).settled(context)
        if not subtest.is_timed:
            named = [len(subtest.pictures) - missed for missed in checklist.missed]
            items = (*checklist.items, *checklist.intrusions)
            return scored(subtest, named[0], named, heard=words_heard(utterance), items=items)
        # A picture that was called something else has still been got through.
        attempted = [len(subtest.pictures) - missed for missed in checklist.missed]
        attempted = [count + min(count, len(checklist.intrusions)) for count in attempted]
        finished = [count >= FINISHED_SHARE * len(subtest.pictures) for count in attempted]
        details: dict[str, Detail] = {"errors": checklist.missed[0]}
        items = (*checklist.items, *(checklist.intrusions if checklist.missed[0] else ()))
        return timed_score(
            subtest, hearing, context, items, finished, heard=words_heard(utterance), details=details
        )


class RecallScorer(_PictureScorer[Recall]):
    def mark(self, hearing: Hearing, context: ScoringContext) -> SubtestScore:
        subtest = self.subtest
        utterance = Utterance(hearing.words, subtest.language)
        checklist = _pictures_said(subtest, utterance, hearing)
        checklist = without_guesses(checklist, len(checklist.intrusions), certain=False).settled(context)
        return scored(
            subtest,
            checklist.missed[0],
            checklist.missed,
            heard=words_heard(utterance),
            items=(*checklist.items, *checklist.intrusions),
            details={"intrusions": len(checklist.intrusions)},
        )


class RecognitionScorer(_PictureScorer[Recognition]):
    def mark(self, hearing: Hearing, context: ScoringContext) -> SubtestScore:
        subtest = self.subtest
        utterance = Utterance(hearing.words, subtest.language)
        mentions = _mentions(utterance, [picture.names for picture in subtest.mixed])
        targets = tick_off([picture.names for picture in subtest.pictures], mentions, utterance, hearing)
        new = [picture.names for picture in subtest.distractors]
        claimed = [item for item in tick_off(new, mentions, utterance, hearing).items if item.credited]
        false_alarms = [replace(item, credited=False, note="false alarm") for item in claimed]
        targets = without_guesses(targets, len(false_alarms), certain=True).settled(context)
        return scored(
            subtest,
            targets.missed[0],
            targets.missed,
            heard=words_heard(utterance),
            items=(*targets.items, *false_alarms),
            details={"false_alarms": len(false_alarms)},
        )

    def breaches(self, score: SubtestScore, first: SubtestScore | None) -> list[Breach]:
        half = len(self.subtest.pictures) / 2
        return [Breach("not_recognised", score.best >= half, score.worst >= half)]


class DescriptionScorer(Scorer[Description]):
    """The named things of the scene that were mentioned or, if it has none, the words said."""

    def mark(self, hearing: Hearing, context: ScoringContext) -> SubtestScore:
        subtest = self.subtest
        utterance = Utterance(hearing.words, subtest.language)
        things = [picture.names for picture in subtest.scene if picture.names]
        mentions = [mention for names in things for mention in utterance.find([names])]
        checklist = tick_off(things, mentions, utterance, hearing).settled(context)
        word_count = len({index for token in utterance.tokens for index in token.words})
        scores = [len(things) - missed for missed in checklist.missed] if things else [word_count]
        heard = words_heard(utterance)
        return scored(
            subtest, scores[0], scores, heard=heard, items=checklist.items, details={"words": word_count}
        )


def _pictures_said(subtest: PictureNaming | Recall, utterance: Utterance, hearing: Hearing) -> Checklist:
    things = [picture.names for picture in subtest.pictures]
    return tick_off(things, _mentions(utterance, things), utterance, hearing)


def _mentions(utterance: Utterance, things: list[tuple[str, ...]]) -> list[Mention]:
    """Among pictures a "no" is a verdict, not a correction: "apple, no" or "key, no umbrella"."""
    mentions = utterance.weigh(utterance.find(things), CHATTER, of_things=True)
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


@cache
def _picture_vocabulary(language: str) -> Vocabulary:
    """The names of all the built-in pictures, of every form and with the distractors, so of no one key."""
    forms = load_forms("recognition", language)
    pictures = (picture for form in forms for picture in form.all_pictures)
    return Vocabulary(frozenset(picture.names[0] for picture in pictures), closed=False)
