"""What a review asks of staff."""

from typing import get_args

from ...device.languages.wording import Wording
from ...device.records.corrections import Ruling, Undo
from ...device.records.result import Result
from ...device.records.scores import Missing, SubtestScore
from ...device.records.subtests import Subtest
from ...device.reports.changes import change_text
from ...device.scoring.review import CorrectionError, check_ruling
from ..app import VoxcogApp
from .form import EntryError, Field, Form, Values


async def ask_reviewer(app: VoxcogApp, last: str) -> str:
    """Empty if they turn back."""

    async def sign(values: Values) -> str:
        if not values["name"]:
            raise EntryError(Wording(app.launch.language)("problem-no-reviewer"))
        return values["name"]

    return await app.push_screen_wait(Form("reviewer", {"next": sign}, [Field("name", last)])) or ""


async def ask_ruling(app: VoxcogApp, subtest: Subtest, score: SubtestScore) -> Ruling | None:
    say, scale = Wording(app.launch.language), score.scale
    reasons: dict[str, Missing] = {reason: reason for reason in get_args(Missing)}
    facts = {
        "title": subtest.label,
        "most": f"{scale.most:g}",
        "unit": say(f"unit-{scale.unit}"),
    }

    async def rule(values: Values) -> Ruling:
        if values["reason"]:
            return Ruling(reasons[values["reason"]])
        try:
            ruling = Ruling(float(values["score"].replace(",", ".")))
            check_ruling(ruling, scale)
        except (ValueError, CorrectionError):
            raise EntryError(say("problem-score", **facts)) from None
        return ruling

    options = {"": "–"} | {key: say(f"status-{reason}") for key, reason in reasons.items()}
    fields = [
        Field("score", "" if score.score is None else f"{score.score:g}"),
        Field("reason", options=options),
    ]
    return await app.push_screen_wait(Form("ruling", {"save": rule}, fields, facts=facts))


async def ask_undo(app: VoxcogApp, result: Result, subtest: str) -> Undo | None:
    say = Wording(app.launch.language)
    if not (standing := result.evidence.standing_corrections(subtest)):
        raise EntryError(say("problem-nothing-to-undo"))
    options = {one.id: f"{one.by}: {change_text(one.change, result, say)}" for one in reversed(standing)}

    async def undo(values: Values) -> Undo:
        return Undo(values["correction"])

    fields, facts = (
        [Field("correction", standing[-1].id, options=options)],
        {"title": result.subtest(subtest).label},
    )
    return await app.push_screen_wait(Form("undo", {"undo": undo}, fields, facts=facts))
