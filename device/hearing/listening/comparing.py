"""Sets two readings of the same audio side by side. Where they differ, a word is in doubt."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

import msgspec
from rapidfuzz.distance import Levenshtein

from ....models.speech import Alternative, Span, Word
from ....models.whisper.recogniser import Transcript
from ...languages.items import split_run
from ...languages.lexicon import lexicon_of
from ...languages.normaliser import Token, tokenize
from ...records.hearing import Hearing, Vocabulary, typed_hearing
from .risk import at_risk, log_odds, risk_of

LEAST_ALTERNATIVE = 0.05

Run = tuple[set[int], set[int], bool]
"""Indexes of the second hearing's words and of the first's, and whether they agree."""


def comparable(words: Sequence[Word], vocabulary: Vocabulary | None, language: str) -> list[Token]:
    """Tokens that are equal however a list was written: "605" and "six, oh, five"."""
    sounds_like = lexicon_of(language).sounds_like
    tokens = []
    for token in tokenize(words, language):
        sound = sounds_like.get(token.text, token.text)
        parts = split_run(sound, vocabulary.entries) if vocabulary and sound.isdecimal() else []
        tokens += [replace(token, text=part) for part in parts] or [token]
    return tokens


def weighed_words(transcript: Transcript, vocabulary: Vocabulary, language: str) -> Iterator[Word]:
    """Each word with the share of the readings that agree with it, and what the others have in its place."""
    ours = comparable(transcript.words, vocabulary, language)
    rivals: list[Counter[str]] = [Counter() for _ in transcript.words]
    for reading in transcript.readings[1:]:
        theirs = comparable(typed_hearing(reading.text).words, vocabulary, language)
        disputed = {
            index: " ".join(token.text for token in theirs[their_part])
            for our_part, their_part in _differences(ours, theirs)
            # Words that only they have put the nearest of ours in doubt.
            for index in _word_indexes(ours[our_part] or ours[max(0, our_part.start - 1) :][:1])
        }
        for index, text in disputed.items():
            rivals[index].update({text: reading.confidence})
    for word, against in zip(transcript.words, rivals, strict=True):
        confidence = 1 - against.total()
        yield msgspec.structs.replace(
            word,
            confidence=round(confidence, 3),
            doubtful=not transcript.complete,
            alternatives=tuple(
                Alternative(text, round(share, 3))
                for text, share in against.most_common()
                if text and share >= LEAST_ALTERNATIVE
            ),
        )


class Pairing(NamedTuple):
    """The two hearings' words for one stretch. Where they disagree, either may have none."""

    second: tuple[Word, ...]
    first: tuple[Word, ...]
    agreed: bool

    @property
    def signs(self) -> tuple[float, float]:
        """The risk of each side. One with no words is as likely wrong as right."""
        second, first = (max((word.risk for word in side), default=0.5) for side in (self.second, self.first))
        return log_odds(second), log_odds(first)


def paired(
    second: Sequence[Word], first: Sequence[Word], vocabulary: Vocabulary | None, language: str
) -> Iterator[Pairing]:
    """Each word of `second` is in one pairing."""
    done = 0
    for left, right, agreed in _runs(second, first, vocabulary, language):
        # A filler has no token, and is nobody's concern.
        yield from (Pairing((word,), (word,), True) for word in second[done : min(left, default=done)])
        own = second[min(left) : max(left) + 1] if left else ()
        yield Pairing(tuple(own), tuple(first[at] for at in sorted(right)), agreed)
        done = max(left, default=done - 1) + 1
    yield from (Pairing((word,), (word,), True) for word in second[done:])


def _runs(
    second: Sequence[Word], first: Sequence[Word], vocabulary: Vocabulary | None, language: str
) -> list[Run]:
    """The tokens of one word stay together, and so do disputed words for one sound."""

    def spans(left: set[int], right: set[int]) -> list[Span]:
        return [second[at].span for at in left] + [first[at].span for at in right]

    ours, theirs = (comparable(heard, vocabulary, language) for heard in (second, first))
    runs: list[Run] = []
    for step in Levenshtein.opcodes([token.text for token in ours], [token.text for token in theirs]):
        for pair in zip_longest(ours[step.src_start : step.src_end], theirs[step.dest_start : step.dest_end]):
            (left, right), agreed = (set(token.words if token else ()) for token in pair), step.tag == "equal"
            while runs:
                last_left, last_right, last_agreed = runs[-1]
                is_one_sound = any(
                    one.overlap_s(other)
                    for one in spans(left, right)
                    for other in spans(last_left, last_right)
                )
                if not (
                    left & last_left or right & last_right or (is_one_sound and not (agreed or last_agreed))
                ):
                    break
                left, right, agreed = left | last_left, right | last_right, agreed and last_agreed
                runs.pop()
            runs.append((left, right, agreed))
    return runs


def weighed_together(
    second: Hearing, first: Hearing, vocabulary: Vocabulary | None, language: str, independent: bool
) -> Hearing:
    """The words that both make likeliest. The same model's agreeing with itself is not `independent`."""
    words: list[Word] = []
    for pairing in paired(second.words, first.words, vocabulary, language):
        if not pairing.agreed:
            words += _disputed(pairing)
        elif independent:
            words += (at_risk(word, risk_of("agreed", pairing.signs)) for word in pairing.second)
        else:
            words += pairing.second
    from_first = [word.span for word in words if word.span not in {one.span for one in second.words}]
    return msgspec.structs.replace(
        second,
        words=tuple(_in_order(words)),
        speech=tuple(sorted({*second.speech, *first.speech})),
        doubts=tuple(one for one in second.doubts if not any(map(one.span.overlap_s, from_first))),
    )


def _disputed(pairing: Pairing) -> Iterator[Word]:
    """What only one of them heard is kept, so that no speech vanishes."""
    second_risk, first_risk = (
        risk_of(case, pairing.signs) for case in ("disputed, second", "disputed, first")
    )
    kept, other, risk = pairing.second, pairing.first, second_risk
    # The second is the stronger on real voices, where the first is often sure and wrong.
    own_log_odds, other_log_odds = pairing.signs
    if not kept or (other and other_log_odds < 0 < own_log_odds):
        kept, other, risk = other, kept, first_risk
    rival = (
        (Alternative(" ".join(word.text for word in other), round(1 - max(second_risk, first_risk), 3)),)
        if other
        else ()
    )
    for word in kept:
        yield msgspec.structs.replace(word, risk=risk, doubtful=True, alternatives=rival + word.alternatives)


def _in_order(words: Sequence[Word]) -> Iterator[Word]:
    """Each recogniser times its words in its own way."""
    end_s = 0.0
    for word in words:
        start_s = max(word.start_s, end_s)
        end_s = max(word.end_s, start_s)
        yield msgspec.structs.replace(word, start_s=start_s, end_s=end_s)


def _differences(ours: Sequence[Token], theirs: Sequence[Token]) -> Iterator[tuple[slice, slice]]:
    """One of each pair may be empty."""
    for step in Levenshtein.opcodes([token.text for token in ours], [token.text for token in theirs]):
        if step.tag != "equal":
            yield slice(step.src_start, step.src_end), slice(step.dest_start, step.dest_end)


def _word_indexes(tokens: Sequence[Token]) -> list[int]:
    return sorted({index for token in tokens for index in token.words})
