"""A recording's fault is never the person's. These use real audio for the answer in question."""

from datetime import UTC, datetime

import av
import numpy as np
import pytest
from support.routes import by_files, printed, write_visit
from support.screenings import FAULTLESS, assessed, ends, findings, retelling
from support.scripted_person import quiet, said

from voxcog.device.hearing.audio.files import read_audio, write_audio
from voxcog.device.languages.wording import ENGLISH
from voxcog.device.reports.outcome import word_outcome
from voxcog.device.session.demo import PART
from voxcog.export.voices import speak
from voxcog.models.speech import SAMPLE_RATE_HZ, Span

ADDRESS = "George Wilson, fifty-eight Garden Road, Boston."


@pytest.fixture
def demo(bundle):
    return lambda name: read_audio(bundle.part(PART).file(f"{name}.wav"))


def loudest(samples, start_s, end_s):
    stretch = Span(start_s, end_s).cut(samples)
    return round(start_s * SAMPLE_RATE_HZ) + int(np.abs(stretch).argmax())


def test_animals_that_stop_at_15_s_are_no_certain_score(bundle, tmp_path, demo):
    result = by_files(bundle, tmp_path, animals=demo("animals")[: 15 * SAMPLE_RATE_HZ])
    score = result.answer("animals").score
    assert score.score <= 7 < 13 <= score.highest < 40
    assert (result.outcome.level, findings(result)) == ("could_not_tell", set())
    assert "15 s of the task's 60 s" in " ".join(word_outcome(result, ENGLISH).warnings)


def test_score_doubts_a_short_list_as_a_screening_does(bundle, tmp_path, demo):
    write_audio(tmp_path / "short.wav", demo("animals")[: 15 * SAMPLE_RATE_HZ])
    (report,) = printed("score", "animals", tmp_path / "short.wav", "--bundle", bundle.folder)[1]
    assert (report["status"], report["highest"] >= 13) == ("needs_review", True)


@pytest.mark.parametrize("end", ["start", "stop"])
def test_an_address_that_is_cut_in_mid_word_has_no_certain_error(bundle, tmp_path, end):
    whole = said(ADDRESS)
    at = loudest(whole, 1.6, 2.2)
    result = by_files(bundle, tmp_path, address_recall=whole[at:] if end == "start" else whole[:at])
    assert result.answer("address_recall").score.score > 0 == ends(result, "address_recall")[0]


def test_a_whole_recording_of_half_an_address_keeps_its_errors(bundle, tmp_path):
    result = by_files(bundle, tmp_path, address_recall=said("George Wilson."))
    assert (ends(result, "address_recall"), result.outcome.level) == ((3, 3), "worth_a_follow_up")


@pytest.mark.parametrize(("start_s", "stop_s"), [(1.9, 0), (2.3, 0), (0, 1.7), (0, 2.2)])
def test_a_series_that_lacks_an_end_has_no_certain_error(bundle, tmp_path, demo, start_s, stop_s):
    whole = demo("countdown")
    samples = Span(start_s, len(whole) / SAMPLE_RATE_HZ - stop_s).cut(whole)
    score = by_files(bundle, tmp_path, countdown=samples).answer("countdown").score
    assert score.score > 0 == score.lowest


def test_a_cut_excuses_no_slip_in_the_middle_and_a_quiet_end_excuses_nothing(bundle, tmp_path, demo):
    slipped = demo("months_backward")  # It leaves one month out.
    cut = slipped[loudest(slipped, 0.9, 1.2) :]
    assert ends(by_files(bundle, tmp_path, months_backward=cut), "months_backward")[0] == 1
    stopped = np.concatenate([said("December, November, October, September."), quiet(3)])
    assert ends(by_files(bundle, tmp_path, months_backward=stopped), "months_backward") == (2, 2)


def test_the_learning_saved_again_as_the_recall_is_no_all_clear(bundle, tmp_path, demo):
    learning = demo("address_learning")
    with av.open(tmp_path / "again.mp3", "w") as file:
        stream = file.add_stream("mp3", rate=44_100, layout="mono", bit_rate=48_000)
        frame = av.AudioFrame.from_ndarray(0.4 * learning[None, 1234:], format="flt", layout="mono")
        frame.sample_rate = SAMPLE_RATE_HZ
        file.mux([*stream.encode(frame), *stream.encode(None)])
    for copy in (learning, read_audio(tmp_path / "again.mp3")):
        result = by_files(bundle, tmp_path, address_learning=learning, address_recall=copy)
        assert (result.outcome.level, ends(result, "address_recall")) == ("could_not_tell", (0, 5))
    repeated = by_files(
        bundle,
        tmp_path,
        address_learning=said(ADDRESS),
        address_recall=np.pad(speak(ADDRESS, slowness=1.03), 8000),
    )
    assert repeated.outcome.level == "no_concern_found"


@pytest.mark.parametrize(
    "swaps",
    [
        {"address_recall": "story"},
        {"year": "month", "month": "year"},
        {"year": "time", "time": "year"},
        {"countdown": "months_backward", "months_backward": "countdown"},
        {"month": "months_backward", "months_backward": "month"},
        {"story_delayed": "animals", "animals": "story_delayed"},
        {"countdown": "address_recall"},
        {"story": "countdown"},
    ],
    ids=str,
)
def test_a_file_that_answers_another_subtest_has_no_score(bundle, tmp_path, swaps):
    result = by_files(
        bundle, tmp_path, "standard", **{name: FAULTLESS[other] for name, other in swaps.items()}
    )
    assert [result.answer(name).score.score for name in swaps] == [None] * len(swaps)
    assert (findings(result), result.outcome.blessed.lowest) == (set(), 0)
    assert "Check the file's name" in " ".join(word_outcome(result, ENGLISH).warnings)


