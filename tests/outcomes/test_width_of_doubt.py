from datetime import timedelta

from support.answers import NOW
from support.screenings import ANIMALS, Room, TypedExaminer, assessed, ends

from voxcog.device.languages.wording import ENGLISH
from voxcog.device.reports.describe import full_report
from voxcog.device.reports.document import Plot
from voxcog.device.reports.outcome import word_outcome
from voxcog.device.reports.trend import trend
from voxcog.device.store.entries import summarise


def test_a_pause_of_9_s_costs_only_the_animals_of_the_last_9_s(bundle):
    room = Room(TypedExaminer(bundle, "en"))
    room.go_on(until="animals")
    room.cut_short(after_s=9)
    result = room.finish(animals=" um um ".join(f"{ANIMALS} whale otter badger mouse rabbit".split()))
    assert (ends(result, "animals"), result.outcome.level) == ((18, 20), "no_concern_found")


def test_a_result_that_is_a_concern_at_best_says_at_least(models):
    result = assessed(models, month="May", time="four o'clock", address_recall="<too_noisy>")
    outcome, text = result.outcome, word_outcome(result, ENGLISH)
    assert (outcome.blessed.lowest, outcome.blessed.highest) == (6, 16)
    assert (outcome.level, outcome.worst, outcome.undecided) == (
        "worth_a_follow_up",
        "see_a_clinician",
        ("address_recall",),
    )
    assert text.headline == "At least: Worth a follow-up"
    assert summarise(result).at_least


def test_the_trend_keeps_a_visit_with_an_unscored_item(models):
    earlier = assessed(models, "brief", countdown="<too_noisy>", at=NOW - timedelta(hours=1))
    later = assessed(models, "brief", month="<too_noisy>", address_recall="I don't know")
    blessed = next(one for one in trend([earlier, later], ENGLISH) if isinstance(one, Plot))
    assert [(point.figure, point.height is None) for point in blessed.points] == [
        ("0 to 4", False),
        ("10 to 13", False),
    ]


def test_an_earlier_visit_is_never_denied(models):
    earlier, later = assessed(models, "story"), assessed(models, "brief")
    (section,) = (one for one in full_report(later, "en", [earlier, later]).sections if one.key == "trend")
    assert "no score in common" in section.blocks[0].runs[0].text
