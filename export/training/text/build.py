"""The text model from start to finish: search, teacher, student, int8, their comparison, and pooled LIME."""

import time
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import numpy as np
from msgspec.structs import asdict, replace

from ....device.scoring.classifiers.card import ClassifierCard, ClassifierInput
from ....device.scoring.explain.lime import lime_weights
from ....models.bundle import PartFacts
from ....models.text_classifier import (
    FAST_FILE,
    REFERENCE_FILE,
    REFERENCE_WEIGHTS_FILE,
    TOKENIZER_FILE,
    TextModel,
)
from ....models.trees import Logits
from ...parts import ParityError
from ...progress import progress
from ...sources import source_of
from ..evaluation import Predictions, calibrate
from ..examples import Examples, folds
from ..findings import StudentFigures
from ..study import BuiltModel, Study
from .augment import Synonyms, variants
from .graphs import FLOAT_STUDENT_FILE, write_graphs
from .network import Pretrained
from .search import search
from .student import Labelled, distil, label
from .teacher import fit_teacher

UNTAUGHT_ONE_IN = 6
CHECK_TOKEN_SHARE = 0.15  # Of the student's lessons, for each of the two sets of texts that measure it.
ERROR_PERCENTILE = 95
MOST_TEACHER_ERROR_LOGIT = 0.1  # Training may use bfloat16, and the graph never does.
LEAST_SAME_DECISION = 0.95
SELF_TEST_WORDS = 30
POOLED_WORDS = 50
POOLED_VARIANTS = 250


def build_text(study: Study, pretrained: Pretrained, synonyms: Synonyms, folder: Path) -> BuiltModel:
    out_of_fold, setting = search(study, pretrained, synonyms)
    teacher = fit_teacher(study.training, pretrained, synonyms, setting, study.effort)

    def labelled(examples: Examples, share: float) -> Labelled:
        texts = variants([one.text for one in examples], synonyms)
        return label(teacher, texts, round(share * study.effort.transfer_tokens))

    # The student's error is measured on people whose words it has not met, and still not on the hold-out.
    taught, untaught = folds(study.training, UNTAUGHT_ONE_IN)[0]
    write_graphs(teacher, *distil(teacher, labelled(taught, 1), study.effort.student_epochs), folder)
    student = _model(folder, FAST_FILE)
    card = _card(study.card("text", calibrate(out_of_fold)), student, labelled(untaught, CHECK_TOKEN_SHARE))

    distillation, logits = _compare(study, card, folder, labelled(study.holdout, CHECK_TOKEN_SHARE))
    (folder / FLOAT_STUDENT_FILE).unlink()
    finding = study.judge(out_of_fold, logits, card)
    if distillation.same_decision_on_device < LEAST_SAME_DECISION:
        share = distillation.same_decision_on_device
        finding = replace(finding, left_out=f"it decides as its teacher does on only {share:.0%} of texts")
    words = _pooled_lime(study, card, student)
    return BuiltModel(
        replace(finding, setting=setting._asdict(), words=words, distillation=distillation),
        PartFacts(
            source=pretrained.source,
            sources=(source_of(pretrained.source),),
            settings=card,
            parity=asdict(distillation),
        ),
    )


def _model(folder: Path, file: str) -> TextModel:
    return TextModel(folder / file, folder / TOKENIZER_FILE, threads=1)


def _card(card: ClassifierCard, student: TextModel, checks: Labelled) -> ClassifierCard:
    errors = np.abs(student.logits(checks.texts) - checks.logits.numpy())
    words = card.familiar.words
    texts = [" ".join(words[:SELF_TEST_WORDS]), " ".join(words[-SELF_TEST_WORDS:])]
    return replace(
        card,
        error_logit=float(np.percentile(errors, ERROR_PERCENTILE)),
        self_test=tuple(zip(map(ClassifierInput, texts), student.logits(texts).tolist(), strict=True)),
    )


def _on_device(card: ClassifierCard, student: Logits, teacher: Logits) -> Logits:
    return np.where([card.is_close_call(logit) for logit in student], teacher, student)


def _compare(
    study: Study, card: ClassifierCard, folder: Path, unseen: Labelled
) -> tuple[StudentFigures, Logits]:
    """The three exported graphs against each other, and the log-odds that a device gives the hold-out."""
    logits, aucs, ms = {}, {}, {}
    for file in (REFERENCE_FILE, FLOAT_STUDENT_FILE, FAST_FILE):
        model = _model(folder, file)
        started_s = time.thread_time()
        logits[file] = model.logits([one.text for one in study.holdout])
        ms[file] = 1000 * (time.thread_time() - started_s) / len(study.holdout)
        aucs[file] = Predictions.of(zip(study.holdout, logits[file], strict=True)).auc
    teacher, student = unseen.logits.numpy(), model.logits(unseen.texts)
    # The unseen texts start with the hold-out's own.
    error = max(abs(graph - trained) for graph, trained in zip(logits[REFERENCE_FILE], teacher, strict=False))
    if not error <= MOST_TEACHER_ERROR_LOGIT:
        raise ParityError(f"The exported teacher is {error:.2f} in log-odds from the one that was trained.")

    def same_decision(found: Logits) -> float:
        threshold = card.calibration.threshold_logit
        return float(np.mean((found >= threshold) == (teacher >= threshold)))

    distillation = StudentFigures(
        teacher_auc=aucs[REFERENCE_FILE],
        student_auc=aucs[FLOAT_STUDENT_FILE],
        int8_auc=aucs[FAST_FILE],
        teacher_mb=(folder / REFERENCE_WEIGHTS_FILE).stat().st_size / 1e6,
        int8_mb=(folder / FAST_FILE).stat().st_size / 1e6,
        teacher_ms=ms[REFERENCE_FILE],
        int8_ms=ms[FAST_FILE],
        unseen_texts=len(unseen.texts),
        same_decision=same_decision(student),
        same_decision_on_device=same_decision(_on_device(card, student, teacher)),
        handed_over=fmean(card.is_close_call(logit) for logit in student),
        error_logit=card.error_logit,
    )
    return distillation, _on_device(card, logits[FAST_FILE], logits[REFERENCE_FILE])


def _pooled_lime(study: Study, card: ClassifierCard, student: TextModel) -> dict[str, float]:
    """The words with the largest total weight, among those that several people used, and their means."""
    if not (count := study.effort.lime_answers):
        return {}
    spaced = study.training[:: -(-len(study.training) // count)]
    weights = defaultdict[str, list[float]](list)
    for one in progress(spaced, f"{study.question}: LIME", "answer"):
        own = lime_weights(
            one.text.split(),
            lambda texts: card.calibration.probabilities(student.logits(texts)),
            POOLED_VARIANTS,
        )
        for word in own.keys() & card.familiar.words:
            weights[word].append(own[word])
    top = sorted(weights, key=lambda word: -abs(sum(weights[word])))[:POOLED_WORDS]
    return {word: fmean(weights[word]) for word in top}
