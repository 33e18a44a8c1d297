"""Typed and timed answers for the scorers' tests."""

from datetime import UTC, datetime

from voxcog.device.protocols.loader import load_subtest
from voxcog.device.records.hearing import Doubt, Hearing, typed_hearing
from voxcog.device.scoring.kinds.registry import score_subtest
from voxcog.device.scoring.kinds.scorer import ScoringContext
from voxcog.models.messages import message
from voxcog.models.speech import Span, Word

NOW = datetime(2027, 3, 14, 10, 30, tzinfo=UTC)


def score_of(subtest, answer, language="en", **context):
    """`subtest` may be a built-in name, and `answer` a typed text."""
    subtest = load_subtest(subtest, language) if isinstance(subtest, str) else subtest
    hearing = typed_hearing(answer) if isinstance(answer, str) else answer
    return score_subtest(subtest, hearing, ScoringContext(**{"now": NOW, "clock_trusted": True} | context))


def spoken(text):
    """A word each second, lasting half of it. `word*` is doubtful, and `*` alone is a doubt with no word."""
    words, doubts = [], []
    for second, word in enumerate(text.split()):
        if word == "*":
            doubts.append(Doubt(Span(second, second + 0.5), message("doubt-short-sound")))
        else:
            words.append(Word(word.rstrip("*"), second, second + 0.5, doubtful=word.endswith("*")))
    return Hearing(words=tuple(words), speech=tuple(word.span for word in words), doubts=tuple(doubts))
