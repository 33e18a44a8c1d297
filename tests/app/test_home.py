"""The home loop: who it is for, the next form, the result, the trend and erasing."""

import re
from contextlib import asynccontextmanager

import pytest
from support.scripted_person import sitting
from support.stored import new_store

from voxcog.device.records.person import Person
from voxcog.device.session.clock import confirm_clock, examine_clock
from voxcog.device.store.site import read_site
from voxcog.tui.person.home import run_home
from voxcog.tui.person.stage import Key

in_both_languages = pytest.mark.parametrize("language", ["en", "de"])

DIGITS = """
[[subtests]]
kind = "sequence"
name = "digits"
instruction = "Count."
vocabulary = ["1", "2", "3"]
forms = [{ expected = ["1", "2", "3"] }, { expected = ["3", "2", "1"] }]
"""
COUNTED = {"en": "One, two, three.", "de": "Eins, zwei, drei."}


@pytest.fixture
def store(home, tmp_path):
    (tmp_path / "digits.toml").write_text(DIGITS)
    with new_store(home, "home", protocol=str(tmp_path / "digits.toml")) as store:
        confirm_clock(store.folder, True)
        yield store


@pytest.fixture
def language():
    return "en"


@pytest.fixture
def at_home(bundle, store, monkeypatch, language):
    @asynccontextmanager
    async def start():
        async with sitting(bundle, lambda app: run_home(app, store), monkeypatch, language) as sitter:
            yield sitter

    return start


async def take_it(sitter):
    await sitter.passes_checks()
    await sitter.says(COUNTED[sitter.language])
    await sitter.sees("could_not_tell")


@in_both_languages
async def test_two_visits_by_touch_then_erasing(at_home, store, home, monkeypatch):
    opened = []
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr("webbrowser.open", opened.append)
    async with at_home() as sitter:
        await sitter.answers(home="start")
        await sitter.types("Mary R")
        await sitter.answers(consent="yes", age="5", exactly="78", schooling="skip", confirm="yes")
        await take_it(sitter)
        assert sitter.view.note.startswith("Mary R, ")
        await sitter.answers(could_not_tell="done", home="start")
        (person,) = store.people.search()
        await sitter.answers(who=person.id, consent="yes", schooling="skip", confirm="yes")
        await take_it(sitter)
        page = [
            sitter.say.card(one).text
            for one in ("could_not_tell", "why_incomplete", "trend_unlike", "limits")
        ]
        await sitter.until(lambda: sitter.equipment.spoken[-4:] == page)
        assert all(line in sitter.text for line in page)
        await sitter.answers(could_not_tell="doctor", doctor_page="open")
        assert [result.protocol.form for result in store.history(person.id)] == [1, 2]
        assert (person.age_years, person.schooling_years) == (78, None)
        await sitter.answers(could_not_tell="done", home="results", whose="back")
        (page,) = (home / "reports").iterdir()
        assert page.read_bytes().startswith(b"%PDF")
        assert opened == [page.as_uri()]
        await sitter.answers(home="quit", quit="no")
        await sitter.answers(home="erase", erase="no")
        assert store.history(person.id)
        await sitter.answers(home="erase", erase="yes")
        await sitter.sees("erased")
        assert not [line for line in sitter.equipment.spoken if re.search("space bar|Leertaste", line)]
    assert not store.folder.exists()
    assert not page.exists()


async def test_a_stopped_screening_goes_on_only_for_the_same_person(at_home, store):
    person = Person(name="[b]A[/]\x1b[2J<i>", age_years=78, schooling_years=9)
    store.people.save(person)
    async with at_home() as sitter:
        await sitter.answers(home="results", no_results="ok")
        await sitter.answers(home="start", who=person.id, consent="yes", confirm="yes")
        await sitter.passes_checks()
        await sitter.answers(speak="finished")
        await sitter.presses("finished")
        await sitter.answers(louder="pause", paused="stop")
        await sitter.sees("home")
        assert sitter.view.note == sitter.say("label-unfinished", names=person.name)
        await sitter.answers(home="start", who="new", name="go", consent="no")
        await sitter.answers(home="start")
        await sitter.sees("who")
        assert "[b]A[/] [2J<i>" in str(sitter.pilot.app.screen.query_one("#options Key", Key).render())
        await sitter.answers(who=person.id, unfinished="no")
        await sitter.sees("afresh")
        await sitter.pilot.press("space")  # A second late press keeps the answers.
        await sitter.answers(unfinished="yes", prepare="go")
        await sitter.sees("speak")


async def test_two_people_cannot_share_a_name_and_a_numbered_one_gets_a_name(at_home, store):
    store.people.save(Person(name="Bo"))
    store.people.save(numbered := Person(name="Person 2"))
    async with at_home() as sitter:
        await sitter.answers(home="start", who=numbered.id)
        await sitter.types("bo")
        await sitter.until(lambda: sitter.view.note == sitter.label("name_taken"))
        await sitter.types("Al")
        await sitter.sees("consent")


async def test_a_second_tap_on_the_same_spot_erases_nothing(at_home, store):
    async with at_home() as sitter:
        await sitter.answers(home="erase")
        await sitter.sees("erase")
        await sitter.pilot.app.screen.laid_out()
        await sitter.pilot.mouse_down(offset=sitter.pilot.app.last_tap)
        await sitter.sees("home")
        assert store.folder.exists()


@in_both_languages
async def test_a_doubted_clock_is_asked_about_before_the_menu(at_home, store):
    confirm_clock(store.folder, False)
    async with at_home() as sitter:
        await sitter.until(lambda: sitter.view.headline == sitter.say("time-check-title"))
        await sitter.presses("yes")
        await sitter.sees("home")
    assert not examine_clock(store.folder).needs_asking


async def test_a_language_that_the_bundle_cannot_speak_can_be_left_again(bundle, store, monkeypatch):
    flow, scripted = (lambda app: run_home(app, store)), ("Microphone", "Speaker")
    async with sitting(bundle, flow, monkeypatch, "de", scripted=scripted) as sitter:
        await sitter.answers(home="start", name="go")
        await sitter.sees("problem")
        assert "voxcog export" not in sitter.text
        await sitter.presses("helper")
        await sitter.sees("helper")
        assert "voxcog export --language de" in sitter.text
        await sitter.answers(helper="ok", problem="go", home="en")
        await sitter.until(lambda: sitter.view.headline == "Memory check")
    assert read_site().language == "en"
