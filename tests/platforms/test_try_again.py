"""A whole screening, with the real sound code on a private sound server."""

import asyncio

from support.scripted_person import said, sitting
from support.stored import new_store
from support.virtual_microphone import pactl, virtual_room

from voxcog.device.protocols.loader import load_protocol
from voxcog.device.records.person import Person
from voxcog.tui.person.screening import give_screening


async def test_the_default_microphone_is_pulled_and_then_try_again(bundle, home, tmp_path, monkeypatch):
    (tmp_path / "short.toml").write_text('subtests = ["practice_sight"]')
    protocol, person = load_protocol(tmp_path / "short.toml"), Person(age_years=78, schooling_years=12)
    practice, answer = said("Monday, Tuesday."), said("Seven, five, three.")
    result = asyncio.get_running_loop().create_future()

    async def flow(app):
        result.set_result(await give_screening(app, store, person, protocol))
        await asyncio.Event().wait()

    async def says(speech):
        await sitter.sees("speak")
        await asyncio.to_thread(room.say, speech)
        await sitter.presses("finished")

    with virtual_room() as room, new_store(home, "clinic") as store:
        pactl("load-module", "module-remap-source", "master=Headset.monitor", "source_name=Webcam")
        async with sitting(bundle, flow, monkeypatch, scripted=["Prompts"]) as sitter:
            await sitter.answers(consent_staff="yes", keep_audio="no", prepare="go")
            await says(practice)
            await sitter.sees("ready")
            room.unplug("Microphone")
            assert pactl("get-default-source") == "Webcam"
            await sitter.answers(ready="go", microphone_fault="go")
            await sitter.answers(ready="go")
            await sitter.sees("microphone_fault")
            room.plug_in("Microphone")
            await sitter.answers(microphone_fault="go", ready="go")
            await says(answer)
            await sitter.sees("thanks")
            await sitter.pilot.press("space")
            assert (await result).answer("practice_sight").score.heard == ("7", "5", "3")
