"""The same files through each command that makes a screening of them."""

import io
import json
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import mkdtemp

from support.answers import NOW
from support.screenings import FAULTLESS, PERSON

from voxcog.device import api
from voxcog.device.hearing.audio.files import write_audio
from voxcog.device.protocols.loader import load_protocol
from voxcog.tui.cli import main
from voxcog.tui.commands.per_file import as_data
from voxcog.tui.commands.showing import outcome_report

AT = f"{NOW:%Y-%m-%d %H:%M}"


def printed(*arguments):
    with redirect_stdout(out := io.StringIO()):
        code = main([*map(str, arguments), "--json"])
    return code, [json.loads(line) for line in out.getvalue().splitlines()]


def write_visit(folder, protocol="brief", prefix="", **answers):
    """Transcripts of a faultless screening but for `answers`: each a text, samples, or None for no file."""
    folder.mkdir(exist_ok=True)
    for name in (one.name for one in load_protocol(protocol).spoken_subtests):
        if isinstance(answer := answers.get(name, FAULTLESS[name]), str):
            (folder / f"{prefix}{name}.txt").write_text(answer)
        elif answer is not None:
            write_audio(folder / f"{prefix}{name}.wav", answer)
    return folder


def from_folder(bundle, scratch, protocol="brief", at=AT, **answers):
    folder = write_visit(Path(mkdtemp(dir=scratch)), protocol, **answers)
    person = ("--age", PERSON.age_years, "--schooling", PERSON.schooling_years)
    (result,) = printed(
        "screen", "--from", folder, "--protocol", protocol, "--at", at, *person, "--bundle", bundle.folder
    )[1]
    return result


def imported(bundle, scratch, protocol="brief", at=AT, **answers):
    folder = write_visit(Path(mkdtemp(dir=scratch)), protocol, "P1_", **answers)
    (table := folder / "people.csv").write_text(
        f"participant,date,age,schooling\nP1,{at},{PERSON.age_years},{PERSON.schooling_years}"
    )
    # A home's store has no passphrase to stretch.
    with api.create_store(api.Site(mode="home"), home=Path(mkdtemp(dir=scratch)))[0] as store:
        store.site = api.Site(mode="field")
        list(api.Import(folder, protocol, naming=api.Naming(table=table)).run(store, bundle.folder, 1))
        return store.result(store.entries()[0].id)


def gist(result):
    """What must be the same on every route, of a result or of its JSON."""
    if not isinstance(result, dict):
        result = as_data(
            outcome_report(result)
            | {"subtests": [result.answer(one.name).score for one in result.protocol.spoken_subtests]}
        )
    scores = {
        one["name"]: (one["status"], one["score"], one["lowest"], one["highest"])
        for one in result["subtests"]
    }
    return result["outcome"], result["outcome_range"], result["findings"], result["possible_findings"], scores


def by_files(bundle, scratch, protocol="brief", at=AT, **answers):
    """The imported result, once `screen --from` is seen to agree with it."""
    result = imported(bundle, scratch, protocol, at, **answers)
    assert gist(from_folder(bundle, scratch, protocol, at, **answers)) == gist(result)
    return result
