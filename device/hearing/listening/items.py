"""Listens to a list, one burst of speech at a time.

Given a whole list, Whisper loops, drops items and mends a broken order. Given one burst, it cannot.
"""

import re
from collections.abc import Iterator

import msgspec

from ....models.messages import message
from ..audio.voice import Voicing
from .bursts import ANCHORS, Burst, BurstReader
from .comparing import weighed_words
from .passages import LOOPED, Passage, not_speech
from .phrasebooks import spoken
from .pieces import WITHIN_WORD_GAP_S, Piece

JOINABLE_GAP_S = 0.3  # A shorter silence may lie within a word or a phrase.
SHORTEST_ITEM_S = 0.17
MOST_ITEMS_AT_ONCE = 4  # Of a few words over and over. Past this, Whisper loses count.
LONGEST_JOINED_S = 6.0
JOIN_GAIN_NATS = 1.0
PLAUSIBLE_NATS = -4.0
STUMBLE_BELOW = 0.55
ANCHOR_SEARCH = 8
NOISE_NATS = -5.0  # The best reading of a cough or a bark is seldom better than this.
EVIDENCE_FOR_A_NAT = 0.3
EVIDENCE_FOR_THE_VOICE = 2.2
EVIDENCE_FOR_A_VOWEL = 0.5
FAR_OFF_DB = 15.0

_VOWELS = re.compile(r"[aeiouyäöü]+")
_SILENT_E = re.compile(r"(?<=[aeiou][^aeiou])e\b|(?<=lv)e\b|(?<=nin)e(?=t)")


def hear_items(answer: Piece, reader: BurstReader) -> Iterator[Passage]:
    spans = (answer[index : index + 1] for index in range(len(answer.speech)))
    first = [burst for piece in spans for burst in _separated(reader.read(piece), reader)]
    anchors = reader.anchors(first)
    if len(anchors) < ANCHORS:
        anchors = reader.anchors([reader.reconsider(burst, anchors) for burst in first[:ANCHOR_SEARCH]])
    bursts: list[Burst] = []
    for burst in (part for read in first for part in _reconsidered(read, reader, anchors)):
        bursts.append(burst)
        while len(bursts) > 1 and (joined := _joined(bursts[-2], bursts[-1], reader, anchors)):
            bursts[-2:] = [joined]
    spoken_clearly = [burst for burst in bursts if _plausible(burst) and burst.speech_evidence > 0]
    voices = [burst.sound.voice for burst in spoken_clearly[:ANCHOR_SEARCH]]
    for burst in bursts:
        evidence = _speech_evidence(burst, voices)
        if evidence >= 0:
            yield _passage(burst, reader)
        else:
            # In a list, a voiced sound that nothing could be made of may well be an item.
            yield not_speech(burst.piece, 0 if voices and burst.sound.voice.could_be_a_vowel else evidence)


def _speech_evidence(burst: Burst, voices: list[Voicing]) -> float:
    """In a list there are two more signs: how well the sound reads, and how like the clear items it is."""
    log_prob = burst.transcript.log_prob / max(1, len(burst.transcript.words))
    evidence = burst.speech_evidence + EVIDENCE_FOR_A_NAT * (log_prob - NOISE_NATS)
    voice = burst.sound.voice
    if not voices:
        return evidence + EVIDENCE_FOR_A_VOWEL * voice.could_be_a_vowel
    if any(map(voice.resembles, voices)):
        return evidence + EVIDENCE_FOR_THE_VOICE
    far_off = voice.level_db < min(known.level_db for known in voices) - FAR_OFF_DB
    return evidence - EVIDENCE_FOR_THE_VOICE * far_off


def _passage(burst: Burst, reader: BurstReader) -> Passage:
    piece, transcript = burst.piece, burst.transcript
    words = tuple(map(piece.place, weighed_words(transcript, reader.vocabulary, reader.language)))
    unsure = _stumbles(burst)
    words = tuple(
        msgspec.structs.replace(word, doubtful=True) if index in unsure else word
        for index, word in enumerate(words)
    )
    if not transcript.complete:
        return Passage(piece, words, transcript.states, LOOPED, True, transcript.log_prob)
    lost = reader.vocabulary.closed and _unheard_syllables(burst, reader) > 1
    return Passage(
        piece,
        words,
        transcript.states,
        message("doubt-more-syllables") if lost else None,
        False,
        transcript.log_prob,
    )


