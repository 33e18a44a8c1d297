"""Nothing is cut off on the smallest screen, and a press means what the person meant."""

import asyncio
import re
from contextlib import asynccontextmanager
from functools import partialmethod
from pathlib import Path

import pytest
from PIL import Image
from support.scripted_person import SMALLEST_SCREEN
from textual.geometry import Size

from voxcog.device.languages.folders import language_text
from voxcog.device.languages.wording import Wording
from voxcog.device.protocols.loader import load_protocol, load_subtest
from voxcog.device.records.stimuli import Picture
from voxcog.device.session.pages import Pages
from voxcog.device.session.pictures import PictureError, check_pictures, load_picture
from voxcog.device.session.views import AGAIN, PAUSE, Page, Room, View
from voxcog.tui.app import Launch, VoxcogApp, run_app
from voxcog.tui.person.stage import Key, Stage
from voxcog.tui.widgets.lettering import captions, largest_that_fits
from voxcog.tui.widgets.stimuli import Rows

in_both_languages = pytest.mark.parametrize("language", ["en", "de"])


@asynccontextmanager
async def bare_stage(language="en"):
    app = VoxcogApp(Launch(bundle_folder=Path()), lambda app: asyncio.Event().wait())
    async with app.run_test(size=SMALLEST_SCREEN) as pilot:
        await app.push_screen(stage := Stage(language))
        yield stage, pilot


async def shown(stage, view):
    """The whole screen as one line of words."""
    await stage.panel.show(view)
    await stage.laid_out()
    return " ".join(" ".join(strip.text for strip in stage._compositor.render_strips()).split())


@in_both_languages
async def test_every_card_is_whole_with_its_headline_in_block_letters(language):
    say = Wording(language)
    notes = {"microphone-fault": say("fault-no-microphone"), "paused": say("label-pause-ends")}
    async with bare_stage(language) as (stage, _):
        for name in re.findall(r"(?m)^card-(\S+)", language_text(language, "person.ftl")):
            if not (card := say.card(name)).headline:
                continue
            text = f"{card.text}\n{notes.get(name, '')}"
            view = View(headline=card.headline, text=text, options=card.options, corners=(PAUSE, AGAIN))
            screen = await shown(stage, view)
            for words in (
                " ".join(text.split()),
                *card.options.values(),
                say("label-pause"),
                say("label-again"),
            ):
                assert words in screen, name
            assert largest_that_fits(card.headline, stage.headline.size), name


@in_both_languages
async def test_every_instruction_and_row_of_stimuli_is_whole(language):
    say = Wording(language)
    async with bare_stage(language) as (stage, _):
        for subtest in load_protocol("full", language).spoken_subtests:
            text = f"{subtest.spoken['instruction'].text}\n{say('label-take-your-time', by='space')}"
            view = View(headline=say("label-speak"), text=text, options={"go": "Go"}, listening=True)
            assert " ".join(text.split()) in await shown(stage, view)
            assert largest_that_fits(view.headline, stage.headline.size)
            assert " ".join(captions(text, stage.headline.size)).split() == text.split()
            if rows := getattr(subtest, "shown", ()):
                assert "█" in await shown(
                    stage, View(text=subtest.instruction, page=Page(rows=rows), options={"go": "Go"})
                )
                exhibit = stage.query_one(Rows)
                lines = str(exhibit.render()).splitlines()
                assert (await stage.room()).rows >= len(rows)
                assert exhibit.size.region.contains_region(Size(len(lines[0]), len(lines)).region)


@pytest.mark.parametrize("most", [1, 5, 12, 50])
def test_pages_show_every_picture_once(bundle, most):
    pages, seen = Pages(load_subtest("naming").exhibit, bundle), []
    pages.fit(Room(rows=1, pictures=most, is_sharp=False))
    for at in range(len(pages)):
        pages.at = at
        assert len(pages.page.pictures) <= most
        seen += pages.page.pictures
    assert len(seen) == len(set(seen)) == 12


async def test_a_held_key_is_one_press_and_arrows_move_the_mark():
    async with bare_stage() as (stage, pilot):
        await stage.panel.show(View(options={"yes": "Yes", "no": "No"}))
        await pilot.press("right")
        for _ in range(5):
            stage.action_press_marked()
        assert [stage.panel.waiting_press(), stage.panel.waiting_press()] == ["no", None]
        assert [str(key.render()) for key in stage.query("#options Key").results(Key)] == ["Yes", "► No ◄"]


async def test_a_locked_app_cannot_be_left():
    async with bare_stage() as (stage, pilot):
        pilot.app.locked = True
        await pilot.press("ctrl+q", "ctrl+p", "ctrl+c", "escape")
        assert pilot.app.screen is stage
        assert not pilot.app._exit


def test_a_sites_picture_is_shown_on_white_and_a_broken_one_is_named(bundle, tmp_path):
    check_pictures(bundle, load_protocol("full"))
    image = Image.new("RGBA", (40, 40))
    image.paste((255, 0, 0, 255), (10, 10, 30, 20))
    image.save(tmp_path / "red.png")
    assert load_picture(bundle, Picture(file=str(tmp_path / "red.png"))).getcolors() == [(200, (255, 0, 0))]
    (tmp_path / "cut.png").write_bytes((tmp_path / "red.png").read_bytes()[:60])
    with pytest.raises(PictureError, match=r"cut\.png"):
        load_picture(bundle, Picture(file=str(tmp_path / "cut.png")))


def test_a_crash_is_raised_with_no_local_variables_printed(monkeypatch, capfd):
    async def flow(app):
        passphrase = "heron lamp quarry"
        raise RuntimeError(len(passphrase))

    monkeypatch.setattr(VoxcogApp, "run", partialmethod(VoxcogApp.run, headless=True))
    with pytest.raises(RuntimeError):
        run_app(Launch(bundle_folder=Path()), flow)
    assert "heron" not in "".join(capfd.readouterr())


@in_both_languages
async def test_every_option_of_a_questionnaire_is_whole(language):
    async with bare_stage(language) as (stage, _):
        for subtest in (one for one in load_protocol("full", language).subtests if one.is_questionnaire):
            options = dict(zip("abcdefghi", (*subtest.options, "No answer"), strict=False))
            drawn = await shown(stage, View(text=max(subtest.questions, key=len), options=options))
            assert all(option in drawn for option in options.values())
