"""The demo's classifiers: the quickest case of training, on simulated retellings of the built-in story."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ...device.languages.normaliser import normalise
from ...device.protocols.loader import load_subtest
from ...device.records.classifications import ModelKind, Topic
from ...device.records.hearing import typed_hearing
from ...device.records.subtests import Story
from ...device.scoring.classifiers.card import part_name
from ...device.scoring.markers.catalogue import PLAIN_MARKERS
from ...device.scoring.markers.measure import MarkerTools, compute_markers, marker_tools
from ...models.bundle import Bundle, Part, PartFacts
from ...models.embedder import ENGLISH_PART, Embedder
from ...models.messages import verbatim
from ..cache import Cache, digest
from ..dictionary import export_dictionary
from ..parts import ParityError, ensure_part
from ..simulation.retellings import simulate_retelling
from ..training.effort import DEMO
from ..training.examples import AD, CONTROL, Example, hold_out

LANGUAGE = "en"
TEXT_MODEL = "distilbert/distilroberta-base"
PEOPLE = 160
MEAN_IMPAIRMENT = {CONTROL: 0.15, AD: 0.65}
IMPAIRMENT_SD = 0.17  # The groups overlap, as real ones do.
RECIPE_VERSION = 3


def export_demo_classifiers(bundle_folder: Path) -> tuple[Part, Part]:
    """The trees and the text model. The bundle must hold the English embedder."""
    story = load_subtest("story", LANGUAGE)
    assert isinstance(story, Story)
    export_dictionary(bundle_folder, LANGUAGE)
    bundle = Bundle.open(bundle_folder)
    recipe = digest(RECIPE_VERSION, story.text, story.units, bundle.part(ENGLISH_PART).entry.recipe)

    def export(model: ModelKind) -> Part:
        build: Callable[[Path], PartFacts] = partial(_build, model, story, bundle)
        return ensure_part(bundle_folder, part_name("impaired", model, LANGUAGE, True), recipe, build)

    return export("trees"), export("text")


def simulated_examples(story: Story, tools: MarkerTools, people: int) -> list[Example]:
    rng = np.random.default_rng(0)
    examples = []
    for number in range(people):
        label = (CONTROL, AD)[number % 2]
        impairment = float(np.clip(rng.normal(MEAN_IMPAIRMENT[label], IMPAIRMENT_SD), 0, 1))
        text = simulate_retelling(story.units, impairment, rng)
        markers = compute_markers(typed_hearing(text), tools, story.text)
        examples.append(Example(f"simulated {number}", label, " ".join(normalise(text, LANGUAGE)), markers))
    return examples


def _build(model: ModelKind, story: Story, bundle: Bundle, folder: Path) -> PartFacts:
    # These take seconds to import, and a bundle that is already built does without them.
    from ..training.study import Study
    from ..training.text.augment import Synonyms
    from ..training.text.build import build_text
    from ..training.text.network import Pretrained
    from ..training.tree_study import build_trees

    tools = marker_tools(bundle, LANGUAGE, Embedder(bundle, LANGUAGE))
    training, holdout = hold_out(simulated_examples(story, tools, PEOPLE))
    with TemporaryDirectory() as scratch:
        study = Study(
            question="impaired",
            training=training,
            holdout=holdout,
            language=LANGUAGE,
            topic=Topic("story", story.text),
            cohort_name="simulated retellings",
            simulated=True,
            effort=DEMO,
            cache=Cache(Path(scratch)),
        )
        if model == "trees":
            reference = Embedder(bundle, LANGUAGE, verbatim("training"))
            candidate = build_trees(study, list(PLAIN_MARKERS), reference, folder)
        else:
            pretrained = Pretrained(TEXT_MODEL, DEMO.tuned_layers)
            candidate = build_text(
                study, pretrained, Synonyms(pretrained, tools.dictionary, LANGUAGE), folder
            )
    if candidate.finding.left_out:
        raise ParityError(f"The demo's {model} model stays out of the bundle: {candidate.finding.left_out}.")
    return candidate.facts
