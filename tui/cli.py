"""The `voxcog` command. Only the chosen command's module is imported, which keeps start-up short."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module

from .. import __version__
from ..models.errors import VoxcogError
from ..models.memory import share_one_heap

COMMANDS = {
    "demo": "take a simulated person through a screening, building the models first if needed",
    "screen": "give a screening from the microphone, or score one from recordings",
    "serve": "show the app in this device's own browser",
    "icon": "add an icon that starts voxcog and opens its page",
    "transcribe": "write down recordings, with word times and pauses",
    "score": "score recordings or transcripts of one subtest",
    "assess": "give the outcome for each row of a table of raw scores",
    "noise": "say whether noise spoils recordings",
    "export": "build a bundle of models",
    "bundle": "pack a bundle into one file, or install one",
    "train": "train and evaluate classifiers on your own cohort",
    "noise-study": "measure how noise shifts a cohort's features and classifiers",
    "import": "score a folder of existing recordings into the store",
    "data": "export, merge, mend, back up or erase stored screenings",
    "validate": "compare stored screenings with your own examiners and diagnoses",
    "usb": "write an offline installer for a Raspberry Pi",
    "doctor": "check this device",
    "bench": "time this device",
}


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # A service's locale is often ASCII, and names are not.
    arguments = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(
        prog="voxcog", description="An offline spoken screening for cognitive impairment. Not a diagnosis."
    )
    parser.add_argument("--version", action="version", version=f"voxcog {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")
        if arguments[:1] == [name]:
            # `import` is a keyword, so its module carries an underscore.
            module_name = "import_" if name == "import" else name.replace("-", "_")
            module = import_module(f".commands.{module_name}", __package__)
            module.configure(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(arguments or ["--help"])
    share_one_heap()
    try:
        return int(args.run(args))
    except BrokenPipeError:
        return 1
    except (VoxcogError, OSError) as error:
        print(f"voxcog: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
