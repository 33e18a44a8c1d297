"""Two faults of recordings that others made: the examiner is on them, or the pauses are not."""

import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from ....models.speech import Span
from ...language.discourse import find_phrases
from ...language.normaliser import normalise, tokenize
from ...listening.hearing import Hearing
from ...protocols.records import Description, Fluency, Story, Subtest
from ...protocols.spoken import spoken_by

RUN_LENGTH = 3  # Words in a row that must be the script's.
LONGEST_GAP_WORDS = 3  # Misheard or reworded, within one stretch of script.
FEWEST_INSTRUCTION_WORDS = 6
READ_OUT_SHARE = 0.8  # Of the story, word for word. People who retell it do not reach this.
FEWEST_READ_OUT_WORDS = 30  # A shorter story can be learnt by heart.

BREATH_S, THOUGHT_S = 0.4, 1.3  # Voice activation stops a recorder after a second of quiet at the most.
BREATH_WITHIN_S = 15.0  # Anyone who speaks for this long takes a breath, and anyone who lists animals thinks.
THOUGHT_WITHIN_S = 45.0


def examiner_spans(subtest: Subtest, hearing: Hearing) -> list[Span]:
    """Where the words are those of the instructions, of a stock prompt, or of the story being read out."""
    language = subtest.language
    tokens = tokenize(hearing.words, language)
    heard = [token.text for token in tokens]
    story = normalise(subtest.text, language) if isinstance(subtest, Story) else ()
    script = " ".join(spoken.text for key, spoken in spoken_by(subtest).items() if key != "text")
    found = list(
        _stretches(heard, _runs(normalise(script, language)) - _runs(story), FEWEST_INSTRUCTION_WORDS)
    )
    found += _stretches(heard, _runs(story), max(FEWEST_READ_OUT_WORDS, READ_OUT_SHARE * len(story)))
    in_story = f" {' '.join(story)} "
    found += [at for at, phrase in find_phrases(tokens, _prompts(language)) if f" {phrase} " not in in_story]
    spans: list[Span] = []
    for stretch in sorted(found, key=lambda stretch: stretch.start):
        start_s = hearing.words[tokens[stretch[0]].words[0]].start_s
        end_s = hearing.words[tokens[stretch[-1]].words[-1]].end_s
        if spans and start_s <= spans[-1].end_s:
            earlier = spans.pop()
            start_s, end_s = earlier.start_s, max(end_s, earlier.end_s)
        spans.append(Span(start_s, end_s))
    return spans


def pauses_look_cut(subtest: Subtest, hearing: Hearing) -> bool:
    """Whether a free answer goes on for longer than people do without a silence, even at either end."""
    if not isinstance(subtest, Story | Fluency | Description) or hearing.duration_s < BREATH_WITHIN_S:
        return False
    ends_s = [0.0, *(span.end_s for span in hearing.speech)]
    starts_s = [*(span.start_s for span in hearing.speech), hearing.duration_s]
    longest_s = max(start_s - end_s for end_s, start_s in zip(ends_s, starts_s, strict=True))
    must_think = isinstance(subtest, Fluency) or hearing.duration_s >= THOUGHT_WITHIN_S
    return longest_s < (THOUGHT_S if must_think else BREATH_S)


def _runs(words: Sequence[str]) -> set[tuple[str, ...]]:
    return {tuple(words[start : start + RUN_LENGTH]) for start in range(len(words) - RUN_LENGTH + 1)}


def _stretches(heard: Sequence[str], runs: set[tuple[str, ...]], fewest_words: float) -> Iterator[range]:
    """The stretches of `heard` in which at least `fewest_words` belong to one of `runs`."""
    starts = (start for start in range(len(heard)) if tuple(heard[start : start + RUN_LENGTH]) in runs)
    groups: list[list[int]] = []
    for index in sorted({start + step for start in starts for step in range(RUN_LENGTH)}):
        if not groups or index - groups[-1][-1] > LONGEST_GAP_WORDS + 1:
            groups.append([])
        groups[-1].append(index)
    return (range(group[0], group[-1] + 1) for group in groups if len(group) >= fewest_words)


@cache
def _prompts(language: str) -> frozenset[str]:
    phrases = tomllib.loads(Path(__file__).with_name("examiner_phrases.toml").read_text("utf-8"))
    return frozenset(" ".join(normalise(phrase, language)) for phrase in phrases.get(language, ()))
