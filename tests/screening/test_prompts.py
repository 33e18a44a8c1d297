import numpy as np
import pytest

from voxcog.device.hearing.audio.files import write_audio
from voxcog.device.protocols.loader import load_protocol
from voxcog.device.session.prompts import PromptError, Prompts, prompt_file
from voxcog.export.prompts import export_prompts
from voxcog.export.voices import VoiceError, speak, voice_for
from voxcog.models.bundle import Bundle, BundleError

STORY = "Nora verpasste die frühe Fähre."


def site_protocol(folder, text=STORY, extra=""):
    path = folder / "site.toml"
    story = f'name = "story"\nkind = "story"\ntext = "{text}"\nunits = ["Nora"]\n{extra}'
    path.write_text(f'language = "de"\n[[subtests]]\n{story}', encoding="utf-8")
    return load_protocol(path)


@pytest.fixture
def rendered(tmp_path, monkeypatch):
    monkeypatch.setattr("voxcog.device.session.prompts.Wording.spoken_lines", lambda _: ("Guten Tag.",))
    return export_prompts(tmp_path / "bundle", [site_protocol(tmp_path)], "espeak-ng")


def prompts(part):
    return Prompts(Bundle.open(part.folder.parent), "de")


def test_the_demos_bundle_can_speak_every_form_of_the_default_protocol(bundle):
    english, last_form = Prompts(bundle, "en"), load_protocol("standard", form=3)
    english.check(last_form)
    story = next(subtest for subtest in last_form.subtests if subtest.name == "story")
    assert len(english.audio(story.text)) > 10 * 16_000


def test_an_edited_story_stops_the_screening_until_it_is_exported(rendered, tmp_path):
    prompts(rendered).check(site_protocol(tmp_path))
    edited = site_protocol(tmp_path, "Nora verpasste den Zug.")
    with pytest.raises(PromptError, match=r"den Zug.*voxcog export --language de --protocol .*site\.toml"):
        prompts(rendered).check(edited)
    again = export_prompts(tmp_path / "bundle", [edited])
    prompts(again).check(edited)
    assert prompt_file(STORY) in again.entry.sha256
    assert again.entry.facts.source == "espeak-ng:de"


def test_a_damaged_prompt_is_found_beforehand_and_rendered_again(rendered, tmp_path):
    (rendered.folder / prompt_file(STORY)).write_bytes(b"damaged")
    with pytest.raises(BundleError, match="damaged"):
        prompts(rendered).check(site_protocol(tmp_path))
    assert not export_prompts(tmp_path / "bundle", [site_protocol(tmp_path)]).problems()


def test_a_sites_own_recording_needs_no_export(rendered, tmp_path):
    write_audio(tmp_path / "told.wav", np.full(1234, 0.1, np.float32))
    protocol = site_protocol(tmp_path, "Eine andere Geschichte.", 'recordings = { text = "told.wav" }')
    prompts(rendered).check(protocol)
    assert len(prompts(rendered).audio(protocol.subtests[0].spoken["text"])) == 1234
    (tmp_path / "told.wav").write_bytes(b"")
    with pytest.raises(PromptError, match=r"told\.wav.*empty"):
        prompts(rendered).check(protocol)


def test_a_voice_that_cannot_be_used_says_why():
    with pytest.raises(VoiceError, match="does not speak 'de'"):
        voice_for("de", "en_US-john-medium")
    with pytest.raises(VoiceError, match="no default voice"):
        voice_for("pt")
    with pytest.raises(VoiceError, match="is not a voice"):
        speak("Hello", "john")
    with pytest.raises(VoiceError, match="two files"):
        speak("Hello", "missing.onnx")
