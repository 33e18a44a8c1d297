"""What a reader of the report must know before trusting its figures."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ...device.records.classifications import Topic
from ...device.scoring.markers.syntax import has_parser, pipeline_name
from ...device.scoring.markers.voice import has_praat
from .cohort import CohortRow
from .examples import HOLDOUT_ONE_IN, Examples
from .findings import SELECTED, ModelFigures

FEW_PEOPLE = 30  # In the smaller class. With fewer, an AUC's interval is about 0.2 wide or more.
LEAST_WORDS_OF_A_COPY = 30  # Two people may well give the same short answer.
CONFOUNDS = {
    "non_speech": "The sound between words predicts the label: the groups differ in rooms or recorders",
    "demographics": "Age, sex and schooling predict the label: the groups are not matched",
}


def cohort_notes(
    entries: Sequence[CohortRow], wordless: Sequence[int], examples: Examples, topic: Topic, language: str
) -> Iterator[str]:
    if wordless:
        rows = ", ".join(map(str, wordless))
        yield f"Left out, because the sound is too poor to score or no words were found: rows {rows}."
    speakers = defaultdict[str, set[str]](set)
    for one in examples:
        speakers[one.text].add(one.participant)
    copies = [
        who for text, who in speakers.items() if len(who) > 1 and len(text.split()) >= LEAST_WORDS_OF_A_COPY
    ]
    if copies:
        yield (
            f"Some people gave word for word the same answer, such as {' and '.join(sorted(copies[0])[:2])}. "
            "If they are one person, every figure here is too high."
        )
    heard = sum(bool(entry.audio) or entry.recognised for entry in entries)
    if not heard:
        yield "These figures come from typed text. A device classifies recognised speech, and may do worse."
    elif heard < len(entries):
        yield (
            f"Only {heard} of {len(entries)} answers have audio. If that goes with the label, "
            "a model can tell the groups apart by it."
        )
    if not topic.stimulus:
        yield (
            "No --subtest was given, so there is no informativeness index and no pinned form: "
            "the classifiers take any story recall whose words resemble this cohort's."
        )
    if not has_parser(language):
        yield f"Syntax markers are missing. They need the markers extra and {pipeline_name(language)}."
    if any(entry.audio for entry in entries) and not has_praat():
        yield "Voice markers are missing. They need the markers extra."


def result_notes(models: Mapping[str, ModelFigures]) -> Iterator[str]:
    for name, finding in models.items():
        if (chance := finding.chance) and not chance.beats_chance:
            which = name.replace(SELECTED, "models").replace("_", " ") if finding.chosen else f"model {name}"
            yield (
                f"The AUCs of the {which} may be chance, whatever their intervals. With {chance.people} "
                f"people, one shuffle of the labels in a hundred reaches {chance.chance_auc:.2f}."
            )
        if finding.in_bundle:
            yield from _cautions(name, finding)
        if finding.left_out:
            yield f"{name} is not in the bundle: {finding.left_out}."
        if finding.cv_auc_interval[0] > 0.5 and (confound := CONFOUNDS.get(name.removeprefix("cause_"))):
            yield f"{confound} ({name}, AUC {finding.cv_auc:.2f}). A speech model may have learnt that."


def _cautions(name: str, finding: ModelFigures) -> Iterator[str]:
    counts, trained = finding.counts, len(finding.cv_logits)
    if HOLDOUT_ONE_IN * min(counts.detected.total, counts.cleared.total) < FEW_PEOPLE:
        yield (
            f"{name} is in the bundle, but learnt from only {trained} people, and was tested on "
            f"{counts.withheld.total}. Before you rely on it, try a second cohort with `voxcog validate`."
        )
    if finding.holdout_auc <= 0.5:
        yield f"{name} is in the bundle, but did no better than chance on the hold-out."
