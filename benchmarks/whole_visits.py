"""Does a whole visit get the scores that its answers get as separate files?

python benchmarks/whole_visits.py OUT --data DATA --bundle BUNDLE [--wordings unseen] [--visits 30] [--long]

The examiner is a synthetic voice. So is the person, but in every third visit their numbers and months are a
real speaker's, and real readers' sentences stand in for some small talk. Tasks are skipped, repeated and
reordered. `--long` writes one visit of 30 minutes instead, and imports nothing.
"""

import argparse
import csv
import re
import tomllib
from collections import Counter
from datetime import datetime
from pathlib import Path

import numpy as np

from voxcog.device import api
from voxcog.device.hearing.audio.conversion import resample
from voxcog.device.hearing.audio.files import read_audio, write_audio
from voxcog.device.protocols.loader import load_protocol
from voxcog.device.session import recordings
from voxcog.export.simulation.phrases import TUNING_VOICES, UNSEEN_VOICES, spoken
from voxcog.export.simulation.replies import Performance, reply
from voxcog.models.speech import SAMPLE_RATE_HZ

NOW = datetime(2026, 3, 10, 14, 10).astimezone()
NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
)
NUMBERS = f"{NUMBERS} seventeen eighteen nineteen twenty".split()
WORDINGS = tomllib.loads(Path(__file__).with_name("examiner_wordings.toml").read_text("utf-8"))


class Visit:
    """Its sound as it grows, and each subtest's last answer by itself."""

    def __init__(self, number, wordings, data):
        self.rng = rng = np.random.default_rng([number, wordings == "unseen"])
        self.wordings, self.data, self.is_real = WORDINGS[wordings], data, number % 3 == 2
        self.protocol = load_protocol("standard" if number % 5 == 4 else "classic")
        self.examiner = (UNSEEN_VOICES if wordings == "unseen" else TUNING_VOICES)[number % 2]
        others = [one for one in (*TUNING_VOICES, UNSEEN_VOICES[1]) if one != self.examiner]
        self.person, self.speeds = rng.choice(others), rng.uniform(0.92, 1.08, 2)
        self.gain, self.noise = 10 ** (rng.uniform(-6, 6) / 20), 10 ** (rng.uniform(-66, -52) / 20)
        impairment = rng.choice([0.1, 0.4, 0.8])
        names = [one.name for one in self.protocol.subtests if rng.random() < 0.6 * impairment]
        self.performance = Performance(
            errors=dict.fromkeys(names, 1), animals=round(22 - 18 * impairment), impairment=impairment
        )
        self.sound, self.answers = [self.pause(1)], {}

    def pause(self, seconds):
        return np.zeros(round(seconds * SAMPLE_RATE_HZ), np.float32)

    def says(self, text):
        """The examiner's, sentence by sentence."""
        parts = (spoken(one, self.examiner) for one in re.split(r"(?<=[.?]) ", text.strip()))
        joined = np.concatenate([half for one in parts for half in (self.pause(0.35), one)][1:])
        return self.gain * resample(joined, round(SAMPLE_RATE_HZ * self.speeds[0]))

    def replies(self, phrase):
        words = [
            NUMBERS[int(one)] if one.isdigit() and int(one) <= 20 else one
            for one in re.findall(r"\w+", phrase.lower())
        ]
        real = [self.data / "digits" / "asterisk" / f"{word}.flac" for word in words]
        if self.is_real and all(path.exists() for path in real):
            return 0.5 * np.concatenate([read_audio(path) for path in real])
        return resample(spoken(phrase, self.person), round(SAMPLE_RATE_HZ * self.speeds[1]))

    def add(self, *turns):
        for turn in turns:
            self.sound += [turn, self.pause(self.rng.uniform(0.3, 1.2))]

    def pick(self, key):
        return self.wordings[key][self.rng.integers(len(self.wordings[key]))]

    def chat(self):
        question, answer = self.pick("talk")
        readers = sorted((self.data / "speech_en" / "librispeech_other").glob("*.flac"))
        is_read = self.rng.random() < 0.3
        self.add(
            self.says(question), read_audio(self.rng.choice(readers)) if is_read else self.replies(answer)
        )

    def give(self, subtest):
        rng = self.rng
        phrases = [self.replies(one) for one in reply(subtest, self.performance, NOW, rng)]
        shown = ". ".join(subtest.to_read) + "." if subtest.to_read else getattr(subtest, "text", "")
        request = self.says(self.pick(subtest.name).format(f"{subtest.mixed[0]}." if subtest.cues else shown))
        if rng.random() < 0.06 and not subtest.cues and not subtest.to_read and subtest.kind != "story":
            self.add(request, self.replies("Sorry, what was that?"))
        pauses_s = rng.uniform(0.4, 1.1, len(phrases))
        if subtest.runs_whole_time:
            pauses_s *= np.linspace(1, 4, len(phrases))
            pauses_s *= (subtest.limit_s - sum(map(len, phrases)) / SAMPLE_RATE_HZ) / pauses_s.sum()
        alone = [self.pause(rng.uniform(0.4, 1.5))]
        self.sound += [request, alone[0]]
        prompt_at = rng.integers(len(phrases)) if subtest.is_free_speech and rng.random() < 0.5 else -1
        for at, (phrase, pause_s) in enumerate(zip(phrases, pauses_s, strict=True)):
            between = self.pause(pause_s)
            if at + 1 < len(phrases) and (subtest.cues or at == prompt_at):
                words = self.says(f"{subtest.mixed[at + 1]}." if subtest.cues else self.pick("more"))
                rest_s = max(0.5, pause_s - 0.6 - len(words) / SAMPLE_RATE_HZ)
                between = np.concatenate([self.pause(0.6), words, self.pause(rest_s)])
            self.sound += [phrase, between]
            alone += [phrase, np.zeros_like(between)]
        self.answers[subtest.name] = np.concatenate(alone)
        if subtest.runs_whole_time or rng.random() < 0.5:
            self.add(self.says(self.pick("closing")))

    def play(self, chatter=0.15):
        rng, order = self.rng, list(self.protocol.spoken_subtests)
        free = [one for one in order if not one.of and all(other.of != one.name for other in order)]
        if rng.random() < 0.5:
            order.remove(free.pop(rng.integers(len(free))))
        if rng.random() < 0.5:
            one, other = (order.index(free[at]) for at in rng.choice(len(free), 2, replace=False))
            order[one], order[other] = order[other], order[one]
        repeated = rng.choice(["address_learning", "countdown", "year", "", ""])
        self.chat()
        for subtest in order:
            self.give(subtest)
            if subtest.name == repeated:
                self.add(self.says(self.pick("afresh")))
                self.give(subtest)
            while rng.random() < chatter:
                self.chat()

    def write(self, path, samples):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_audio(
            path, samples + np.float32(self.noise) * self.rng.standard_normal(len(samples), np.float32)
        )


