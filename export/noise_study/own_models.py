"""The bundle's own classifiers, trained without this noise and tested under it, as on a device."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from statistics import fmean

from msgspec import Struct
from sklearn.metrics import roc_auc_score
from tqdm import tqdm

from ...device.hearing.listening.listener import Listener
from ...device.hearing.noise.quality import NoiseWatch
from ...device.records.classifications import Classification
from ...device.records.quality import Verdict
from ...device.scoring.classifiers.card import PART_PREFIX, ClassifierCard
from ...device.scoring.classifiers.classifiers import Classifiers
from ...device.scoring.markers.measure import compute_markers, marker_tools
from ...models.bundle import Bundle
from ...models.embedder import Embedder
from ..cache import Cache, digest
from .conditions import CLEAN, CohortRecording, Condition, Mixer
from .tables import Row


class NoisyVerdict(Struct, frozen=True):
    verdict: Verdict
    classifications: tuple[Classification, ...]


def site_cards(bundle: Bundle, language: str) -> list[ClassifierCard]:
    """Those fitted to simulated people say nothing of a real cohort."""
    cards = [part.settings(ClassifierCard) for part in bundle.parts(PART_PREFIX)]
    return [card for card in cards if card.language == language and not card.cohort.simulated]


def own_model_table(mixer: Mixer, bundle: Bundle, language: str, cache: Cache) -> list[Row]:
    """Blocked answers are classified too, to show what the block prevents."""
    topics = dict.fromkeys(card.topic for card in site_cards(bundle, language))
    listener, classifiers, watch = (
        Listener(bundle, language),
        Classifiers(bundle, language),
        NoiseWatch(bundle),
    )
    classifiers.load()  # A damaged one must stop the study, not be stored as a withheld probability.
    tools = marker_tools(bundle, language, Embedder(bundle, language))

    def outcome(recording: CohortRecording, condition: Condition) -> NoisyVerdict:
        samples = mixer.samples(recording, condition)
        hearing = listener.listen(samples)
        quality = watch.check_answer(samples, hearing.speech, hearing.words)
        hearing = hearing.with_doubts(quality.doubts)
        results = [
            result
            for topic in topics
            for result in classifiers.classify(
                topic, hearing, compute_markers(hearing, tools, topic.story, samples)
            )
        ]
        return NoisyVerdict(quality.verdict, tuple(results))

    models = digest(bundle.fingerprint, language)
    outcomes = {
        condition: [
            cache.remember(
                digest(models, mixer.key(one, condition)), NoisyVerdict, partial(outcome, one, condition)
            )
            for one in mixer.recordings
        ]
        for condition in tqdm(mixer.conditions, "Our own models", unit="noise", disable=None)
    }
    return [
        {"noise": condition.noise, "manner": condition.manner, "model": first.name}
        | damage_figures(mixer.recordings, outcomes[CLEAN], own, index)
        for condition, own in outcomes.items()
        for index, first in enumerate(own[0].classifications)
    ]


def damage_figures(
    recordings: Sequence[CohortRecording],
    clean: Sequence[NoisyVerdict],
    noisy: Sequence[NoisyVerdict],
    index: int,
) -> Row:
    """A withheld probability counts in `withheld` and nowhere else."""
    probabilities = defaultdict(list)
    changes, flips, unwarned_flips = [], 0, 0
    for recording, clean_outcome, outcome in zip(recordings, clean, noisy, strict=True):
        before, after = clean_outcome.classifications[index], outcome.classifications[index]
        if after.probability is not None and after.question == "impaired":
            probabilities[recording.participant, recording.impaired].append(after.probability)
        if before.probability is not None and after.probability is not None:
            changes.append(abs(after.probability - before.probability))
            flips += (flipped := before.over_threshold != after.over_threshold)
            unwarned_flips += flipped and outcome.verdict == "ok"
    truths = [impaired for _, impaired in probabilities]
    scores = [fmean(own) for own in probabilities.values()]
    return {
        "auc": float(roc_auc_score(truths, scores)) if len(set(truths)) == 2 else None,
        "mean_probability_change": fmean(changes) if changes else None,
        "flips": flips,
        "unwarned_flips": unwarned_flips,
        "withheld": sum(one.classifications[index].probability is None for one in noisy),
        "warned_or_blocked": sum(one.verdict != "ok" for one in noisy),
        "recordings": len(recordings),
    }
