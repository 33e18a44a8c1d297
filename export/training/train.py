"""From a cohort's entries to a report and a bundle."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from ... import __version__
from ...device.hearing.audio.files import AudioFileError
from ...device.records.classifications import ModelKind, Question, Topic
from ...device.scoring.classifiers.card import part_name
from ...device.scoring.markers.catalogue import MARKERS, PLAIN_MARKERS
from ...device.scoring.markers.dictionary import dictionary_part_name
from ...device.scoring.markers.measure import marker_tools
from ...device.study.tables import refuse_problems
from ...device.study.validation.people import Demographics
from ...models.bundle import Bundle
from ...models.embedder import Embedder, embedder_part_name
from ...models.messages import verbatim
from ...models.whisper.part import PART_NAME as WHISPER_PART
from ..cache import Cache, digest
from ..embedder import export_embedder
from ..noise.clips import NoiseClip
from ..parts import remove_part
from ..progress import progress
from .cohort import LEAST_PEOPLE_IN_CLASS, CohortRow, size_problems
from .effort import FULL, Effort
from .examples import Example, Examples, answers_to, hold_out, smallest_class
from .findings import ModelFigures, TrainingReport
from .models import MarkerSets, ship, study_models
from .notes import cohort_notes, result_notes
from .preparation import OTHER_INDEX, Preparer
from .study import Study
from .text.augment import Synonyms
from .text.network import Pretrained

CACHE_FOLDER = "cache"
MOST_TYPED_SHARE = 0.05
QUESTIONS: dict[Question, str] = {"impaired": "", "cause": "cause_"}
"""Each with the prefix of its models' names."""


@dataclass(frozen=True, kw_only=True)
class TrainingRequest:
    table: Path
    language: str
    topic: Topic
    effort: Effort
    text_model: str
    other_embedder: str = ""
    all_markers: bool = False
    """The device's trees may use markers that need the `markers` extra."""
    simulated: bool = False
    ship: str = ""
    """The model for the bundle, in place of the one that cross-validation chooses."""
    acoustic_sets: Sequence[str] = ()
    noise: Sequence[NoiseClip] = ()


def default_text_model(language: str) -> str:
    return f"FacebookAI/{'roberta' if language == 'en' else 'xlm-roberta'}-base"


def train_into(
    bundle: Bundle, entries: Sequence[CohortRow], request: TrainingRequest, cache: Cache
) -> TrainingReport:
    """Adds the classifiers to `bundle`, which holds the models that the entries need to be read."""
    preparer = _preparer(request, bundle, cache)
    pretrained = Pretrained(request.text_model, request.effort.tuned_layers)
    synonyms = Synonyms(pretrained, preparer.tools.dictionary, request.language)
    examples, wordless = _examples(entries, preparer, request.table)
    markers = _marker_sets(request, bundle, examples)
    notes = list(cohort_notes(entries, wordless, examples, request.topic, request.language))
    models: dict[str, ModelFigures] = {}
    for question, prefix in QUESTIONS.items():
        if (people := smallest_class(answers_to(question, examples))) < LEAST_PEOPLE_IN_CLASS:
            notes.append(
                f"The question of cause was not studied. It needs {LEAST_PEOPLE_IN_CLASS} people labelled ad "
                f"and as many labelled non_ad, and the smaller group has {people}."
            )
            for model in get_args(ModelKind):  # An earlier run's would not match this report.
                remove_part(bundle.folder, part_name(question, model, request.language, request.simulated))
            continue
        study = _study(question, examples, request, cache)
        found = ship(study, study_models(study, markers, pretrained, synonyms), request.ship, bundle.folder)
        models |= {prefix + name: finding for name, finding in found.items()}
    return _report(request, examples, [*result_notes(models), *notes], models)


def _study(question: Question, examples: Examples, request: TrainingRequest, cache: Cache) -> Study:
    training, holdout = (answers_to(question, side) for side in hold_out(examples))
    return Study(
        question=question,
        training=training,
        holdout=holdout,
        language=request.language,
        topic=request.topic,
        cohort_name=request.table.stem,
        simulated=request.simulated,
        effort=request.effort,
        cache=cache,
    )


