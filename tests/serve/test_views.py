"""The page in Chromium, drawing the flow's own views. `benchmarks/page_views.py` goes through all of them."""

import asyncio
import re

import pytest
from support.browser import needs_chromium
from support.every_view import axe_findings, drawn, every_view, layout_faults, results, showroom
from support.results import HOSTILE

from voxcog.device.reports.everyday import followed, outcome_cards, reason_cards, trend_card
from voxcog.device.session import guide as guide_module
from voxcog.device.session import panel
from voxcog.device.session.views import View

ONE_OF_EACH_KIND = re.compile("(home|consent|name|age|say-naming|say-counting|ask-phq2|word|result-fallen)$")


@pytest.fixture(autouse=True)
def steady_hands(monkeypatch):
    monkeypatch.setattr(panel, "TREMOR_S", 0)
    monkeypatch.setattr(panel, "KEY_REPEAT_S", 0)


@needs_chromium
@pytest.mark.parametrize(("language", "width", "height"), [("en", 800, 480), ("de", 360, 640)])
async def test_each_kind_of_view_is_accessible_and_whole(bundle, language, width, height):
    async with showroom(language) as (guide, page):
        await page.set_viewport_size({"width": width, "height": height})
        faults = {}
        async for name in every_view(guide, bundle, ONE_OF_EACH_KIND.match):
            await drawn(guide, page)
            faults[name] = await layout_faults(page) + await axe_findings(page)
        assert await page.get_attribute("html", "lang") == language
    assert faults == dict.fromkeys(faults, [])  # noqa: RUF024
    assert len(faults) == 9


@needs_chromium
async def test_slips_keys_shaky_fingers_and_hostile_names(monkeypatch):
    monkeypatch.setattr(guide_module, "SCAN_STEP_S", 0.3)
    async with showroom() as (guide, page):

        async def asked(question):
            task = asyncio.ensure_future(question)
            await asyncio.sleep(0)
            await drawn(guide, page)
            return task

        for width, height in (800, 480), (360, 640):
            await page.set_viewport_size({"width": width, "height": height})
            for x, y in (0.25, 0.92), (0.5, 0.92), (0.75, 0.92), (0.5, 0.82), (0.5, 0.88):
                await guide.sign("working")
                await drawn(guide, page)
                await page.touchscreen.tap(*(spot := [x * width, y * height]))
                erasing = await asked(guide.aside.is_sure("erase"))
                under = await page.evaluate("([x, y]) => document.elementFromPoint(x, y).dataset.key", spot)
                assert under != "yes"
                erasing.cancel()

        choosing = await asked(guide.aside.choose("who", {"a": HOSTILE, "b": "Bo"}))
        assert "<script>alert(1)</script>" in await page.locator(".option").first.inner_text()
        await page.keyboard.press("ArrowRight")
        await page.keyboard.press("Tab")
        await page.keyboard.press("Enter")
        assert await choosing == "b"

        naming = await asked(guide.aside.offer(View(entry="Name", options={"go": "Go"}), None))
        await page.touchscreen.tap(2, 2)
        await page.keyboard.type("Ann Lee\n")
        assert (await naming, guide.panel.typed) == ("go", "Ann Lee")

        choosing = await asked(guide.aside.choose("sex"))
        await page.keyboard.press("Space")  # It brings the moving mark, and chooses nothing.
        await page.locator(".by-space-bar .marked[data-key=male]").wait_for()
        choosing.cancel()
        assert "space bar" in guide.card("ready").text

        await guide.panel.show(View(options={"go": "Go"}))
        await drawn(guide, page)
        box, finger = (
            await page.locator("#options .option").bounding_box(),
            await page.context.new_cdp_session(page),
        )
        for kind, slid_px in ("touchStart", 0), ("touchMove", 45), ("touchEnd", None):
            points = [] if slid_px is None else [{"x": box["x"] + 60 + slid_px, "y": box["y"] + 20}]
            await finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        assert await guide.panel.pressed() == "go"
        assert "space bar" not in guide.card("ready").text


def test_a_result_has_reasons_in_everyday_words_and_a_trend_that_says_what_it_means(bundle):
    said = {
        name: [*outcome_cards(result), *reason_cards(result), trend_card(result, history)]
        for name, (result, history) in results(bundle).items()
    }
    assert said == {
        "clear": ["no_concern_found", "why_clear", None],
        "clinician": ["see_a_clinician", "why_questions", "why_orientation", "why_memory", None],
        "unclear": ["could_not_tell", "why_unclear", None],
        "sudden": ["sudden_onset", "low_mood", "why_sudden_onset", None],
        "steady": ["no_concern_found", "why_clear", "trend_steady"],
        "fallen": ["worth_a_follow_up", "why_decline", "trend_fallen"],
    }
    animals = next(one for one in followed(*results(bundle)["fallen"]) if one.measure == "animals")
    assert (animals.course, [score for _, score in animals.scores]) == ("fallen", [24, 18, 15])
