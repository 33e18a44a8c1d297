import json
from threading import Timer

from support.virtual_microphone import virtual_room

from voxcog.device.hearing.audio.files import read_audio
from voxcog.device.hearing.audio.speaker import START_TONE, Speaker
from voxcog.device.session.demo import PART
from voxcog.tui.cli import main


def test_with_no_terminal_the_microphone_is_answered_by_voice_alone(bundle, tmp_path, capsys, monkeypatch):
    protocol = tmp_path / "short.toml"
    protocol.write_text('subtests = ["practice"]')
    answer, played = read_audio(bundle.part(PART).file("practice.wav")), []

    def play(_speaker, samples):
        played.append(samples)
        if samples is START_TONE:
            Timer(0.3, room.say, [answer]).start()

    monkeypatch.setattr(Speaker, "play", play)
    with virtual_room() as room:
        room.hiss(tmp_path / "hiss")
        assert main(["screen", "--json", "--protocol", str(protocol), "--bundle", str(bundle.folder)]) == 0
    (practice,) = json.loads(capsys.readouterr().out)["subtests"]
    assert (practice["heard"], practice["score"]) == (["6", "9", "3"], 3)
    assert len(played) == 4  # The instruction, the digits and two tones.
