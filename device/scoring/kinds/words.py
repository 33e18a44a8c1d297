"""Scores learning and recalling a list of words."""

import dataclasses
import re
from collections.abc import Mapping, Sequence
from functools import cache

from msgspec.structs import replace

from ...languages.folders import builtin_languages
from ...languages.lexicon import lexicon_of
from ...languages.mentions import Mention, Utterance
from ...languages.normaliser import normalise
from ...protocols.loader import load_forms
from ...records.evidence import Reading
from ...records.hearing import Hearing, Vocabulary
from ...records.protocol import Protocol
from ...records.result import Measure
from ...records.scores import Item, SubtestScore, derived, scored, summed, underived
from ...records.subtests import Scale, WordList
from .checklist import CHATTER, Checklist, tick_off, without_guesses, words_heard
from .doubt import items_of
from .scorer import Breach, Scorer, ScoringContext

NORMED_WORDS, NORMED_TRIALS = 10, 3
FEW_WORDS = 1
MOST_SAVED_PERCENT = 1000
MOST_INTRUSIONS = 200


class WordListScorer(Scorer[WordList]):
    lures_to_key = True

    @property
    def vocabulary(self) -> Vocabulary | None:
        known = list_vocabulary(self.subtest.language)
        # A site's own words alone would be the key.
        return known if known.entries.issuperset(self.subtest.words) else None

    def mark(self, hearing: Hearing, context: ScoringContext) -> SubtestScore:
        subtest, utterance = self.subtest, Utterance(hearing.words, self.subtest.language)
        things = [(word, *_as_read(word, context.readings, subtest)) for word in subtest.words]
        mentions = _as_recalled(utterance.weigh(utterance.find(things), CHATTER, of_things=True))
        checklist = tick_off(things, mentions, utterance, hearing)
        checklist = dataclasses.replace(
            checklist, intrusions=tuple(one for one in checklist.intrusions if not one.label.isdigit())
        )
        checklist = _without_reading(checklist, mentions, subtest) if context.trimmed else checklist
        checklist = without_guesses(checklist, len(checklist.intrusions), certain=False)
        known = self.vocabulary.entries if self.vocabulary else frozenset()
        suspects = sum(hearing.timed and _may_be_misheard(one, known) for one in checklist.intrusions)
        # An unsure word that seems to be said twice may be another of the list.
        said = items_of(utterance, mentions, hearing)
        room = max(checklist.room, suspects) + sum(
            one.doubtful and any(one.label == other.label for other in said if other is not one)
            for one in said
        )
        checklist = Checklist(checklist.items, checklist.intrusions, room).settled(context)
        offered = [one.label for one in mentions if one.standing == "offered"]
        recalled = [len(things) - missed for missed in checklist.missed]
        return scored(
            subtest,
            recalled[0],
            recalled,
            heard=words_heard(utterance),
            items=(*checklist.items, *checklist.intrusions),
            details={"intrusions": len(checklist.intrusions), "repeats": len(offered) - len(set(offered))},
        )

    def breaches(self, score: SubtestScore, first: SubtestScore | None) -> list[Breach]:
        if self.subtest.to_read or len(self.subtest.words) < NORMED_WORDS:
            return []
        return [Breach("few_words", score.best <= FEW_WORDS, score.worst <= FEW_WORDS)]

    def measures(self, protocol: Protocol, scores: Mapping[str, SubtestScore]) -> list[Measure]:
        subtest = self.subtest
        if subtest.of in scores:
            return []
        own = [
            one
            for one in protocol.subtests
            if isinstance(one, WordList) and subtest.name in (one.name, one.of)
        ]
        trials = [scores[one.name] for one in own if one.to_read]
        delayed = [scores[one.name] for one in own if not one.to_read][:1]
        is_standard = len(subtest.words) == NORMED_WORDS and len(trials) in (0, NORMED_TRIALS)
        stem, norms = re.sub(r"[_ -]?1$", "", subtest.name), subtest.norms
        is_own = not self.vocabulary

        def measure(
            key: str, score: SubtestScore, parts: Sequence[SubtestScore], norms: str = "none"
        ) -> Measure:
            return Measure(
                key=f"words_{key}" + " otherwise" * (not is_standard),
                score=score,
                parts=tuple(one.name for one in parts),
                norms=norms,
                series=stem * is_own,
            )

        found = [measure("learning", summed(f"{stem}_learning", trials), trials, norms)] if trials else []
        found += [measure("delayed", one, [one], norms) for one in delayed]
        if trials and delayed:
            found.append(
                measure(
                    "savings", _savings(f"{stem}_savings", trials[-1], delayed[0]), [trials[-1], *delayed]
                )
            )
        intrusions = _intrusions(f"{stem}_intrusions", [*trials, *delayed])
        found.append(measure("intrusions", intrusions, [*trials, *delayed]))
        return found


