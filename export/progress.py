"""Progress bars, with the time left."""

import sys
from collections.abc import Collection, Iterable
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")

LOG_INTERVAL_S = 10.0  # A log keeps every redrawing.


def progress(items: Collection[Item], doing: str, unit: str) -> Iterable[Item]:
    interval_s = 0.2 if sys.stderr.isatty() else LOG_INTERVAL_S
    bar: Iterable[Item] = tqdm(items, doing, unit=unit, mininterval=interval_s, smoothing=0)
    return bar
