"""One file of a whole visit, typed or recorded."""

import json

import numpy as np
import pytest
from support.cohorts import STORY, write_table

from voxcog.device.hearing.audio.files import write_audio
from voxcog.device.protocols.loader import load_subtest
from voxcog.export.voices import speak
from voxcog.models.speech import SAMPLE_RATE_HZ

ADDRESS = "George Wilson, 58 Garden Road, Boston."
WORDS = load_subtest("words_1").words
VISIT = f"""
E: Come in. When is your birthday?
P: The third of May, 1948.
E: Which month have we got now?
P: March.
E: Good. And can you give me the year?
P: Sorry?
E: The year we are in.
P: 2016.
E: Say this after me and keep it in mind. {ADDRESS}
P: George Wilson, Boston.
E: Once more. {ADDRESS}
P: {ADDRESS}
E: Is there a dog at home?
P: A dog and a parrot.
E: From twenty backwards, please.
P: 20, 19, 18, 17, 16, 15, 14, 13, 12, 11,
E: Go on.
P: 10, 9, 8, 7, 6, 5, 4, 3, 2, 1.
E: What was the address that I gave you?
P: George Wilson. Boston.
E: I'll read a story now. {STORY.text} Are you ready?
P: Yes.
E: Tell it back.
P: A nurse from Bristol left her green suitcase on the train.
E: Anything else?
P: She baked a lemon cake.
E: Now list animals for one minute.
P: Any kind?
E: Yes. Go.
P: Cow, horse, pig, lion, tiger.
E: Stop. Do you remember that story?
P: Helen Carter lost a suitcase with photographs.
E: Thank you, we are done. What time is your taxi?
P: At half past five.
"""


@pytest.fixture
def imported(tmp_path, store, bundle, voxcog):
    """Imports the folder, and gives each subtest's row."""
    (folder := tmp_path / "study").mkdir()

    def run(*options, rows=({},), protocol="classic"):
        known = {"participant": "P1", "date": "2026-03-10 14:10"}
        table = write_table(tmp_path / "table.csv", [known | row for row in rows])
        out = voxcog(
            "import",
            folder,
            "--protocol",
            protocol,
            "--table",
            table,
            "--bundle",
            bundle.folder,
            "--json",
            *options,
        )[1]
        return {row["subtest"]: row for row in map(json.loads, out.splitlines())}

    def typed(text, **options):
        (folder / "P1_session.txt").write_text(text)
        return run(**options)

    run.folder, run.typed = folder, typed
    return run


def scores(rows):
    return {name: row["score"] for name, row in rows.items() if row["status"] != "not_given"}


def test_skipped_repeated_and_reordered_tasks_among_small_talk(imported, store):
    found = scores(imported.typed(VISIT.replace("E:", "Ann:").replace("P:", "Bob:")))
    assert found.pop("time", None) is None  # The taxi's may be shown for review, and is never scored.
    result = store.result(store.entries()[0].id)
    assert (
        found.pop("story") > found.pop("story_delayed") > 0,
        result.evidence.tries("address_learning")[-1].occasion.attempt,
    ) == (True, 2)
    assert found == {
        "year": 1,
        "month": 0,
        "address_learning": 0,
        "countdown": 0,
        "address_recall": 2,
        "animals": 5,
    }
    assert result.answer("story").hearing.text.endswith("on the train. She baked a lemon cake.")


@pytest.mark.parametrize(
    ("old", "new", "subtest", "cause"),
    [
        (STORY.text, load_subtest("story", form=2).text, "story_delayed", "--form 2"),
        (ADDRESS, "John Brown, 42 Market Street, Chicago.", "address_recall", "not heard to present"),
        (
            "P: George Wilson. Boston.",
            "P: George Wilson.\nE: Was the street Garden Road? Anything else?\nP: Yes, Garden Road.",
            "address_recall",
            "supplied",
        ),
        (
            "E: Stop.",
            "E: Stop. What time is it?\nP: Two o'clock.\nE: Name animals.\n"
            "P: Cow, pig, cat, dog, hen, fox.\nE: Stop.",
            "animals",
            "more than once",
        ),
    ],
    ids=["form", "stimulus", "helped", "twice"],
)
def test_a_cut_that_may_mislead_has_no_score(imported, old, new, subtest, cause):
    row = imported.typed(VISIT.replace(old, new))[subtest]
    assert (row["status"], row["score"]) == ("needs_review", None)
    assert cause in row["message"]


