"""From the best order of the subtests to a protocol that can be given, and that stops early."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import msgspec

from ...device.protocols.loader import protocol_file
from ...device.protocols.toml import read_table
from ...device.records.protocol import Protocol
from ...device.records.subtests import Subtest
from ...device.scoring.estimates.card import is_verbal
from ...device.scoring.norms.blessed import WEIGHTS

HEADING = b"""\
# Written by `voxcog train`. It stops early only with the bundle that was trained with it.
# Files that it names are relative to the protocol that it was made from: keep it beside that one.
"""


def givable_order(best: Sequence[str], protocol: Protocol) -> list[str]:
    return [one.name for one in _reordered(best, protocol) if one.name in best]


def write_shorter(order: Sequence[str], protocol: Protocol, path: Path) -> None:
    """The checks and the items of the published rule, and then the subtests as far as the last of `order`."""
    verbal = _reordered(order, protocol)
    last = max(at for at, one in enumerate(verbal) if one.name in order)
    ending = [one.name for one in verbal[: last + 1]]
    ruled = WEIGHTS if protocol.rule == "short_blessed" else {}
    kept = [one for one in protocol.subtests if one.practice or one.name in ruled or one.name in ending]
    needed = {name for one in kept for name in (one.name, one.of)}
    source = read_table(protocol_file(protocol.source))
    entries = dict(zip((one.name for one in protocol.subtests), source["subtests"], strict=True))
    opening = [name for name in entries if name in needed and name not in ending]
    shorter = {
        "language": protocol.language,
        "rule": protocol.rule,
        "stop_when_clear": True,
        "subtests": [entries[name] for name in (*opening, *ending)],
    }
    path.write_bytes(HEADING + msgspec.toml.encode(shorter))


def _reordered(best: Sequence[str], protocol: Protocol) -> list[Subtest]:
    """From the first verbal subtest on. Pictures and their recalls stay put, and the rest move between them.

    So no recall precedes its pictures, and each follows the same tasks as it did in the cohort: after a
    shorter delay, people would remember more than the total was fitted to.
    """
    first = next(at for at, one in enumerate(protocol.subtests) if is_verbal(one))
    recalled = {one.of for one in protocol.subtests}
    ranks = {name: rank for rank, name in enumerate(best)}

    def is_free(subtest: Subtest) -> bool:
        return is_verbal(subtest) and not subtest.of and subtest.name not in recalled

    reordered: list[Subtest] = []
    for _, run in groupby(protocol.subtests[first:], lambda one: is_free(one) or one.name):
        reordered += sorted(run, key=lambda one: ranks.get(one.name, len(ranks)))
    return reordered
