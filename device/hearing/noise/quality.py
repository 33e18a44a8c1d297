"""The verdict on one recording, and what it means for the words in it."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from copy import copy
from pathlib import Path
from typing import Self

import numpy as np
from msgspec.structs import replace

from ....models import noise_source, speaker_turns, voiceprint
from ....models.bundle import Bundle
from ....models.messages import message
from ....models.speech import SAMPLE_RATE_HZ, Samples, Span, Word
from ...records.hearing import Doubt
from ...records.quality import Problem, Quality, Verdict
from ..audio.spans import find_speech
from . import limits
from .faults import clipped_share, find_dropouts
from .limits import Limits
from .masking import measure_masking
from .overlap import Overlap, find_overlap
from .phrases import find_phrases
from .spectrum import band_powers, decibels, frames_within, level_dbfs
from .voices import VoiceWatch

SHORTEST_NAMED_S = 1.0
LEARNT_PHRASES = 8  # Of each recording, from all over it: one stretch may be an interviewer's prompt.


class NoiseWatch:
    """The check, with the bundle's models where it has them. Each answer stands alone."""

    def __init__(self, bundle: Bundle | None) -> None:
        parts = {part.name: part for part in bundle.parts()} if bundle else {}
        turns, encoder, source = (
            parts.get(one.PART_NAME) for one in (speaker_turns, voiceprint, noise_source)
        )
        self._turns = speaker_turns.speaker_turns(turns) if turns else None
        self._encoder = voiceprint.voice_encoder(encoder) if encoder else None
        self._voices = VoiceWatch(self._encoder, remember=False)
        self._source = noise_source.NoiseSource(source) if source else None

    def for_one_person(self) -> Self:
        """A watch that shares these models, and takes all its answers to be one new person's."""
        watch = copy(self)
        watch._voices = VoiceWatch(self._encoder, remember=True)
        return watch

    def load(self) -> None:
        """So that the first answer need not wait, and a damaged bundle shows before anyone speaks."""
        for model in (self._turns, self._encoder):
            if model:
                model.load()

    def learn_voice(self, recordings: Iterable[Path]) -> None:
        """Before any is checked, so that even the first is compared with all the others."""
        from ..audio.files import AudioFileError, read_audio  # The first screen must not wait for FFmpeg.

        for path in recordings:
            with suppress(AudioFileError, OSError):  # Its own turn reports it.
                samples = read_audio(path)
                if speech := find_speech(samples):
                    masking = measure_masking(band_powers(samples), speech)
                    phrases = find_phrases(masking.clear_speech)
                    spread = phrases[:: max(1, len(phrases) // LEARNT_PHRASES)]
                    self._voices.strangers(samples, spread, masking.snr_db)
        self._voices.remember = False  # No recording votes twice.

    def check_answer(self, samples: Samples, speech: tuple[Span, ...], words: Sequence[Word] = ()) -> Quality:
        """With the `words` that were heard, it warns sooner if they are unsure and later if they are not."""
        if not speech:
            return self.check_room(samples, speech)
        voice_dbfs = level_dbfs(np.concatenate([span.cut(samples) for span in speech]))
        masking = measure_masking(band_powers(samples), speech)
        holes, phrases = find_dropouts(samples, voice_dbfs), find_phrases(masking.clear_speech)
        strangers = self._voices.strangers(samples, phrases, masking.snr_db, words)
        overlap = find_overlap(self._turns.load(), samples, phrases) if self._turns else Overlap()
        clipped, dropped = clipped_share(samples, speech), _share(holes, speech)
        steady_limits = limits.STEADY_SNR_DB if masking.has_pauses else limits.UNPAUSED_SNR_DB
        figures: tuple[tuple[Problem, Limits, float], ...] = (
            ("too_quiet", limits.VOICE_DBFS, voice_dbfs),
            ("clipping", limits.CLIPPED_SHARE, clipped),
            ("dropouts", limits.DROPOUT_SHARE, dropped),
            ("steady_noise", steady_limits, masking.steady_snr_db),
            ("other_voices", limits.OTHER_VOICE_SHARE, _share(strangers.voices, speech)),
            ("other_voices", limits.OVERLAP_SHARE, overlap.share),
            ("changing_noise", limits.PAUSE_SNR_DB, masking.pause_snr_db),
            ("changing_noise", limits.COVERED_SHARE, _share(masking.short_sounds, speech)),
        )
        unsureness = limits.unsureness_of(words)
        verdicts = [(problem, limit.verdict(figure, unsureness)) for problem, limit, figure in figures]
        reasons = {
            "doubt-short-sound": masking.short_sounds + strangers.sounds,
            "doubt-dropout": holes,
            "doubt-another-voice": sorted({*strangers.voices, *overlap.phrases}),
        }
        return replace(
            self._judged(verdicts, samples, speech),
            level_dbfs=round(voice_dbfs, 1),
            snr_db=round(masking.steady_snr_db, 1),
            clipped_share=round(clipped, 3),
            dropout_share=round(dropped, 3),
            doubts=tuple(Doubt(span, message(reason)) for reason, spans in reasons.items() for span in spans),
        )

    def check_room(self, samples: Samples, speech: tuple[Span, ...]) -> Quality:
        """For a recording in which the person does not speak, so that any `speech` is someone else's."""
        levels_db = decibels(band_powers(samples).sum(axis=1))
        steady_snr_db, changing_snr_db = (
            limits.USUAL_VOICE_DBFS - np.quantile(levels_db, [0.3, 0.8])
        ).tolist()
        talk_share = float(frames_within(speech, len(levels_db)).mean())
        verdicts: dict[Problem, Verdict] = {
            "no_signal": "block" if levels_db.max() < limits.DEAD_MICROPHONE_DBFS else "ok",
            "other_voices": limits.ROOM_VOICE_SHARE.verdict(talk_share),
            "steady_noise": limits.ROOM_STEADY_SNR_DB.verdict(steady_snr_db),
            "changing_noise": limits.ROOM_CHANGING_SNR_DB.verdict(changing_snr_db),
        }
        return replace(
            self._judged(verdicts.items(), samples, ()), level_dbfs=round(float(np.median(levels_db)), 1)
        )

    def _judged(
        self, verdicts: Collection[tuple[Problem, Verdict]], samples: Samples, speech: Sequence[Span]
    ) -> Quality:
        found = {name: grade for worst in ("block", "warn") for name, grade in verdicts if grade == worst}
        problems = tuple(found)
        if not problems:
            return Quality()
        return Quality(
            verdict=found[problems[0]],
            problems=problems,
            source=self._name(samples, speech) if problems[0] in ("steady_noise", "changing_noise") else "",
        )

    def _name(self, samples: Samples, speech: Sequence[Span]) -> str:
        """From the pauses, since the model knows noise alone."""
        if self._source is None:
            return ""
        edges = [round(edge_s * SAMPLE_RATE_HZ) for span in speech for edge_s in (span.start_s, span.end_s)]
        pauses = np.concatenate(np.split(samples, edges)[::2])
        return self._source.name(pauses) if len(pauses) >= SHORTEST_NAMED_S * SAMPLE_RATE_HZ else ""


def _share(spans: Iterable[Span], speech: Sequence[Span]) -> float:
    """How long `spans` last, against the speech."""
    return min(1.0, sum(span.duration_s for span in spans) / sum(span.duration_s for span in speech))
