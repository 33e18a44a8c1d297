"""Each flow and fault of a screening, through the real app, engine, store and models."""

import asyncio
import re
from contextlib import asynccontextmanager

import numpy as np
import pytest
from msgspec.structs import replace
from support.scripted_person import quiet, said, sitting
from support.stored import new_store
from support.virtual_microphone import virtual_room

from voxcog.device.hearing.audio.devices import EquipmentError, Fault
from voxcog.device.protocols.loader import load_protocol
from voxcog.device.records.person import Person
from voxcog.device.session import guide, presenter, session
from voxcog.device.session.clock import read_clock
from voxcog.models.messages import message
from voxcog.tui.person.screening import give_screening

in_both_languages = pytest.mark.parametrize("language", ["en", "de"])

KNOWN = Person(name="Ada", age_years=78, schooling_years=12)


@pytest.fixture
def store(home):
    with new_store(home, "clinic") as store:
        yield store


@pytest.fixture
def screening(bundle, store, tmp_path, monkeypatch):
    """Opens the app on a screening of these subtests. `sitter.outcome` is what it returns."""
    # These are tests of the flow, so German stories borrow the English embedder and spare a large download.
    monkeypatch.setattr("voxcog.models.embedder.LATIN_PART", "embedder-en")

    @asynccontextmanager
    async def start(*subtests, language="en", person=KNOWN, unfinished=None, top="", **manner):
        entries = (one if one.startswith("{") else repr(one) for one in subtests)
        (tmp_path / "short.toml").write_text(f"{top}\nsubtests = [{', '.join(entries)}]")
        protocol = load_protocol(tmp_path / "short.toml", language)
        outcome, told = asyncio.get_running_loop().create_future(), []

        async def flow(app):
            outcome.set_result(await give_screening(app, store, person, protocol, unfinished, told.append))
            await asyncio.Event().wait()

        async with sitting(bundle, flow, monkeypatch, language, **manner) as sitter:
            sitter.outcome, sitter.protocol, sitter.told_staff = outcome, protocol, told
            yield sitter

    return start


async def begin(sitter):
    await sitter.answers(consent_staff="yes", keep_audio="no")
    await sitter.passes_checks()


async def end(sitter):
    await sitter.answers(thanks="go")
    return await sitter.outcome


async def test_the_space_bar_alone_gives_age_schooling_and_a_score(screening, store, monkeypatch):
    monkeypatch.setattr(guide, "SCAN_STEP_S", 0.15)
    async with screening("practice", person=Person(), by_touch=False) as sitter:
        await sitter.answers(consent_staff="yes", keep_audio="yes", age="5", exactly="71")
        await sitter.answers(schooling="1", exactly="10", confirm="yes")
        await sitter.passes_checks()
        await sitter.answers(ready="go")
        await sitter.says("Six, nine, three.")
        result = await end(sitter)
    assert (result.person.age_years, result.person.schooling_years) == (71, 10)
    assert result.answer("practice").score.score == 3
    assert store.audio(result.answer("practice").id) is not None


async def test_an_answer_through_sounddevice_gets_its_score(screening):
    practice, answer = said("Monday, Tuesday."), said("Seven, five, three.")
    with virtual_room() as room:
        async with screening("practice_sight", by_touch=False, scripted=["Prompts"]) as sitter:
            await sitter.answers(consent_staff="yes", keep_audio="no", prepare="go")
            for speech, following in (practice, "ready"), (answer, "thanks"):
                await sitter.sees("speak")
                await asyncio.to_thread(room.say, speech)
                await sitter.pilot.press("space")
                await sitter.sees(following)
                await sitter.pilot.press("space")
            result = await sitter.outcome
    assert result.answer("practice_sight").score.heard == ("7", "5", "3")
    assert result.answer("practice_sight").score.score == 3


@in_both_languages
async def test_declining_stores_nothing(screening, store, language):
    async with screening("year", language=language) as sitter:
        await sitter.answers(consent_staff="no")
        assert await sitter.outcome is None
    assert not store.unfinished()
    assert not store.people.search()
    assert sitter.told_staff == [message("left-declined")]


async def test_a_pause_before_the_first_answer_does_not_say_saved_and_staff_are_told(screening):
    async with screening("year") as sitter:
        await sitter.answers(consent_staff="yes", keep_audio="no", prepare="pause")
        await sitter.sees("paused_early")
        assert "saved" not in sitter.text
        assert "five minutes" in sitter.text
        await sitter.presses("stop")
        assert await sitter.outcome is None
    assert sitter.told_staff == [message("left-stopped")]


