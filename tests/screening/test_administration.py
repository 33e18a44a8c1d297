from datetime import timedelta

import pytest
from msgspec.structs import replace
from support.answers import NOW, spoken
from support.screenings import FAULTLESS, PERSON, Room, assessed, ends, findings
from support.stored import new_store

from voxcog.device.languages.wording import ENGLISH, Wording
from voxcog.device.records.evidence import Answer, Moment
from voxcog.device.reports.outcome import word_outcome
from voxcog.models.messages import message


@pytest.fixture
def store(home):
    with new_store(home, "home") as store:
        yield store


def test_a_faultless_person_is_stored_with_no_concern(examiner, store):
    result = Room(examiner, store=store).finish()
    assert (result.outcome.level, result.outcome.blessed.value) == ("no_concern_found", 0)
    assert word_outcome(result, Wording("en")).warnings == ()
    assert (store.result(result.id), store.unfinished()) == (result, [])


def test_the_address_is_taught_up_to_three_times_and_never_at_recall(examiner):
    room = Room(examiner)
    room.go_on(until="address_learning")
    for attempt in (1, 2, 3):
        step = room.administration.step
        assert (step.attempt, step.stimulus.text[:6]) == (attempt, "George")
        room.say("George Wilson")
    assert room.administration.step.subtest.name == "time"
    assert room.go_on(until="address_recall").stimulus is None


def test_a_lost_retelling_is_asked_for_once_more_without_the_story(examiner):
    room = Room(examiner)
    assert room.go_on(until="story").stimulus
    room.say("<too_noisy>")
    step = room.administration.step
    assert (step.subtest.name, step.stimulus, step.instruction) == ("story", None, None)
    assert step.failed.score.status == "too_noisy"
    room.say("<too_noisy>")
    assert room.administration.step.subtest.name == "weekday"


def test_a_retake_for_noise_costs_no_error_but_a_cue_does(examiner):
    for first, errors in (("<too_noisy>", 0), ("one two three four five six", 1)):
        room = Room(examiner)
        room.go_on(until="countdown")
        room.say(first)
        assert room.say(FAULTLESS["countdown"]).score.score == errors


def test_fluency_is_not_practised_by_a_retake(examiner):
    room = Room(examiner)
    room.go_on(until="animals")
    room.say("<too_noisy>")
    assert room.finish().answer("animals").score.status == "too_noisy"


def test_fluency_that_a_crash_cut_short_cannot_rule_a_concern_out(examiner, store):
    room = Room(examiner, store=store)
    room.go_on(until="animals")
    with pytest.raises(KeyboardInterrupt), room.administration.recording():
        raise KeyboardInterrupt
    room.resume()
    result = room.finish()
    assert (ends(result, "animals")[0] <= 1, result.outcome.level) == (True, "could_not_tell")
    assert any("practice" in warning for warning in word_outcome(result, ENGLISH).warnings)


def test_a_poor_score_stands_after_practice(examiner):
    room = Room(examiner)
    room.go_on(until="animals")
    room.say("<equipment_fault>", seconds=60)
    result = room.finish(animals="dog cat")
    assert (result.answer("animals").occasion.practice_s, result.outcome.level) == (60, "worth_a_follow_up")


@pytest.mark.parametrize(("subtest", "after_s"), [("animals", 2), ("countdown", 30)])
def test_a_false_start_or_an_untimed_task_is_no_practice(examiner, subtest, after_s):
    room = Room(examiner)
    room.go_on(until=subtest)
    room.cut_short(after_s)
    assert word_outcome(room.finish(), ENGLISH).warnings == ()


def test_someone_who_cannot_hear_the_practice_is_not_scored_on_what_is_only_spoken(examiner):
    result = Room(examiner).finish(practice="pardon me")
    unheard = [answer.name for answer in result.answers if answer.score.status == "could_not_hear"]
    assert unheard == ["address_learning", "address_recall", "story", "story_delayed"]
    assert result.outcome.level == "could_not_tell"


def test_someone_who_cannot_see_is_not_asked_to_recall_pictures(examiner):
    room = Room(examiner, "full")
    result = room.finish(practice_sight="I can't see anything")
    assert result.answer("recall_delayed").score.status == "could_not_see"
    assert (result.outcome.level, findings(result)) == ("could_not_tell", set())


def test_an_address_that_was_never_taken_in_is_not_held_against_them(examiner):
    result = Room(examiner).finish(address_learning="<too_noisy>", address_recall="I don't know")
    score = result.answer("address_recall").score
    assert (score.lowest, score.highest, result.outcome.level) == (0, 5, "could_not_tell")


