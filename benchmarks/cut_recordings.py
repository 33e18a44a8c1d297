"""How often is a recording that is cut in mid-speech noticed, and a whole one taken for cut?"""

import numpy as np
from corpus import arguments, clips

from voxcog.device.hearing.audio.spans import find_speech
from voxcog.device.hearing.editing import cut_edges
from voxcog.models.speech import SAMPLE_RATE_HZ

CUTS_FOR_EACH = 4


def edges(samples):
    return cut_edges(samples, find_speech(samples), from_file=True)


def main():
    args, rng = arguments(__doc__).parse_args(), np.random.default_rng(0)
    whole, cut = [], []
    for clip in clips(args.data / "speech_en", ""):
        speech = find_speech(samples := clip.samples())
        whole.append(edges(samples))
        lengths_s = np.array([span.duration_s for span in speech])
        for at in rng.choice(len(speech), CUTS_FOR_EACH, p=lengths_s / lengths_s.sum()):
            cut_s = rng.uniform(speech[at].start_s, speech[at].end_s)
            if speech[0].start_s + 0.3 < cut_s < speech[-1].end_s - 0.3:
                before, after = np.split(samples, [round(cut_s * SAMPLE_RATE_HZ)])
                cut.append((edges(after)[0], edges(before)[1]))
    print("| Recordings | n | Start flagged | End flagged |\n|---|---|---|---|")
    for name, found in (("Whole", whole), ("Cut within speech", cut)):
        print(f"| {name} | {len(found)} | {' | '.join(f'{share:.0%}' for share in np.mean(found, axis=0))} |")


if __name__ == "__main__":
    main()
