"""A result as the person reads and hears it at home: one page, in everyday words, with no probabilities."""

import asyncio
import os
import sys
import webbrowser
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ...device.records.result import Result
from ...device.reports.describe import one_page
from ...device.reports.everyday import followed, outcome_cards, reason_cards, trend_card
from ...device.reports.facts import name_of
from ...device.reports.files import doctors_page, write_doctors_page
from ...device.session.guide import Guide
from ...device.session.views import Bar, Section


async def show_result(guide: Guide, result: Result, history: Sequence[Result], in_browser: bool) -> None:
    first, *others = outcome_cards(result)
    reasons, trend = reason_cards(result), trend_card(result, history)

    def section(title: str, *cards: str) -> Section:
        return Section(title, tuple(guide.line(card).text for card in cards))

    why = section(guide.label("why"), *reasons)
    sections = [section(guide.card(card).headline, card) for card in others]
    sections.append(replace(why, lines=(*why.lines, *[guide.label("at_least")] * result.outcome.at_least)))
    if trend:
        sections += [section(guide.label("trend"), trend), *_charts(guide, result, history)]
    sections.append(section(guide.card("limits").headline, "limits"))
    view = replace(
        guide.card(
            first, guide.label("result_of", name=name_of(result.person, guide.say), day=_day(guide, result))
        ),
        sections=tuple(sections),
        options={"done": guide.label("done"), "doctor": guide.label("doctor_page")},
        steady=True,
    )
    spoken = [guide.line(card) for card in (first, *others, *reasons, *filter(None, [trend]), "limits")]
    while await guide.offer(view, spoken, scan_from=0) == "doctor":
        await (_open_in_browser if in_browser else _save_and_open)(guide, result, history)


def _charts(guide: Guide, result: Result, history: Sequence[Result]) -> Iterator[Section]:
    for one in followed(result, history):
        bars = (Bar(_day(guide, visit), f"{score:g}", score / one.most) for visit, score in one.scores)
        yield Section(guide.label(f"trend_{one.measure}"), (guide.label(f"trend_{one.course}"),), tuple(bars))


def _day(guide: Guide, result: Result) -> str:
    if not (at := result.started_at):
        return guide.say("date-unknown")
    day = guide.label("day", day=at.day, month=guide.label("months").split()[at.month - 1], year=str(at.year))
    return day if result.clock_trusted else f"{day}?"


async def _open_in_browser(guide: Guide, result: Result, history: Sequence[Result]) -> None:
    """It is written nowhere, unless the person saves it."""
    from ...device.reports.pdf import as_pdf

    report = one_page(result, result.protocol.language, history, for_staff=False)
    view = replace(guide.card("doctor_page"), document=await asyncio.to_thread(as_pdf, report))
    await guide.offer(view, guide.line("doctor_page"))


async def _save_and_open(guide: Guide, result: Result, history: Sequence[Result]) -> None:
    path = doctors_page(result.id)
    try:
        await asyncio.to_thread(write_doctors_page, result, history, path)
    except OSError as error:
        await guide.report(guide.card("problem"), str(error))
        return
    view = guide.card("doctor_page", guide.label("saved_at", path=str(path)))
    # With no desktop, a browser in text would take this terminal over.
    if sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}:
        view = replace(view, options={"open": guide.label("open")} | view.options)
    if await guide.offer(view, guide.line("doctor_page"), scan_from=0) == "open":
        await asyncio.to_thread(webbrowser.open, path.as_uri())
