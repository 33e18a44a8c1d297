"""Heads that are fitted to made-up states, which hold what the rules missed, and then run as on a device."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from msgspec import structs
from support.cohorts import write_table
from support.nurse import on_duty
from support.routes import write_visit
from support.screenings import FAULTLESS, Room, TypedExaminer, findings
from support.scripted_person import quiet, said
from support.stored import new_store

from voxcog.device.hearing.audio.files import write_audio
from voxcog.device.protocols.loader import load_protocol
from voxcog.device.records.corrections import Correction, Insertion
from voxcog.device.records.evidence import Occasion
from voxcog.device.records.result import ScoredAnswer
from voxcog.device.records.scores import scored
from voxcog.device.reports.describe import one_page
from voxcog.device.reports.text import result_as_text
from voxcog.device.scoring.assess import assess
from voxcog.device.scoring.estimates.card import TotalScale, estimated_score
from voxcog.device.scoring.estimates.estimator import OTHER_ENCODER, Estimator
from voxcog.device.scoring.models import ScoringModels
from voxcog.device.scoring.review import correct
from voxcog.device.session import panel
from voxcog.device.study.importing.importer import Import
from voxcog.export import build
from voxcog.export.estimates import networks
from voxcog.export.estimates.findings import beats
from voxcog.export.estimates.hearings import Answers
from voxcog.export.estimates.report import write_heads_report
from voxcog.export.estimates.table import Rated, RatedCohort
from voxcog.export.estimates.train import SHORTER_FILE, fit_heads
from voxcog.export.simulation.verbal import write_cohort
from voxcog.export.voices import speak
from voxcog.models.bundle import Bundle
from voxcog.models.heads import STRETCHES, in_stretches
from voxcog.models.messages import message
from voxcog.models.speech import Span
from voxcog.models.whisper.recogniser import States
from voxcog.tui.cli import main
from voxcog.tui.staff.starting import ask_about_paused

PEOPLE = 80
PART = "heads-en"
FULL = load_protocol("full")
SUBTESTS = {one.name: one for one in FULL.subtests}
PICTURES = [picture.names[0] for picture in SUBTESTS["naming"].pictures]
WIDTH = 512
MISHEARD = np.random.default_rng(0).normal(size=WIDTH).astype(np.float32)


def copy_of(bundle, folder):
    ignore = shutil.ignore_patterns(".*")
    return Bundle.open(shutil.copytree(bundle.folder, folder, copy_function=os.symlink, ignore=ignore))


def score_at(name, value, could_be=()):
    return scored(SUBTESTS[name], float(value), could_be, heard=(), items=())


def fit(bundle, folder, shuffle=False):
    """The rules miss four pictures for every second person at recall, and are right in the other subtests."""
    rng = np.random.default_rng(0)
    totals = np.arange(PEOPLE) % 17.0
    truth = {
        "naming": 14 + totals + rng.normal(0, 4, PEOPLE),
        "recall": (totals / 2).round(),
        "counting": 9 + totals,
    }
    order, heard = rng.permutation(PEOPLE) if shuffle else np.arange(PEOPLE), []
    for name, expert in truth.items():
        misheard = (np.arange(PEOPLE) % 2 == 0) * (name == "recall")
        states = rng.normal(0, 1, (PEOPLE, STRETCHES, WIDTH)) + misheard[:, None, None] * MISHEARD
        layers = dict.fromkeys(("encoder", "decoder"), states.astype(np.float32))
        scores = [score_at(name, value) for value in expert + 4 * misheard]
        heard.append(Answers(SUBTESTS[name], scores, np.ones(PEOPLE, bool), layers, expert[order]))
    people = [
        Rated(row=0, participant="", protocol=FULL, files={}, scores={}, total=one) for one in totals[order]
    ]
    cohort = RatedCohort(Path("<b>clinic.csv"), people, TotalScale((5, 9), (0, 16)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(networks, "STEPS", 30)
        return fit_heads(
            cohort, heard[1:2] if shuffle else heard, copy_of(bundle, folder / "bundle"), False, folder
        )


@pytest.fixture(scope="module")
def site(bundle, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    return folder, fit(bundle, folder), Bundle.open(folder / "bundle")


def states_of(misheard):
    layer = np.random.default_rng(1).normal(0, 1, (STRETCHES, WIDTH)).astype(np.float32) + misheard * MISHEARD
    return States(layer, layer)


def total_of(bundle, *scores):
    estimator = ScoringModels(bundle, "en").estimator
    return estimator and estimator.total(
        FULL, [ScoredAnswer(score=one, measures_status="ok") for one in scores]
    )


def sit(site, pause, recalled):
    """A shorter screening with faultless Short Blessed items, and `pause` fillers before the naming."""
    room = Room(TypedExaminer(site[2], "en"), site[0] / SHORTER_FILE)
    seen = " ".join(SUBTESTS["practice_sight"].expected)
    naming, recall = "um " * pause + " ".join(PICTURES), " ".join(PICTURES[:recalled])
    return room.finish(practice_sight=seen, naming=naming, recall=recall, counting="um " * 15 + "17")


def test_correction_helps_where_the_rules_err_and_is_left_out_where_they_do_not(site):
    recall, counting = site[1].correction["recall"], site[1].correction["counting"]
    assert (recall.corrects, counting.corrects) == (True, False)
    assert recall.variants["on a device"]["all"].rmse < recall.variants["rules"]["all"].rmse / 3
    assert recall.variants["on a device"]["rules right"].rmse == 0
    assert (
        sum(recall.variants["decoder"][group].people for group in ("no_impairment", "mci", "dementia"))
        == PEOPLE
    )


@pytest.mark.parametrize(
    ("could_be", "estimate", "shown"),
    [((5,), 5.6, 7), ((5,), 5.4, 5), ((), 5.4, 7), ((), 3.9, 4), ((), 20, 12)],
)
def test_a_change_must_be_beyond_the_heads_own_error_and_more_so_against_sure_rules(
    could_be, estimate, shown
):
    assert estimated_score(score_at("recall", 7, could_be), estimate, least_change=1.5) == shown


def test_two_answers_put_right_do_not_show_that_a_head_beats_the_rules():
    truth = np.full(50, 14.0)
    scores = [score_at("naming", value) for value in [60] * 2 + [14.1] * 48]
    answers = Answers(SUBTESTS["naming"], scores, np.ones(50, bool), {}, truth)
    assert not beats(np.array([estimated_score(one, 14, 1) for one in scores]), answers.rule, truth)


def test_the_total_is_tracked_and_the_linear_fit_ships_where_it_is_as_good(site):
    total = site[1].total
    assert total.rankings["linear"].order[0] == "counting"
    assert [step.subtest for step in total.steps] == ["naming", "recall", "counting"]
    assert [step.uses_fused for step in total.steps] == [False, True, False]
    assert total.steps[-1].confusion == [[25, 0, 0], [0, 20, 0], [0, 0, 35]]


def test_shuffled_targets_put_nothing_on_a_device(bundle, tmp_path):
    report = fit(bundle, tmp_path, shuffle=True)
    assert (report.correction["recall"].corrects, report.total.in_bundle) == (False, False)
    assert not (tmp_path / SHORTER_FILE).exists()
    assert total_of(Bundle.open(tmp_path / "bundle"), score_at("recall", 12)) is None


def test_the_report_escapes_the_cohorts_name_and_the_heads_match_torch(site):
    write_heads_report(site[1], site[0])
    assert "&lt;b&gt;clinic" in (site[0] / "heads.html").read_text()
    parity = json.loads((site[0] / "heads.json").read_text())["parity"]
    assert parity["recall, reference"] < 1e-4 < parity["recall, fast"] < 0.1


@pytest.mark.parametrize("reason", [None, message("reference-asked")])
def test_both_paths_correct_a_misheard_answer_and_leave_another(site, reason):
    estimator = ScoringModels(site[2], "en", reason).estimator
    found = [estimator.estimate(score_at("recall", 7), states_of(misheard)) for misheard in (True, False)]
    assert [one.score for one in found] == [3, 7]
    assert found[0].provenance.reason == reason


def test_a_damaged_fast_head_hands_over_to_its_reference(site, tmp_path):
    damaged = copy_of(site[2], tmp_path / "bundle")
    (damaged.part(PART).folder / "fast/subtest1.onnx").unlink()
    corrected = ScoringModels(damaged, "en").estimator.estimate(score_at("recall", 7), states_of(True))
    assert (corrected.score, corrected.provenance.path) == (3, "reference")


def test_heads_do_not_run_on_another_encoder_task_language_or_kind_of_person(site):
    stale = Estimator(site[2].part(PART), "another hash", False, None)
    corrected = stale.estimate(score_at("recall", 7), states_of(True))
    assert (corrected.score, corrected.withheld) == (None, OTHER_ENCODER)
    assert not stale.has_head(structs.replace(SUBTESTS["recall"], pictures=SUBTESTS["recall"].pictures[:6]))
    assert (
        ScoringModels(site[2], "en", simulated=True).estimator
        is ScoringModels(site[2], "de").estimator
        is None
    )


def test_a_doubtful_score_widens_the_interval_and_a_missing_one_is_not_a_zero(site):
    sure, doubtful = (total_of(site[2], score_at("naming", 24, could_be)) for could_be in ((), (14,)))
    assert (doubtful.value, doubtful.highest) == (sure.value, sure.highest)
    assert doubtful.lowest < sure.lowest
    assert total_of(site[2], score_at("naming", 24), score_at("counting", 9)) == sure
    assert total_of(site[2], score_at("recall", 3)) is None


def test_time_that_an_adaptation_may_have_added_never_raises_the_outcome(site):
    slow = ScoredAnswer(score=score_at("naming", 45), measures_status="ok")
    paged = structs.replace(slow, occasion=Occasion(adaptations=(message("given-in-pages", count=2),)))
    totals = [ScoringModels(site[2], "en").estimator.total(FULL, [one]) for one in (slow, paged)]
    assert [total.raises_outcome for total in totals] == [True, False]


def test_a_shorter_screening_stops_once_the_group_is_clear(site):
    unclear, slow = sit(site, pause=9, recalled=9), sit(site, pause=30, recalled=1)
    assert (unclear.answers[-1].name, slow.answers[-1].name) == ("counting", "naming")
    assert (slow.total.groups, slow.outcome.level) == (("dementia",), "worth_a_follow_up")
    assert "90% interval" in " ".join(result_as_text(slow).split())
    assert "dementia" not in repr(one_page(slow, "en", (), for_staff=False))


def test_a_good_total_never_lowers_the_outcome(site):
    room = Room(TypedExaminer(site[2], "en"), site[0] / SHORTER_FILE)
    seen, pictures = " ".join(SUBTESTS["practice_sight"].expected), " ".join(PICTURES)
    wrong = {"year": "1990", "month": "June", "time": "four o'clock"}
    result = room.finish(practice_sight=seen, naming=pictures, recall=pictures, counting="17", **wrong)
    assert (result.total.groups, result.outcome.level) == (("no_impairment",), "see_a_clinician")


def test_a_full_screening_runs_the_heads_without_the_training_libraries(site, tmp_path):
    write_audio(tmp_path / "naming.wav", speak(f"{', '.join(PICTURES)},"))
    write_audio(tmp_path / "recall.wav", speak("Apple, umbrella, guitar,"))
    plain = "import sys; sys.modules.update(dict.fromkeys(['torch', 'onnx', 'sklearn', 'scipy']))"
    command = [
        sys.executable,
        "-c",
        f"{plain}; from voxcog.tui.cli import main; sys.exit(main(sys.argv[1:]))",
    ]
    options = ["screen", "--protocol", "full", "--from", tmp_path, "--bundle", site[2].folder, "--json"]
    result = json.loads(subprocess.run([*command, *options], capture_output=True, check=True).stdout)
    recall = next(one for one in result["subtests"] if one["name"] == "recall")
    assert (recall["score"], recall["corrected"]["path"]) == (9, "fast")
    assert 0 <= recall["corrected"]["score"] <= 12
    total = result["estimated_total"]
    assert (total["subtests"], total["model"]) == (["naming", "recall"], "fused")
    assert total["lowest"] <= total["value"] <= total["highest"]


def test_staffs_review_drops_the_heads_score_and_estimates_the_total_again(site):
    models, result = ScoringModels(site[2], "en"), sit(site, pause=9, recalled=9)
    heard = [
        structs.replace(
            one, estimate=models.estimator.estimate(result.answer(one.subtest).score, states_of(False))
        )
        for one in result.evidence.answers[-3:-1]
    ]
    evidence = structs.replace(result.evidence, answers=(*result.evidence.answers[:-3], *heard))
    result = assess(result.protocol, result.person, evidence, models)
    added = Correction(
        subtest="recall",
        by="Nurse",
        change=Insertion(Span(20, 21), PICTURES[-1]),
    )
    revised = correct(result, [added], models)
    assert (result.total.model, revised.total.model, revised.answer("recall").estimate) == (
        "fused",
        "linear",
        None,
    )


def test_train_fits_a_total_to_recordings_alone(bundle, tmp_path, monkeypatch, capsys):
    """Three recordings stand for thirty people, so that only three are recognised."""
    monkeypatch.setattr(build, "build_bundle", lambda folder, _: copy_of(bundle, folder))
    monkeypatch.setattr(networks, "STEPS", 5)
    monkeypatch.setattr("voxcog.export.simulation.verbal.VOICES", ["en_US-ljspeech-medium"])
    lines = write_cohort(tmp_path, [SUBTESTS["counting"]], 3, seed=1).read_text().split()[1:]
    folders = [line.split(",")[1] for line in sorted(lines, key=lambda line: float(line.split(",")[2]))]
    rows = [
        {"participant": at, "recordings": folders[at % 3], "expert_total": 6 * (at % 3)} for at in range(30)
    ]
    assert main(["train", str(write_table(tmp_path / "site.csv", rows)), "--out", str(tmp_path / "out")]) == 0
    assert f"--bundle {tmp_path / 'out/bundle'} --protocol" in capsys.readouterr().out
    assert json.loads((tmp_path / "out/heads.json").read_text())["total"]["steps"][0]["linear"]["r"] > 0.8
    assert PART in Bundle.open(tmp_path / "out/bundle")


@pytest.mark.parametrize("length", [1, 5, STRETCHES, 100])
def test_an_answer_of_any_length_becomes_the_same_number_of_stretches(length):
    stretches = in_stretches(np.arange(length, dtype=np.float32)[:, None])
    assert stretches.shape == (STRETCHES, 1)
    assert stretches.mean() == pytest.approx((length - 1) / 2)


def test_a_file_that_joins_its_visit_later_keeps_the_estimated_total(site, tmp_path, home):
    naming = np.concatenate([quiet(30), said(", ".join(PICTURES))])
    with new_store(home) as store:
        for answers in ({"naming": naming}, {"naming": naming, "month": "March"}):
            write_visit(tmp_path / "study", "full", "P1_", **dict.fromkeys(FAULTLESS) | answers)
            list(Import(tmp_path / "study", "full", form=1).run(store, site[2].folder, 1))
        result = store.result(store.entries()[0].id)
    assert result.answer("month").score.heard == ("March",)
    assert ("estimated_total", "naming") in findings(result)


async def test_ending_a_paused_screening_keeps_the_estimated_total(site, home, monkeypatch):
    monkeypatch.setattr(panel, "TREMOR_S", 0)
    with new_store(home, "clinic") as store:
        room = Room(TypedExaminer(site[2], "en"), "full", store=store)
        room.go_on(until="recall", naming="um " * 30 + " ".join(PICTURES))
        async with on_duty(site[2], lambda app: ask_about_paused(app, store, store.unfinished()[0])) as nurse:
            await nurse.fills("paused", "finish")
            await nurse.fills("finish", "finish")
            await nurse.until(store.count)
        assert ("estimated_total", "naming") in findings(store.result(store.entries()[0].id))