async def test_a_studys_own_consent_is_shown_and_spoken(screening):
    async with screening("year", top='consent = "Our [b]study[/b] asks for ten minutes."') as sitter:
        await sitter.sees("consent_staff")
        await sitter.until(lambda: sitter.equipment.spoken)
        assert [sitter.text] == sitter.equipment.spoken == ["Our [b]study[/b] asks for ten minutes."]


async def test_recognition_pages_wait_through_silence_and_turn_back(screening):
    async with screening("naming", "recognition") as sitter:
        await begin(sitter)
        await sitter.answers(ready="go")
        for _ in range(5):
            await sitter.answers(speak="next")
        await sitter.says("Hammer, crown.")
        await sitter.answers(ready="go")
        await sitter.sees("speak")
        first = sitter.view.page
        assert sitter.protocol.subtests[1].instruction in sitter.text
        assert "again" in sitter.view.corners
        await sitter.makes(quiet(20))
        await sitter.presses("next")
        await sitter.until(lambda: "this is 2 of" in sitter.view.options["next"])
        await sitter.presses("back")
        await sitter.until(lambda: sitter.view.page == first)


@in_both_languages
@pytest.mark.parametrize("fault", [Fault.NO_PORTAUDIO, Fault.NO_MICROPHONE])
async def test_with_no_microphone_it_gives_the_fix_and_offers_recordings(screening, language, fault):
    async with screening("year", language=language, fault=EquipmentError(fault)) as sitter:
        await sitter.sees("microphone_fault")
        for_person = sitter.text
        await sitter.presses("helper")
        await sitter.sees("helper")
        assert not re.search("sudo|voxcog screen", for_person)
        assert sitter.say(f"fault-{fault}") in for_person + sitter.text
        assert "voxcog screen --from" in sitter.text
        sitter.equipment.microphone_fault = None
        await sitter.answers(helper="ok", microphone_fault="go")
        await sitter.sees("consent_staff")


@in_both_languages
async def test_noise_a_dead_microphone_and_a_faint_voice_are_found_beforehand(screening, language):
    async with screening("year", language=language) as sitter:
        # The second is a headset that gates its signal, which is no fault.
        sitter.equipment.rooms = [quiet(3) * 500, quiet(3) * 0]
        await sitter.answers(consent_staff="yes", keep_audio="no", prepare="go", noisy="go")
        await sitter.sees("speak")
        await sitter.makes(np.zeros(330_000, np.float32))
        await sitter.sees("microphone_fault")
        assert sitter.say("fault-muted") in sitter.text
        await sitter.presses("go")
        await sitter.sees("speak")
        await sitter.makes(quiet(1))
        await sitter.presses("finished")
        await sitter.until(lambda: sitter.label("speak_first") in sitter.text)
        await sitter.presses("finished")
        await sitter.sees("louder")


@in_both_languages
async def test_faults_and_refusals_are_never_scores(screening, language):
    async with screening("year", "month", "time", language=language) as sitter:
        await begin(sitter)
        for fault, choice in (Fault.STALLED, "go"), (Fault.OVERFLOW, "go"), (Fault.NO_MICROPHONE, "skip"):
            await sitter.sees("speak")
            await sitter.makes(quiet(0.5), EquipmentError(fault))
            await sitter.sees("microphone_fault")
            assert sitter.say(f"fault-{fault}") in sitter.text
            await sitter.presses(choice)
        await sitter.answers(speak="pause", paused="skip")
        await sitter.answers(speak="finished")
        await sitter.presses("finished")
        await sitter.answers(louder="go", speak="finished")
        await sitter.presses("finished")
        result = await end(sitter)
    assert [one.score.status for one in result.answers] == ["equipment_fault", "declined", "no_response"]
    assert result.outcome.level == "could_not_tell"


@in_both_languages
async def test_a_lost_headset_and_a_crash_each_restart_the_story_on_another_form(screening, store, language):
    async with screening("story", language=language) as sitter:
        stories = [load_protocol("story", language, form).subtests[0].text for form in (1, 2, 3)]
        await begin(sitter)
        await sitter.answers(ready="go")
        await sitter.sees("speak")
        sitter.equipment.speaker_fault = EquipmentError(Fault.NO_SPEAKER)
        await sitter.presses("again")
        await sitter.sees("speaker_fault")
        sitter.equipment.speaker_fault = None
        await sitter.presses("go")
        await sitter.answers(ready="go")
        await sitter.sees("speak")
        assert [text for text in sitter.equipment.spoken if text in stories] == stories[:2]
        assert stories[1][:20] not in sitter.text
    async with screening("story", language=language, unfinished=store.unfinished()[0]) as sitter:
        await sitter.passes_checks()
        await sitter.answers(ready="go")
        await sitter.sees("speak")
        assert [text for text in sitter.equipment.spoken if text in stories] == stories[2:]