@cache
def list_vocabulary(language: str) -> Vocabulary:
    """The words and foils of all built-in forms, and so of no one key."""
    forms = load_forms("words_recognition", language) if language in builtin_languages() else ()
    return Vocabulary(frozenset(cue.shown for form in forms for cue in form.cues), closed=False)


def _as_read(word: str, readings: Sequence[Reading], subtest: WordList) -> list[str]:
    """What the recogniser made of this person's own reading of it, unless that could be something else."""
    lexicon = lexicon_of(subtest.language)
    taken = (
        {" ".join(normalise(one, subtest.language)) for one in subtest.words}
        | lexicon.function_words
        | lexicon.lead_ins
    )
    heard = {one.word: set[str]() for one in readings}
    for reading in readings:
        heard[reading.word].add(" ".join(normalise(reading.heard, subtest.language)))
    others = {text for other, texts in heard.items() if other != word for text in texts}
    return sorted(text for text in heard.get(word, set()) - taken - others if 0 < len(text.split()) <= 2)


def _as_recalled(mentions: list[Mention]) -> list[Mention]:
    """In free recall a word that was once offered stands, whatever is said of it later."""
    offered = {one.label for one in mentions if one.standing == "offered"}
    return [one for one in mentions if one.standing == "offered" or one.label not in offered]


def _without_reading(checklist: Checklist, mentions: Sequence[Mention], subtest: WordList) -> Checklist:
    """A file may begin with the reading of the list. Then only what follows it was recalled."""
    count, labels = len(subtest.to_read), [one.label for one in mentions]
    if not count or len(labels) < count + 2 or sum(map(str.__eq__, labels, subtest.to_read)) < count - 2:
        return checklist
    items = (
        one if one.label in labels[count:] else replace(one, credited=False, doubtful=True, note="read out")
        for one in checklist.items
    )
    return Checklist(tuple(items), checklist.intrusions, checklist.room)


def _may_be_misheard(intrusion: Item, known: frozenset[str]) -> bool:
    """The recogniser leans to the words of all lists, so one from another list may be its own idea."""
    return intrusion.doubtful or intrusion.label.casefold() in map(str.casefold, known)


def _savings(name: str, learnt: SubtestScore, delayed: SubtestScore) -> SubtestScore:
    """A table's trials are only shares of their sum, and have no items."""
    scale = Scale("percent", MOST_SAVED_PERCENT)
    if not (learnt.score and learnt.items) or delayed.score is None:
        return underived(name, scale)
    pairs = (
        (delayed.score, learnt.score),
        (delayed.lowest, learnt.highest),
        (delayed.highest, learnt.lowest),
    )
    return derived(name, scale, [round(100 * kept / (of or 1)) for kept, of in pairs])


def _intrusions(name: str, recalls: Sequence[SubtestScore]) -> SubtestScore:
    scale, items = Scale("intrusions", MOST_INTRUSIONS), [item for one in recalls for item in one.items]
    count = sum(item.note == "intrusion" for item in items)
    return derived(name, scale, [count]) if items else underived(name, scale)
