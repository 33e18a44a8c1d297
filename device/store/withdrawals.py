"""What stays of someone who withdraws, and whom it fits."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from ..records.person import new_id
from .database import Database
from .enrolments import Enrolment, person_of
from .labels import code_mark, mark_of
from .schema import pack, unpack
from .traits import Traits, are_alike, difference

Fit = Literal["sure", "likely", "possible", "unlikely"]
"""By id; by code, with nothing against; by a former code or vaguely; by code, with something against it."""


class Withdrawal(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str = field(default_factory=new_id)
    enrolment_ids: frozenset[str] = frozenset()
    """Empty if it was entered by code, before the person's records arrived."""
    code_mark: str = ""
    code_marks: frozenset[str] = frozenset()
    """With those of former codes."""
    file_marks: frozenset[str] = frozenset()
    moved_in: dict[str, str] = {}
    """Screenings that other stores may still have under someone else, with the stamp of their move."""
    traits: Traits = Traits()
    is_vague: bool = False
    """Its code may be anyone's: the person had no screening, or format 1 kept nothing else of them."""
    apart: dict[str, str] = {}
    """Enrolments that they were split from, with the stamp. Other stores may still have them as one."""
    spared: frozenset[str] = frozenset()
    """Enrolments that staff know to be someone else's."""
    unnamed: frozenset[str] = frozenset()
    """Those that once had the same code, and that staff left when they erased this person."""
    cancelled: bool = False


class WithdrawalClaim(NamedTuple):
    withdrawal: Withdrawal
    enrolments: list[Enrolment]
    fit: Fit

    @property
    def may_erase(self) -> bool:
        return self.fit in ("sure", "likely")

    @property
    def keeps_out(self) -> bool:
        """It takes less to leave records where they are than to erase them."""
        return self.may_erase or (self.fit == "possible" and not self.withdrawal.enrolment_ids)


def claims(
    withdrawals: Sequence[Withdrawal], group: Sequence[Enrolment], traits: Traits
) -> Iterator[WithdrawalClaim]:
    for withdrawal in withdrawals:
        members = [one for one in group if one.id not in withdrawal.spared]
        if members and (fit := _fit(withdrawal, members, traits)):
            yield WithdrawalClaim(withdrawal, members, fit)


def withdrawals_near(database: Database, marks: Collection[str]) -> list[Withdrawal]:
    """Those that have any of these enrolments' ids, or marks of codes or files."""
    query = "SELECT record FROM withdrawal_marks JOIN withdrawals ON id = withdrawal_id WHERE mark = ?"
    records = {record: None for mark in marks for (record,) in database.run(query, mark)}
    return [one for record in records if not (one := unpack(record, Withdrawal)).cancelled]


def marks_in(group: Sequence[Enrolment]) -> set[str]:
    return {mark for one in group for mark in (one.id, *one.code_marks)}


def all_withdrawals(database: Database) -> list[Withdrawal]:
    return [unpack(record, Withdrawal) for (record,) in database.run("SELECT record FROM withdrawals")]


def write_withdrawal(database: Database, withdrawal: Withdrawal) -> None:
    """What staff have said of it in either store stands."""
    if record := database.value("SELECT record FROM withdrawals WHERE id = ?", withdrawal.id):
        ours = unpack(record, Withdrawal)
        withdrawal = replace(
            ours, spared=ours.spared | withdrawal.spared, cancelled=ours.cancelled or withdrawal.cancelled
        )
        if withdrawal == ours:
            return
    database.run("INSERT OR REPLACE INTO withdrawals VALUES (?, ?)", withdrawal.id, pack(withdrawal))
    for mark in (*withdrawal.enrolment_ids, *withdrawal.code_marks, *withdrawal.file_marks):
        database.run("INSERT OR IGNORE INTO withdrawal_marks VALUES (?, ?)", mark, withdrawal.id)


def place_mark(sha256: str, path: Path) -> str:
    """This very file, whatever a table now says of it."""
    return mark_of(sha256, str(path))


def content_mark(sha256: str, filed_as: str) -> str:
    """A copy of it under the same code."""
    return mark_of(sha256, filed_as)


def _fit(withdrawal: Withdrawal, group: Sequence[Enrolment], traits: Traits) -> Fit | None:
    if any(one.id in withdrawal.enrolment_ids for one in group):
        return "sure"
    if withdrawal.code_marks.isdisjoint(marks_in(group)):
        return None
    same_code = code_mark(person_of(group).code) == withdrawal.code_mark
    if difference(traits, withdrawal.traits):
        return "unlikely" if same_code else None
    if withdrawal.is_vague or any(one.id in withdrawal.unnamed for one in group):
        return "possible"
    return "likely" if same_code or are_alike(traits, withdrawal.traits) else "possible"
