"""A result as the person reads it at home: one thing at a time, and no probabilities."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import platformdirs
from textual.containers import CenterMiddle
from textual.widgets import Static

from ...device.protocols.spoken import Spoken
from ...device.reports.describe import SHORT_ID
from ...device.reports.document import Plot
from ...device.reports.facts import report_phrases
from ...device.reports.files import write_doctors_page
from ...device.reports.terminal import drawn
from ...device.reports.trend import trend, visits_until
from ...device.screening.result import Result
from ...device.screening.wording import word_outcome
from .guide import Guide


async def show_result(guide: Guide, result: Result, history: Sequence[Result], language: str) -> None:
    outcome = guide.card(result.outcome.level)
    await guide.offer(replace(outcome, steady=True), Spoken(outcome.text))
    for reason in word_outcome(result, language).basis:
        await guide.ask("basis", reason)
    await guide.ask("limits")
    for block in trend(visits_until(result, history), report_phrases(language)):
        if isinstance(block, Plot):
            plot = Static(drawn([block]))
            plot.styles.width = "auto"
            view = replace(guide.card("trend"), exhibit=CenterMiddle(plot), steady=True)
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
