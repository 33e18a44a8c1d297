"""The Python API for notebooks: all that `voxcog import` and `voxcog data` do."""

from ..models.errors import VoxcogError
from .store.backup import restore_store
from .store.merging import merge_transfer
from .store.opening import create_store, open_store, salvage_store
from .store.site import Site
from .store.store import Store
from .store.transfer import write_transfer, write_withdrawals
from .study.exports.cases import Disclosure
from .study.exports.folder import export_data
from .study.exports.redcap import RedcapProject
from .study.exports.tables import table_rows
from .study.importing.importer import Import
from .study.importing.mapping import Naming
from .study.rescoring import rescore

__all__ = [
    "Disclosure",
    "Import",
    "Naming",
    "RedcapProject",
    "Site",
    "Store",
    "VoxcogError",
    "create_store",
    "export_data",
    "merge_transfer",
    "open_store",
    "rescore",
    "restore_store",
    "salvage_store",
    "table_rows",
    "write_transfer",
    "write_withdrawals",
]
