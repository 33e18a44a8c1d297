import re
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from support import stored
from support.nurse import on_duty
from support.results import HOSTILE, screened
from support.stored import MODELS, PASSPHRASE
from textual.widgets import Input

from voxcog.device.protocols.loader import load_protocol
from voxcog.device.records.evidence import Evidence, Screening
from voxcog.device.records.person import Person
from voxcog.device.scoring.assess import assess
from voxcog.device.session.clock import confirm_clock, trust_clock
from voxcog.device.session.doctor import report
from voxcog.device.session.doctor.check import Check
from voxcog.device.session.rotation import next_form, protocol_for
from voxcog.device.store.errors import WrongSecretError
from voxcog.device.store.opening import recover_store
from voxcog.device.store.site import read_site
from voxcog.models.messages import message, verbatim
from voxcog.tui.person import screening
from voxcog.tui.staff import kiosk
from voxcog.tui.staff.kiosk import Kiosk

both_languages = pytest.mark.parametrize("language", ["en", "de"])


@pytest.fixture
def given_screenings(monkeypatch):
    """Each screening ends at once, with nothing answered."""
    calls = []

    async def give_screening(app, store, person, protocol, unfinished, tell_staff):
        if person.name == "Unwilling":
            tell_staff(message("left-declined"))
            return
        calls.append((person, protocol.form, unfinished, trust_clock(store.folder), app.locked))
        store.save_result(assess(protocol, person, unfinished.evidence if unfinished else Evidence(), MODELS))

    monkeypatch.setattr(screening, "give_screening", give_screening)
    return calls


def at_desk(bundle, store, language="en"):
    return on_duty(bundle, lambda app: Kiosk(app, store).run(), language)


async def starts(nurse, typed, keys=(), **details):
    await nurse.presses("start")
    await nurse.sees("picker-title")
    nurse.app.screen.query_one(Input).value = typed
    await nurse.sees("picker-new", name=typed)
    if keys:
        await nurse.presses("next")
        await nurse.sees("problem-who")
        await nurse.pilot.press(*keys)
    await nurse.presses("next")
    await nurse.fills("person", "begin", **details)


async def comes_back(nurse):
    await nurse.picks("staff")
    await nurse.fills("gate", "unlock", passphrase=PASSPHRASE)


@both_languages
async def test_people_follow_each_other_on_other_forms_with_the_kiosk_locked_between(
    bundle, store, given_screenings, language
):
    async with at_desk(bundle, store, language) as nurse:
        await nurse.fills("clock", "right_date")
        await starts(nurse, "Annette", age="seventy")
        await nurse.sees("problem-age", least=16, most=120)
        await nurse.fills("person", "begin", age="20", schooling="40")
        await nurse.sees("problem-schooling_for_age", age=20, years=40)
        await nurse.fills("person", "begin", age="78", schooling="")
        await nurse.sees("waiting-intro")
        await nurse.pilot.press("ctrl+q", "ctrl+p", "escape", "space")
        await nurse.fills("gate", "unlock", passphrase="let me in")
        await nurse.sees("problem-wrong_passphrase")
        assert "Annette" not in nurse.screen
        await nurse.fills("gate", "unlock", passphrase=PASSPHRASE)
        await starts(nurse, "Ann", ["down", "down"])
        await comes_back(nurse)
        await starts(nurse, "annette", ["down"])
        await nurse.sees("waiting-intro")
    people, forms, _, confirmed, locked = zip(*given_screenings, strict=True)
    assert people[0].id == people[2].id != people[1].id
    assert (people[2].age_years, forms) == (78, (1, 2, 3))
    assert all(confirmed + locked)


@both_languages
async def test_staff_confirm_who_resumes_or_score_what_there_is(bundle, store, given_screenings, language):
    gone, here = stored.progress("Gone"), stored.progress("Here")
    store.save_unfinished(gone)
    store.save_unfinished(here)
    async with at_desk(bundle, store, language) as nurse:
        await nurse.fills("clock", "wrong_date")
        await nurse.sees("desk-paused", done=1, all=2)
        await nurse.pilot.press("down", "enter")
        await nurse.fills("paused", "finish")
        await nurse.fills("finish", "finish")
        await nurse.sees("desk-unread_first", unread=1)
        await nurse.pilot.press("up", "enter")
        await nurse.fills("paused", "resume")
        await nurse.sees("waiting-intro")
    assert given_screenings == [(here.person, 1, here, False, True)]
    assert [answer.score.status for answer in store.result(gone.id).answers] == ["ok", "not_given"]


