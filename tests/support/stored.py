"""Stores, and small results to put in them, made without any model."""

from datetime import UTC, datetime

from msgspec.structs import replace

from voxcog.device.listening.hearing import Hearing
from voxcog.device.protocols.records import Protocol, Sequence
from voxcog.device.screening.corrections import Correction, Ruling
from voxcog.device.screening.records import Answer, Person, Progress
from voxcog.device.screening.result import Outcome, Result
from voxcog.device.store.opening import create_store
from voxcog.device.store.site import Site
from voxcog.device.subtests.score import item_at, scored, unscored
from voxcog.models.speech import Span, Word

PASSPHRASE = "heron lamp quarry"
DIGITS = Sequence(name="digits", title="Digits", vocabulary=tuple("0123456789"), expected=("3", "5", "7"))
BACKWARD = replace(DIGITS, name="backward", title="Backward")
PROTOCOL = Protocol(name="small", language="en", form=1, form_count=1, subtests=(DIGITS, BACKWARD))
MARCH = datetime(2026, 3, 4, 10, 30, tzinfo=UTC)


def new_store(home, mode="field", **settings):
    return create_store(Site(mode=mode, **settings), PASSPHRASE, home)[0]


def answer(said="3 5 7", subtest=DIGITS):
    words = tuple(Word(text, index + 0.5, index + 1.0) for index, text in enumerate(said.split()))
    hearing = Hearing(
        words=words, speech=tuple(Span(w.start_s, w.end_s) for w in words), duration_s=len(words) + 1
    )
    items = [item_at(hearing, [i], word.text, word.text in subtest.expected) for i, word in enumerate(words)]
    score = scored(subtest, sum(item.credited for item in items), heard=said.split(), items=items)
    return Answer(score=score, hearing=hearing)


def progress(code="P01", said="3 5 7", **person):
    return Progress(person=Person(code=code, **person), protocol=PROTOCOL, answers=(answer(said),))


def result(begun=None, started_at=MARCH, clock_trusted=True):
    """One subtest that was answered and one that could not be heard."""
    begun = begun or progress()
    return Result(
        id=begun.id,
        person=begun.person,
        protocol=PROTOCOL,
        source=begun.source,
        started_at=started_at,
        clock_trusted=clock_trusted,
        outcome=Outcome(level="could_not_tell", best="could_not_tell", worst="could_not_tell"),
        answers=(*begun.answers, Answer(score=unscored(BACKWARD, "could_not_hear"))),
        version="0.1.0",
        bundle_fingerprint="0123456789abcdef",
    )


def noted(original, by="Ada"):
    """A later revision, as far as the store can see."""
    correction = Correction(subtest="digits", change=Ruling(2), by=by)
    return replace(original, corrections=(*original.corrections, correction))
