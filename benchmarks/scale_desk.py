"""For `scale.py`: what staff wait for at the desk, and the Python calls behind it."""

import asyncio
import time
from contextlib import contextmanager

from msgspec.structs import replace

from voxcog.device.api import table_rows
from voxcog.device.protocols.loader import load_protocol, load_subtest
from voxcog.device.records.corrections import Correction, Rewording
from voxcog.device.records.evidence import Answer, Evidence
from voxcog.device.records.hearing import typed_hearing
from voxcog.device.records.person import Person, new_id
from voxcog.device.reports.describe import full_report
from voxcog.device.reports.files import write_staff_reports
from voxcog.device.scoring.assess import assess
from voxcog.device.scoring.explain.person import explain
from voxcog.device.scoring.models import ScoringModels
from voxcog.device.scoring.review import correct
from voxcog.models.bundle import Bundle
from voxcog.tui.app import Launch, VoxcogApp
from voxcog.tui.staff.desk import Desk
from voxcog.tui.staff.shift import Shift

ANSWER_WORDS = (60, 400)
SCREENINGS_FOR_EACH_RETURN = 100


@contextmanager
def timed(what):
    started_s = time.process_time()
    yield
    print(f"{what}: {time.process_time() - started_s:.3f} CPU-s", flush=True)


def whole_screening(bundle_folder):
    """A `standard` result of real size: every subtest has the words of a full retelling as its answer."""
    protocol, models = (
        load_protocol("standard"),
        ScoringModels(Bundle.open(bundle_folder), "en", simulated=True),
    )
    hearing = typed_hearing(load_subtest("story").text)
    answers = tuple(Answer(subtest=one.name, hearing=hearing) for one in protocol.subtests)
    return assess(protocol, Person(), Evidence(answers=answers), models)


def write_screenings(store, example, count):
    """One person keeps coming back. Gives their last visit, which is the newest screening."""
    regular = Person(code="regular")
    with store.database.transaction():
        for number in reversed(range(count)):
            person = Person(code=f"P{number:05}") if number % SCREENINGS_FOR_EACH_RETURN else regular
            store.save_result(
                result := replace(example, evidence=replace(example.evidence, id=new_id()), person=person)
            )
    return result


def time_calls(store, result, bundle_folder, talk, folder):
    bundle, story = Bundle.open(bundle_folder), result.answer("story")
    with timed(f"table_rows of {store.count()}"):
        sum(1 for _ in table_rows(store, "subtests"))
    with timed("history"):
        history = store.history(result.person.id)
    with timed(f"PDF and HTML, with {len(history)} visits"):
        write_staff_reports(result, history, full_report(result, "en", history), folder)
    for count in ANSWER_WORDS:
        text = " ".join(talk[:count])
        correction = Correction(subtest="story", change=Rewording(story.hearing.words, text), by="benchmark")
        with timed(f"rescoring {count} new words, with loading the models"):
            correct(result, [correction], ScoringModels(bundle, "en", simulated=True))
        for one in story.classifiers:
            with timed(f"{'LIME' if one.model == 'text' else 'SHAP'} on {count} words"):
                explain(bundle, one, typed_hearing(text), story.markers)


async def time_desk(store, bundle_folder):
    def desk(app):
        return app.push_screen_wait(Desk(store, Shift(store)))

    app = VoxcogApp(Launch(bundle_folder=bundle_folder), desk)

    async def until(screen):
        while type(app.screen).__name__ != screen:
            await asyncio.sleep(0.02)
        await pilot.pause()

    started_s = time.process_time()
    async with app.run_test(size=(80, 24)) as pilot:
        await until("Desk")
        print(f"app, the desk: {time.process_time() - started_s:.3f} CPU-s")
        with timed("app, a letter of a search"):
            app.screen.query_one("#search").value = "r"
            await pilot.pause()
        with timed("app, opening a result"):
            await pilot.press("enter")
            await until("ResultScreen")
        with timed("app, opening review"):
            await pilot.click("#review")
            await until("ReviewScreen")
