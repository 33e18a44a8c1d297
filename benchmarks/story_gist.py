"""How well do the story units that voxcog credits agree with raters? With --fit, prints new weights too."""

import json
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from corpus import arguments
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import cohen_kappa_score

from voxcog.device.protocols.loader import load_subtest
from voxcog.device.records.hearing import typed_hearing
from voxcog.device.records.subtests import Story
from voxcog.device.scoring.kinds.story.lexicon import story_lexicon
from voxcog.device.scoring.kinds.story.matching import match
from voxcog.device.scoring.kinds.story.reading import read
from voxcog.device.scoring.kinds.story.scorer import read_both
from voxcog.device.scoring.kinds.story.verdicts import Judging
from voxcog.device.scoring.models import ScoringModels
from voxcog.models.bundle import Bundle
from voxcog.models.embedder import embedder_part_name
from voxcog.tui.commands.options import reference_reason

HERE = Path(__file__).parent
SHORT_STORY_UNITS = 9
RAMBLE_WORDS = 250
UNRELATED, HARD = "Unrelated speech", "Ours, en, hard claims"


@dataclass(frozen=True, eq=False)
class Retelling:
    group: str
    story: Story
    text: str
    credited: frozenset[int]
    ours: bool = False
    """Written for voxcog, so the weights may be fitted to it."""

    @property
    def truth(self) -> list[bool]:
        return [index in self.credited for index in range(len(self.story.units))]


def story_of(units: list[str], language: str) -> Story:
    return Story(name="story", text=" ".join(units), units=tuple(units), language=language)


def our_retellings() -> Iterator[Retelling]:
    small_talk = [
        line.split(": ", 1) for line in (HERE / "retellings/unrelated.txt").read_text("utf-8").splitlines()
    ]
    tables = [tomllib.loads(path.read_text("utf-8")) for path in sorted(HERE.glob("retellings/*.toml"))]
    stories = [story_of(table["units"], table.get("language", "en")) for table in tables]
    for index, (story, table) in enumerate(zip(stories, tables, strict=True)):
        length = "short" if len(story.units) < SHORT_STORY_UNITS else "long"
        for each in table["retellings"]:
            yield Retelling(
                f"Ours, {story.language}, {length} stories",
                story,
                each["text"],
                frozenset(each["credited"]),
                True,
            )
        # Two minutes of telling other stories has many more chances to come near a unit.
        others = (
            other.text for other in stories[index + 1 :] + stories[:index] if other.language == story.language
        )
        ramble = " ".join(" ".join(others).split()[:RAMBLE_WORDS])
        for text in (ramble, *(text for language, text in small_talk if language == story.language)):
            yield Retelling(UNRELATED, story, text, frozenset(), True)


def hard_claims() -> Iterator[Retelling]:
    """Paraphrases and reversed roles, for the built-in stories."""
    for line in (HERE / "retellings/hard_claims.txt").read_text("utf-8").splitlines()[1:]:
        form, credited, text = line.split(" | ")
        yield Retelling(
            HARD, load_subtest("story", "en", int(form)), text, frozenset(json.loads(credited)), True
        )


def clinical_retellings(folder: Path) -> Iterator[Retelling]:
    """The units are the raters' own labels, such as PNEU_FUROU, written as words."""
    for name, table in json.loads((folder / "stories.json").read_bytes()).items():
        story = story_of([unit.replace("_", " ").lower() for unit in table["units"]], "pt")
        for each in json.loads((folder / f"{name}.json").read_bytes()):
            text = ". ".join(sentence["text"] for sentence in each["sentences"])
            credited = frozenset(map(table["units"].index, each["units"]))
            people = "controls" if each["group"] == "control" else "patients"
            for group in (
                f"Human-scored, pt, {name}",
                "Human-scored, pt, both",
                f"Human-scored, pt, {people}",
            ):
                yield Retelling(group, story, text, credited)