@in_both_languages
async def test_after_a_long_pause_it_resumes_at_the_recall_with_its_real_delay(
    screening, store, monkeypatch, language
):
    monkeypatch.setattr(session, "SAME_PERSON_S", 0)
    async with screening("story", "story_delayed", language=language) as sitter:
        await begin(sitter)
        await sitter.answers(ready="go")
        await sitter.says(sitter.protocol.subtests[0].units[1])
        await sitter.answers(speak="pause", paused="go", same_person="no")
        assert await sitter.outcome is None
    an_hour_on = replace(now := read_clock(False), since_boot_s=now.since_boot_s + 3600)
    monkeypatch.setattr(session, "read_clock", lambda trusted: an_hour_on)
    async with screening(
        "story", "story_delayed", language=language, unfinished=store.unfinished()[0]
    ) as sitter:
        await sitter.passes_checks()
        await sitter.says(sitter.protocol.subtests[0].units[1])
        result = await end(sitter)
    assert sitter.protocol.subtests[0].text not in sitter.equipment.spoken
    assert 3590 < result.answer("story_delayed").occasion.delay_s < 3700


@in_both_languages
async def test_an_unanswered_screen_repeats_itself_once_and_then_gives_up(screening, monkeypatch, language):
    monkeypatch.setattr(guide, "REPEAT_AFTER_S", 0)
    monkeypatch.setattr(guide, "WALKED_AWAY_S", 1)
    async with screening("year", language=language) as sitter:
        assert await sitter.outcome is None
    assert sitter.equipment.spoken == [sitter.say.card("consent_staff", by_hand=True).text] * 2


async def test_it_waits_through_ten_seconds_of_thought_and_ends_a_whole_answer_itself(screening):
    async with screening("practice") as sitter:
        await begin(sitter)
        await sitter.answers(ready="go")
        await sitter.sees("speak")
        await sitter.makes(said("Six, nine."), quiet(9))
        await sitter.until(lambda: sitter.label("take_your_time") in sitter.text)
        await sitter.makes(said("Three."), quiet(3))
        result = await end(sitter)
    assert result.answer("practice").score.heard == ("6", "9", "3")


async def test_fluency_runs_its_minute_with_one_reminder(screening):
    async with screening("animals") as sitter:
        await begin(sitter)
        await sitter.answers(ready="go")
        await sitter.sees("speak")
        assert not sitter.view.options
        reminder = sitter.protocol.subtests[0].reminder
        await sitter.makes(said("Elephant, tiger."), quiet(15))
        await sitter.until(lambda: reminder in sitter.equipment.spoken)
        await sitter.sees("speak")
        sitter.equipment.script += [said("Giraffe."), *[quiet(5)] * 12]
        result = await end(sitter)
    assert sitter.equipment.spoken.count(reminder) == 1
    assert result.answer("animals").score.score == 3
    assert 60 <= result.answer("animals").hearing.duration_s < 65


async def test_someone_who_cannot_hear_is_not_told_the_story(screening):
    async with screening("practice", "story") as sitter:
        await begin(sitter)
        await sitter.answers(ready="go")
        for _ in range(sitter.protocol.subtests[0].tries):
            await sitter.says("I did not catch that.")
        result = await end(sitter)
    assert result.answer("story").score.status == "could_not_hear"
    assert sitter.protocol.subtests[1].text not in sitter.equipment.spoken


async def test_pictures_come_in_pages_that_turn_by_press_or_by_themselves(screening, monkeypatch):
    monkeypatch.setattr(presenter, "SHORTEST_LOOK_S", 0)
    monkeypatch.setattr(presenter, "UNANNOUNCED_WAIT_S", 0)
    recall = '{ use = "recall", min_delay_s = 2, show_after_s = 0.1 }'
    async with screening("naming", recall, "practice") as sitter:
        await begin(sitter)
        await sitter.answers(ready="go")
        await sitter.sees("speak")
        await sitter.makes(quiet(21))
        await sitter.until(lambda: "2 of 6" in sitter.view.options["next"])
        for _ in range(4):
            await sitter.answers(speak="next")
        await sitter.says("Hammer, crown.")
        await sitter.sees("speak")
        assert sitter.view.page is None
        await sitter.says("Hammer, crown.")
        await sitter.answers(ready="go")
        await sitter.says("Six, nine, three.")
        result = await end(sitter)
    assert result.answer("naming").occasion.adaptations == (message("given-in-pages", count=6),)
    assert result.answer("recall").score.credited == ("hammer", "crown")
    assert sitter.say.card("learn").text in sitter.equipment.spoken
