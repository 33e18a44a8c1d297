from pathlib import Path

import av
import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from voxcog.device.hearing.audio import files
from voxcog.device.hearing.audio.conversion import Converter, resample
from voxcog.device.hearing.audio.files import AudioFileError, read_audio, write_audio
from voxcog.device.protocols.loader import load_subtest
from voxcog.device.records.evidence import Occasion
from voxcog.device.scoring.examiner import Examiner
from voxcog.device.scoring.marking import score_alone

RATE_HZ = 48_000
TONE = (0.5 * np.sin(2 * np.pi * 440 * np.arange(3 * RATE_HZ) / RATE_HZ)).astype(np.float32)
FORMATS = [
    ("wav", "pcm_s24le", {}),
    ("aiff", "pcm_s16be", {}),
    ("flac", "flac", {}),
    ("mp3", "mp3", {}),
    ("mp3", "mp3", {"write_xing": "0"}),
    ("m4a", "aac", {}),
    ("m4a", "aac", {"movflags": "faststart"}),
    ("ogg", "libopus", {}),
    ("webm", "libopus", {}),
    ("wma", "wmav2", {}),
]


def encode(path, codec, options):
    with av.open(str(path), "w", options=options) as container:
        stream = container.add_stream(codec, RATE_HZ, layout="mono", bit_rate=64_000)
        frame = av.AudioFrame.from_ndarray(TONE[None], format="flt", layout="mono")
        frame.sample_rate, frame.pts = RATE_HZ, 0
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return path


@pytest.mark.parametrize(("suffix", "codec", "options"), FORMATS)
def test_a_whole_file_is_read_and_a_cut_one_refused(tmp_path, suffix, codec, options):
    path = encode(tmp_path / f"answer.{suffix}", codec, options)
    samples = read_audio(path)
    assert len(samples) / 16_000 == pytest.approx(3, abs=0.1)
    assert np.abs(np.fft.rfft(samples[16_000:32_000])).argmax() == 440
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    with pytest.raises(AudioFileError, match="cut off"):
        read_audio(path)


def test_a_wav_file_written_to_a_pipe_is_not_called_cut_off(tmp_path):
    write_audio(path := tmp_path / "piped.wav", TONE)
    content = path.read_bytes()
    path.write_bytes(content[:4] + b"\xff" * 4 + content[8:40] + b"\xff" * 4 + content[44:])
    assert read_audio(path) == pytest.approx(TONE, abs=1e-4)


@pytest.mark.parametrize("gains", [(1, 1), (0, 1), (1, 0), (1, -1), (0, 0, 0, 1, 0, 0)])
def test_the_voice_keeps_its_level_whichever_channels_hold_it(tmp_path, gains):
    soundfile.write(path := tmp_path / "answer.wav", np.outer(TONE, gains), RATE_HZ)
    assert read_audio(path).std() == pytest.approx(TONE.std(), rel=0.01)


def test_a_channel_that_speaks_late_and_softly_is_kept(tmp_path):
    late = np.arange(len(TONE)) > 2 * RATE_HZ
    soundfile.write(path := tmp_path / "two.wav", np.c_[TONE * ~late, TONE * late / 20], RATE_HZ)
    assert read_audio(path)[-8000:].std() > TONE.std() / 41


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"Dear doctor,\n" * 100, "not audio"),
        (b"\x03ds2" + bytes(2000), "DS2.*Convert it to WAV"),
        (b"ffconcat version 1.0\nfile other.wav\n", "not audio"),
    ],
)
def test_what_is_no_recording_is_named(tmp_path, content, cause):
    write_audio(tmp_path / "other.wav", TONE)
    (tmp_path / "answer.wav").write_bytes(content)
    with pytest.raises(AudioFileError, match=cause):
        read_audio(tmp_path / "answer.wav")


@pytest.mark.parametrize(("samples", "cause"), [([], "empty"), ([0.1, np.nan] * 500, "not numbers")])
def test_samples_that_cannot_be_scored(tmp_path, samples, cause):
    soundfile.write(path := tmp_path / "answer.wav", np.array(samples), RATE_HZ, "FLOAT")
    with pytest.raises(AudioFileError, match=cause):
        read_audio(path)


def test_a_missing_file_a_folder_and_a_long_recording(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LONGEST_RECORDING_S", 2)
    write_audio(tmp_path / "long.wav", TONE)
    for name, cause in (("absent.wav", "no such file"), (".", "folder"), ("long.wav", "longer than")):
        with pytest.raises(AudioFileError, match=cause):
            read_audio(tmp_path / name)


@given(st.sampled_from([8000, 16_000, 44_100, 48_000]), st.lists(st.integers(0, 9000), max_size=6))
def test_the_microphones_block_sizes_change_nothing(rate_hz, cuts):
    converter, tone = Converter(rate_hz), TONE[:9000]
    blocks = [converter.feed(block[:, None]) for block in np.split(tone, sorted(cuts))]
    np.testing.assert_allclose(
        np.concatenate([*blocks, converter.finish()]), resample(tone, rate_hz), atol=1e-5
    )


CASES = Path(__file__).parents[1] / "cases" / "files"


@pytest.mark.parametrize(
    ("name", "length_s"),
    [
        ("wav-stale-header.wav", 16.1),
        ("webm-time-gaps.webm", 22.1),
        ("mp3-joined-or-changing.mp3", 16.1),
        ("P01_animals.qta", 16.1),
    ],
)
def test_files_as_they_come_are_read_whole(name, length_s):
    assert len(read_audio(CASES / name)) / 16_000 == pytest.approx(length_s, abs=0.15)


@pytest.mark.parametrize(
    ("name", "cause"), [("second-audio-track.mp4", "2 sound tracks"), ("dictaphone.dss", "DSS.*Convert it")]
)
def test_files_that_need_their_owner_say_so(name, cause):
    with pytest.raises(AudioFileError, match=cause):
        read_audio(CASES / name)


def test_tagged_mp3_files_that_were_joined_and_padded(tmp_path):
    part = encode(tmp_path / "part.mp3", "mp3", {}).read_bytes()
    (path := tmp_path / "joined.mp3").write_bytes(part + part + bytes(5000))
    assert len(read_audio(path)) / 16_000 == pytest.approx(6, abs=0.15)


def test_two_misheard_names_in_one_clause_stay_in_the_range(bundle):
    samples = np.pad(read_audio(CASES / "fluency-misheard-run.wav"), (0, 44 * 16_000))
    subtest, examiner = load_subtest("animals"), Examiner(bundle, "en")
    score = score_alone(subtest, examiner.hear(subtest, samples, Occasion()), examiner.models)
    assert score.lowest <= 12 <= score.highest <= 15