def _stumbles(burst: Burst) -> list[int]:
    """Where every reading of a long run may have passed over a slurred item: a word there is improbable.

    So are the first word and numerals, but only for the many ways to write them.
    """
    if len(burst.entries) <= MOST_ITEMS_AT_ONCE:
        return []
    later = enumerate(burst.transcript.words[1:], start=1)
    return [index for index, word in later if word.text[0].isalpha() and word.confidence < STUMBLE_BELOW]


def _plausible(burst: Burst) -> bool:
    return bool(burst.entries) and burst.transcript.score >= PLAUSIBLE_NATS * len(burst.entries) ** 0.5


def _reconsidered(burst: Burst, reader: BurstReader, anchors: list[Burst]) -> list[Burst]:
    """Weighing takes a burst for one item, however sure it then is, so its syllables are counted again."""
    weighed = reader.reconsider(burst, anchors)
    if weighed is burst or not reader.vocabulary.closed or _unheard_syllables(weighed, reader) <= 0:
        return [weighed]
    parts = [part for half in _halves(burst) for part in _reconsidered(reader.read(half), reader, anchors)]
    return parts if parts and all(part.entries for part in parts) else [weighed]


def _halves(burst: Burst) -> tuple[Piece, ...]:
    """Cut between two syllables, deep and near the middle. None if there is no such place."""
    span = burst.piece.span
    merits = {
        time_s: depth_db * min(time_s, span.duration_s - time_s) ** 0.5
        for time_s, depth_db in burst.sound.syllable_breaks
        if SHORTEST_ITEM_S < time_s < span.duration_s - SHORTEST_ITEM_S
    }
    return burst.piece.cut_at(span.start_s + max(merits, key=merits.__getitem__)) if merits else ()


def _separated(burst: Burst, reader: BurstReader) -> list[Burst]:
    """Items that were run together, cut between syllables until the words account for them all."""
    miscount = _unheard_syllables(burst, reader) if reader.vocabulary.closed else 0
    overlong = reader.vocabulary.closed and len(burst.entries) > MOST_ITEMS_AT_ONCE and _is_repetitive(burst)
    # A drawn-out vowel can count as two syllables, so a clear reading is allowed one too many.
    if burst.transcript.complete and miscount <= burst.clear and not overlong:
        return [burst]
    parts = [part for half in _halves(burst) for part in _separated(reader.read(half), reader)]
    if not parts:
        return [burst]
    gained = all(map(_plausible, parts)) and sum(len(part.entries) for part in parts) > len(burst.entries)
    return parts if gained or overlong or miscount > 2 or not burst.transcript.complete else [burst]


def _is_repetitive(burst: Burst) -> bool:
    return 2 * len(set(burst.entries)) < len(burst.entries)


def _unheard_syllables(burst: Burst, reader: BurstReader) -> int:
    if not burst.entries:
        return 0
    sounded = len(burst.sound.syllable_breaks) + 1
    return sounded - sum(_syllables(entry, reader.language) for entry in burst.entries)


def _syllables(entry: str, language: str) -> int:
    """From the spelling, erring on the high side."""
    word = spoken(entry, language).lower()
    if word.isdigit():
        return 3 * len(word) - 1
    return max(1, len(_VOWELS.findall(_SILENT_E.sub("", word) if language == "en" else word)))


def _joined(before: Burst, after: Burst, reader: BurstReader, anchors: list[Burst]) -> Burst | None:
    """Two bursts as one, if they are halves of a word or of an aside."""
    piece = before.piece + after.piece
    gap_s = after.piece.span.start_s - before.piece.span.end_s
    if gap_s > JOINABLE_GAP_S or piece.span.duration_s > LONGEST_JOINED_S:
        return None
    if _plausible(before) and _plausible(after) and not 0 < gap_s < WITHIN_WORD_GAP_S:
        return None
    joined = reader.reconsider(reader.read(piece), anchors)
    whole = joined.transcript.complete and _unheard_syllables(joined, reader) <= 0
    return joined if whole and _reads_better(joined, before, after) else None


def _reads_better(joined: Burst, *halves: Burst) -> bool:
    if all(map(_plausible, halves)):
        # The silence in "eigh-teen" leaves an 8 and a 10. Together they are a word that neither half was.
        old = {entry for half in halves for entry in half.entries}
        return _plausible(joined) and not old.issuperset(joined.entries)
    repeats_a_half = len(joined.transcript.words) < 2 and any(
        half.entries == joined.entries for half in halves
    )
    if repeats_a_half and any(half.clear for half in halves):
        # The other half was passed over, which is right only for a mere scrap.
        return min(half.piece.span.duration_s for half in halves) < SHORTEST_ITEM_S
    return joined.transcript.score > sum(half.transcript.score for half in halves) + JOIN_GAIN_NATS
