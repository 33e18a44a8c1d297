"""How often are real recordings flagged as voice-activated, as they are and with their silences cut?"""

import numpy as np
from corpus import arguments, clips

from voxcog.device.hearing.audio.spans import find_speech
from voxcog.device.hearing.editing import BREATH_WITHIN_S, pauses_look_cut
from voxcog.device.protocols.loader import load_subtest
from voxcog.device.records.hearing import Hearing
from voxcog.models.speech import SAMPLE_RATE_HZ

FRAME = SAMPLE_RATE_HZ // 50
BELOW_SPEECH_DB = 20


def voice_activated(samples, hold_s):
    """What a recorder keeps if it stops once the level has been low for `hold_s`."""
    frames = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME)
    levels_db = 10 * np.log10(np.mean(frames**2, axis=1) + 1e-12)
    loud = levels_db > np.percentile(levels_db, 90) - BELOW_SPEECH_DB
    running = np.convolve(loud, np.ones(1 + round(hold_s * SAMPLE_RATE_HZ / FRAME)))[: len(loud)] > 0
    return frames[running].ravel()


def main():
    data = arguments(__doc__).parse_args().data
    found = [clip for folder in ("speech_en", "speech_de") for clip in clips(data / folder)]
    recordings = [clip.samples() for clip in found if clip.seconds >= BREATH_WITHIN_S]
    story = load_subtest("story")
    for hold_s in (None, 0.2, 1.0):
        flagged = 0
        for whole in recordings:
            samples = whole if hold_s is None else voice_activated(whole, hold_s)
            hearing = Hearing(words=(), speech=find_speech(samples), duration_s=len(samples) / SAMPLE_RATE_HZ)
            flagged += pauses_look_cut(story, hearing)
        treatment = "as recorded" if hold_s is None else f"stopping after {hold_s} s"
        print(f"{treatment}: {flagged} of {len(recordings)} flagged")


if __name__ == "__main__":
    main()
