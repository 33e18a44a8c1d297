"""What each noise and fault does to words and scores, and whether the verdict follows the harm."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from corpus import arguments
from matplotlib.figure import Figure
from noise_material import HALVES, SPEECH_RMS, in_room, noises, rms, silence, story_answers
from noise_trials import FAULTS, TOLERANCE, Judge, trials, word_error

from voxcog.device.hearing.audio.spans import find_speech
from voxcog.device.hearing.noise.quality import NoiseWatch
from voxcog.models.bundle import Bundle
from voxcog.models.speech import SAMPLE_RATE_HZ

WELL_HEARD = 0.25
"""The word error up to which a clean answer is a baseline. Worse ones change with the faintest noise."""
WAYS = ("screening", "voxcog noise", "no bundle")


@dataclass(frozen=True)
class Finding:
    kind: str
    amount: float
    word_error: float
    score_error: float
    well_heard: bool
    verdicts: dict[str, str]


def measure(data: Path, bundle: Bundle, half: str, repeats: int, cache: Path | None) -> list[Finding]:
    judge, watch, bare = Judge(bundle, cache), NoiseWatch(bundle), NoiseWatch(None)
    clean, findings = {}, []
    for trial in trials(data, half, repeats):
        hearing = judge.hear(trial.name, trial.answer, trial.samples)
        scored = judge.score(trial.answer, hearing)
        score, error = scored.score or 0, word_error(trial.answer, hearing, scored)
        clean_score, clean_error = clean.setdefault(trial.clean_name, (score, error))
        free = judge.hear(trial.name, trial.answer, trial.samples, knows_task=False)
        screening = watch.check_answer(trial.samples, hearing.speech, hearing.words)
        qualities = (
            screening,
            screening if free is hearing else watch.check_answer(trial.samples, free.speech, free.words),
            bare.check_answer(trial.samples, find_speech(trial.samples)),
        )
        verdicts = {way: quality.verdict for way, quality in zip(WAYS, qualities, strict=True)}
        score_error = abs(score - clean_score)
        findings.append(
            Finding(trial.kind, trial.amount, error, score_error, clean_error <= WELL_HEARD, verdicts)
        )
    return findings


def summarise(findings: list[Finding]) -> None:
    groups = defaultdict(list)
    for one in findings:
        harm = "harmed" if one.score_error > TOLERANCE else "unharmed"
        group = "clean" if one.kind == "clean" else f"{'fault' if one.kind in FAULTS else 'noise'}, {harm}"
        groups[group].append(one)
        if group.startswith("noise") and one.well_heard:
            groups[f"{group}, well heard"].append(one)
    print(f"{'% warned or blocked (blocked)':36}", *(f"{way:>12}" for way in WAYS))
    for group, own in sorted(groups.items()):
        print(f"{group:30} {len(own):5}", *(shares([one.verdicts[way] for one in own]) for way in WAYS))


def shares(verdicts: list[str]) -> str:
    counts = Counter(verdicts)
    return f"{100 - 100 * counts['ok'] / len(verdicts):5.1f} ({100 * counts['block'] / len(verdicts):4.1f})"


def plot(findings: list[Finding], path: Path) -> None:
    cells = defaultdict(lambda: defaultdict(list))
    for one in findings:
        flags = (
            one.score_error > TOLERANCE,
            one.verdicts["screening"] != "ok",
            one.verdicts["screening"] == "block",
        )
        cells[one.kind][one.amount].append((min(1, one.word_error), *flags, one.score_error / 5))
    del cells["clean"]
    figure = Figure((15, 2.4 * -(-len(cells) // 5) + 0.4), layout="constrained")
    labels = ("word error", "harmed", "warned or blocked", "blocked", "score error (1 = five items)")
    for place, (kind, own) in enumerate(cells.items(), 1):
        axes = figure.add_subplot(-(-len(cells) // 5), 5, place)
        lines = axes.plot(list(map(str, own)), [np.mean(rows, axis=0) for rows in own.values()], marker=".")
        axes.set(title=kind if kind in FAULTS else f"{kind}, SNR in dB", ylim=(-0.03, 1.03))
    figure.legend(lines, labels, loc="outside lower center", ncols=len(labels))
    figure.savefig(path, dpi=70)


def in_a_pause(data: Path, half: str, watch: NoiseWatch) -> None:
    """One cough or bark between two readings, 6 dB louder than the voice."""
    draw, answers, sounds = random.Random(0), story_answers(data, half), noises(data, half)
    verdicts = []
    for sound in sounds.get("coughing", []) + sounds["dog"]:
        speech, peak = draw.choice(answers).samples, int(np.abs(sound).argmax())
        once = sound[max(0, peak - SAMPLE_RATE_HZ // 4) : peak + SAMPLE_RATE_HZ // 2]
        samples = in_room(
            [speech, silence(0.3), once * np.float32(2 * SPEECH_RMS / rms(once)), silence(0.3), speech]
        )
        verdicts.append(watch.check_answer(samples, find_speech(samples)).verdict)
    print(f"{'a cough or bark in a pause':30} {len(verdicts):5}", shares(verdicts))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--half", choices=HALVES, default="reporting")
    parser.add_argument("--repeats", type=int, default=4, help="answers for each noise and level")
    parser.add_argument(
        "--cache", type=Path, help="keeps what was heard; delete it when the recogniser changes"
    )
    parser.add_argument("--plot", type=Path, default=Path("noise_damage.png"))
    args = parser.parse_args()
    bundle = Bundle.open(args.bundle)
    findings = measure(args.data, bundle, args.half, args.repeats, args.cache)
    summarise(findings)
    plot(findings, args.plot)
    in_a_pause(args.data, args.half, NoiseWatch(bundle))


if __name__ == "__main__":
    main()
