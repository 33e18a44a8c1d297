"""What an editable install imports. It makes the checkout the package, whatever its folder is called.

The links beside this file are only for mypy and import-linter, which read files and run nothing.
"""

from pathlib import Path as _Path

__version__: str
_root = _Path(__file__).resolve().parents[2]
__path__[:] = [str(_root)]
__file__ = str(_root / "__init__.py")
exec(compile(_Path(__file__).read_bytes(), __file__, "exec"))
