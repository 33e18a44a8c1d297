"""Which subtest each exchange belongs to.

Many readings of the whole visit are kept, and their spread is the doubt. Every figure is in log-odds
against an exchange being mere talk.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...records.protocol import Protocol
from ...records.subtests import Subtest
from .clues import TELLING_ITEMS, Clues, family_of, stimulus_of

BEAM = 150
BEAM_DEPTH = 12.0
PER_COSINE = 17.0
CHANCE_COSINE = 0.45
PROMPT_COSINE = 0.5
NEARER_TALK = -1.5
OWN_SHARE = 0.4  # Of a request. The rest is its family's best: "tell me the story" asks for either recall.
FIT, MISFIT, NO_REPLY = 4.0, -2.0, -2.0
READ_OUT, NOT_READ_OUT, READ_AGAIN = 6.0, -2.5, -6.0
IN_ORDER, SKIPPING, OUT_OF_ORDER = 2.5, -0.7, 0.0
TRIED_AGAIN, GIVEN_TWICE, UNTAUGHT, UNDELAYED = -1.5, -4.5, -5.0, -3.5
BRIEF_WORDS, REMARK_WORDS = 3, 6
CUE, IN_TIME = 3.0, 2.0
NEAR_COSINE, ANOTHER_COSINE = 0.04, 0.7
STOPWATCH_S = 3.0

Try = tuple[int, ...]
"""The exchanges of one try."""
Tries = tuple[Try, ...]


class Found(NamedTuple):
    tries: Tries
    certainty: float


class _Reading(NamedTuple):
    log_odds: float
    opened: tuple[tuple[int, Try], ...] = ()
    """Each try so far, with its subtest's place in the protocol."""
    is_open: bool = False
    """The last exchange belongs to the last try."""


def find_subtests(clues: Sequence[Clues], protocol: Protocol) -> dict[str, Found]:
    """The likeliest tries at each subtest that may have been given."""
    subtests, beam = protocol.spoken_subtests, [_Reading(0.0)]
    for at, clue in enumerate(clues):
        openings = [_opening(clue, one, subtests) for one in subtests]
        merged: dict[tuple[tuple[tuple[int, Try], ...], bool], float] = {}
        for reading in (new for old in beam for new in _next(old, at, clues, subtests, openings)):
            merged[reading[1:]] = _sum(merged.get(reading[1:], -math.inf), reading.log_odds)
        beam = sorted((_Reading(odds, *key) for key, odds in merged.items()), reverse=True)[:BEAM]
        beam = [one for one in beam if one.log_odds > beam[0].log_odds - BEAM_DEPTH]
    weights = [math.exp(one.log_odds - beam[0].log_odds) for one in beam]
    found = {}
    for place, subtest in enumerate(subtests):
        support = defaultdict[object, float](float)
        likeliest: dict[object, Tries] = {}
        for reading, weight in zip(beam, weights, strict=True):
            tries = _answered([one for own, one in reading.opened if own == place], clues, subtest)
            support[gist := _gist(tries, clues, subtest)] += weight / sum(weights)
            likeliest.setdefault(gist, tries)
        if best := max((gist for gist in support if gist), key=support.__getitem__, default=None):
            found[subtest.name] = Found(likeliest[best], support[best])
    return found


def _sum(one: float, other: float) -> float:
    return max(one, other) + math.log1p(math.exp(-abs(one - other)))


def _next(
    reading: _Reading, at: int, clues: Sequence[Clues], subtests: Sequence[Subtest], openings: Sequence[float]
) -> Iterator[_Reading]:
    odds, opened, is_open = reading
    yield _Reading(odds, opened)
    if is_open:
        place, exchanges = opened[-1]
        gain = _going_on(clues[at], subtests[place], [clues[one] for one in exchanges])
        yield _Reading(odds + gain, (*opened[:-1], (place, (*exchanges, at))), True)
    given = [place for place, exchanges in opened if not all(clues[one].is_empty for one in exchanges)]
    for place, gain in enumerate(openings):
        if gain > -BEAM_DEPTH / 2:
            yield _Reading(odds + gain + _order(place, given, subtests), (*opened, (place, (at,))), True)


def _asked(clue: Clues, subtest: Subtest, subtests: Sequence[Subtest]) -> float:
    cosines = clue.request.subtests
    kin = max(
        cosines[one.name]
        for one in subtests
        if (family_of(one), one.kind) == (family_of(subtest), subtest.kind)
    )
    cosine = OWN_SHARE * cosines[subtest.name] + (1 - OWN_SHARE) * kin
    return PER_COSINE * (cosine - max(CHANCE_COSINE, clue.request.talk)) + NEARER_TALK * (
        clue.request.talk > kin
    )


def _replied(clue: Clues, subtest: Subtest) -> float:
    misfit = 0.0 if clue.gives_up else NO_REPLY if clue.is_empty else MISFIT
    misfit /= 2 if subtest.domain == "memory" and not clue.is_empty else 1  # Who has forgotten says anything.
    fit, weight = clue.fits[subtest.name], 0.5 if subtest.item_count == 1 or subtest.cues else 1
    return misfit * max(0, 1 - 4 * fit) + FIT * fit * weight