def write_visits(args):
    for number in range(args.visits):
        if not (path := args.out / "whole" / f"P{number:02}_session.wav").exists():
            (visit := Visit(number, args.wordings, args.data)).play()
            for name, samples in visit.answers.items():
                visit.write(args.out / "apart" / f"P{number:02}_{name}.wav", samples)
            visit.write(path, np.concatenate(visit.sound))


def scores(store, args, layout, code):
    """By subtest. What an earlier run imported is not heard again."""
    files = [path.stem for path in sorted((args.out / layout).glob(f"{code}_*"))]
    with (table := args.out / "table.csv").open("w", newline="") as file:
        rows = ((f"{code}-{layout}", name, name[4:], f"{NOW:%Y-%m-%d %H:%M}") for name in files)
        csv.writer(file).writerows([("participant", "file", "subtest", "date"), *rows])
    protocol = "standard" if int(code[1:]) % 5 == 4 else "classic"
    list(
        api.Import(args.out / layout, protocol, "en", api.Naming(table=table), form=1).run(
            store, args.bundle, 1
        )
    )
    person = store.people.with_code(f"{code}-{layout}")
    return {one.name: one for result in store.history(person.id) for one in result.answers} if person else {}


def verdict_on(alone, cut):
    is_found = cut and cut.status != "not_given"
    if alone.status == "not_given":
        return "skipped" if not is_found else "invented, in doubt" if cut.status != "ok" else "invented"
    if not is_found:
        return "not found"
    if cut.score == alone.score:
        return "same" if cut.status == "ok" or alone.status != "ok" else "same, in doubt"
    return "silently different" if cut.status == "ok" else "different, in doubt"


def compare(args):
    home, counts = args.out / "home", Counter()
    if not home.exists():
        api.create_store(api.Site(mode="field"), "benchmark", home)[0].close()
    if args.one_hearing:
        recordings.look_again = lambda result, *_, **__: result
    with api.open_store("benchmark", home) as store:
        for code in (f"P{number:02}" for number in range(args.visits)):
            apart, whole = (scores(store, args, layout, code) for layout in ("apart", "whole"))
            for name, own in apart.items():
                alone, cut = own.score, whole[name].score if name in whole else None
                counts[verdict := verdict_on(alone, cut)] += 1
                if not verdict.startswith(("same", "skipped")):
                    why = [one.code for one in whole[name].warnings] if cut else ""
                    was = f"{alone.score} ({alone.lowest}–{alone.highest})"
                    print(f"  {name} is {verdict}: alone {was}, cut {cut and cut.score}", why)
            print(code, dict(counts), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--bundle", type=Path)
    parser.add_argument("--wordings", choices=WORDINGS, default="unseen")
    parser.add_argument("--visits", type=int, default=30)
    parser.add_argument("--one-hearing", action="store_true", help="no second look, on either side")
    parser.add_argument("--long", action="store_true")
    args = parser.parse_args()
    if args.long:
        (visit := Visit(4, args.wordings, args.data)).play(chatter=0.75)
        while sum(map(len, visit.sound)) < 1800 * SAMPLE_RATE_HZ:
            visit.chat()
        visit.write(args.out / "long" / "P00_session.wav", np.concatenate(visit.sound))
        return
    write_visits(args)
    if args.bundle:
        compare(args)


if __name__ == "__main__":
    main()