def spoken_recalls(folder: Path) -> Iterator[Retelling]:
    recalls = json.loads((folder / "event_recall.json").read_bytes())
    for source, labels in tomllib.loads((HERE / "event_recall_labels.toml").read_text("utf-8")).items():
        clauses = re.split(r"(?<=[.!?])\s+|(?<=,) (?=and |but |so )", recalls[int(source)]["text"])
        story = story_of([clause for clause in clauses if len(clause.split()) > 2], "en")
        for index, credited in labels.items():
            yield Retelling(
                "One real recall against another, en", story, recalls[int(index)]["text"], frozenset(credited)
            )


def fit(evidence: dict[Retelling, dict[str, np.ndarray]]) -> dict[str, float]:
    """Short stories and scant retellings have few units to give, so theirs weigh more."""
    rows, truths, importance = [], [], []
    for retelling, own in evidence.items():
        rows.append(np.column_stack(list(own.values())))
        truths += retelling.truth
        scant = len(retelling.story.units) < SHORT_STORY_UNITS or len(retelling.credited) in (1, 2)
        importance += [3 if scant else 1] * len(retelling.truth)
    model = LogisticRegression(C=20, fit_intercept=False).fit(np.vstack(rows), truths, importance)
    return {name: round(float(weight), 1) for name, weight in zip(own, model.coef_[0], strict=True)}


def report(
    group: str, truths: list[list[bool]], credits: list[list[bool]], cosines: list[np.ndarray]
) -> None:
    truth, credit, cosine = (np.concatenate(each) for each in (truths, credits, cosines))
    if group == UNRELATED:
        print(f"{group}: {sum(map(any, credits))} of {len(credits)} answers earn a unit")
        return
    plain = max(cohen_kappa_score(truth, cosine > threshold) for threshold in np.arange(0.2, 0.8, 0.025))
    totals = np.corrcoef(list(map(sum, truths)), list(map(sum, credits)))[0, 1]
    print(
        f"{group}: {len(truths)} retellings, kappa {cohen_kappa_score(truth, credit):.2f} "
        f"(similarity alone, at its best threshold: {plain:.2f}), totals r {totals:.2f}"
    )


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--fit", action="store_true", help="print the weights for gist.py and entailing.py")
    parser.add_argument("--reference", action="store_true", help="use the float32 embedders")
    args = parser.parse_args()
    models_for = cache(lambda language: ScoringModels(bundle, language, reference_reason(args)))
    bundle, judged = Bundle.open(args.bundle), {}
    for retelling in (
        *our_retellings(),
        *hard_claims(),
        *clinical_retellings(args.data / "recall_clinical_pt"),
        *spoken_recalls(args.data / "recall"),
    ):
        story, language = retelling.story, retelling.story.language
        units, reading = read_both(story, typed_hearing(retelling.text), language)
        if reading.terms and embedder_part_name(language) in bundle:
            known, models = story_lexicon(language), models_for(language)
            told = read(typed_hearing(story.text).words, language)
            judged[retelling] = Judging(
                match(units, reading, known, models.embedder), told, known, models.entailment
            )

    @cache
    def weights(left_out: str) -> tuple[dict[str, float], dict[str, float]]:
        ours = {one: own for one, own in judged.items() if one.ours and one.story.text != left_out}
        gists = {one: own.gist.evidence for one, own in ours.items() if one.group != HARD}
        return fit(gists), fit({one: own.entailed for one, own in ours.items() if own.entailed})

    if args.fit:
        print("gist.py: {}\nentailing.py: {}".format(*weights("")))
    groups = defaultdict(list)
    for retelling, judging in judged.items():
        if retelling.ours:  # Each of our own stories is scored with weights fitted to the others.
            gist, entailed = weights(retelling.story.text)
            verdicts = replace(judging, gist_weights=gist).verdicts(entailed)
        else:
            verdicts = judging.verdicts()
        credits = [each.credited for each in verdicts]
        groups[retelling.group].append((retelling.truth, credits, judging.matches.cosine.max(axis=1)))
    for group, rows in sorted(groups.items()):
        report(group, *map(list, zip(*rows, strict=True)))


if __name__ == "__main__":
    main()
