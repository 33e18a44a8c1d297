"""The Python API for notebooks: all that `voxcog import` and `voxcog data` do."""

from ..models.errors import VoxcogError
from .field.exports.cases import Disclosure
from .field.exports.folder import export_data
from .field.exports.redcap import RedcapProject
from .field.exports.tables import table_rows
from .field.importing.importer import Import
from .field.importing.mapping import Naming
from .field.transfer import merge_transfer, write_transfer
from .store.opening import create_store, open_store
from .store.site import Site
from .store.store import Store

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
    "table_rows",
    "write_transfer",
]
