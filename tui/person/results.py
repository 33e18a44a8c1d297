"""A result as the person reads it at home: one thing at a time, and no probabilities."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

import platformdirs
from msgspec.structs import replace

from ...device.records.result import Result
from ...device.records.stimuli import Spoken
from ...device.reports.describe import SHORT_ID
from ...device.reports.document import Plot
from ...device.reports.files import write_doctors_page
from ...device.reports.outcome import headline, word_outcome
from ...device.reports.terminal import plot_lines
from ...device.reports.trend import trend, visits_until
from ...device.session.guide import Guide
from ...device.session.views import Page


async def show_result(guide: Guide, result: Result, history: Sequence[Result]) -> None:
    note = headline(result.outcome.level, True, guide.say) if result.outcome.at_least else ""
    cards = ["sudden_onset" if "sudden_onset" in result.outcome.signs else result.outcome.level]
    for card in (*cards, *["low_mood"] * ("low_mood" in result.outcome.signs)):
        await guide.offer(replace(guide.card(card, note), steady=True), guide.line(card))
    for reason in word_outcome(result, guide.say).basis:
        await guide.ask("basis", reason)
    await guide.ask("limits")
    for block in trend(visits_until(result, history), guide.say):
        if isinstance(block, Plot):
            view = replace(
                guide.card("trend"), page=Page(figure=(block.title, *plot_lines(block))), steady=True
            )
            await guide.offer(view, Spoken(view.text))
    if await guide.choose("doctor_page") == "yes":
        path = doctors_page(result.id)
        try:
            await asyncio.to_thread(write_doctors_page, result, history, path)
        except OSError as error:
            await guide.notice("problem", str(error))
        else:
            await guide.notice("saved", str(path))


def doctors_page(screening_id: str) -> Path:
    """Where a person would look for it."""
    return platformdirs.user_documents_path() / f"voxcog-{screening_id[:SHORT_ID]}.pdf"
