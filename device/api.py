"""The Python API for notebooks: all that `voxcog import`, `voxcog data` and `voxcog validate` do."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from ..models.errors import VoxcogError
from .store import backup, merging, opening, transfer
from .store.site import Site
from .store.store import Store
from .study import correcting, rescoring
from .study.exports import folder
from .study.exports.cases import Disclosure
from .study.exports.redcap import RedcapProject
from .study.exports.tables import table_rows
from .study.importing.importer import Import
from .study.importing.mapping import Naming
from .study.labels import Labelling
from .study.validation.cases import Validation
from .study.validation.validate import validate

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

__all__ = [
    "Disclosure",
    "Import",
    "Labelling",
    "Naming",
    "RedcapProject",
    "Site",
    "Store",
    "Validation",
    "VoxcogError",
    "create_store",
    "export_data",
    "load_corrections",
    "merge_transfer",
    "open_store",
    "rescore",
    "restore_store",
    "salvage_store",
    "table_rows",
    "validate",
    "write_transfer",
    "write_withdrawals",
]


def _taking_text(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """In a notebook, people write a path as text."""
    signature = inspect.signature(function)

    @wraps(function)
    def call(*arguments: Arguments.args, **named: Arguments.kwargs) -> Value:
        bound = signature.bind(*arguments, **named)
        for name, value in bound.arguments.items():
            if isinstance(value, str) and signature.parameters[name].annotation in (Path, Path | None):
                bound.arguments[name] = Path(value)
        return function(*bound.args, **bound.kwargs)

    return call


create_store = _taking_text(opening.create_store)
open_store = _taking_text(opening.open_store)
salvage_store = _taking_text(opening.salvage_store)
restore_store = _taking_text(backup.restore_store)
write_transfer = _taking_text(transfer.write_transfer)
write_withdrawals = _taking_text(transfer.write_withdrawals)
merge_transfer = _taking_text(merging.merge_transfer)
export_data = _taking_text(folder.export_data)
rescore = _taking_text(rescoring.rescore)
load_corrections = _taking_text(correcting.load_corrections)
