"""The real command, app, models and sound server, with a finger as the only input."""

import time

from support.browser import needs_chromium, serving, tablet
from support.scripted_person import said
from support.virtual_microphone import virtual_room

from voxcog.device.session.panel import TREMOR_S
from voxcog.device.store.opening import open_store

NAMED = ("key", "apple", "umbrella", "house")


def lies_within(inner, outer):
    return all(
        outer[start] - 1 <= inner[start] and inner[start] + inner[size] <= outer[start] + outer[size] + 1
        for start, size in (("x", "width"), ("y", "height"))
    )


def fits(device, width, height):
    display = {"x": 0, "y": 0, "width": width, "height": height}
    return len(device.lines) >= 24 and len(device.lines[0]) >= 80 and lies_within(device.box, display)


@needs_chromium
def test_a_screening_by_touch_alone_with_real_pictures_and_zoom(bundle, tmp_path):
    protocol = tmp_path / "pictures.toml"
    protocol.write_text('[[subtests]]\nuse = "naming"\ninstruction = ""\n')
    days, names = said("Monday, Tuesday, Wednesday."), said(", ".join(NAMED))
    with (
        virtual_room() as room,
        serving(bundle.folder, f"--protocol={protocol}") as address,
        tablet(address) as device,
    ):
        room.hiss(tmp_path / "hiss")
        for label in ("At home", "Start", "I agree", "70-79", "78", "9-12", "11", "► Yes", "I am ready"):
            device.taps(label)
            time.sleep(TREMOR_S + 0.2)
        assert fits(device, 800, 480)
        device.sees("I have finished")
        room.say(days)
        device.taps("I have finished")

        picture = device.page.locator("#pictures img")
        assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") >= 800
        assert lies_within(picture.bounding_box(), device.box)
        room.say(names)
        device.taps("I have finished")
        device.sees("Go on")
        assert not device.page.locator("#pictures img").count()

        device.zooms(2)
        assert fits(device, 400, 240)
        device.taps("Go on")
        device.sees("rests on")
        assert all(url.startswith((address, "data:")) for url in device.requests)
        assert not device.errors
    with open_store() as store:
        (result,) = (store.result(entry.id) for entry in store.entries())
    assert (result.person.age_years, result.person.schooling_years) == (78, 11)
    assert result.answer("naming").score.credited == NAMED
