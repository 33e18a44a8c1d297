"""The real command, models and browser, with a finger as the only input and speech into its microphone."""

import time

from support.browser import needs_chromium, serving, tablet
from support.scripted_person import said
from support.stored import PASSPHRASE, new_store
from support.virtual_microphone import virtual_room

from voxcog.device.records.person import Person
from voxcog.device.session.clock import confirm_clock
from voxcog.device.session.panel import TREMOR_S
from voxcog.device.store.opening import open_store

NAMED = ("key", "apple", "umbrella", "house")


@needs_chromium
def test_from_the_desk_to_a_score_on_one_touch_screen_through_a_reload(bundle, home, tmp_path):
    protocol = tmp_path / "pictures.toml"
    protocol.write_text('[[subtests]]\nuse = "naming"\ninstruction = ""\n')
    with new_store(home, "clinic") as store:
        confirm_clock(store.folder, True)
        store.people.save(Person(name="Ann", age_years=78, schooling_years=11))
    days, names = said("Monday, Tuesday."), said(", ".join(NAMED))
    with (
        virtual_room() as room,
        # With no headset to name, the device leaves the sound to the browser.
        serving(bundle.folder, f"--protocol={protocol}", PULSE_SERVER="unix:/nonexistent") as address,
        tablet(address) as device,
    ):
        room.hiss(tmp_path / "hiss")
        page = device.page
        device.sees_in_console("voxcog is locked")
        page.keyboard.type(f"{PASSPHRASE}\n")
        device.taps_in_console("New person")
        device.sees_in_console("Who is next?")
        page.keyboard.type("Ann")
        device.sees_in_console("Someone new: Ann")
        device.taps_in_console("Here before")
        device.sees_in_console("Start a screening")
        time.sleep(TREMOR_S)
        spot = device.taps_in_console("Start the screening")

        device.sees("Do you agree?")
        assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).dataset.key", spot) != "yes"
        page.reload()
        device.taps("I agree", "No, do not keep it", "I am ready")
        device.sees("Speak now")
        room.say(days)
        device.taps("I have finished")
        assert page.get_by_alt_text("Picture 12").evaluate("i => i.decode().then(() => i.naturalWidth)") > 200
        device.sees("Speak now")
        room.say(names)
        device.taps("I have finished", "Finish", "Staff")

        device.sees_in_console("For staff")
        page.keyboard.type(f"{PASSPHRASE}\n")
        device.sees_in_console("● Ann")
        page.keyboard.press("Escape")
        device.button("Staff").element_handle().wait_for_element_state("enabled")
        page.keyboard.press("Space")  # The keys have left the console with the lock.
        device.sees_in_console("For staff")
        page.keyboard.type(f"{PASSPHRASE}\n")
        device.sees_in_console("● Ann")
        page.keyboard.press("F7")
        device.sees_in_console("Close voxcog?")
        page.keyboard.press("F2")
        device.sees("Goodbye")
        assert all(url.startswith((address, "data:")) for url in device.requests)
        assert not device.errors
    with open_store(PASSPHRASE) as store:
        (result,) = (store.result(entry.id) for entry in store.entries())
    assert result.answer("naming").score.credited == NAMED
    assert result.answer("naming").occasion.granted.echo_cancellation is False
