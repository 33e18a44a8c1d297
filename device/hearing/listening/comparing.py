"""Sets two readings of the same audio side by side. Where they differ, a word is in doubt."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import msgspec
from rapidfuzz.distance import Levenshtein

from ....models.messages import message
from ....models.speech import Alternative, Span, Word
from ....models.whisper.recogniser import Transcript
from ...languages.items import split_run
from ...languages.lexicon import lexicon_of
from ...languages.normaliser import Token, tokenize
from ...records.hearing import Doubt, Vocabulary, typed_hearing

DOUBTFUL_BELOW = 0.9
LEAST_ALTERNATIVE = 0.05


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
            doubtful=confidence < DOUBTFUL_BELOW or not transcript.complete,
            alternatives=tuple(
                Alternative(text, round(share, 3))
                for text, share in against.most_common()
                if text and share >= LEAST_ALTERNATIVE
            ),
        )


def compared_paths(
    reference: Sequence[Word], fast: Sequence[Word], vocabulary: Vocabulary | None, language: str
) -> tuple[tuple[Word, ...], tuple[Doubt, ...]]:
    """The reference's words, doubtful where the paths differ, and a doubt for words that it left out."""
    words, doubts = list(reference), []
    ours, theirs = (comparable(heard, vocabulary, language) for heard in (reference, fast))
    for our_part, their_part in _differences(ours, theirs):
        others = [fast[index] for index in _word_indexes(theirs[their_part])]
        other_text = " ".join(word.text for word in others)
        rival = (Alternative(other_text, min(word.confidence for word in others)),) if others else ()
        for index in _word_indexes(ours[our_part]):
            alternatives = rival + words[index].alternatives
            words[index] = msgspec.structs.replace(words[index], doubtful=True, alternatives=alternatives)
        if not ours[our_part]:
            doubts.append(Doubt(Span(others[0].start_s, others[-1].end_s), message("doubt-one-path")))
    return tuple(words), tuple(doubts)


def _differences(ours: Sequence[Token], theirs: Sequence[Token]) -> Iterator[tuple[slice, slice]]:
    """One of each pair may be empty."""
    for step in Levenshtein.opcodes([token.text for token in ours], [token.text for token in theirs]):
        if step.tag != "equal":
            yield slice(step.src_start, step.src_end), slice(step.dest_start, step.dest_end)


def _word_indexes(tokens: Sequence[Token]) -> list[int]:
    return sorted({index for token in tokens for index in token.words})
