"""The noise study's first table on real speech: the start of one recording from each of 55 speakers."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from corpus import arguments
from noise_material import speakers, spoken

from voxcog.device.hearing.audio.files import write_audio
from voxcog.export.cache import Cache
from voxcog.export.noise.clips import read_noise_clips
from voxcog.export.noise_study.conditions import CATEGORY_OF, CohortRecording, Mixer, feature_tables
from voxcog.export.noise_study.tables import shift_table
from voxcog.models.speech import SAMPLE_RATE_HZ

CORPORA = {
    "speech_en": ("accent_archive_60plus", "librispeech_other", "speechocean762"),
    "speech_de": ("emodb",),
}
LENGTH_S = 12


def main() -> None:
    data = arguments(__doc__).parse_args().data
    people = [
        own
        for folder, corpora in CORPORA.items()
        for corpus in corpora
        for half in ("tuning", "test")
        for own in speakers(data / folder, corpus, half)
    ]
    with TemporaryDirectory() as folder:
        recordings = [
            CohortRecording(own[0].speaker, False, Path(folder, f"{own[0].speaker}.wav")) for own in people
        ]
        for recording, own in zip(recordings, people, strict=True):
            samples = np.concatenate([spoken(clip.path) for clip in own[:6]])
            write_audio(recording.path, samples[: LENGTH_S * SAMPLE_RATE_HZ])
        mixer = Mixer(recordings, read_noise_clips(data / "noise" / "esc50"), list(CATEGORY_OF))
        tables = {
            name: feature_tables(mixer, name, Cache(Path(folder))) for name in ("conventional", "egemaps")
        }
    print(f"{len(recordings)} speakers. Features that shift, %: short, background")
    for row in shift_table(tables, mixer.noises):
        print(
            f"{row['noise']:16} {row['features']:13} {100 * row['short']:3.0f} {100 * row['background']:3.0f}"
        )


if __name__ == "__main__":
    main()