def _report(
    request: TrainingRequest, examples: Examples, notes: list[str], models: dict[str, ModelFigures]
) -> TrainingReport:
    ages = [age for one in examples if (age := one.values.get("age")) is not None]
    return TrainingReport(
        version=__version__,
        cohort=request.table.stem,
        simulated=request.simulated,
        language=request.language,
        topic=request.topic,
        quick=request.effort != FULL,
        text_model=request.text_model,
        people=_people_by_label(examples),
        holdout_people=_people_by_label(hold_out(examples)[1]),
        demographics={
            label: Demographics.of(
                [(one.get("age"), one.get("schooling"), one.get("female")) for one in own.values()]
            )
            for label in _people_by_label(examples)
            for own in [{one.participant: one.values for one in examples if one.label == label}]
        },
        ages=(min(ages), max(ages)) if ages else None,
        missing_markers=sorted(MARKERS.keys() - _computed(examples)),
        notes=notes,
        models=models,
    )


def _preparer(request: TrainingRequest, bundle: Bundle, cache: Cache) -> Preparer:
    language, other = request.language, None
    embedder = Embedder(bundle, language) if request.topic.story else None
    if request.other_embedder:
        # The story's scorer is tuned to the bundle's own embedder, so this one stays out of the bundle.
        export_embedder(cache.folder / "embedder", language, request.other_embedder)
        other = Embedder(Bundle.open(cache.folder / "embedder"), language)
    readers = (WHISPER_PART, embedder_part_name(language), dictionary_part_name(language))
    recipes = [bundle.part(name).entry.recipe for name in readers if name in bundle]
    return Preparer(
        bundle,
        marker_tools(bundle, language, embedder),
        request.topic.story,
        cache,
        other_embedder=other,
        acoustic_sets=request.acoustic_sets,
        noise=request.noise,
        identity=digest(recipes, request.other_embedder, [str(clip.path) for clip in request.noise]),
    )


def _examples(
    entries: Sequence[CohortRow], preparer: Preparer, table: Path
) -> tuple[list[Example], list[int]]:
    """Those with words, in an order that the table's does not affect, and the rows of those without."""
    examples, wordless, problems = [], [], []
    for entry in progress(entries, "markers", "answer"):
        try:
            example = preparer.example(entry)
        except AudioFileError as error:
            problems.append((entry.row, f"{entry.audio}: {error}"))
            continue
        if example.text:
            examples.append(example)
        else:
            wordless.append(entry.row)
    refuse_problems(table, problems)
    if too_few := list(size_problems({one.participant: one.label for one in examples}.values())):
        refuse_problems(
            table,
            [
                *too_few,
                *((row, "no words were found, or the sound is too poor to score") for row in wordless),
            ],
        )
    return sorted(examples, key=lambda one: (one.participant, one.text)), wordless


def _computed(examples: Examples) -> list[str]:
    values = (one.values | one.report_values for one in examples)
    return list(dict.fromkeys(name for own in values for name, value in own.items() if value is not None))


def _marker_sets(request: TrainingRequest, bundle: Bundle, examples: Examples) -> MarkerSets:
    acoustic = tuple(f"{name}_" for name in request.acoustic_sets)
    more = [name for name in _computed(examples) if name == OTHER_INDEX or name.startswith(acoustic)]
    reference = Embedder(bundle, request.language, verbatim("training")) if request.topic.story else None
    device = list(MARKERS if request.all_markers else PLAIN_MARKERS)
    typed = [one for one in examples if one.values.get("speech_rate") is None]
    if MOST_TYPED_SHARE * len(examples) < len(typed) < len(examples):
        # Trees would learn who has audio, and on a device everyone has.
        device = [name for name in device if any(one.values.get(name) is not None for one in typed)]
    return MarkerSets(device, [*MARKERS, *more], reference)


def _people_by_label(examples: Examples) -> dict[str, int]:
    return dict(sorted(Counter({one.participant: one.label for one in examples}.values()).items()))