def test_the_real_delay_survives_a_crash(examiner, store):
    room = Room(examiner, "classic", store=store)
    room.go_on(until="story_delayed")
    room.elapsed_s += 100
    room.resume()
    assert room.finish().answer("story_delayed").occasion.delay_s == 102


@pytest.mark.parametrize("power_cut", [False, True])
def test_errors_after_a_long_or_unknown_pause_are_doubtful(examiner, store, power_cut):
    room = Room(examiner, store=store)
    room.go_on(until="address_recall")
    room.elapsed_s += 5 if power_cut else 3600
    if power_cut:
        room.boot, room.trusted = "second", False
    room.resume()
    result = room.finish(address_recall="George Wilson")
    assert message("handicap-overdue") in result.answer("address_recall").warnings
    assert result.outcome.level == "could_not_tell"


def test_delays_ignore_a_clock_that_runs_backward():
    before = Moment(NOW, True, "boot", 10.0)
    assert Moment(NOW - timedelta(days=9000), True, "boot", 70.0).since_s(before) == 60
    assert Moment(NOW + timedelta(minutes=5), True, "next boot", 3.0).since_s(before) == 300
    assert Moment(NOW - timedelta(minutes=5), True, "next boot", 3.0).since_s(before) is None


def test_an_interrupted_story_starts_again_on_each_other_form_and_then_not_at_all(examiner, store):
    room, told = Room(examiner, store=store), []
    room.go_on(until="story")
    while (step := room.administration.step).subtest.name == "story":
        told.append(step.stimulus.text)
        assert room.administration.screening.subtest("story_delayed").text == told[-1]
        with room.administration.presenting():
            pass
        room.resume()
    result = room.finish()
    assert len(told) == len(set(told)) == 3
    assert result.answer("story").score.status == result.answer("story_delayed").score.status == "not_given"
    assert result.answer("address_recall").score.score == 0


def test_the_next_visit_skips_a_form_that_an_interruption_used(examiner):
    room = Room(examiner)
    room.go_on(until="story")
    with pytest.raises(InterruptedError), room.administration.presenting():
        raise InterruptedError
    room.administration.interrupt()
    result = room.finish(story="Peter Dawson spilled the yellow paint.")
    assert result.answer("story").score.score >= 2
    assert result.next_form == 3


def test_a_pause_before_the_stimulus_keeps_the_form(examiner):
    room = Room(examiner)
    before = room.go_on(until="story")
    room.administration.interrupt()
    assert room.administration.step == before


def test_a_recall_waits_for_its_least_delay(examiner, tmp_path):
    path = tmp_path / "slow.toml"
    path.write_text('subtests = ["story", { use = "story_delayed", min_delay_s = 1200 }]')
    room = Room(examiner, path)
    room.go_on(until="story_delayed")
    room.elapsed_s += 199
    assert room.administration.wait_s == 1000


def test_the_reference_path_settles_only_doubt_that_decides_the_outcome(examiner):
    examiner.second_hearing = "George Wilson, Boston"
    result = Room(examiner).finish(
        address_recall="George Wilson, Austin*", animals=FAULTLESS["animals"] + " *"
    )
    assert result.outcome.level == "no_concern_found"
    assert result.answer("animals").score.status == "needs_review"
    examiner.second_hearing = None
    assert Room(examiner).finish(address_recall="George Wilson, Austin*").outcome.level == "could_not_tell"


@pytest.mark.parametrize("keeps_audio", [False, True])
def test_audio_is_kept_only_with_consent(examiner, store, keeps_audio):
    room = Room(examiner, person=replace(PERSON, keeps_audio=keeps_audio), store=store)
    answer = room.say(FAULTLESS["practice"])
    assert (store.audio(answer.id) is not None) == keeps_audio


def test_no_error_is_certain_in_an_answer_that_was_mostly_unclear(models):
    hearing = spoken("20 19 9 10 8 10 14 13 12")
    words = tuple(
        replace(one, doubtful=True, confidence=0.4) if one.text in ("9", "10") else one
        for one in hearing.words
    )
    clear, garbled = (
        Answer(subtest="countdown", hearing=one) for one in (hearing, replace(hearing, words=words))
    )
    assert [ends(assessed(models, countdown=one), "countdown") for one in (clear, garbled)] == [
        (2, 2),
        (0, 2),
    ]
