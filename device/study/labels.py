"""Which of a table's diagnoses count as healthy and which as impaired."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

from ...models.errors import VoxcogError
from ..store.labels import plain_key
from .tables import MISSING_NUMBERS, column_name

CONTROL, AD, NON_AD = "control", "ad", "non_ad"
Group = Literal["control", "impaired", "ignore"]

IMPAIRED = re.compile(
    r"(non_?)?ad|[aenm]{0,2}_?mci|(probable|possible|mild|moderate|severe|early|late)_?ad|ad_?mci|mci_?ad|"
    r"impaired|patients?|cases?|ci|(bv)?ftd|dlb|lbd|vad|vd|pdd|ppa|pca|lkb|mixed|vascular|"
    r"(\w+_)?(dementia|demenz|alzheimer|impairment)\w*"
)
NOT_IMPAIRED = re.compile(
    r"(^|_)(no|not|non|un|kein|keine|ohne|without|subjective|subjektiv\w*)(_|$)|"
    r"(^|_)(free|query|risk|history|fh|r_o|rule_out|ruled_out|pre|relatives?|carers?|caregivers?|spouses?)(_|$)|"
    r"suspect|verdacht|ausgeschl|ausschluss|angeh|"
    r"control|kontroll|health|gesund|normal|typical|unimpaired|intact|negativ|unknown|unbekannt|missing|"
    r"other|exclu|pending|unclear|unklar|^(hc|nc|cn|cu|oc|hv|ha|nl|kg|c|n|h|ct[r]?l?|con|neg|false|nein|scd|smc|sci|tbd)$|^[\d_]*$"
)


class LabelError(VoxcogError):
    """Nobody has said what a label means."""


@dataclass(frozen=True)
class Labelling:
    """What a user says of the labels."""

    control: Collection[str] = ()
    impaired: Collection[str] = ()
    ignore: Collection[str] = ()
    ask: Callable[[str], Group] | None = None
    """For a label that could mean either. Without it, such a label is refused."""

    def meanings(self, cells: Iterable[str]) -> dict[str, str]:
        """For each cell: "control", an impaired group's name, or nothing if it is empty or to be ignored."""
        keys = {cell: _key(cell) for cell in cells}
        given: dict[Group, Collection[str]] = {
            "control": self.control,
            "impaired": self.impaired,
            "ignore": self.ignore,
        }
        groups: dict[str, Group] = {_key(label): group for group, labels in given.items() for label in labels}
        if len(groups) < sum(len(set(map(_key, labels))) for labels in given.values()):
            raise LabelError("A label can be only one of --control, --impaired and --ignore.")
        if unused := groups.keys() - set(keys.values()):
            raise LabelError(f'No row has the label "{min(unused)}". They have: {_listed(keys)}.')
        groups.setdefault(CONTROL, "control")
        groups[""] = "ignore"
        # Beside `control`, one other label can only be the impaired group, unless it reads as something else.
        is_one_other = len({key for key in keys.values() if groups.get(key, "impaired") == "impaired"}) == 1
        unsure = {
            key: cell for cell, key in keys.items() if key not in groups and _is_ambiguous(key, is_one_other)
        }
        if unsure and not self.ask:
            raise LabelError(
                f"It is not clear whether these labels mean healthy or impaired: {_listed(unsure.values())}. "
                "Say so for each, with --control=LABEL, --impaired=LABEL or --ignore=LABEL."
            )
        groups |= {key: self.ask(cell) for key, cell in unsure.items() if self.ask}
        names = {"control": CONTROL, "ignore": ""}
        return {cell: names.get(groups.get(key, ""), key) for cell, key in keys.items()}


def _key(cell: str) -> str:
    if cell.casefold() in MISSING_NUMBERS:
        return ""
    if number := re.fullmatch(r"(-?\d+)(?:[.,]0+)?|(\d+[.,]\d+)", cell):
        return number[1] or number[2]
    key = column_name(plain_key(cell)) or cell
    if "?" in cell:
        return f"{key}_query"
    return NON_AD if key == "nonad" else key


def _is_ambiguous(key: str, is_one_other: bool) -> bool:
    if key == NON_AD:
        return False
    reads_as_other = NOT_IMPAIRED.search(column_name(key)) or get_close_matches(key, [CONTROL], 1, 0.8)
    return (
        bool(reads_as_other) or key.startswith(("non", "un")) or not (is_one_other or IMPAIRED.fullmatch(key))
    )


def _listed(labels: Iterable[str]) -> str:
    return ", ".join(f'"{label[:40]}"' for label in sorted(filter(None, labels))[:20])
