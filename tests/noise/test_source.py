import numpy as np
import pytest
from support.sounds import alarm, fan, noise_folder

from voxcog.device.hearing.audio.files import write_audio
from voxcog.device.hearing.noise.quality import NoiseWatch
from voxcog.export.noise.clips import read_noise_clips
from voxcog.export.noise.namer import Examples, fit_namer
from voxcog.export.noise.source import export_noise_source, in_8_bits
from voxcog.models.bundle import Bundle
from voxcog.models.errors import VoxcogError
from voxcog.models.noise_source import FAST_FILE, SOMETHING_ELSE, NoiseSource


def test_an_exported_model_names_the_noise_on_either_path(tmp_path):
    part = export_noise_source(tmp_path / "bundle", noise_folder(tmp_path / "clips"))
    source = NoiseSource(part)
    sounds = [alarm(3, -50, seed=9), in_8_bits(alarm(3, seed=9)), fan(3, seed=9)]
    assert [source.name(sound) for sound in sounds] == ["alarm", "alarm", "fan"]
    (part.folder / FAST_FILE).write_bytes(b"damaged")
    assert NoiseWatch(Bundle.open(tmp_path / "bundle")).check_room(fan(3, seed=9), ()).source == "fan"


def test_most_sounds_of_unknown_classes_get_no_name():
    rng = np.random.default_rng(0)
    classes = np.arange(20).repeat(12)
    descriptions = (rng.normal(size=(20, 400))[classes] + rng.normal(size=(240, 400))).astype(np.float32)
    known, seen = classes < 10, np.arange(240) % 2 == 0
    namer = fit_namer(Examples(descriptions[:, None], classes.astype(str)).where(known & seen))
    names = namer.names(descriptions)
    assert (names == classes.astype(str))[known & ~seen].all()
    assert np.mean(names[~known] == SOMETHING_ELSE) > 0.5


@pytest.mark.parametrize("given", [".", "audio"])
def test_a_copy_of_esc_50_is_read_from_its_own_table(tmp_path, given):
    (tmp_path / "meta").mkdir()
    (tmp_path / "audio").mkdir()
    write_audio(tmp_path / "audio" / "1-100-A-0.wav", fan(1))
    (tmp_path / "meta" / "esc50.csv").write_text(
        "filename,fold,target,category\n1-100-A-0.wav,1,0,Vacuum cleaner\n"
    )
    assert [(clip.label, clip.fold) for clip in read_noise_clips(tmp_path / given)] == [
        ("vacuum_cleaner", "1")
    ]


def test_a_folder_that_cannot_teach_says_why(tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "listed").mkdir()
    (tmp_path / "listed" / "index.csv").write_text("File;Class\nabsent.wav;fan\n")
    noise_folder(tmp_path / "few", clips_in_class=1)
    causes = {
        "absent": "no folder",
        "empty": "no labelled",
        "listed": "row 2: .*absent.wav",
        "few": "two classes",
    }
    for name, cause in causes.items():
        with pytest.raises(VoxcogError, match=cause):
            export_noise_source(tmp_path / "bundle", tmp_path / name)