async def test_unread_results_come_first(bundle, store):
    unread, read = stored.result(stored.progress(HOSTILE)), stored.result(stored.progress("Seen"))
    store.save_result(unread)
    store.save_result(read)
    store.mark_read(read.id)
    async with at_desk(bundle, store) as nurse:
        await nurse.fills("clock", "right_date")
        await nurse.reads("Seen")
        assert nurse.screen.index("● [bold red]Ann[/] [/x] <script>") < nurse.screen.index("Seen")
        assert "\x1b" not in nurse.screen
        await nurse.pilot.press("enter")
        await nurse.reads("Next step")
        assert store.unread_count() == 0


async def test_an_idle_desk_locks_itself(bundle, store, monkeypatch):
    monkeypatch.setattr(kiosk, "IDLE_S", 0.3)
    confirm_clock(store.folder, True)
    async with at_desk(bundle, store) as nurse:
        await nurse.sees("waiting-intro")
        assert nurse.app.locked
        assert len(nurse.app.screen_stack) == 2


async def test_nobody_starts_before_a_headset_is_chosen_and_only_a_confirmed_date_erases(bundle, home):
    store = stored.new_store(home, "field", retention_days=30)
    store.save_result(stored.result(started_at=datetime(2020, 1, 1, tzinfo=UTC)))
    async with at_desk(bundle, store) as nurse:
        await nurse.fills("clock", "wrong_date")
        await nurse.presses("start")
        await nurse.fills("settings", "save")
        await nurse.sees("problem-no_headset")
        await nurse.fills("settings", "save", speaker="[b]Headset", protocol="")
        await nurse.fills("protocol_file", "save", path="nowhere.toml")
        await nurse.reads("there is no protocol file")
        await nurse.presses("back")
        await nurse.fills("settings", "save", protocol="brief")
        await nurse.sees("picker-title")
        assert (read_site().speaker, read_site().protocol, len(store.entries())) == ("[b]Headset", "brief", 1)
        await nurse.presses("back")
        await nurse.presses("lock")
        await comes_back(nurse)
        await nurse.fills("clock", "right_date")
        today = datetime.now().astimezone()
        await nurse.fills("retention", "erase", day=f"{today:%d}", month=str(today.month), year="1999")
        await nurse.sees("problem-other_date")
        assert store.entries()
        await nurse.fills("retention", "erase", year=str(today.year))
        await nurse.sees("desk-empty")


@given(st.integers(1, 3), st.lists(st.integers(1, 3), max_size=6))
def test_a_form_is_neither_the_last_persons_nor_ones_own_last(overheard, had):
    assert next_form(3, [overheard], had) in {1, 2, 3} - {overheard, *had[-1:]}


async def test_the_self_test_puts_what_failed_first(bundle, store, monkeypatch):
    checks = [
        Check("disk", "ok", verbatim("Room enough.")),
        Check("microphone", "fail", verbatim("Plug it in.")),
    ]
    monkeypatch.setattr(report, "examine", lambda *_: iter(checks))
    async with at_desk(bundle, store) as nurse:
        await nurse.fills("clock", "right_date")
        await nurse.presses("check")
        await nurse.reads("✗ Failed, microphone: Plug it in. ✓ disk: Room enough.")


@both_languages
async def test_a_namesake_is_not_merged_into_the_earlier_one(bundle, store, given_screenings, language):
    store.save_result(earlier := stored.result(stored.progress("R-1", name="John Smith", age_years=82)))
    async with at_desk(bundle, store, language) as nurse:
        await nurse.fills("clock", "right_date")
        await starts(nurse, "Smith, John", ["down"], code="R-2", age="45")
        await nurse.fills("unlike", "someone_new")
        await nurse.sees("waiting-intro")
    assert [(one.code, one.age_years) for one in store.people.search("john")] == [("R-1", 82), ("R-2", 45)]
    assert store.history(earlier.person.id) == [earlier]


@both_languages
async def test_staff_split_move_join_and_erase_people(bundle, store, language):
    store.save_result(first := stored.result(stored.progress("A1", name="Ann")))
    for _ in range(2):
        store.save_result(stored.result(replace(stored.progress(), person=first.person)))
    store.people.save(Person(name="Zoe"))

    async def marks(text):
        await nurse.until(lambda: nurse.app.screen.query("#search") and not nurse.app.screen._busy)
        nurse.app.screen.query_one(Input).value = text
        await nurse.pilot.pause()
        await nurse.pilot.press("down")

    async def leaves(*people):
        await nurse.sees("people-done")
        assert [(one.person.name, one.screenings) for one in store.people.profiles()] == list(people)

    async with at_desk(bundle, store, language) as nurse:
        await nurse.fills("clock", "right_date")
        await nurse.presses("people")
        await nurse.presses("erase")
        await nurse.sees("problem-nobody-marked")
        await marks("zoe")
        await nurse.presses("erase")
        await nurse.fills("erase_person", "erase")
        await leaves(("Ann", 3))
        await marks("ann")
        await nurse.presses("split")
        await nurse.fills("split", "split", name="Bea")
        await leaves(("Ann", 2), ("Bea", 1))
        await marks("ann")
        await nurse.presses("move")
        await marks("bea")
        await nurse.presses("next")
        await nurse.fills("move", "move")
        await leaves(("Ann", 1), ("Bea", 2))
        await marks("bea")
        await nurse.presses("join")
        await marks("ann")
        await nurse.presses("next")
        await nurse.fills("join", "join")
        await leaves(("Bea", 3))


