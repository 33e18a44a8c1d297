import csv
import json
import re
import zipfile

import numpy as np
import pytest
from fhir.resources.R4B.bundle import Bundle as ModelledBundle
from fhirclient.models.bundle import Bundle as R4Bundle
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from praatio.textgrid import openTextgrid
from support.answers import spoken
from support.stored import DIGITS, MARCH, MODELS, progress, result, with_evidence

from voxcog import __version__
from voxcog.device.api import table_rows
from voxcog.device.records.evidence import Answer
from voxcog.device.records.hearing import Hearing
from voxcog.device.records.scores import unscored
from voxcog.device.study.textgrid import textgrid_of
from voxcog.models.speech import Word

EVERY_FORMAT = ("--format", "csv", "--format", "redcap", "--format", "fhir")


@pytest.fixture
def exported(store, voxcog, tmp_path):
    begun = progress("=1+1", "3 4 7 marmalade", name="Wilhelmina", age_years=81, keeps_audio=True)
    store.keep_audio(begun, begun.evidence.answers[0].id, np.zeros(64000, np.float32))
    store.save_result(result(begun))
    doubtful = result(
        with_evidence(progress("P2"), answers=(Answer(subtest="digits", hearing=spoken("9*")),)), MARCH, False
    )
    marked = replace(doubtful.answers[0], markers={"rate": -0.5})
    store.save_result(replace(doubtful, answers=(marked, doubtful.answers[1])))

    def export(*options):
        assert voxcog("data", "export", tmp_path / "out", *options)[0] == 0
        return tmp_path / "out"

    return export


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_missing_is_never_zero_and_a_formula_stays_text(exported, store):
    folder = exported()
    subtests = rows(folder / "subtests.csv")
    assert [(row["participant"], row["status"], row["score"]) for row in subtests] == [
        ("'=1+1", "ok", "2"),
        ("'=1+1", "could_not_hear", ""),
        ("P2", "needs_review", "0"),
        ("P2", "could_not_hear", ""),
    ]
    assert {(row["version"], row["bundle"]) for row in subtests} == {(__version__, MODELS.fingerprint)}
    assert rows(folder / "measures.csv")[-1]["value"] == "-0.5"
    assert [row["score"] for row in table_rows(store, "subtests")] == [2, None, 0, None]


def test_the_codebook_has_every_column_and_every_value(exported):
    folder = exported("--names", "--transcripts")
    codebook = [entry for entry in rows(folder / "codebook.csv") if entry["type"] != "value"]
    for table in ("screenings", "subtests", "items", "measures", "classifiers", "corrections"):
        entries = {entry["column"]: entry for entry in codebook if entry["table"] == table}
        assert (folder / f"{table}.csv").read_text().splitlines()[0].split(",") == list(entries)
        for row in rows(folder / f"{table}.csv"):
            assert all(row[n] in ("", *e["values"].split(" | ")) for n, e in entries.items() if e["values"])


@pytest.mark.parametrize("asked", [(), ("--names", "--transcripts", "--audio")])
def test_names_words_and_audio_go_out_only_when_asked_for(exported, asked):
    folder = exported(*EVERY_FORMAT, *asked)
    for files in (("screenings.csv", "subtests.csv"), ("redcap_data.csv",), ("fhir_bundle.json",)):
        text = "".join((folder / name).read_text() for name in files)
        assert ("Wilhelmina" in text, "marmalade" in text) == (bool(asked), bool(asked))
    assert len(list(folder.rglob("*.wav"))) == bool(asked)
    assert not any(path.stat().st_mode & 0o077 for path in (folder, *folder.rglob("*")))


def test_redcap_data_fits_its_dictionary(exported):
    folder = exported("--format", "redcap", "--redcap-id", "study_id", "--redcap-event", "baseline_arm_1")
    dictionary, data = rows(folder / "redcap_dictionary.csv"), rows(folder / "redcap_data.csv")
    names = [entry["Variable / Field Name"] for entry in dictionary]
    assert len(dictionary[0]) == 18
    assert len(set(names)) == len(names)
    assert all(re.fullmatch("[a-z][a-z0-9_]{0,25}", name) for name in names)
    assert [name for name in data[0] if not name.startswith("redcap_")] == [*names, "voxcog_complete"]
    assert (data[0]["redcap_repeat_instance"], data[0]["vx_day"], data[0]["vx_backward_score"]) == (
        "1",
        "2026-03-04",
        "",
    )
    status = dictionary[names.index("vx_backward_status")]
    assert f"{data[0]['vx_backward_status']}," in status["Choices, Calculations, OR Slider Labels"]
    with zipfile.ZipFile(folder / "redcap_instrument.zip") as archive:
        assert archive.read("instrument.csv").count(b"\n") == len(names)


def test_the_fhir_bundle_is_valid_r4_and_whole(exported):
    text = (exported("--format", "fhir", "--names", "--transcripts") / "fhir_bundle.json").read_text()
    R4Bundle(bundle := json.loads(text), strict=True)  # R4's elements and their counts,
    ModelledBundle.model_validate(bundle)  # and the form of each value.
    assert set(re.findall('"reference":"(.*?)"', text)) <= {entry["fullUrl"] for entry in bundle["entry"]}
    *resources, codes = (entry["resource"] for entry in bundle["entry"])
    assert set(re.findall(f'"system":"{codes["url"]}","code":"(.*?)"', text)) == {
        c["code"] for c in codes["concept"]
    }
    scored, unheard, _, zero, *_ = (one for one in resources if one["resourceType"] == "Observation")
    assert (scored["valueQuantity"]["value"], zero["valueQuantity"]["value"]) == (2, 0)
    assert (unheard["dataAbsentReason"]["coding"][0]["code"], "valueQuantity" in unheard) == (
        "not-performed",
        False,
    )
    assert ("effectiveDateTime" in scored, "effectiveDateTime" in zero) == (True, False)
    assert scored["status"] == "preliminary"


def test_textgrids_need_transcripts_and_a_used_folder_is_refused(exported, voxcog, tmp_path):
    assert "--transcripts" in voxcog("data", "export", tmp_path / "out", "--format", "textgrid")[2]
    folder = exported("--format", "textgrid", "--transcripts", "--audio")
    (recording,) = folder.rglob("*.wav")
    grid = openTextgrid(str(recording.with_suffix(".TextGrid")), includeEmptyIntervals=False)
    assert [tuple(entry) for entry in grid.getTier("items").entries][1] == (
        1.5,
        2,
        "4 (not credited, wrong)",
    )
    assert "not empty" in voxcog("data", "export", folder)[2]


times = st.integers(0, 4000).map(lambda ms: ms / 2000)


@given(st.lists(st.tuples(st.sampled_from(['"a"', "größe", "b"]), times, times), max_size=8))
def test_any_word_times_make_a_tier_without_gaps_or_overlaps(tmp_path_factory, said):
    words = tuple(Word(text, *sorted(ends)) for text, *ends in said)
    path = tmp_path_factory.getbasetemp() / "any.TextGrid"
    path.write_text(
        textgrid_of(Hearing(words=words, duration_s=1.5), unscored(DIGITS, "no_response")), "utf-8"
    )
    grid = openTextgrid(str(path), includeEmptyIntervals=True, reportingMode="error")
    entries = grid.getTier("words").entries
    assert [0, *(entry.end for entry in entries)] == [*(entry.start for entry in entries), grid.maxTimestamp]
    labels = [label for entry in entries if entry.label for label in entry.label.split(" | ")]
    assert sorted(labels) == sorted(word.text for word in words)
