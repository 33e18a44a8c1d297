"""Finds an examiner's words in a recording that somebody else made."""

from collections.abc import Iterator, Sequence
from functools import cache

from ...models.speech import Span
from ..languages.discourse import find_phrases
from ..languages.lexicon import lexicon_of
from ..languages.mentions import Utterance
from ..languages.normaliser import normalise
from ..records.hearing import Hearing
from ..records.subtests import Subtest

RUN_LENGTH = 3  # Words in a row that must be the script's.
LONGEST_GAP_WORDS = 3  # Misheard or reworded, within one stretch of script.
FEWEST_INSTRUCTION_WORDS = 6
READ_OUT_SHARE = 0.8  # Of the story, word for word. People who retell it do not reach this.
FEWEST_RETOLD_WORDS = 5
FEWEST_READ_OUT_WORDS = 30  # A shorter story can be learnt by heart.


def find_examiner(subtest: Subtest, hearing: Hearing) -> tuple[list[Span], bool]:
    """Where the words are those of the instructions, of a stock prompt, or of the story being read out.

    The story word for word, with nothing around it, may as well be a faultless retelling: that is the flag.
    """
    language = subtest.language
    utterance = Utterance(hearing.words, language)
    tokens = utterance.tokens
    heard = [token.text for token in tokens]
    story = normalise(topic.story, language) if (topic := subtest.topic()) else ()
    script = " ".join(spoken.text for key, spoken in subtest.spoken.items() if key != "text")
    # Short answers to cues repeat the instruction's few words: "No, it was not. Yes, it was."
    runs = _runs(normalise(script, language)) - _runs(story)
    stretches = _stretches(heard, runs, FEWEST_INSTRUCTION_WORDS)
    found = [
        one
        for one in stretches
        if not subtest.cues or len(runs & _runs(heard[one.start : one.stop])) >= FEWEST_INSTRUCTION_WORDS
    ]
    in_story = f" {' '.join(story)} "
    found += [at for at, phrase in find_phrases(tokens, _prompts(language)) if f" {phrase} " not in in_story]
    read_out = list(_stretches(heard, _runs(story), max(FEWEST_READ_OUT_WORDS, READ_OUT_SHARE * len(story))))
    replied = len(heard) - sum(map(len, read_out)) >= FEWEST_RETOLD_WORDS or utterance.giving_up
    if read_out and not (found or replied):
        return [], True
    spans: list[Span] = []
    for stretch in sorted(found + read_out, key=lambda stretch: stretch.start):
        start_s = hearing.words[tokens[stretch[0]].words[0]].start_s
        end_s = hearing.words[tokens[stretch[-1]].words[-1]].end_s
        if spans and start_s <= spans[-1].end_s:
            earlier = spans.pop()
            start_s, end_s = earlier.start_s, max(end_s, earlier.end_s)
        spans.append(Span(start_s, end_s))
    return spans, False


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
    return frozenset(
        " ".join(normalise(phrase, language)) for phrase in lexicon_of(language).examiner_prompts
    )