async def test_a_running_kiosk_is_recovered_and_gets_a_new_recovery_key(bundle, store):
    old_key = store.change_recovery_key()
    async with at_desk(bundle, store) as nurse:
        await nurse.fills("clock", "right_date")
        await nurse.presses("lock")
        await nurse.picks("staff")
        await nurse.fills("gate", "forgotten")
        await nurse.fills("recover", "next", key=old_key, passphrase="a newer one", again="a newer one")
        await nurse.presses("settings")
        await nurse.fills("settings", "recovery_key")
        await nurse.fills("new_key", "next", current="a newer one")
        await nurse.sees("recovery-key-title")
        key = re.search(r"(\w{4}-){5}\w{4}", nurse.screen)[0]
        await nurse.fills("recovery_key", "next", last_group=key[-4:])
        await nurse.sees("new-key-done")
    with pytest.raises(WrongSecretError):
        recover_store(old_key, "a third one")
    recover_store(key, "a third one").close()


async def test_a_declined_consent_leaves_a_note_at_the_desk_and_nothing_in_the_store(
    bundle, store, given_screenings
):
    async with at_desk(bundle, store) as nurse:
        await nurse.fills("clock", "right_date")
        await starts(nurse, "Unwilling")
        await comes_back(nurse)
        await nurse.reads("Unwilling Did not consent")
        await nurse.pilot.press("enter")
        await nurse.fills("left", "remove")
        await nurse.sees("desk-empty")
    assert not store.people.search()


async def test_the_desk_lists_see_a_clinician_first_in_rows_for_a_finger(bundle, store):
    poor = {"year": "1990", "month": "June", "address_recall": "I don't know"}
    store.save_result(worst := screened(bundle, Person(name="Worst"), **poor))
    store.save_result(screened(bundle, Person(name="Best")))
    store.mark_read(worst.id)
    async with at_desk(bundle, store) as nurse:
        await nurse.fills("clock", "right_date")
        await nurse.reads("Best")
        assert nurse.screen.index("Best") < nurse.screen.index("Worst")
        await nurse.presses("order")
        await nurse.sees("desk-concern_first")
        assert nurse.screen.index("Worst") < nurse.screen.index("Best")
        assert nurse.app.screen.query_one("#list").virtual_size.height == 2 * 3


async def test_never_is_a_retention_period_and_quitting_takes_a_tap_elsewhere(bundle, home):
    store = stored.new_store(home, "clinic", speaker="[b]Headset", retention_days=30)
    async with at_desk(bundle, store) as nurse:
        await nurse.fills("clock", "right_date")
        await nurse.presses("settings")
        await nurse.until(lambda: nurse.app.screen.query("#field-name"))
        await nurse.pilot.pause()
        assert {one.region.height for one in nurse.app.screen.query("Input, Select")} == {2}
        await nurse.pilot.press("enter", "escape")  # It closes the menu, and not the form.
        await nurse.fills("settings", "save", retention_days="Never")
        await nurse.presses("quit")
        await nurse.sees("quit-title")
        await nurse.pilot.click(offset=(70, 22))
        await nurse.sees("desk-empty")
    assert read_site().retention_days is None


def test_the_next_person_gets_no_form_that_an_interruption_brought_into_the_room(store):
    begun = Screening(protocol=load_protocol("brief"), person=Person(name="Ann"), evidence=Evidence())
    store.save_unfinished(stored.with_evidence(begun, interrupted=("address_learning",)))
    assert protocol_for(Person(), store, "brief", "en").form == 3


async def test_the_next_nurse_is_not_offered_the_last_ones_name(bundle, store):
    store.save_result(screened(bundle, year="2026*"))
    async with at_desk(bundle, store) as nurse:
        await nurse.fills("clock", "right_date")
        for name in ("Bo", "Cy"):
            await nurse.sees("desk-search")
            await nurse.pilot.press("enter")
            await nurse.presses("review")
            await nurse.presses("rule")
            await nurse.fills("ruling", "save", score="0")
            await nurse.sees("reviewer-title")
            assert nurse.app.screen.query_one(Input).value == ""
            await nurse.fills("reviewer", "next", name=name)
            for button in ("back", "back", "lock"):
                await nurse.until(lambda: nurse.app.screen.name != "reviewer")
                await nurse.presses(button)
            await comes_back(nurse)