def test_a_spoken_story_filed_as_the_address(bundle, tmp_path):
    result = by_files(bundle, tmp_path, "standard", address_recall=said(retelling(6)))
    assert (result.outcome.level, ends(result, "address_recall")) == ("could_not_tell", (0, 5))


@pytest.mark.parametrize(
    ("name", "answer", "errors"),
    [
        ("year", "It's March 2019.", 1),
        ("year", "I don't know. It's March.", 1),
        ("year", "twenty twelve", 1),
        ("month", "April, about ten in the morning", 1),
        ("address_recall", "John Smith, 42 Market Street, Chicago", 5),
        ("address_recall", "Forty-two.", 5),
        ("countdown", "one two three four five six seven eight nine", 2),
        ("months_backward", "January, February, March", 2),
    ],
)
def test_a_wrong_answer_is_not_taken_for_a_misfiled_one(bundle, tmp_path, name, answer, errors):
    assert ends(by_files(bundle, tmp_path, "standard", **{name: answer}), name) == (errors, errors)


def test_what_is_said_to_the_device_is_never_misfiled(models):
    assert ends(assessed(models, year="March"), "year") == (1, 1)


@pytest.mark.parametrize(
    ("at", "year", "month"),
    [("2027-01-01 00:02", "2026", "December"), ("2026-12-31 23:40", "2027", "January")],
)
def test_near_midnight_either_date_is_right(bundle, tmp_path, at, year, month):
    result = by_files(bundle, tmp_path, at=at, year=year, month=month, time="midnight")
    assert (result.outcome.blessed.highest, result.outcome.level) == (0, "no_concern_found")
    by_day = by_files(bundle, tmp_path, at=at[:11] + "12:00", year=year, month=month, time="noon")
    assert by_day.outcome.blessed.lowest == 7


@pytest.mark.parametrize("words", ["Ten to twelve p m", "quarter to twelve a.m.", "five to 12 PM"])
def test_the_half_of_the_day_may_belong_to_the_twelve(models, words):
    assert ends(assessed(models, at=datetime(2027, 3, 14, 11, 50, tzinfo=UTC), time=words), "time") == (0, 0)


def test_a_transcript_beside_its_recording_is_left_alone(bundle, tmp_path):
    folder = write_visit(tmp_path / "visit", address_recall=said("George Wilson."))
    (folder / "address_recall.txt").write_text(ADDRESS)
    (result,) = printed("screen", "--from", folder, "--protocol", "brief", "--bundle", bundle.folder)[1]
    assert result["subtests"][7]["score"] == 3


def test_another_address_is_doubt_although_the_practice_fits_the_first_form(bundle, tmp_path):
    other = "John Brown, 42 Market Street, Chicago"
    result = by_files(bundle, tmp_path, address_learning=other, address_recall=other)
    assert (ends(result, "address_recall"), result.outcome.level) == ((0, 5), "could_not_tell")


@pytest.mark.parametrize("name", ["address_recall", "animals"])
def test_a_story_is_known_in_a_protocol_that_has_none(bundle, tmp_path, name):
    result = by_files(bundle, tmp_path, **{name: retelling(8)})
    assert (result.answer(name).score.score, result.outcome.level) == (None, "could_not_tell")


def test_a_poor_retelling_with_some_animals_in_it_is_still_a_retelling(bundle, tmp_path):
    result = by_files(
        bundle, tmp_path, "standard", story_delayed="Something about a dog and a cat and a horse"
    )
    assert "little_recalled" in {one.kind for one in result.outcome.findings if one.certain}


def test_a_timed_task_whose_file_stops_early_is_no_finding_unless_the_person_gave_up(bundle, tmp_path):
    cut = by_files(bundle, tmp_path, "full", counting=said("One, two, three, four, five, six."))
    assert not [one for one in cut.outcome.findings if one.certain]
    given_up = by_files(bundle, tmp_path, "full", counting=said("I cannot do this. I don't know."))
    assert [one.kind for one in given_up.outcome.findings if one.certain] == ["unfinished"]


def test_answers_in_another_language_give_no_finding(bundle, tmp_path):
    german = {
        "year": "neunzehnhundert",
        "animals": "Hund, Katze, Pferd, Schaf, Ziege, Löwe, Kuh, Schwein, Adler, Fuchs, Maus, Ente",
    }
    result = by_files(bundle, tmp_path, **german)
    assert (result.outcome.level, findings(result)) == ("could_not_tell", set())
    assert "--language" in " ".join(word_outcome(result, ENGLISH).warnings)


@pytest.mark.parametrize(
    ("text", "errors"),
    [
        (f"Examiner: The name was {ADDRESS}\nParticipant: I do not remember.", (5, 5)),
        (f"00:12 INV: {ADDRESS}\n00:19 Mrs Hill: George\nWilson (sighs)", (3, 3)),
        ("George [inaudible] Boston", (0, 3)),
        ("(unverständlich)", (0, 5)),
        ("N/A", (0, 5)),
        ("(no response)", (0, 5)),
    ],
)
def test_only_the_persons_words_are_read_from_a_transcript(bundle, tmp_path, text, errors):
    assert ends(by_files(bundle, tmp_path, address_recall=text), "address_recall") == errors
