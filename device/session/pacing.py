"""Gives the parts of a task that go one piece at a time: words to read aloud, and cues to answer."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

import numpy as np
from rapidfuzz.distance import Levenshtein

from ...models.speech import SAMPLE_RATE_HZ, Samples
from ..hearing.audio.endpointing import Endpointing
from ..hearing.listening.listener import Listener
from ..languages.normaliser import normalise
from ..records.evidence import Reading
from ..records.hearing import Hearing
from ..records.stimuli import Cue, one_word
from ..records.subtests import Subtest
from ..scoring.kinds.registry import scorer_for, vocabulary_for
from .answering import Answering, opened
from .guide import Guide
from .turn import Turn
from .views import Recorder, SoundInput, View
from .waiting import with_models

READING = Endpointing(
    limit_s=6, least_s=2, first_word_s=4, thinking_s=0.5, settled_s=0.5
)  # NHANES: 2 s a word
ONE_WORD = Endpointing(limit_s=15, first_word_s=8, thinking_s=3, settled_s=0.9)
SEVERAL_WORDS = Endpointing(limit_s=40, first_word_s=15, thinking_s=8, settled_s=1.5)
CUE_PACE_S = 1.0
READ_WELL_FROM = 0.6  # Of the word's letters. The rest may be the recogniser's spelling.
GIVING_UP_AFTER = 3
"""So many in a row that could not be read, or got no answer."""


@dataclass(frozen=True)
class Pacing:
    guide: Guide
    microphone: SoundInput
    listener: Listener
    subtest: Subtest

    async def read(self, words: Sequence[str], by_voice: bool) -> tuple[Reading, ...]:
        """Each word is shown. One that the person does not read is said to them, and they repeat it."""
        readings: list[Reading] = []
        async with opened(self.microphone) as recorder:
            for word in words:
                heard = "" if by_voice else await self._read(word, recorder)
                if helped := not self._is_like(heard, word):
                    await self._present(Cue((one_word(word),), shown=word))
                    heard = await self._read(word, recorder) or heard
                readings.append(Reading(word, heard, helped))
                by_voice = (
                    by_voice or sum(one.by_voice for one in readings[-GIVING_UP_AFTER:]) == GIVING_UP_AFTER
                )
        return tuple(readings)

    async def ask(self) -> tuple[Samples, tuple[float, ...]]:
        """The answers to the cues, end to end, and where each begins."""
        scorer, pieces, hearings = scorer_for(self.subtest), list[Samples](), list[Hearing]()
        async with opened(self.microphone) as recorder:
            for index, cue in enumerate(self.subtest.cues):
                await self._present(cue)
                take = partial(self._take, cue, recorder, partial(scorer.answers_cue, index))
                samples, hearing = await take()
                if (again := self.subtest.spoken.get("again")) and not scorer.answers_cue(index, hearing):
                    await self.guide.unless_paused(self.guide.speak(again))
                    more, hearing = await take()
                    samples = np.concatenate([samples, more])
                pieces.append(samples)
                hearings.append(hearing)
                is_absent = len(hearings) >= GIVING_UP_AFTER and not any(
                    one.words for one in hearings[-GIVING_UP_AFTER:]
                )
                if is_absent or not scorer.goes_on(hearings):
                    break
        starts = accumulate(map(len, pieces[:-1]), initial=0)
        return np.concatenate(pieces), tuple(start / SAMPLE_RATE_HZ for start in starts)

    async def _read(self, word: str, recorder: Recorder) -> str:
        _, hearing = await self._take(Cue((), shown=word), recorder, lambda _: True, READING)
        return " ".join(normalise(hearing.text, self.subtest.language))

    async def _take(
        self,
        cue: Cue,
        recorder: Recorder,
        is_whole: Callable[[Hearing], bool],
        endpointing: Endpointing | None = None,
    ) -> tuple[Samples, Hearing]:
        endpointing = endpointing or (ONE_WORD if cue.shown else SEVERAL_WORDS)
        turn = await with_models(lambda: Turn(self.listener, self.subtest, endpointing, is_whole))
        samples = await Answering(self.guide, turn, word=cue.shown, task=self._task).take(recorder)
        return samples, await with_models(lambda: self.listener.listen(samples, vocabulary_for(self.subtest)))

    async def _present(self, cue: Cue) -> None:
        guide = self.guide
        if cue.shown:
            view = View(name="word", headline=cue.shown, text=self._task, steady=True, corners=guide.corners)
            await guide.panel.show(view)
        else:
            await guide.sign("listen")
        *earlier, last = [await asyncio.to_thread(guide.prompts.audio, one) for one in cue.spoken]
        paced = (np.pad(one, (0, max(0, round(CUE_PACE_S * SAMPLE_RATE_HZ) - len(one)))) for one in earlier)
        await guide.unless_paused(guide.play(np.concatenate([*paced, last])))

    @property
    def _task(self) -> str:
        subtest = self.subtest
        if subtest.to_read:
            return self.guide.label("read_aloud")
        return self.guide.label("was_it_there") if subtest.cues[0].shown else subtest.instruction

    def _is_like(self, heard: str, word: str) -> bool:
        wanted = " ".join(normalise(word, self.subtest.language))
        return wanted in heard or Levenshtein.normalized_similarity(heard, wanted) >= READ_WELL_FROM
