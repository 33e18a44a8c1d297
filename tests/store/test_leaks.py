import asyncio

from support.scripted_person import sitting
from support.stored import new_store

from voxcog.device.protocols.loader import load_protocol
from voxcog.device.records.person import Person
from voxcog.tui.person.screening import give_screening


async def test_a_kiosk_leaves_no_name_or_word_in_its_folder_or_temporary_files(
    bundle, tmp_path, home, monkeypatch
):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    monkeypatch.setattr("tempfile.tempdir", None)
    monkeypatch.chdir(temporary)
    person = Person(name="Wilhelmina Quartermaine", age_years=78, schooling_years=12)

    def leaks():
        files = [path for path in tmp_path.rglob("*") if path.is_file()]
        assert home / "store" / "screenings.db" in files
        texts = {path: f"{path.name} {path.read_bytes()}".lower() for path in files}
        return [
            path
            for path in files
            if any(word in texts[path] for word in ("wilhelmina", "kitchen", "wavefmt"))
        ]

    async def flow(app):
        await give_screening(app, store, person, load_protocol("story"), None)
        await asyncio.Event().wait()

    with new_store(home, "clinic") as store:
        async with sitting(bundle, flow, monkeypatch) as sitter:
            await sitter.answers(consent_staff="yes", keep_audio="yes")
            await sitter.passes_checks()
            await sitter.answers(ready="go")
            await sitter.says("She was in the kitchen.")
            await sitter.sees("thanks")
            assert not leaks()
        (answer,) = store.history(person.id)[0].answers
        assert "kitchen" in answer.hearing.text
        assert store.audio(answer.id) is not None
    assert not leaks()
