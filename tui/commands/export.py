"""`voxcog export`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...models.bundle import Bundle
from ...models.errors import MissingExtraError
from .options import add_bundle, add_json, add_language
from .per_file import print_json


def configure(parser: ArgumentParser) -> None:
    add_bundle(parser)
    add_language(parser)
    add_json(parser)
    parser.add_argument(
        "--whisper", metavar="MODEL", help="tiny, base (default), small, base.en, a hub name or a folder"
    )
    parser.add_argument(
        "--second-whisper", metavar="MODEL", help="the one that checks it: small (default), another, or none"
    )
    parser.add_argument("--embedder", metavar="MODEL", help="a sentence model's hub name or folder")
    parser.add_argument(
        "--voice", help="for the prompts: an openly licensed Piper voice's name, an .onnx file, or espeak-ng"
    )
    parser.add_argument(
        "--protocol",
        action="append",
        default=[],
        metavar="NAME_OR_FILE",
        help="render this protocol's prompts and pictures (default: the built-in ones); may be repeated",
    )
    parser.add_argument("--noise", type=Path, metavar="FOLDER", help="labelled clips, to learn noise sources")
    parser.add_argument(
        "--no-demo", action="store_true", help="leave out the simulated classifiers and person"
    )
    parser.add_argument(
        "--distill-audio",
        type=Path,
        metavar="FOLDER",
        help="unlabelled speech, to distil a cheaper encoder on",
    )
    parser.add_argument(
        "--distill-saving",
        type=int,
        choices=range(5, 40, 5),
        default=30,
        metavar="PERCENT",
        help="at least so many of the encoder's multiply-adds: 5, 10, ... 35 (default: %(default)s)",
    )
    parser.add_argument(
        "--distill-gate",
        type=float,
        default=0.5,
        metavar="POINTS",
        help="refuse a student with more added errors than this in 100 words (default: %(default)s)",
    )


def run(args: Namespace) -> int:
    try:
        from ...export.build import Order, build_bundle
        from ...export.noise.clips import read_noise_clips
        from ...export.whisper.distillation import Distillation
        from ...export.whisper.distillation.recordings import read_recordings
    except ModuleNotFoundError as error:
        raise MissingExtraError("Exporting", "export") from error
    distillation = None
    if args.distill_audio:
        noise = read_noise_clips(args.noise) if args.noise else ()
        distillation = Distillation(
            read_recordings(args.distill_audio),
            args.distill_saving / 100,
            args.distill_gate,
            args.language,
            noise,
        )
    choices = args.language, args.whisper, args.embedder, args.voice, args.protocol, args.noise
    order = Order(
        *choices, with_demo=not args.no_demo, distillation=distillation, second_whisper=args.second_whisper
    )
    bundle = build_bundle(args.bundle, order)
    if args.json:
        parity = {part.name: part.entry.facts.parity for part in bundle.parts()}
        print_json(
            {"status": "ok", "bundle": str(bundle.folder), "fingerprint": bundle.fingerprint, "parts": parity}
        )
    else:
        print(_as_text(bundle))
    return 0


def _as_text(bundle: Bundle) -> str:
    lines = [f"Bundle {bundle.fingerprint} in {bundle.folder}"]
    for part in bundle.parts():
        lines.append(f"  {part.name}: {part.entry.facts.source}")
        lines += [
            f"      {name.replace('_', ' ')}: {value:.4g}" for name, value in part.entry.facts.parity.items()
        ]
    return "\n".join(lines)
