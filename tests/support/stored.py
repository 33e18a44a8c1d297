"""Stores, and small results to put in them, made without any model."""

import hashlib
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import patch

from msgspec.structs import replace

from voxcog.device.records.corrections import Correction, Ruling
from voxcog.device.records.evidence import Answer, Evidence, Screening
from voxcog.device.records.hearing import Hearing
from voxcog.device.records.person import Person
from voxcog.device.records.protocol import Protocol
from voxcog.device.records.subtests import Series
from voxcog.device.scoring.assess import assess
from voxcog.device.scoring.models import ScoringModels
from voxcog.device.scoring.review import correct
from voxcog.device.store import database
from voxcog.device.store.opening import create_store
from voxcog.device.store.site import Site
from voxcog.models.bundle import Bundle, Manifest
from voxcog.models.speech import Word

PASSPHRASE = "heron lamp quarry"
DIGITS = Series(name="digits", title="Digits", vocabulary=tuple("0123456789"), expected=("3", "5", "7"))
BACKWARD = replace(DIGITS, name="backward", title="Backward")
PROTOCOL = Protocol(name="small", language="en", form=1, form_count=1, subtests=(DIGITS, BACKWARD))
MARCH = datetime(2026, 3, 4, 10, 30, tzinfo=UTC)


def new_store(home, mode="field", **settings):
    return create_store(Site(mode=mode, **settings), PASSPHRASE, home)[0]


MODELS = ScoringModels(Bundle(Path(), Manifest()), "en")


def answer(said="3 5 7", subtest=DIGITS):
    words = tuple(Word(text, index + 0.5, index + 1.0) for index, text in enumerate(said.split()))
    hearing = Hearing(words=words, speech=tuple(word.span for word in words), duration_s=len(words) + 1)
    return Answer(subtest=subtest.name, hearing=hearing)


def progress(code="P01", said="3 5 7", **person):
    evidence = Evidence(answers=(answer(said),))
    return Screening(person=Person(code=code, **person), protocol=PROTOCOL, evidence=evidence)


def with_evidence(screening, **changes):
    return replace(screening, evidence=replace(screening.evidence, **changes))


def result(begun=None, started_at=MARCH, clock_trusted=True):
    """One subtest that was answered and one that could not be heard."""
    begun = begun or progress()
    answers = (
        *begun.evidence.answers,
        Answer(id=f"{begun.id}-2", subtest="backward", missing="could_not_hear"),
    )
    evidence = replace(begun.evidence, started_at=started_at, clock_trusted=clock_trusted, answers=answers)
    return assess(begun.protocol, begun.person, evidence, MODELS)


def noted(original, by="Ada"):
    """A later revision."""
    return correct(original, [Correction(subtest="digits", change=Ruling(2), by=by)], MODELS)


def unstretched():
    """Within it, passphrases are hashed once. Stretching one takes most of the time of a store's test."""

    def key_text(key):
        return f"x'{(key if isinstance(key, bytes) else hashlib.sha256(key.encode()).digest()).hex()}'"

    return patch.object(database, "_key_text", key_text)
