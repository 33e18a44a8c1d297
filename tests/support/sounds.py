"""Made-up noises, and ways to lay them over speech."""

import numpy as np

from voxcog.device.hearing.audio.files import write_audio
from voxcog.models.speech import SAMPLE_RATE_HZ


def times(seconds):
    return np.arange(round(seconds * SAMPLE_RATE_HZ)) / SAMPLE_RATE_HZ


def at_dbfs(samples, level_dbfs):
    return (samples / samples.std() * 10 ** (level_dbfs / 20)).astype(np.float32)


def fan(seconds, level_dbfs=-26, seed=0):
    hiss = np.random.default_rng(seed).standard_normal(len(times(seconds)))
    return at_dbfs(np.convolve(hiss, 0.8 ** np.arange(20), "same"), level_dbfs)


def alarm(seconds, level_dbfs=-26, seed=0):
    rng, time_s = np.random.default_rng(seed), times(seconds)
    beeps = np.sin(2 * np.pi * rng.uniform(1500, 2500) * time_s) * (time_s * rng.uniform(2, 3) % 1 < 0.5)
    return at_dbfs(beeps, level_dbfs)


def knock(level_dbfs=-14):
    return at_dbfs(fan(0.3) * np.exp(-6 * times(0.3)), level_dbfs)


def over(samples, sound, start_s=0.0):
    start = round(start_s * SAMPLE_RATE_HZ)
    return samples + np.pad(sound, (start, len(samples)))[: len(samples)]


def noise_folder(folder, clips_in_class=4):
    for make in (fan, alarm):
        (folder / make.__name__).mkdir(parents=True)
        for seed in range(clips_in_class):
            write_audio(folder / make.__name__ / f"{seed}.wav", make(2, seed=seed))
    return folder
