"""A visit's cuts as a TextGrid, in which they can be moved, added and deleted."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from ....models.speech import Span
from ...hearing.transcripts import text_in
from ...hearing.typed.lines import TranscriptError
from ...records.cuts import Cut
from ...records.evidence import Answer
from ...records.result import Result
from ...store.store import Store
from ..tables import column_name
from ..textgrid import textgrid_text
from .cuts import UNSURE, Cuts
from .stated import SESSION

SUBTESTS_TIER, EXAMINER_TIER = "subtests", "examiner"
UNSURE_SIGN = "?"


def grid_name(participant: str, visit_label: str) -> str:
    """The mark keeps apart two codes that differ only in what a file name cannot hold."""
    name = f"{participant}_{SESSION}_V{visit_label}"
    plain = re.sub(r"[^\w-]", "-", name)[:100]
    return f"{plain}{'' if plain == name else f'-{zlib.crc32(name.encode()):08x}'}.TextGrid"


def session_answers(result: Result, store: Store) -> tuple[Answer, ...]:
    """Those that were cut from a whole visit."""
    ids = {one.answer_id for one in store.recordings.of_screening(result.id) if one.subtest == SESSION}
    return tuple(one for one in result.evidence.answers if one.id in ids and one.cut)


def grid_of(answers: Iterable[Answer]) -> str:
    cuts = [(one.subtest, one.cut) for one in answers if one.cut]
    tiers = {
        SUBTESTS_TIER: [(cut.span, name + UNSURE_SIGN * bool(cut.doubt)) for name, cut in cuts],
        EXAMINER_TIER: [(span, EXAMINER_TIER) for _, cut in cuts for span in cut.examiner],
    }
    return textgrid_text(tiers, max((cut.file_s for _, cut in cuts), default=0))


def read_grid(path: Path, names: Mapping[str, str]) -> Cuts | None:
    """None if it has no tier of subtests. `names` gives the subtest for each `column_name`."""
    from ...hearing.typed.praat import read_tiers

    tiers = {tier.name.strip().casefold(): tier.intervals for tier in read_tiers(text_in(path))[0]}
    if SUBTESTS_TIER not in tiers:
        return None
    cuts = defaultdict[str, tuple[Cut, ...]](tuple)
    for span, label in (one for one in tiers[SUBTESTS_TIER] if one[1].strip()):
        if not (name := names.get(column_name(label))):
            raise TranscriptError(
                f'At {span.start_s:.1f} s it has "{label[:40]}", which is no subtest of the protocol.'
            )
        hers = (
            Span(max(one.start_s, span.start_s), min(one.end_s, span.end_s))
            for one, _ in tiers.get(EXAMINER_TIER, ())
            if one.overlap_s(span)
        )
        doubt = UNSURE if UNSURE_SIGN in label else None
        cuts[name] += (Cut(span=span, examiner=tuple(hers), stated=True, doubt=doubt),)
    return dict(cuts)


def is_same_cut(one: Cut | None, other: Cut | None) -> bool:
    """As far as a TextGrid shows it."""

    def shown(cut: Cut | None) -> object:
        spans = (cut.span, *cut.examiner) if cut else ()
        return [(round(span.start_s, 3), round(span.end_s, 3)) for span in spans], cut and bool(cut.doubt)

    return shown(one) == shown(other)
