"""Keeps glibc from holding on to memory that the models have finished with."""

import ctypes
import sys

M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Each thread would have its own, and keep its own peak. Call it before any thread starts."""
    _in_glibc("mallopt", M_ARENA_MAX, 1)


def return_free_memory() -> None:
    """Loading or dropping a model frees hundreds of megabytes."""
    _in_glibc("malloc_trim", 0)


def _in_glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux" and hasattr(library := ctypes.CDLL(None), function):
        getattr(library, function)(*arguments)
