"""What a review asks of staff."""

from typing import get_args

from ...device.protocols.records import Subtest
from ...device.screening.corrections import CorrectionError, Ruling
from ...device.screening.rulings import with_ruling
from ...device.screening.wording import status_text
from ...device.subtests.score import Missing, SubtestScore
from ..app import VoxcogApp
from .form import EntryError, Field, Form, Values
from .page import staff_phrases


async def ask_reviewer(app: VoxcogApp, last: str) -> str:
    """Empty if they turn back."""

    async def sign(values: Values) -> str:
        if not values["name"]:
            raise EntryError(staff_phrases(app.launch.language)("problem.no_reviewer"))
        return values["name"]

    return await app.push_screen_wait(Form("reviewer", {"next": sign}, [Field("name", last)])) or ""


async def ask_ruling(app: VoxcogApp, subtest: Subtest, score: SubtestScore) -> Ruling | None:
    say, scale = staff_phrases(app.launch.language), score.scale
    reasons: dict[str, Missing] = {reason: reason for reason in get_args(Missing)}
    facts = {
        "title": subtest.title or subtest.name,
        "most": f"{scale.most:g}",
        "unit": say(f"unit.{scale.unit}"),
    }

    async def rule(values: Values) -> Ruling:
        if values["reason"]:
            return Ruling(reasons[values["reason"]])
        try:
            ruling = Ruling(float(values["score"].replace(",", ".")))
            with_ruling(subtest, score, ruling)
        except (ValueError, CorrectionError):
            raise EntryError(say("problem.score", **facts)) from None
        return ruling

    options = {"": "–"} | {key: status_text(reason, say.language) for key, reason in reasons.items()}
    fields = [
        Field("score", "" if score.score is None else f"{score.score:g}"),
        Field("reason", options=options),
    ]
    return await app.push_screen_wait(Form("ruling", {"save": rule}, fields, facts=facts))