def _opening(clue: Clues, subtest: Subtest, subtests: Sequence[Subtest]) -> float:
    asked, was_read = _asked(clue, subtest, subtests), family_of(subtest) in clue.read_out
    if stimulus_of(subtest):
        asked = max(asked, 0) + READ_OUT if was_read else asked + NOT_READ_OUT
    elif clue.read_out and not subtest.cues:
        asked += READ_AGAIN * was_read
    return asked + _replied(clue, subtest)


def _adds_up(subtest: Subtest) -> bool:
    """A question that is put again asks for a fresh answer. A recall or a list just goes on."""
    return subtest.domain == "memory" or subtest.is_free_speech or bool(subtest.cues)


def _going_on(clue: Clues, subtest: Subtest, so_far: Sequence[Clues]) -> float:
    request, name = clue.request, subtest.name
    if family_of(subtest) in clue.read_out and stimulus_of(subtest) and not so_far[-1].is_empty:
        return READ_AGAIN  # That is another try.
    if subtest.cues and clue.fits[name] and _is_cue(clue, subtest):
        return CUE + FIT / 2
    earlier = frozenset[str]().union(*(one.offered[name] for one in so_far))
    means_this = (_adds_up(subtest) or not earlier) and request.subtests[name] >= max(
        request.subtests.values()
    ) - NEAR_COSINE
    cosine = max(request.prompt, request.subtests[name] * means_this)
    odds = min(max(PER_COSINE * (cosine - max(PROMPT_COSINE, request.any_talk)), -6), 2)
    # Whatever her words, a short remark that is no chat and brings more of the answer was a prompt.
    most_words = REMARK_WORDS if clue.offered[name] - earlier else BRIEF_WORDS
    if len(clue.exchange.question) <= most_words and request.any_talk < PROMPT_COSINE:
        odds = max(odds, 1)
    elapsed_s = clue.exchange.asked_span.start_s - so_far[0].exchange.asked_span.end_s
    asks_another = max(request.subtests.values()) > ANOTHER_COSINE and not means_this
    odds += IN_TIME * (
        subtest.runs_whole_time and not asks_another and elapsed_s < subtest.limit_s - STOPWATCH_S
    )
    if not clue.fits[name]:
        return odds + (MISFIT / 2 if clue.is_empty or clue.gives_up else MISFIT)
    if subtest.item_count <= TELLING_ITEMS:  # So short an answer comes in one piece.
        return odds + FIT / 2 * (not earlier)
    starts_again = (
        not _adds_up(subtest) and 2 * len(clue.offered[name] & earlier) > len(clue.offered[name]) > 2
    )
    return odds + FIT * max(clue.fits[name], 0.5) * (not starts_again)


def _is_cue(clue: Clues, subtest: Subtest) -> bool:
    if len(clue.exchange.question) <= BRIEF_WORDS:
        return True
    cues = " ".join(one.text for cue in subtest.cues for one in cue.spoken)
    last = "".join(filter(str.isalnum, clue.exchange.question[-1].text.casefold()))
    return last in cues.casefold().replace(",", "").split() or last.isdecimal()


def _order(place: int, given: Sequence[int], subtests: Sequence[Subtest]) -> float:
    subtest, last = subtests[place], given[-1] if given else -1
    kin = [at for at, one in enumerate(subtests) if family_of(one) == family_of(subtest) and at != place]
    if place in given:
        has_next_trial = any(subtests[at].to_read and at not in given for at in kin)
        goes_on = _adds_up(subtest) and not stimulus_of(subtest)
        return TRIED_AGAIN if place == last and not (has_next_trial or goes_on) else GIVEN_TWICE
    taught_by = [at for at in kin if at < place and (stimulus_of(subtests[at]) or not subtests[at].of)]
    needed = taught_by if stimulus_of(subtest) else taught_by[:1]
    odds = UNTAUGHT * any(at not in given for at in needed)
    # A recall that the protocol delays does not come straight after its learning.
    odds += UNDELAYED * (
        last in kin and not stimulus_of(subtest) and subtests[last].kind == subtest.kind and place > last + 1
    )
    skipped = sum(at not in given for at in range(last + 1, place))
    return odds + (OUT_OF_ORDER if place < last else max(IN_ORDER + SKIPPING * skipped, OUT_OF_ORDER))


def _answered(tries: Sequence[Try], clues: Sequence[Clues], subtest: Subtest) -> Tries:
    """Without an "all right" or a "which ones?" before the answer, and tries that are only that."""

    def answers(at: int) -> bool:
        clue = clues[at]
        return bool(clue.offered[subtest.name]) or clue.gives_up or not (clue.is_empty or clue.asks_back)

    if subtest.cues and tries:  # Whatever comes between its cues, it is one try.
        tries = [tuple(at for one in tries for at in one)]
    trimmed = [one[first:] for one in tries for first in [i for i, at in enumerate(one) if answers(at)][:1]]
    spoken = [one for one in tries if not all(clues[at].is_empty for at in one)]
    return tuple(trimmed or spoken[-1:] or tries[-1:])


def _gist(tries: Tries, clues: Sequence[Clues], subtest: Subtest) -> object:
    """Readings that differ only in what cannot change the score count as one."""
    if not tries:
        return None
    exchanges = tries[-1]
    if subtest.cues:
        return exchanges[0], sum(_is_cue(clues[at], subtest) for at in exchanges[1:])
    offering = tuple(at for at in exchanges if clues[at].offered[subtest.name])
    if _adds_up(subtest) and offering:
        return frozenset[str]().union(*(clues[at].offered[subtest.name] for at in offering)), offering[0]
    return exchanges[0], offering
