"""A distilled encoder beside the undistilled one, on speakers that neither it nor its gate has heard."""

import shutil
import time
from pathlib import Path

import numpy as np
from corpus import Clip, arguments, clips
from speed import error_percent

from voxcog.device.hearing.listening.listener import Listener
from voxcog.export.whisper.distillation.gate import OTHER_SPEEDS, added_errors, at_several_speeds
from voxcog.models.bundle import Bundle
from voxcog.models.speech import SAMPLE_RATE_HZ
from voxcog.models.whisper.network import Network
from voxcog.models.whisper.part import GRAPH_FILES, PART_NAME

UNKNOWN = "fleurs_unknown"
TIMED_S = (2, 5, 20)
ROUNDS = 9
RESAMPLES = 2000


def halves(data: Path, language: str) -> tuple[list[Clip], list[Clip]]:
    """To distil on, and to test on: every third English speaker is for the test, and every second German."""
    own = clips(data / f"speech_{language}")
    # FLEURS does not say who speaks, so it cannot be in the test.
    speakers = sorted({clip.speaker for clip in own} - {UNKNOWN})
    tested = speakers[1 :: 3 if language == "en" else 2]
    return [c for c in own if c.speaker not in tested], [c for c in own if c.speaker in tested]


def write_folder(data: Path, folder: Path) -> None:
    for language in ("en", "de"):
        for clip in halves(data, language)[0]:
            # As one speaker, FLEURS would take all the varied German to one side of export's own split.
            name = clip.path.stem if clip.speaker == UNKNOWN else clip.speaker
            (speaker := folder / f"{language}_{name}").mkdir(parents=True, exist_ok=True)
            shutil.copy(clip.path, speaker)


def compare_words(bundles: list[Bundle], tested: list[Clip], language: str, speeds: int) -> None:
    """Each clip is heard at the first `speeds` of the gate's, which start with its own."""
    listeners = [Listener(bundle, language) for bundle in bundles]
    words = np.array([len(clip.transcript.split()) for clip in tested])
    by_speed, cpu_s = np.zeros((speeds, 2, len(tested))), np.zeros(2)
    counted, shifts_s = 0, []
    for listener in listeners:
        listener.load()
    for index, clip in enumerate(tested):
        for speed, samples in zip(range(speeds), at_several_speeds([clip.samples()]), strict=False):
            hearings = []
            for side, listener in enumerate(listeners):
                started_s = time.process_time()
                hearings.append(listener.listen(samples))
                cpu_s[side] += time.process_time() - started_s
                by_speed[speed, side, index] = error_percent([clip.transcript], [hearings[-1].text], language)
            counted += added_errors(*(hearing.words for hearing in hearings), language)
            if hearings[0].text == hearings[1].text:
                pairs = zip(*(hearing.words for hearing in hearings), strict=True)
                shifts_s += [abs(one.start_s - other.start_s) for one, other in pairs]
    print(f"{language}, WER at each speed:", np.average(by_speed, axis=2, weights=words).round(1).tolist())
    percents = by_speed.mean(axis=0)
    before, after = np.average(percents, axis=1, weights=words)
    draws = np.random.default_rng(0).integers(len(tested), size=(RESAMPLES, len(tested)))
    changes = np.average((percents[1] - percents[0])[draws], axis=1, weights=words[draws])
    low, high = np.percentile(changes, [2.5, 97.5])
    print(
        f"{language}: {len({clip.speaker for clip in tested})} speakers, {words.sum()} words, "
        f"WER {before:.1f}% to {after:.1f}% ({after - before:+.1f}, 95% interval {low:+.1f} to {high:+.1f}), "
        f"by the gate's count {100 * counted / words.sum() / len(by_speed):+.1f}; "
        f"95% of words start within {1000 * np.percentile(shifts_s, 95):.0f} ms of each other; "
        f"listening takes {cpu_s[1] / cpu_s[0]:.2f} of the CPU time",
        flush=True,
    )


def compare_encoders(bundles: list[Bundle]) -> None:
    parts = [bundle.part(PART_NAME) for bundle in bundles]
    networks = [Network(*(part.file(f"fast/{name}") for name in GRAPH_FILES)) for part in parts]
    for seconds in TIMED_S:
        samples = np.random.default_rng(0).random(seconds * SAMPLE_RATE_HZ, np.float32)
        cpu_s = np.zeros((ROUNDS, 2))
        for turn, side in np.ndindex(cpu_s.shape):
            started_s = time.process_time()
            networks[side].encode(samples)
            cpu_s[turn, side] = time.process_time() - started_s
        before, after = 1000 * np.median(cpu_s, axis=0)
        print(f"Encoding {seconds} s: {before:.1f} to {after:.1f} CPU-ms ({after / before:.2f})", flush=True)


def main() -> None:
    parser = arguments(__doc__)
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("--write", type=Path, metavar="FOLDER", help="copy the clips to distil on there")
    task.add_argument("--distilled", type=Path, metavar="DIR", help="compare this bundle with --bundle")
    speeds = range(1, 2 + len(OTHER_SPEEDS))
    parser.add_argument("--speeds", type=int, choices=speeds, default=speeds[-1], help="to hear each clip at")
    args = parser.parse_args()
    if args.write:
        write_folder(args.data, args.write)
        return
    bundles = [Bundle.open(args.bundle), Bundle.open(args.distilled)]
    # A device would not use the student in a language that the gate could not measure.
    bundles[1].part(PART_NAME).entry.facts.settings["distilled_for"] = ()
    compare_encoders(bundles)
    for language in ("en", "de"):
        compare_words(bundles, halves(args.data, language)[1], language, args.speeds)


if __name__ == "__main__":
    main()
