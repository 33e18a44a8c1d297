"""The home loop: who it is for, the next form, the result, the trend and erasing."""

from contextlib import asynccontextmanager

import pytest
from support.scripted_person import sitting
from support.stored import new_store

from voxcog.device.records.person import Person
from voxcog.tui.person.home import run_home
from voxcog.tui.person.stage import Key

pytestmark = pytest.mark.parametrize("language", ["en", "de"])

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
        yield store


@pytest.fixture
def documents(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path / "Documents")
    return tmp_path / "Documents"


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
    await sitter.answers(could_not_tell="go", basis="go", limits="go")


async def test_two_visits_by_touch_then_erasing(at_home, store, documents):
    async with at_home() as sitter:
        await sitter.answers(home="start", consent="yes", age="5", exactly="78")
        await sitter.answers(schooling="skip", confirm="yes")
        await take_it(sitter)
        await sitter.answers(doctor_page="no", home="start")
        (person,) = store.people.search()
        await sitter.answers(who=person.id, consent="yes", schooling="skip", confirm="yes")
        await take_it(sitter)
        await sitter.answers(trend="go", doctor_page="yes", saved="ok")
        assert [result.protocol.form for result in store.history(person.id)] == [1, 2]
        assert (person.age_years, person.schooling_years) == (78, None)
        (page,) = documents.iterdir()
        assert page.read_bytes().startswith(b"%PDF")
        await sitter.answers(home="erase", erase="no")
        assert store.history(person.id)
        await sitter.answers(home="erase", erase="yes")
        await sitter.sees("erased")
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
        await sitter.answers(louder="pause", paused="stop", home="start", who="new", consent="no")
        await sitter.answers(home="start")
        await sitter.sees("who")
        assert "[b]A[/] [2J<i>" in str(sitter.pilot.app.screen.query_one("#options Key", Key).render())
        await sitter.answers(who=person.id, unfinished="yes", prepare="go")
        await sitter.sees("speak")
