"""Made-up English retellings of any story. They exercise the machinery, and say nothing about disease."""

from collections.abc import Sequence

import numpy as np

from ...device.languages.lexicon import lexicon_of

DETERMINERS = {"a", "an", "the", "her", "his", "their"}
PREPOSITIONS = {"at", "beside", "by", "for", "from", "in", "on", "over", "to", "under", "with"}
PRONOUNS = {"he", "it", "she", "they"}
OPENINGS = ("Let me see.", "Well, it went like this.", "Right.", "Okay, here is what I heard.")
LINKS = ("Then", "And", "So", "And then", "I think", "After that")
LAPSES = (
    "I don't remember what came next.",
    "There was something else.",
    "I can't think of it now.",
    "Oh, what was it?",
    "I'm not sure about that part.",
    "Something happened, I know that.",
)
CLOSINGS = ("That's all.", "That is all I remember.", "And that was the end.", "I think that's it.")


def simulate_retelling(
    units: Sequence[str], impairment: float, rng: np.random.Generator, vagueness: float | None = None
) -> str:
    """As `impairment` goes from 0 to 1, fewer units come back and more lapses are voiced.

    `vagueness` follows it unless given: names and details give way to "somebody" and "thing".
    """
    vagueness = impairment if vagueness is None else vagueness
    recalled = rng.random(len(units)) < 0.92 - 0.75 * impairment
    recalled[rng.integers(len(units))] = True
    sentences = [str(rng.choice(OPENINGS))] if rng.random() < 0.3 else []
    for positions in _sentences(units):
        kept = [_blurred(units[at], vagueness, rng) for at in positions if recalled[at]]
        if kept:
            sentence = _joined(kept, has_subject=bool(recalled[positions[0]]))
            sentences.append(_linked(sentence, rng) if positions[0] and rng.random() < 0.4 else sentence)
        if len(kept) < len(positions) and rng.random() < 0.05 + 0.45 * impairment:
            sentences.append(str(rng.choice(LAPSES)))
    if rng.random() < 0.4:
        sentences.append(str(rng.choice(CLOSINGS)))
    return " ".join(sentences)


def _sentences(units: Sequence[str]) -> list[range]:
    """A unit with a capital starts a sentence."""
    starts = [at for at, unit in enumerate(units) if at == 0 or unit[0].isupper()]
    return [range(start, stop) for start, stop in zip(starts, [*starts[1:], len(units)], strict=True)]


def _blurred(unit: str, vagueness: float, rng: np.random.Generator) -> str:
    words = unit.strip(".,;!?").split()
    if all(word.istitle() for word in words):
        return "Somebody" if rng.random() < 0.8 * vagueness else " ".join(words)
    if len(words) > 2 and words[-3] in DETERMINERS - {"an"} and rng.random() < 0.15 + 0.6 * vagueness:
        del words[-2]
    if len(words) > 2 and words[-2] in DETERMINERS and rng.random() < 0.5 * vagueness:
        words[-2:] = ["the", "thing"]
    return " ".join(words)


def _joined(units: Sequence[str], has_subject: bool) -> str:
    first = units[0].split()[0]
    if has_subject or first in PRONOUNS:
        sentence = units[0][0].upper() + units[0][1:]
    else:
        sentence = f"{'It was' if first in DETERMINERS | PREPOSITIONS else 'Somebody'} {units[0]}"
    for unit in units[1:]:
        sentence += f"{' ' if unit.split()[0] in PREPOSITIONS else ', '}{unit}"
    return f"{sentence}."


def _linked(sentence: str, rng: np.random.Generator) -> str:
    is_name = sentence.split()[0].lower() not in lexicon_of("en").function_words | {"somebody", "inside"}
    return f"{rng.choice(LINKS)} {sentence if is_name else sentence[0].lower() + sentence[1:]}"
