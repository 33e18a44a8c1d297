import ast
import json
import re
from pathlib import Path
from typing import get_args

import pytest
from fluent.syntax import parse, serialize
from fluent.syntax.ast import Junk, Resource
from fluent.syntax.ast import Message as Entry
from support.answers import NOW
from support.stored import DIGITS, MODELS, PROTOCOL

import voxcog
from voxcog.device.hearing.audio.devices import Fault
from voxcog.device.languages.folders import language_text
from voxcog.device.languages.wording import ENGLISH, FILES, Wording
from voxcog.device.protocols.loader import load_subtest
from voxcog.device.records.evidence import Answer, Evidence
from voxcog.device.records.hearing import typed_hearing
from voxcog.device.records.person import Person
from voxcog.device.records.quality import Problem
from voxcog.device.records.result import Floor, Level
from voxcog.device.records.scores import Missing
from voxcog.device.records.subtests import Unit
from voxcog.device.reports.facts import note_of
from voxcog.device.reports.outcome import word_outcome
from voxcog.device.scoring.assess import assess
from voxcog.device.scoring.kinds.scorer import ScoringContext
from voxcog.device.scoring.models import ScoringModels
from voxcog.device.scoring.norms.lookup import NoNorm
from voxcog.models.bundle import Bundle, BundleError
from voxcog.models.embedder import Embedder
from voxcog.models.messages import message, verbatim

SOURCES = [
    path
    for name in ("device", "models", "tui")
    for path in (Path(voxcog.__file__).parent / name).rglob("*.py")
]


def catalogue(language):
    """Each message's attributes and arguments."""
    entries = [entry for name in FILES for entry in parse(language_text(language, name)).body]
    assert not [entry.content for entry in entries if isinstance(entry, Junk)]
    found = [entry for entry in entries if isinstance(entry, Entry)]
    assert len({entry.id.name for entry in found}) == len(found)
    return {
        one.id.name: (
            [part.id.name for part in one.attributes],
            set(re.findall(r"\$(\w+)", serialize(Resource([one])))),
        )
        for one in found
    }


def test_german_has_every_message_with_the_same_arguments():
    english, german = catalogue("en"), catalogue("de")
    assert german.pop("marker")[1] - english.pop("marker")[1] == {"name"}
    assert german == english


def test_every_code_that_the_source_names_is_worded_with_its_arguments():
    english, checked = catalogue("en"), 0
    calls = (
        node
        for path in SOURCES
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call)
    )
    for call in calls:
        names_code = ast.unparse(call.func).rpartition(".")[2] in ("message", "say", "_say", "ENGLISH")
        if names_code and call.args and isinstance(code := call.args[0], ast.Constant):
            given = {keyword.arg for keyword in call.keywords}
            assert None in given or english[code.value.replace("_", "-")][1] <= given, code.value
            checked += 1
    assert checked > 150


@pytest.mark.parametrize(
    ("prefix", "values"),
    [
        ("status", get_args(Missing)),
        ("headline", get_args(Level)),
        ("next-step", get_args(Level)),
        ("basis", get_args(Floor)),
        ("advice", get_args(Problem)),
        ("fault", list(Fault)),
        ("score", get_args(Unit)),
        ("no-norm", get_args(NoNorm.__annotations__["reason"])),
    ],
)
def test_every_value_that_makes_a_code_is_worded(prefix, values):
    assert {f"{prefix}-{value}".replace("_", "-") for value in values} <= catalogue("en").keys()


def test_every_note_and_detail_of_a_hard_answer_is_worded(bundle):
    models = ScoringModels(bundle, "en")
    cases = map(
        json.loads, (Path(__file__).parents[1] / "cases" / "answers.jsonl").read_text("utf-8").splitlines()
    )
    for case in (one for one in cases if one["language"] == "en" and "." not in one["subtest"]):
        subtest = load_subtest(case["subtest"])
        score = models.score(subtest, typed_hearing(case["text"]), ScoringContext(now=NOW))
        assert all(note_of(item, ENGLISH) for item in score.items if item.note)
        assert all(ENGLISH(f"detail-{name}") for name in score.details)


def test_messages_nest_and_figures_are_written_as_the_language_does():
    cause = message("file-cut-off", sign=message("file-undecodable", seconds=2.5))
    assert "nach 2,5 s" in Wording("de")(message("named", name="{ $x }.wav", cause=cause))
    assert Wording("pt")(message("named", name="{ $x }.wav", cause=cause)).startswith(
        "{ $x }.wav: The recording"
    )


def test_a_very_long_argument_is_shortened_and_not_lost():
    assert ENGLISH(verbatim("word " * 1000)).startswith("word word")


def test_a_stored_warning_is_worded_in_the_readers_language():
    answer = Answer(subtest=DIGITS.name, missing="equipment_fault", notes=(message("file-empty"),))
    result = assess(PROTOCOL, Person(), Evidence(answers=(answer,)), MODELS)
    assert "Digits: Die Datei ist leer." in word_outcome(result, Wording("de")).warnings


def test_the_models_errors_read_the_same_from_their_codes(tmp_path):
    empty = Bundle.if_any(tmp_path)
    for attempt in (
        lambda: Bundle.open(tmp_path),
        lambda: empty.part("whisper"),
        lambda: Embedder(empty, "de"),
    ):
        with pytest.raises(BundleError) as raised:
            attempt()
        assert ENGLISH(raised.value.code) == str(raised.value)
