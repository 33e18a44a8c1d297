"""A result as the person reads it at home: one thing at a time, and no probabilities."""

from dataclasses import replace

from ...device.protocols.spoken import Spoken
from ...device.screening.result import Result
from ...device.screening.wording import word_outcome
from ...device.store.store import Store
from .guide import Guide


async def show_result(guide: Guide, store: Store, result: Result, language: str) -> None:
    outcome = guide.card(result.outcome.level)
    await guide.offer(replace(outcome, steady=True), Spoken(outcome.text))
    for reason in word_outcome(result, language).basis:
        await guide.ask("basis", reason)
    await guide.ask("limits")
