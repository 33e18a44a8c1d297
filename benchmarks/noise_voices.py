"""Whether a helper who supplies part of an answer, or all of it, earns the person points unflagged."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from corpus import Clip, arguments
from noise_material import HALVES, Answer, answer_of, in_room, joined, speakers
from noise_trials import Judge

from voxcog.device.hearing.audio.spans import find_speech
from voxcog.device.hearing.noise.quality import NoiseWatch
from voxcog.models.bundle import Bundle

HELPER_LEVELS_DB = (0, -6, -12)
LONGEST_CLIP_S = 7


def pairs(data: Path, half: str, count: int) -> Iterator[tuple[list[Clip], list[Clip], list[Clip]]]:
    """What the person said earlier, what they say now, and what a helper from the same corpus adds."""
    draw = random.Random(half)
    corpora = [
        (speakers(data / "digits", "fsdd", half), 10, 5, 2),
        (speakers(data / "digits", "an4", half), 2, 1, 1),
        (speakers(data / "speech_en", "speechocean762", half), 2, 1, 1),
        (speakers(data / "speech_en", "librispeech_other", half), 2, 1, 1),
    ]
    for index in range(count):
        people, earlier, now, added = corpora[index % len(corpora)]
        short = [[clip for clip in own if clip.seconds < LONGEST_CLIP_S] for own in people]
        person, helper = draw.sample([own for own in short if len(own) >= earlier + now], 2)
        own = draw.sample(person, earlier + now)
        yield own[:earlier], own[earlier:], draw.sample(helper, added)


def outcome(judge: Judge, watch: NoiseWatch, answer: Answer, own_points: float) -> str:
    hearing = judge.hear(str(hash(answer.samples.tobytes())), answer, answer.samples)
    quality = watch.check_answer(answer.samples, hearing.speech, hearing.words)
    if (judge.score(answer, hearing).score or 0) <= own_points:
        return "no gain"
    if judge.score(answer, hearing.with_doubts(quality.doubts)).lowest <= own_points:
        return "all of the gain doubtful"
    return "warned" if quality.verdict != "ok" else "some doubt" if quality.doubts else "UNFLAGGED"


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--half", choices=HALVES, default="reporting")
    parser.add_argument("--pairs", type=int, default=48)
    args = parser.parse_args()
    bundle, draw = Bundle.open(args.bundle), random.Random(0)
    judge, unknowing, counts = Judge(bundle), NoiseWatch(bundle), defaultdict(Counter)
    for earlier_clips, own_clips, added_clips in pairs(args.data, args.half, args.pairs):
        own, added = joined(own_clips, draw), joined(added_clips, draw)
        watch = NoiseWatch(bundle).for_one_person()
        watch.learn_voice(clip.path for clip in earlier_clips)
        alone = answer_of(own_clips + added_clips, in_room([own]))
        own_points = judge.score(alone, judge.hear(str(hash(own.tobytes())), alone, alone.samples)).score or 0
        quality = watch.check_answer(alone.samples, find_speech(alone.samples))
        counts["no helper, voice known"]["doubted" if quality.doubts else "not doubted"] += 1
        for level_db in HELPER_LEVELS_DB:
            helper = added * np.float32(10 ** (level_db / 20))
            both = answer_of(own_clips + added_clips, in_room([own, helper]))
            for setting, each, answer, points in (
                ("adds to the answer, voice unknown", unknowing, both, own_points),
                ("adds to the answer, voice known", watch, both, own_points),
                ("answers alone, voice known", watch, answer_of(added_clips, in_room([helper])), 0),
            ):
                counts[f"{setting}, {level_db:3} dB"][outcome(judge, each, answer, points)] += 1
    for setting, count in sorted(counts.items()):
        print(f"{setting:45}", ", ".join(f"{name} {number}" for name, number in sorted(count.items())))


if __name__ == "__main__":
    main()