def test_a_list_that_is_read_aloud_is_not_its_own_recall(imported):
    lines = []
    for name, count in (("words_1", 3), ("words_2", 5), ("words_3", 7)):
        lines += ["E: Read the words on these cards.", f"P: {', '.join(load_subtest(name).to_read)}."]
        lines += ["E: Now tell me the ones you remember.", f"P: {', '.join(WORDS[:count])}."]
    lines += [
        "E: What day of the week is it?",
        "P: Tuesday.",
        "E: What was on the list earlier?",
        f"P: {WORDS[4]}, {WORDS[1]}.",
    ]
    lines += ["E: Were these words on the list? Say yes or no."]
    for word in sorted(load_subtest("words_recognition").mixed):
        lines += [f"E: {word}?", f"P: {'Yes' if word in WORDS[1:] else 'No'}."]
    expected = {
        "words_1": 3,
        "words_2": 5,
        "words_3": 7,
        "weekday": 0,
        "words_delayed": 2,
        "words_recognition": 19,
    }
    assert scores(imported.typed("\n".join(lines), protocol="standard")) == expected


def test_a_file_with_no_tasks_is_an_error_and_stores_nothing(imported, store):
    (row,) = imported.typed("E: Nice weather.\nP: Very.").values()
    assert (row["status"], "No examiner" in row["message"], store.count()) == ("error", True, 0)


@pytest.fixture(scope="module")
def recording():
    """Its samples, and when each turn starts and ends."""
    turns = [
        "Hello. Could you tell me what year it is?", "It is twenty twenty six.",
        "Thank you. And which month is it now?", "I think that it is April.",
        "Now please count backwards from twenty to one.", "20, 19, 18, 17, 16, 15, 14, 13, 12, 11,",
        "Keep going, after eleven.", "10, 9, 8, 7, 6, 5, 4, 3, 2, 1,",
        "Thank you. What month were you born in?", "That would be March.",
    ]  # fmt: skip
    voices = ("en_US-ljspeech-medium", "en_US-john-medium")
    said = [np.pad(speak(text, voices[at % 2], 1.1), 6000) for at, text in enumerate(turns)]
    samples = np.concatenate(said)
    edges_s = np.cumsum([0, *map(len, said)]) / SAMPLE_RATE_HZ
    return samples + np.random.default_rng(0).normal(0, 3e-4, len(samples)), edges_s.round(2)


def test_a_recording_is_cut_and_its_cuts_can_be_moved(imported, recording, store, tmp_path):
    samples, edges_s = recording
    write_audio(imported.folder / "P1_session.wav", samples)
    cuts = ("--cuts", tmp_path / "cuts")
    assert scores(imported(*cuts)) == {"year": 0, "month": 1, "countdown": 0}
    (entry,) = store.entries()
    first = store.result(entry.id)
    assert len(store.audio(first.answer("year").id)) / SAMPLE_RATE_HZ == pytest.approx(
        edges_s[2] - edges_s[1], abs=1
    )
    assert imported(*cuts)["session"]["status"] == "already_imported"

    (grid,) = (tmp_path / "cuts").iterdir()
    grid.write_text(grid.read_text().replace('"year"', '""').replace('"month"', '"month?"'))
    assert scores(imported(*cuts)) == {"month": None, "countdown": 0}
    moved = imported(*cuts, rows=[{"subtest": "month", "start": edges_s[9], "end": ""}])
    assert (scores(moved), store.count()) == ({"month": 0, "countdown": 0}, 1)
    assert store.result(entry.id).answer("countdown").id == first.answer("countdown").id


def test_start_and_end_cut_any_file_and_are_never_ignored(imported, recording, store):
    samples, edges_s = recording
    write_audio(imported.folder / "tape.wav", samples)

    def rows(*spans):
        return [{"file": "tape", "subtest": name, "start": start, "end": end} for name, start, end in spans]

    assert "nothing at 600 s" in imported(rows=rows(("month", 3, "10:00")))["month"]["message"]
    assert "Row 3 names no" in imported(rows=rows(("month", 3, 5), ("yaer", 1, 2)))[""]["message"]
    assert scores(imported(rows=rows(("month", edges_s[3], edges_s[4])))) == {"month": 1}
    assert scores(imported(rows=rows(("month", f"0:{edges_s[9]}", "")))) == {"month": 0}
    store.discard(store.entries()[0].id)
    both = rows(("month", edges_s[3], edges_s[4]), ("year", edges_s[1], edges_s[2]))
    assert scores(imported(rows=both)) == {"month": 1, "year": 0}
