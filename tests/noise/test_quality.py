import json

import numpy as np
import pytest
from support.sounds import at_dbfs, fan, knock, over

from voxcog.device.hearing.audio.conversion import resample
from voxcog.device.hearing.audio.files import write_audio
from voxcog.device.hearing.audio.spans import find_speech
from voxcog.device.hearing.noise.quality import NoiseWatch
from voxcog.device.languages.wording import ENGLISH
from voxcog.device.records.hearing import Hearing
from voxcog.export.voices import speak
from voxcog.models.speech import SAMPLE_RATE_HZ, Span, Word
from voxcog.tui.cli import main

PAUSE = np.zeros(SAMPLE_RATE_HZ, np.float32)


@pytest.fixture(scope="module")
def person():
    return at_dbfs(speak("Nora missed the early ferry, so a baker gave her a lift."), -26)


@pytest.fixture(scope="module")
def helper():
    return at_dbfs(speak("It was on a Tuesday morning.", "en_US-john-medium"), -26)


def in_room(*parts):
    samples = np.concatenate([piece for part in parts for piece in (PAUSE, part)] + [PAUSE])
    return over(samples, fan(20, -75))


def check(samples, watch=None):
    return (watch or NoiseWatch(None)).check_answer(samples, find_speech(samples))


def test_clean_speech_passes_however_it_was_recorded(person, bundle):
    telephone = resample(resample(person, 32_000), 8000)
    soft = np.round(in_room(person) * 32768 / 20) / 32768
    one_word = Span(0.05, 0.4).cut(person)
    for samples in (
        in_room(person),
        person,
        one_word,
        np.concatenate([person, PAUSE, person]),
        telephone,
        soft,
    ):
        quality = check(samples, NoiseWatch(bundle))
        assert (quality.verdict, quality.doubts) == ("ok", ())


@pytest.mark.parametrize(("noise_dbfs", "verdict"), [(-56, "ok"), (-34, "warn"), (-22, "block")])
def test_a_machine_is_judged_by_how_far_the_voice_stands_above_it(person, noise_dbfs, verdict):
    quality = check(over(in_room(person), fan(20, noise_dbfs)))
    assert quality.verdict == verdict
    assert ("machine" in ENGLISH(quality.advice)) == (verdict != "ok")
    assert not quality.equipment_fault


def test_a_machine_that_starts_late_is_noticed(person):
    assert "steady_noise" in check(over(in_room(person, person, person, person), fan(20, -28), 9)).problems


def test_unsure_words_bring_the_warning_forward_but_never_in_a_quiet_room(person):
    def verdict(samples, doubtful):
        words = [Word("ferry", 1, 2, doubtful=doubtful)]
        return NoiseWatch(None).check_answer(samples, find_speech(samples), words).verdict

    humming = over(in_room(person), fan(20, -38))
    assert [verdict(humming, False), verdict(humming, True), verdict(in_room(person), True)] == [
        "ok",
        "warn",
        "ok",
    ]


def test_faults_of_the_microphone(person):
    answer = in_room(person)
    stuttering = answer * (np.arange(len(answer)) % 4000 > 500)
    distorted = np.clip(answer * 60, -1, 1) / 4
    for problem, samples in {"clipping": distorted, "dropouts": stuttering, "no_signal": 0 * answer}.items():
        quality = check(samples)
        assert quality.problems[0] == problem
        assert quality.equipment_fault
    assert NoiseWatch(None).check_answer(answer / 2000, find_speech(answer)).problems == ("too_quiet",)


def test_a_short_sound_makes_only_the_words_under_it_doubtful(person):
    answer = in_room(person, person)
    speech = find_speech(answer)
    starts_s = np.arange(1.2, 3.8, 0.5).tolist()
    hearing = Hearing(words=tuple(Word("word", start_s, start_s + 0.3) for start_s in starts_s))

    def doubtful(start_s):
        quality = NoiseWatch(None).check_answer(over(answer, knock(-6), start_s), speech)
        assert quality.verdict != "block"
        return [word.doubtful for word in hearing.with_doubts(quality.doubts).words]

    under = doubtful(1.7)
    assert under[1]
    assert not any(under[3:])
    assert not any(doubtful(0.1))


