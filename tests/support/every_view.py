"""Every view that the flow can show, made by the flow's own code, and a browser to draw them in."""

import asyncio
import re
from contextlib import asynccontextmanager
from datetime import timedelta
from functools import cache
from types import SimpleNamespace

from axe_playwright_python.async_playwright import Axe
from msgspec.structs import replace
from playwright.async_api import async_playwright
from support.answers import NOW
from support.browser import DISPLAY, LAUNCH
from support.results import screened
from support.screenings import ANIMALS, PERSON, recalled
from support.scripted_person import Equipment

from voxcog.device.hearing.audio.devices import EquipmentError, Fault
from voxcog.device.languages.folders import language_text
from voxcog.device.languages.wording import Wording
from voxcog.device.protocols.loader import load_protocol
from voxcog.device.records.evidence import Answer
from voxcog.device.scoring.assess import with_earlier
from voxcog.device.session import details
from voxcog.device.session.answering import Answering
from voxcog.device.session.guide import Guide
from voxcog.device.session.pages import Pages
from voxcog.device.session.questions import ask_questions
from voxcog.device.session.session import account_of
from voxcog.device.session.views import AGAIN, PAUSE, View
from voxcog.device.store.entries import summarise
from voxcog.models.bundle import Bundle
from voxcog.tui.person.results import show_result
from voxcog.tui.serve.server import Server
from voxcog.tui.web.display import WebPage

SIGNS = ("working", "listen", "stop")
WEIGHTY = ("consent", "consent_staff", "keep_audio", "same_person", "erase", "afresh", "quit")
IN_A_RESULT = re.compile("why|trend|limits|low|sudden|no.concern|worth|see.a|could.not")
AXE = {"rules": {"color-contrast-enhanced": {"enabled": True}, "target-size": {"enabled": True}}}


@asynccontextmanager
async def showroom(language="en"):
    """A guide whose panel is a real page, and that page in Chromium."""
    web_page, equipment = WebPage(language), Equipment()
    server = Server(web_page, _no_console)
    async with async_playwright() as playwright, web_page.stage(language) as panel:
        browser = await playwright.chromium.launch(**LAUNCH)
        page = await browser.new_page(viewport=DISPLAY, has_touch=True, ignore_https_errors=True)
        await page.goto(await server.start())
        try:
            yield Guide(panel, Wording(language), equipment, equipment, (PAUSE,)), page
        finally:
            await server.stop()


async def _no_console(request):
    raise AssertionError("no console is shown")


async def drawn(guide, page):
    serial = guide.panel.view.serial
    await page.locator(f"#stage[data-serial='{serial}']").wait_for(state="attached")
    await page.evaluate(
        "document.fonts.ready.then(() => Promise.all([...document.images].map(i => i.decode())))"
    )


async def axe_findings(page):
    found = (await Axe().run(page, options=AXE)).response["violations"]
    return [(one["id"], [node["target"] for node in one["nodes"]]) for one in found]


async def layout_faults(page):
    """What axe cannot know: the page's own promises."""
    return await page.evaluate("""() => {
        const shown = [...document.querySelectorAll("body *")].filter(one => one.checkVisibility());
        const size = one => parseFloat(getComputedStyle(one).fontSize), root = document.documentElement;
        const hasText = one => [...one.childNodes].some(node => node.nodeType === 3 && node.data.trim());
        const question = size(shown.find(one => one.matches("h1")));
        const showing = shown.some(one => one.id === "exhibit");
        const isSmall = innerWidth < 800 || innerHeight < 480;
        const isZoomed = innerWidth < 320 || innerHeight < 440;
        const checks = {
            "scrolls sideways": root.scrollWidth > innerWidth,
            "question under 32 px": question < 32 && !(showing && isSmall),
            "larger than the question": !showing && shown.some(one => hasText(one) && size(one) > question),
            "target under 44 px": shown.some(one => one.matches("button, a") && one.offsetHeight < 44),
            "exhibit out of view": showing && !isZoomed && root.scrollHeight > innerHeight,
        };
        return Object.keys(checks).filter(name => checks[name]);
    }""")


def visits(bundle):
    """Three years of one person, who names ever fewer animals and keeps fewer words."""
    many, results = f"{ANIMALS} cow duck hen owl bear wolf deer seal whale", []
    for years_ago, animals, words in (2, many, 8), (1, f"{ANIMALS} cow duck hen", 8), (0, ANIMALS, 7):
        started_at = NOW - timedelta(days=370 * years_ago)
        result = screened(bundle, started_at=started_at, animals=animals, words_delayed=recalled(words))
        results.append(with_earlier(result, summarise(results[0]).scores) if results else result)
    return results


def results(bundle):
    """Each with its history, by name."""
    return _results(bundle.folder)


@cache
def _results(folder):
    history = visits(bundle := Bundle.open(folder))
    poor = {"year": "1990", "month": "June", "address_recall": "I don't know", "words_delayed": recalled(1)}
    gloomy = {"memory_worse": (1,), "sudden_onset": (1,), "phq2": (3, 3)}
    alone = {
        "clear": history[0],
        "clinician": screened(bundle, **poor),
        "unclear": screened(bundle, address_recall="<too_noisy>"),
        "sudden": screened(
            bundle, **{name: Answer(subtest=name, choices=one) for name, one in gloomy.items()}
        ),
    }
    return {name: (one, [one]) for name, one in alone.items()} | {
        "steady": (history[1], history[:2]),
        "fallen": (history[2], history),
    }


