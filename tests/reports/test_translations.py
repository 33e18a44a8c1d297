import ast
import tomllib
from pathlib import Path

import pytest
from support.screenings import Room, TypedExaminer

import voxcog
from voxcog.device.languages.wording import Wording
from voxcog.device.reports.outcome import word_outcome

GERMAN = tomllib.loads((TRANSLATIONS / "de.toml").read_text("utf-8"))


@pytest.mark.parametrize(
    ("english", "german"),
    [
        (
            'the marker "Speech rate" (7.1) lies far outside its cohort\'s range',
            "das Merkmal „Sprechtempo“ (7.1) liegt weit außerhalb des Bereichs der Kohorte",
        ),
        (
            "whisper: the fast model is unusable: a_b.onnx in the bundle is damaged. Check its cable.",
            "whisper: das schnelle Modell ist unbrauchbar: a_b.onnx im Modellpaket ist beschädigt. "
            "Prüfen Sie das Kabel.",
        ),
        ("{0} is new. The disk is full.", "{0} is new. Der Speicherplatz ist voll."),
    ],
)
def test_reasons_are_translated_with_their_names_and_figures(english, german):
    assert (translated(english, "de"), translated(english, "en")) == (german, english)


def test_a_german_result_gives_its_warnings_in_german(bundle):
    room = Room(TypedExaminer(bundle, "en"), "brief")
    room.administration.skip("equipment_fault", "The file is empty.")
    assert any("Die Datei ist leer." in one for one in word_outcome(room.finish(), Wording("de")).warnings)


def test_every_translation_is_of_something_that_the_program_still_says():
    package = Path(voxcog.__file__).parent
    sources = (
        path for name in ("device", "models", "tui/commands") for path in (package / name).rglob("*.py")
    )
    nodes = (node for path in sources for node in ast.walk(ast.parse(path.read_bytes())))
    said = "\n".join(str(node.value) for node in nodes if isinstance(node, ast.Constant))
    assert not [key for key in GERMAN if not all(piece.strip(": ") in said for piece in key.split(BLANK))]
    assert not [key for key, german in GERMAN.items() if key.count(BLANK) != german.count(BLANK)]
