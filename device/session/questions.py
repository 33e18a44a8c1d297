"""Gives a questionnaire, by touch or with the space bar. Any question may be left out."""

from msgspec.structs import replace

from ..records.stimuli import Spoken
from ..records.subtests import Questionnaire
from .guide import Guide
from .views import View

SKIP = "skip"


async def ask_questions(guide: Guide, subtest: Questionnaire) -> tuple[int | None, ...] | None:
    """The index of each answer's option. None if it is for a relative, and none is there."""
    if instruction := subtest.spoken.get("instruction"):
        await guide.tell(instruction)
    if subtest.offer:
        offer = replace(guide.card("relative"), text=subtest.offer, weighty="yes")
        if await guide.offer(offer, Spoken(subtest.offer), scan_from=0) != "yes":
            return None
    options = {str(at): option for at, option in enumerate(subtest.options)} | {SKIP: guide.label(SKIP)}
    choices = []
    for number, question in enumerate(subtest.questions, 1):
        count = len(subtest.items)
        headline = (
            guide.label("question_of", number=number, count=count) if count > 1 else guide.label("question")
        )
        view = View(headline=headline, text=question, options=options, corners=guide.corners)
        # A relative has no headset, and the mark starts at "no change".
        spoken, first = (None, len(subtest.options) // 2) if subtest.offer else (Spoken(question), 0)
        key = await guide.offer(view, spoken, scan_from=first)
        choices.append(None if key == SKIP else int(key))
    return tuple(choices)
