import numpy as np
import pytest
from msgspec.structs import replace
from support.nurse import on_duty
from support.results import HOSTILE, TREES, screened
from support.screenings import PERSON

from voxcog.device.languages.wording import Wording
from voxcog.device.reports.outcome import headline
from voxcog.device.session import panel
from voxcog.models.speech import SAMPLE_RATE_HZ
from voxcog.tui.staff import review
from voxcog.tui.staff.result import ResultScreen
from voxcog.tui.staff.shift import Shift
from voxcog.tui.staff.transcript import WordPicker

both_languages = pytest.mark.parametrize("language", ["en", "de"])


def showing(bundle, result, store=None, language="en"):
    return on_duty(
        bundle, lambda app: app.push_screen_wait(ResultScreen(result, store and Shift(store))), language
    )


@both_languages
async def test_the_tabs_show_outcome_credit_provenance_and_trend(bundle, store, language):
    words = Wording(language)
    store.save_result(screened(bundle))
    store.save_result(result := screened(bundle, classifiers=(TREES,)))
    async with showing(bundle, result, store, language) as nurse:
        await nurse.reads(headline("no_concern_found", False, Wording(language)).upper())
        await nurse.pilot.press("right")
        await nurse.reads("[Helen Carter.] a [retired")
        await nurse.pilot.press("right")
        await nurse.reads(words("classifier-under", probability="37%", threshold="60%"))
        await nurse.reads({"en": "no longer holds the model", "de": "nicht mehr im Modellpaket"}[language])
        await nurse.pilot.press("right")
        await nurse.reads(words("trend-blessed"))
        assert "●··········●" in nurse.screen


@both_languages
async def test_a_doubt_is_heard_and_corrected_and_the_original_is_kept(bundle, store, language, monkeypatch):
    played = []
    monkeypatch.setattr(review.Speaker, "play", lambda speaker, clip: played.append((speaker.name, clip)))
    result = screened(bundle, replace(PERSON, keeps_audio=True), year="um it is 2026*", month="April")
    store.save_result(result)
    ramp = np.linspace(0, 0.5, 5 * SAMPLE_RATE_HZ, dtype=np.float32)
    store.keep_audio(result, result.answer("year").id, ramp)
    async with showing(bundle, result, store, language) as nurse:
        await nurse.presses("review")
        await nurse.sees(
            "review-title", name="Ada", outcome=headline("could_not_tell", False, Wording(language)), doubts=1
        )
        await nurse.presses("listen")
        await nurse.until(lambda: played)
        await nurse.presses("reword")
        await nurse.fills("reword", "save", text="2027")
        await nurse.fills("reviewer", "next", name="[i]Bo")
        await nurse.sees(
            "review-title",
            name="Ada",
            outcome=headline("no_concern_found", False, Wording(language)),
            doubts=0,
        )
        await nurse.presses("back")
        await nurse.reads(headline("no_concern_found", False, Wording(language)).upper())
        await nurse.pilot.press("left")
        await nurse.reads("[i]Bo")
    ((speaker, clip),) = played
    assert speaker == store.site.speaker
    assert (clip[0], clip[-1]) == pytest.approx((0.26, 0.39), abs=1e-3)  # 2.6 to 3.9 s of the ramp
    original, corrected = store.revisions(result.id)
    assert original == result
    assert (corrected.answer("year").score.score, corrected.corrections[0].by) == (0, "[i]Bo")


async def test_credit_another_voice_and_a_ruling_each_rescore_at_once(bundle, store):
    store.save_result(result := screened(bundle, animals="such as dog girafe cat pig"))

    def animals():
        return store.result(result.id).answer("animals").score

    async with showing(bundle, result, store) as nurse:
        await nurse.presses("review")
        await nurse.presses("listen")
        await nurse.sees("problem-no_audio")
        for column in (1, 9):
            await nurse.pilot.click(WordPicker, offset=(column, 0))
        await nurse.presses("exclude")
        await nurse.reads("“such as dog”")
        await nurse.fills("exclude", "exclude")
        await nurse.fills("reviewer", "next", name="Bo")
        await nurse.until(lambda: animals().heard == ("girafe", "cat", "pig"))
        await nurse.presses("no_credit")
        await nurse.until(lambda: (animals().score, animals().status) == (2, "ok"))
        await nurse.presses("rule")
        await nurse.fills("ruling", "save", score="nan")
        await nurse.reads("from 0 to 3")
        await nurse.fills("ruling", "save", reason="declined")
        await nurse.until(lambda: store.result(result.id).answers[0].score.status == "declined")


