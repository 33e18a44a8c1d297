"""`voxcog train`: a cohort's table in; a report and a bundle out."""

from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path

from msgspec.structs import replace

from ...device.languages.printable import printable
from ...device.protocols.loader import load_protocol, load_subtest
from ...device.records.classifications import Topic
from ...device.records.subtests import Subtest
from ...models.errors import MissingExtraError, VoxcogError
from . import options
from .labelling import add_labelling, labelling_of
from .train_estimates import fit_and_report, read_experts

LONGEST_DELAY_MIN = 24 * 60


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("cohort", type=Path, metavar="COHORT", help="participant, label, and text or audio")
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="for the report and the bundle"
    )
    parser.add_argument(
        "--quick", action="store_true", help="shrink the searches, and tune only the top layer"
    )
    options.add_language(parser)
    options.add_bundle(parser)
    task = parser.add_argument_group("what the cohort was asked")
    task.add_argument(
        "--subtest", metavar="NAME", help="a story or picture subtest: built in, or a TOML file"
    )
    task.add_argument("--protocol", metavar="FILE", help="a site's protocol, which holds that subtest")
    task.add_argument("--form", type=int, default=1, metavar="N", help="which of its forms (default: 1)")
    task.add_argument("--delay-min", type=float, metavar="MIN", help="minutes from the story to its recall")
    task.add_argument("--store", action="store_true", help="take the answers from this machine's store")
    task.add_argument("--simulated", action="store_true", help="the people are made up: label everything so")
    task.add_argument(
        "--total-cuts",
        type=int,
        nargs=2,
        default=(5, 9),
        metavar=("MCI", "DEMENTIA"),
        help="the first expert_total of each group (default: 5 9)",
    )
    add_labelling(parser)
    models = parser.add_argument_group("models")
    models.add_argument(
        "--ship",
        default="",
        choices=("bag_of_words", "linear_markers", "blend", "xgboost", "roberta"),
        help="the model for the bundle (default: the one that cross-validation chooses)",
    )
    models.add_argument(
        "--text-model",
        metavar="NAME",
        help="a RoBERTa-family hub name or folder (default: roberta-base; xlm-roberta-base if not English)",
    )
    models.add_argument(
        "--embedder", default="", metavar="NAME", help="report a second informativeness index"
    )
    models.add_argument("--all-markers", action="store_true", help="let devices need the markers extra")
    models.add_argument("--noise", type=Path, metavar="FOLDER", help="also train on copies with these noises")
    models.add_argument(
        "--acoustic",
        action="append",
        default=[],
        choices=("conventional", "egemaps", "wav2vec"),
        help="report this acoustic set among all markers; may be repeated",
    )


def run(args: Namespace) -> int:
    if not all(find_spec(name) for name in ("torch", "xgboost")):
        raise MissingExtraError("Training", "export")
    if args.all_markers and not all(map(find_spec, ("spacy", "parselmouth"))):
        raise MissingExtraError("--all-markers", "markers")
    if "egemaps" in args.acoustic and not find_spec("opensmile"):
        raise MissingExtraError("--acoustic egemaps", "egemaps")
    from ...export.training.cohort import read_cohort

    rated, has_answers = read_experts(args)
    if rated and not has_answers:
        return fit_and_report(rated, args)
    subtest = _subtest(args)
    topic = _topic(args, subtest)
    entries = read_cohort(args.cohort, args.store, subtest, labelling_of(args))
    if args.store:
        from ...export.training.stored import stored_answers
        from .passphrases import unlock

        with unlock() as store:
            entries, topic = stored_answers(args.cohort, entries, store, topic)
    if (args.noise or args.acoustic) and not any(entry.audio for entry in entries):
        raise VoxcogError("--noise and --acoustic need recordings, and the table has none.")

    # Only now, since these take seconds to import and a faulty table should be refused at once.
    from ...export.build import bundle_to_train
    from ...export.cache import Cache
    from ...export.noise.clips import read_noise_clips
    from ...export.training.effort import FULL, QUICK
    from ...export.training.report.page import HTML_FILE, summary, write_report
    from ...export.training.train import CACHE_FOLDER, TrainingRequest, default_text_model, train_into

    request = TrainingRequest(
        table=args.cohort,
        language=args.language,
        topic=topic,
        effort=QUICK if args.quick else FULL,
        text_model=args.text_model or default_text_model(args.language),
        other_embedder=args.embedder,
        all_markers=args.all_markers,
        simulated=args.simulated,
        ship=args.ship,
        acoustic_sets=args.acoustic,
        noise=read_noise_clips(args.noise) if args.noise else (),
    )
    bundle = bundle_to_train(args.out, args.bundle, args.language, args.protocol)
    report = train_into(bundle, entries, request, Cache(args.out / CACHE_FOLDER))
    write_report(report, args.out)
    print(printable(f"{summary(report)}\n\nReport: {args.out / HTML_FILE}\nBundle: {bundle.folder}"))
    return fit_and_report(rated, args) if rated else 0


def _subtest(args: Namespace) -> Subtest | None:
    if args.protocol:
        subtests = load_protocol(args.protocol, args.language, args.form).subtests
        return next((subtest for subtest in subtests if subtest.name == args.subtest), None)
    return load_subtest(args.subtest, args.language, args.form) if args.subtest else None


def _topic(args: Namespace, subtest: Subtest | None) -> Topic:
    if args.delay_min is not None and not 0 <= args.delay_min <= LONGEST_DELAY_MIN:
        raise VoxcogError(f"--delay-min must lie between 0 and {LONGEST_DELAY_MIN}.")
    if not args.subtest and (args.store or args.embedder or args.protocol):
        raise VoxcogError("--store, --embedder and --protocol need --subtest, to say what was asked.")
    topic = subtest and subtest.topic() if args.subtest else Topic()
    if not topic:
        raise VoxcogError(f"--subtest {args.subtest} names no story or picture description.")
    if topic.kind != "story" and (args.embedder or args.delay_min is not None):
        raise VoxcogError("--embedder and --delay-min are for stories only.")
    if args.delay_min is None:
        return topic
    return replace(topic, delayed=args.delay_min > 0, delay_s=60 * args.delay_min)