def test_a_helpers_words_are_doubtful(person, helper, bundle):
    samples = in_room(person, helper, person)
    quality = check(samples, NoiseWatch(bundle))
    said = Span(2 + len(person) / SAMPLE_RATE_HZ, 2 + (len(person) + len(helper)) / SAMPLE_RATE_HZ)
    assert quality.problems == ("other_voices",)
    assert sum(doubt.span.overlap_s(said) for doubt in quality.doubts) > 0.7 * said.duration_s


def test_a_helper_who_answers_alone_is_noticed_once_the_voice_is_known(person, helper, bundle):
    watch = NoiseWatch(bundle).for_one_person()
    verdicts = [check(in_room(samples), watch).verdict for samples in (person, helper, person[:32_000])]
    assert verdicts == ["ok", "warn", "ok"]


def test_the_next_person_is_not_compared_with_the_last(person, helper, bundle):
    shared = NoiseWatch(bundle)
    watches = (shared.for_one_person(), shared.for_one_person(), shared)
    verdicts = [
        check(in_room(voice), own).verdict
        for voice, own in zip((person, helper, helper), watches, strict=True)
    ]
    assert verdicts == ["ok", "ok", "ok"]


def test_recordings_teach_the_voice_even_if_the_helper_gave_the_first(person, helper, bundle, tmp_path):
    answers = [in_room(samples) for samples in (helper, person[:24_000], person[24_000:])]
    paths = [tmp_path / f"{index}.wav" for index in range(len(answers))]
    for path, samples in zip(paths, answers, strict=True):
        write_audio(path, samples)
    watch = NoiseWatch(bundle).for_one_person()
    watch.learn_voice([tmp_path / "absent.wav", *paths])
    assert [check(samples, watch).problems for samples in answers] == [("other_voices",), (), ()]


def test_a_prompt_in_the_middle_of_a_recording_is_not_learnt_as_the_person(person, helper, bundle, tmp_path):
    own = np.concatenate([person, PAUSE] * 3)
    write_audio(tmp_path / "prompted.wav", np.concatenate([in_room(part) for part in (own, helper, own)]))
    watch = NoiseWatch(bundle).for_one_person()
    watch.learn_voice([tmp_path / "prompted.wav"])
    assert [check(in_room(voice), watch).problems for voice in (person, helper)] == [(), ("other_voices",)]


def test_a_voice_talking_over_the_person_is_noticed(person, helper, bundle):
    television = np.tile(helper, 4) / 2
    assert "other_voices" in check(over(in_room(person), television), NoiseWatch(bundle)).problems


def test_the_room_before_a_screening(helper):
    rooms = [fan(3, -60), over(fan(3, -60), knock(), 1), fan(3, -38), fan(3, -24), np.tile(helper, 2)]
    verdicts = [NoiseWatch(None).check_room(room, find_speech(room)).verdict for room in rooms]
    assert verdicts == ["ok", "ok", "warn", "block", "block"]


@pytest.mark.parametrize("length", [0, 1, 300, 600, 2000])
def test_a_scrap_of_sound_gets_a_verdict(length):
    assert check(fan(1, -60)[:length]).verdict in ("ok", "block")


def test_the_command_needs_no_bundle_and_goes_on_past_a_bad_file(person, tmp_path, capsys):
    write_audio(tmp_path / "fan.wav", fan(3, -20))
    write_audio(tmp_path / "clean.wav", in_room(person))
    files = [str(tmp_path / name) for name in ("fan.wav", "absent.wav", "clean.wav")]
    assert main(["noise", *files, "--json", "--language", "de"]) == 1
    loud, absent, clean = map(json.loads, capsys.readouterr().out.splitlines())
    assert (loud["verdict"], absent["status"], clean["verdict"]) == ("block", "error", "ok")
    assert "Gerät" in loud["advice"]


def test_with_a_bundle_the_command_passes_noise_through_which_it_heard_well(bundle, tmp_path, capsys):
    humming = over(in_room(at_dbfs(speak("The children went to school in the morning."), -26)), fan(20, -38))
    write_audio(tmp_path / "fan.wav", humming)
    assert main(["noise", str(tmp_path / "fan.wav"), "--json", "--bundle", str(bundle.folder)]) == 0
    assert (check(humming).verdict, json.loads(capsys.readouterr().out)["verdict"]) == ("warn", "ok")
