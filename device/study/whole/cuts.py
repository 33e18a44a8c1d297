"""From the tries that were found to cuts, each with its reason for doubt if it has one."""

from collections.abc import Sequence

from ....models.messages import Message, message
from ....models.speech import Span
from ...hearing.cutting import SHORTEST_S
from ...records.cuts import Cut
from ...records.protocol import Protocol
from ...records.subtests import Series, Subtest
from .clues import Clues, family_of, stems_of, stimulus_of
from .search import Found, Try, find_subtests
from .turns import Phrase

SURE, WORTH_A_LOOK = 0.9, 0.3
ASKING_COSINE = 0.7
MARGIN_S = 0.15  # A word fades for this long after it seems to end.
UNSURE = message("cut-unsure")

Cuts = dict[str, tuple[Cut, ...]]
"""By subtest, one for each try. The last counts."""


def find_cuts(clues: Sequence[Clues], protocol: Protocol, phrases: Sequence[Phrase]) -> Cuts:
    found = {
        name: one for name, one in find_subtests(clues, protocol).items() if one.certainty > WORTH_A_LOOK
    }
    cuts: Cuts = {}
    for name, own in found.items():
        subtest = protocol.subtest(name)
        doubt = _other_stimulus(subtest, found, clues, protocol) or _doubt(subtest, own, clues)
        unfound = [one.name for one in protocol.spoken_subtests if one.of == name and one.name not in found]
        doubt = doubt or (UNSURE if _may_hold(unfound, own, clues) else None)
        spans = (_span(one, clues) for one in own.tries)
        cuts[name] = tuple(
            Cut(span=span, examiner=examiners_spans(span, phrases), doubt=doubt) for span in spans
        )
    # She may ask just as the recording ends.
    cuts = {
        name: tuple(one for one in own if one.span.duration_s >= SHORTEST_S) for name, own in cuts.items()
    }
    return {name: own for name, own in cuts.items() if own}


def examiners_spans(within: Span, phrases: Sequence[Phrase]) -> tuple[Span, ...]:
    """With margins, which never reach into the person's speech. What may not be hers is left to be heard."""
    spans: list[Span] = []
    for at, phrase in enumerate(phrases):
        if phrase.is_examiners and phrase.is_sure and phrase.span.overlap_s(within):
            before_s = phrases[at - 1].span.end_s if at else 0
            after_s = phrases[at + 1].span.start_s if at + 1 < len(phrases) else within.end_s
            start_s = max(_before(phrase.span.start_s, before_s), within.start_s)
            if spans and phrases[at - 1].is_examiners and phrases[at - 1].is_sure:
                start_s = spans.pop().start_s
            spans.append(Span(start_s, min(_after(phrase.span.end_s, after_s), within.end_s)))
    return tuple(spans)


def _before(start_s: float, earlier_end_s: float) -> float:
    return round(max(start_s - MARGIN_S, (start_s + earlier_end_s) / 2), 3)


def _after(end_s: float, later_start_s: float) -> float:
    return round(min(end_s + MARGIN_S, (end_s + later_start_s) / 2), 3)


def _span(exchanges: Try, clues: Sequence[Clues]) -> Span:
    """From the end of the request to the examiner's next words, which is how she would time it."""
    first, last = clues[exchanges[0]].exchange, clues[exchanges[-1]].exchange
    start_s = _after(
        first.asked_span.end_s, first.replied[0].span.start_s if first.replied else first.until_s
    )
    end_s = _before(last.until_s, (last.replied or last.asked)[-1].span.end_s)
    return Span(start_s, end_s)


def _other_stimulus(
    subtest: Subtest, found: dict[str, Found], clues: Sequence[Clues], protocol: Protocol
) -> Message | None:
    """Against another story or list than was read, anyone looks amnesic."""
    teacher = subtest if stimulus_of(subtest) else protocol.subtest(family_of(subtest))
    if not stimulus_of(teacher):
        return None
    until = found[subtest.name].tries[-1][0]
    forms = [form for clue in clues[: until + 1] if (form := clue.read_out.get(family_of(subtest)))]
    if not forms:
        return message("cut-not-read")
    return message("cut-other-form", form=forms[-1]) if forms[-1] != protocol.form else None


def _may_hold(recalls: Sequence[str], found: Found, clues: Sequence[Clues]) -> bool:
    """A later recall that was not found may have been taken for more of this one."""
    requests = (clues[at].request for at in found.tries[-1][1:])
    return any(one.subtests[name] > max(one.prompt, ASKING_COSINE) for one in requests for name in recalls)


def _doubt(subtest: Subtest, found: Found, clues: Sequence[Clues]) -> Message | None:
    request = clues[found.tries[-1][0]].request
    # Small talk is full of years, months and times.
    if found.certainty < SURE or (
        subtest.item_count == 1 and request.talk > max(request.subtests[subtest.name], request.prompt)
    ):
        return UNSURE
    exchanges = [clues[at] for one in found.tries for at in one]
    # A word at the border that may be the person's was left out of the cut.
    first, last = clues[found.tries[-1][0]].exchange, clues[found.tries[-1][-1]].exchange
    following = [clue.exchange.asked[0] for clue in clues if clue.exchange.asked_span.start_s == last.until_s]
    if any(not phrase.is_sure and phrase.words for phrase in (first.asked[-1], *following)):
        return UNSURE
    return message("cut-helped") if _was_helped(subtest, exchanges) else None


def _was_helped(subtest: Subtest, exchanges: Sequence[Clues]) -> bool:
    """After the first request she says something new, and the person then offers it."""
    if subtest.cues or isinstance(subtest, Series):  # Its items are in its instructions.
        return False
    known = set(exchanges[0].offered[subtest.name])
    for clue in exchanges[1:]:
        supplied = clue.offered[subtest.name].intersection(stems_of(clue.exchange.question, subtest.language))
        if supplied - known and not (stimulus_of(subtest) and family_of(subtest) in clue.read_out):
            return True
        known |= clue.offered[subtest.name]
    return False