async def every_view(guide, bundle, wanted=lambda name: True):
    """Shows one after another, and yields each one's name."""
    for name, showing in _showings(guide, bundle):
        if not wanted(name):
            continue
        is_task = name.startswith(("say-", "ask-", "word", "hint", "listen", "stop", "ready", "rest"))
        progress = guide.label("progress", position=9, count=24) if is_task else ""
        await guide.panel.change(progress=progress, done_share=8 / 24)
        before, task = guide.panel.view.serial, asyncio.ensure_future(showing())
        while guide.panel.view.serial == before or (name.startswith("say-") and not task.done()):
            assert not (task.done() and task.exception()), task.exception()
            await asyncio.sleep(0.01)
        yield name
        task.cancel()


def _showings(guide, bundle):
    show, say, aside = guide.panel.show, guide.say, guide.aside
    for code in re.findall(r"(?m)^card-(\S+)", language_text(say.language, "person.ftl")):
        if not IN_A_RESULT.match(name := code.replace("-", "_")):
            yield name, lambda name=name: _card(guide, name)
    for name in SIGNS:
        yield name, lambda name=name: guide.sign(name)
    for name in ("erased", "no_results"):
        yield name, lambda name=name: aside.notice(name)
    yield "helper", lambda: aside.notice("helper", say("fault-no-portaudio"))
    yield (
        "waiting",
        lambda: show(View(name="waiting", headline=say("waiting-title"), text=say("waiting-intro"))),
    )
    modes = {one: say(f"mode-{one}") for one in ("home", "clinic", "field")} | {"de": "Deutsch"}
    yield (
        "mode",
        lambda: show(View(name="mode", headline=say("mode-title"), text=say("mode-intro"), options=modes)),
    )
    subtests = load_protocol("full", say.language).subtests
    for one in subtests:
        if one.is_questionnaire:
            yield f"ask-{one.name}", lambda one=one: _question(guide, one)
        else:
            yield f"say-{one.name}", lambda one=one: _listening(guide, bundle, one)
    turn = SimpleNamespace(runs_whole_time=False, has_spoken=False, is_hesitating=True)
    yield "hint", lambda: show(Answering(guide, turn, subtests[2].spoken["instruction"])._view())
    word = next(one for one in subtests if one.to_read).to_read[1]
    yield "word", lambda: show(Answering(guide, turn, word=word, task=guide.label("was_it_there"))._view())
    for name, (result, history) in results(bundle).items():
        yield (
            f"result-{name}",
            lambda result=result, history=history: show_result(aside, result, history, True),
        )


async def _card(guide, name):
    people = {"1": f"{PERSON.name}, 78", "2": "Wilhelmina, 81"}
    match name:
        case "age" | "schooling":
            groups = details.AGES if name == "age" else details.SCHOOLING
            await details._pick(guide, name, groups, groups[0][0])
        case "exactly":
            await guide.choose(name, {str(years): str(years) for years in range(28, 40)})
        case "confirm":
            await details._confirm(guide, 78, 11)
        case "who" | "whose":
            await guide.aside.choose(
                name, people | {"new": guide.label("someone_new"), "back": guide.label("back")}
            )
        case "home":
            await guide.panel.show(guide.aside.card(name, guide.label("unfinished", names=PERSON.name)))
        case "name":
            await guide.aside.offer(
                replace(guide.aside.card(name), entry=guide.label("first_name")), guide.line(name)
            )
        case "doctor_page":
            await guide.panel.show(replace(guide.aside.card(name), document=b"%PDF"))
        case "microphone_fault":
            await guide.aside.report(*account_of(EquipmentError(Fault.NO_MICROPHONE), guide.aside, True))
        case "paused" | "paused_early":
            await guide.aside.report(guide.aside.card(name, guide.label("pause_ends")))
        case "keep_audio" | "sex" | "unfinished" | "same_person" | "relative":
            await guide.choose(name, weighty="yes" * (name in WEIGHTY))
        case _:
            await guide.ask(name, weighty="yes" * (name in WEIGHTY))


async def _question(guide, subtest):
    await ask_questions(guide, replace(subtest, instruction="", offer="", items=subtest.items[-2:]))


async def _listening(guide, bundle, subtest):
    turn = SimpleNamespace(runs_whole_time=subtest.runs_whole_time, has_spoken=True, is_hesitating=False)
    pages = Pages(subtest.exhibit, bundle) if subtest.exhibit else None
    question = subtest.spoken.get("question") or subtest.spoken["instruction"]
    answering = Answering(guide, turn, question, pages=pages)
    if pages:
        await answering._fit(pages)
        pages.at = min(1, len(pages) - 1)
    await guide.panel.show(replace(answering._view(), level=0.7))
    assert AGAIN in guide.panel.view.corners or subtest.runs_whole_time