async def test_a_double_tap_does_not_reach_the_next_screen(bundle, store, monkeypatch):
    store.save_result(result := screened(bundle))
    async with showing(bundle, result, store) as nurse:
        await nurse.presses("erase")
        await nurse.sees("erase-title")
        row = nurse.app.screen_stack[-2].query_one("#erase").region.center[1]
        assert all(one.region.bottom < row for one in nurse.app.screen.query("#raised Button"))
        assert len(nurse.app.screen.query("#raised Button")) == 2
        monkeypatch.setattr(panel, "TREMOR_S", 600)
        await nurse.presses("erase_person")
        await nurse.pilot.press("escape")
        await nurse.reads("Next step")
    assert store.holds(result.id)


async def test_reports_are_saved_where_staff_say_and_erasing_takes_a_second_step(bundle, store, tmp_path):
    store.save_result(result := screened(bundle, replace(PERSON, name=HOSTILE), year=f"{HOSTILE} 2026*"))
    (tmp_path / "file").touch()
    async with showing(bundle, result, store) as nurse:
        await nurse.reads("[bold red]Ann[/] [/x] <script>")
        await nurse.presses("review")
        await nurse.reads("[bold red]Ann[/] [/x]")
        assert "\x1b" not in nurse.screen
        await nurse.presses("back")
        await nurse.presses("report")
        await nurse.fills("save_report", "save", folder=str(tmp_path / "file"))
        await nurse.reads("File exists")
        await nurse.fills("save_report", "save", folder=str(tmp_path / "stick"))
        await nurse.reads("Saved")
        assert {path.suffix for path in (tmp_path / "stick").iterdir()} == {".pdf", ".html"}
        await nurse.presses("erase")
        await nurse.sees("erase-title")
        await nurse.pilot.press("enter")
        await nurse.presses("erase")
        assert store.holds(result.id)
        await nurse.fills("erase", "erase_person")
        await nurse.until(lambda: not store.people.search())


@both_languages
async def test_a_doubt_with_no_item_offers_no_credit_and_a_score_can_be_undone(bundle, store, language):
    store.save_result(result := screened(bundle, address_recall="George Wilson *"))
    async with showing(bundle, result, store, language) as nurse:
        await nurse.presses("review")
        await nurse.until(
            lambda: nurse.app.screen.query("#credit") and nurse.app.screen.query_one("#credit").disabled
        )
        await nurse.presses("rule")
        await nurse.fills("ruling", "save", score="0")
        await nurse.fills("reviewer", "next", name="Bo")
        await nurse.until(lambda: store.result(result.id).outcome.level == "no_concern_found")
        await nurse.presses("undo")
        await nurse.fills("undo", "undo")
        await nurse.until(lambda: len(store.result(result.id).corrections) == 2)
    assert store.result(result.id).outcome == result.outcome


async def test_with_no_headset_chosen_a_voice_is_not_played_to_the_room(bundle, store, monkeypatch):
    monkeypatch.setattr(review.Speaker, "play", lambda *_: pytest.fail("it was played"))
    store.save_site(replace(store.site, speaker=""))
    store.save_result(result := screened(bundle, replace(PERSON, keeps_audio=True), year="2026*"))
    store.keep_audio(result, result.answer("year").id, np.zeros(SAMPLE_RATE_HZ, np.float32))
    async with showing(bundle, result, store) as nurse:
        await nurse.presses("review")
        await nurse.presses("listen")
        await nurse.sees("problem-listen_no_headset")


async def test_a_message_does_not_hide_the_marked_row(bundle, store):
    store.save_result(result := screened(bundle))
    async with showing(bundle, result, store) as nurse:
        await nurse.presses("review")
        await nurse.until(lambda: nurse.app.screen.query("#list"))
        await nurse.pilot.press("end")
        await nurse.presses("listen")
        await nurse.sees("problem-no_audio")
        rows = nurse.app.screen.query_one("#list")
        await nurse.until(lambda: rows.scroll_y == rows.max_scroll_y > 0)
