import pytest
from msgspec.structs import replace
from support.answers import NOW
from support.routes import by_files, printed
from support.screenings import ANIMALS, PERSON, Room, TypedExaminer, assessed, findings, recalled

from voxcog.device import api
from voxcog.device.languages.wording import ENGLISH
from voxcog.device.protocols.loader import load_protocol
from voxcog.device.records.evidence import Answer, EarlierScore
from voxcog.device.reports.describe import one_page
from voxcog.device.reports.document import Plot
from voxcog.device.reports.outcome import word_outcome
from voxcog.device.reports.text import result_as_text
from voxcog.device.scoring.assess import with_earlier
from voxcog.device.scoring.measures import derived_measures


def learnt(*counts):
    return dict(zip(("words_1", "words_2", "words_3", "words_delayed"), map(recalled, counts), strict=True))


def chosen(**choices):
    return {name: Answer(subtest=name, choices=own) for name, own in choices.items()}


def test_the_list_gives_its_scores_and_one_finding(models):
    result = assessed(models, **learnt(2, 4, 4, 2) | {"words_1": f"{recalled(2)}, banana"})
    scores = {one.score.name: one.score.score for one in derived_measures(result.protocol, result.answers)}
    assert scores == {"words_learning": 10, "words_savings": 50, "words_intrusions": 1}
    assert findings(result) == {("below_norm", "words_delayed")}
    assert result.outcome.level == "worth_a_follow_up"
    assert "borrowed" in result_as_text(result)


def test_one_word_after_the_delay_is_a_finding_at_any_age(models):
    young = replace(PERSON, age_years=45)
    assert findings(assessed(models, person=young, **learnt(8, 8, 8, 1))) == {("few_words", "words_delayed")}


def test_a_missing_trial_leaves_the_norm_open_only_if_it_matters(models):
    assert assessed(models, **learnt(9, 9, 9, 9) | {"words_1": None}).outcome.level == "no_concern_found"
    assert assessed(models, **learnt(5, 5, 6, 4) | {"words_1": None}).outcome.level == "could_not_tell"


def test_a_sudden_onset_withholds_the_all_clear_and_advises_care_today(models):
    assert (
        assessed(models, **chosen(memory_worse=(1,), sudden_onset=(0,))).outcome.level == "no_concern_found"
    )
    result = assessed(models, **chosen(memory_worse=(1,), sudden_onset=(1,)))
    assert result.outcome.level == "could_not_tell"
    assert "today" in word_outcome(result, ENGLISH).next_step


def test_low_mood_changes_the_advice_and_not_the_outcome(models):
    well, low = (assessed(models, **chosen(phq2=own)) for own in ((1, 1), (3, None)))
    assert well.outcome.level == low.outcome.level == "no_concern_found"
    assert ["mood" in word_outcome(one, ENGLISH).next_step for one in (well, low)] == [False, True]


@pytest.mark.parametrize(
    ("choices", "level"),
    [
        ((3,) * 4 + (2,) * 12, "no_concern_found"),
        ((3,) * 5 + (2,) * 11, "worth_a_follow_up"),
        ((4,) * 3 + (None,) * 13, "no_concern_found"),
    ],
)
def test_a_relatives_report_is_a_finding_from_3_point_3(models, choices, level):
    assert assessed(models, **chosen(iqcode=choices)).outcome.level == level


def test_vegetables_in_a_file_of_animals_are_not_no_animals(bundle, tmp_path):
    result = by_files(
        bundle, tmp_path, animals="carrot, pea, leek, onion, potato, cabbage, turnip, kale, bean"
    )
    assert (result.outcome.level, result.answer("animals").score.score) == ("could_not_tell", None)


def test_a_reliable_fall_is_a_finding_and_is_drawn(bundle, home):
    examiner, many = TypedExaminer(bundle, "en"), f"{ANIMALS} cow duck hen owl bear wolf deer seal whale"
    with api.create_store(api.Site(mode="home"), home=home)[0] as store:
        results = []
        for days, animals in enumerate((many, f"{ANIMALS} cow", ANIMALS)):
            room = Room(examiner, "brief", PERSON, store)
            room.elapsed_s = 86_400 * days
            results.append(room.finish(animals=animals))
    assert [findings(one) for one in results] == [set(), set(), {("decline", "animals")}]
    assert results[-1].changes[0].earlier.day == NOW.date()
    page = one_page(results[-1], "en", results, for_staff=False)
    assert any(isinstance(block, Plot) and block.band for block in page.sections[0].blocks)


def test_assess_takes_the_list_in_english_and_spanish(tmp_path):
    (table := tmp_path / "scores.csv").write_text(
        "participant,age,schooling,sex,language,words_learning,words_delayed,animals\n"
        "a,75,12,female,en,21,7,17\nb,75,12,female,en,11,2,17\nc,75,6,male,es,8,2,6\n"
    )
    code, rows = printed("assess", table)
    assert (code, [len(one["findings"]) for one in rows]) == (0, [0, 1, 2])
    assert [one["outcome"] for one in rows[1:]] == ["worth_a_follow_up", "see_a_clinician"]


def test_another_list_has_no_norm_it_does_not_fit_and_no_fall_from_ours(models, tmp_path):
    own = (
        '{ use = "words_1", words = ["ink", "oak", "elm", "ash", "fir", "yew", "ivy", "fig", "hay", "rye"] }'
    )
    (path := tmp_path / "own.toml").write_text(f'subtests = [{own}, "words_delayed"]')
    result = assessed(models, load_protocol(path), words_1="ink, oak", words_delayed="ink, oak")
    assert result.no_norm["words_delayed"] == "other_task"
    path.write_text(f'subtests = [{own}, "words_2", "words_3", "words_delayed"]')
    result = assessed(models, load_protocol(path), words_delayed="ink, oak")
    assert not with_earlier(result, (EarlierScore("words_delayed", "en", 9),)).changes


def test_assess_takes_answers_in_words_and_refuses_a_mean_off_its_scale(tmp_path):
    (table := tmp_path / "scores.csv").write_text(
        "participant,sudden_onset,iqcode,words_savings\na,Yes,3,80\nb,no,0.5,80\n"
    )
    first, second = printed("assess", table)[1]
    assert (first["signs"], second["status"]) == (["sudden_onset"], "error")
