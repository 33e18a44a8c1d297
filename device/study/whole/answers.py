"""The answers in one file of a whole visit: found or stated, and then heard as any other file's are."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace
from rapidfuzz import fuzz, process

from ....models.errors import VoxcogError
from ....models.messages import message
from ....models.speech import SAMPLE_RATE_HZ, Samples, Span, Word
from ...hearing.cutting import stated_cut, without_examiner
from ...hearing.noise.quality import NoiseWatch
from ...hearing.transcripts import hearing_of, is_transcript, lines_within, open_transcript
from ...hearing.typed.lines import TranscriptError
from ...languages.lexicon import fold
from ...records.cuts import Cut, Excerpt
from ...records.evidence import Answer, Occasion
from ...records.hearing import Doubt
from ...records.protocol import Protocol
from ...records.subtests import Subtest, WordRecognition
from ...scoring.examiner import Examiner
from ...scoring.marking import score_alone
from . import recorded, written
from .clues import clues_in, stimulus_of
from .cuts import Cuts, examiners_spans, find_cuts
from .grids import is_same_cut
from .requests import Requests
from .stated import Stated
from .turns import Phrase, exchanges_in

ALIKE_CUE = 70


class VisitError(VoxcogError):
    """No subtest can be found in a file."""


@dataclass
class WholeVisit:
    path: Path
    excerpt: Excerpt
    protocol: Protocol
    examiner: Examiner
    sounds: dict[str, Samples] = field(default_factory=dict)
    """By the id of each answer that was heard, for a second look."""

    def answers(
        self, stated: Stated, occasion: Occasion, before: Sequence[Answer], watch: NoiseWatch
    ) -> list[Answer]:
        """Those of `before`, which are from the same file, stay as they are unless their cut has changed."""
        source = _Written(self) if is_transcript(self.path) else _Recorded(self, watch)
        spans = dict(stated.spans)
        if stated.grid is not None:
            cuts = dict(stated.grid)
        elif before:
            cuts = {
                one.subtest: tuple(o.cut for o in before if o.subtest == one.subtest and o.cut)
                for one in before
            }
        else:
            cuts = source.search(may_find_none=bool(spans)) if stated.searched else {}
        for name, span in spans.items():
            if not any((one.subtest, one.excerpt.span) == (name, span) for one in before):
                cuts[name] = (source.stated(span, stated.searched),)
        answers: list[Answer] = []
        for subtest in self.protocol.spoken_subtests:
            attempt, earlier_scores = 1, set[float | None]()
            for cut in cuts.get(subtest.name, ()):
                same = (one for one in before if one.subtest == subtest.name and is_same_cut(one.cut, cut))
                when = _occasion(occasion, subtest, attempt, cut, cuts if source.is_timed else {})
                answer = next(same, None) or source.hear(
                    subtest, replace(cut, file_s=source.duration_s), when
                )
                answer = replace(answer, excerpt=Excerpt(span=spans.get(subtest.name, answer.excerpt.span)))
                score = score_alone(subtest, answer, self.examiner.models)
                if answer.cut and earlier_scores - {None, score.score} and not (cut.stated or cut.doubt):
                    answer = replace(answer, cut=replace(answer.cut, doubt=message("cut-twice")))
                answers.append(answer)
                # A try that the rules call for replaces this one. Any other may have gained from it.
                if (score.ask_again and attempt < subtest.tries) or (
                    stimulus_of(subtest) and subtest.is_rehearsed
                ):
                    attempt += 1
                else:
                    earlier_scores.add(score.score)
        return answers

    @cached_property
    def requests(self) -> Requests:
        return Requests(self.protocol, self.examiner.models.embedder)

    def cuts_in(self, phrases: Sequence[Phrase], end_s: float) -> Cuts:
        return find_cuts(
            clues_in(exchanges_in(phrases, end_s), self.protocol, self.requests), self.protocol, phrases
        )


class _Recorded:
    is_timed = True

    def __init__(self, visit: WholeVisit, watch: NoiseWatch) -> None:
        self._visit, self._watch, self._sound = visit, watch, recorded.Sound.read(visit.path)
        self.duration_s = self._sound.duration_s
        self._within = self._clipped(visit.excerpt.span or Span(0, math.inf)).span
        self._phrases: list[Phrase] | None = None

    def search(self, may_find_none: bool) -> Cuts:
        phrases = self._speakers()
        if not (cuts := self._visit.cuts_in(phrases, self._within.end_s)) and not may_find_none:
            problem = (
                "The examiner's voice cannot be told from the person's"
                if phrases and not any(one.is_examiners for one in phrases)
                else f"No examiner was heard to ask for a subtest of {self._visit.protocol.name}"
            )
            raise VisitError(f"{problem}. Give each subtest's start and end in a table.")
        return cuts

    def stated(self, span: Span, has_examiner: bool) -> Cut:
        cut = self._clipped(span)
        return replace(cut, examiner=examiners_spans(cut.span, self._speakers())) if has_examiner else cut

    def hear(self, subtest: Subtest, cut: Cut, occasion: Occasion) -> Answer:
        self._clipped(cut.span)
        samples = without_examiner(self._sound.within(cut.span), cut)
        answer = self._visit.examiner.hear(subtest, samples, occasion, self._watch)
        if hearing := answer.hearing:
            unsure = [
                one.span for one in self._phrases or () if not one.is_sure and one.span.overlap_s(cut.span)
            ]
            hearing = hearing.with_doubts(
                tuple(Doubt(_from(span, cut), message("doubt-examiner")) for span in unsure)
            )
            if isinstance(subtest, WordRecognition) and cut.examiner:
                cues = _cues(subtest, cut, self._speakers())
                hearing = replace(
                    hearing, words=tuple(sorted((*hearing.words, *cues), key=lambda one: one.start_s))
                )
        if hearing == answer.hearing and not cut.doubt:  # A second hearing would know none of that.
            self._visit.sounds[answer.id] = samples
        return replace(answer, hearing=hearing, cut=cut, notes=(*answer.notes, cut.note))

    def _speakers(self) -> list[Phrase]:
        if self._phrases is None:
            phrases, voiced = recorded.skim(self._sound, self._within, self._visit.examiner)
            attributed = recorded.attributed(phrases, voiced, self._visit.requests)
            found = phrases if attributed is None else attributed
            self._phrases = recorded.with_turns_mended(found, self._sound, self._visit.examiner)
        return self._phrases

    def _clipped(self, span: Span) -> Cut:
        return stated_cut(span, round(self.duration_s * SAMPLE_RATE_HZ))


class _Written:
    def __init__(self, visit: WholeVisit) -> None:
        transcript = open_transcript(visit.path)
        self._visit, self._transcript = visit, written.with_places(transcript)
        self.is_timed, self.duration_s = written.has_times(transcript), self._transcript.duration_s
        self._persons = written.persons_names(self._transcript, visit.excerpt.speaker, visit.requests)
        span = visit.excerpt.span and self.stated(visit.excerpt.span, True).span
        lines = lines_within(self._transcript.lines, span) if span else self._transcript.lines
        self._phrases = written.phrases_of(lines, self._persons)

    def search(self, may_find_none: bool) -> Cuts:
        cuts = self._visit.cuts_in(self._phrases, self.duration_s)
        for subtest in self._visit.protocol.spoken_subtests:
            if subtest.name not in cuts and (
                span := written.gem_span(self._transcript, subtest.name, subtest.title)
            ):
                cuts[subtest.name] = (Cut(span=span, stated=True),)
        if not (cuts or may_find_none):
            raise VisitError(f"No examiner in it asks for a subtest of {self._visit.protocol.name}.")
        return cuts

    def stated(self, span: Span, _: bool) -> Cut:
        if not self.is_timed:
            raise TranscriptError("It has no time marks, so start and end mean nothing in it.")
        return Cut(span=Span(span.start_s, min(span.end_s, self.duration_s)), stated=True)

    def hear(self, subtest: Subtest, cut: Cut, occasion: Occasion) -> Answer:
        lines = [
            one for one in lines_within(self._transcript.lines, cut.span) if one.speaker in self._persons
        ]
        if isinstance(subtest, WordRecognition):
            cues = _cues(subtest, replace(cut, span=Span(0, cut.span.end_s)), self._phrases, cut.span.start_s)
            lines += [replace(one, text=cue.text, span=cue.span) for cue in cues for one in lines[:1]]
            lines.sort(key=lambda line: line.span or cut.span)
        hearing = hearing_of(self._transcript, lines, cut.span)
        notes = (cut.note,) if self.is_timed else ()
        return Answer(subtest=subtest.name, occasion=occasion, hearing=hearing, cut=cut, notes=notes)


def _occasion(
    occasion: Occasion, subtest: Subtest, attempt: int, cut: Cut, cuts: Mapping[str, Sequence[Cut]]
) -> Occasion:
    """A stimulus ends where its own answer starts."""
    learnt = [one.span.start_s for one in cuts.get(subtest.of, ()) if one.span.start_s < cut.span.start_s]
    is_clocked = occasion.at and occasion.clock_trusted and not occasion.day_only
    return replace(
        occasion,
        attempt=attempt,
        at=occasion.at + timedelta(seconds=cut.span.start_s) if occasion.at and is_clocked else occasion.at,
        delay_s=round(cut.span.start_s - learnt[-1], 1) if learnt and not subtest.to_read else None,
    )


def _from(span: Span, cut: Cut) -> Span:
    return Span(max(0.0, round(span.start_s - cut.span.start_s, 3)), round(span.end_s - cut.span.start_s, 3))


def _cues(
    subtest: WordRecognition, cut: Cut, phrases: Sequence[Phrase], start_s: float | None = None
) -> list[Word]:
    """The word that each yes or no answers, since an examiner has an order of her own."""
    start_s, cues = cut.span.start_s if start_s is None else start_s, []
    for exchange in exchanges_in(phrases, math.inf):
        if (
            exchange.replied
            and start_s <= exchange.replied[0].span.end_s
            and exchange.replied[0].span.start_s < cut.span.end_s
        ):
            said = (fold(word.text).strip(".,?!") for word in reversed(exchange.question))
            matches = (
                process.extractOne(
                    word, subtest.mixed, processor=fold, score_cutoff=ALIKE_CUE, scorer=fuzz.ratio
                )
                for word in said
            )
            if match := max(filter(None, matches), key=lambda one: one[1], default=None):
                at_s = max(0.0, exchange.asked_span.end_s - cut.span.start_s)
                cues.append(Word(f"{match[0]}?", at_s - 0.001 * bool(at_s), at_s))
    return cues
