"""What the icon runs. There is no terminal, so a failure is shown in the browser."""

import html
import io
import os
import traceback
import webbrowser
from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout

from ...device.languages.wording import Wording
from ...device.store.locations import default_reports_folder
from ...device.store.site import read_site
from ...models.errors import VoxcogError
from ..cli import main

PROBLEM_FILE = "voxcog-problem.html"


def start(arguments: Sequence[str] | None = None) -> int:
    parser = ArgumentParser()
    parser.add_argument("--home")
    parser.add_argument("--language", default="en")
    args, options = parser.parse_known_args(arguments)
    if args.home:
        os.environ["VOXCOG_HOME"] = args.home
    said = io.StringIO()
    with redirect_stdout(io.StringIO()), redirect_stderr(said):
        try:
            # Once the device is set up, its own setting decides.
            code = main(["serve", *options, *([] if read_site() else [f"--language={args.language}"])])
        except Exception as error:  # noqa: BLE001 - it would otherwise end without a sign
            print(error if isinstance(error, VoxcogError) else traceback.format_exc(), file=said)
            code = 1
    if code:
        _show_problem(said.getvalue(), Wording(args.language))
    return code


def _show_problem(cause: str, say: Wording) -> None:
    title, advice, cause = map(html.escape, (say("icon-problem-title"), say("icon-problem-advice"), cause))
    page = default_reports_folder() / PROBLEM_FILE  # A snap's browser reads no hidden or temporary folder.
    page.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    page.write_text(
        f'<!doctype html><html lang="{say.language}"><meta charset="utf-8"><title>{title}</title>'
        '<body style="font: 1.6rem/1.5 sans-serif; max-width: 40em; margin: 2em auto; padding: 0 1em">'
        f'<h1>{title}</h1><p>{advice}</p><pre style="white-space: pre-wrap; font-size: 70%">{cause}</pre>',
        encoding="utf-8",
    )
    webbrowser.open(page.absolute().as_uri())


if __name__ == "__main__":
    raise SystemExit(start())
