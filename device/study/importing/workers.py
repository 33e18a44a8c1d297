"""Spreads visits over one process for each core. One thread each is quicker than sharing them."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from pathlib import Path
from typing import NamedTuple

import psutil

from ....models.bundle import Bundle
from ....models.errors import VoxcogError
from ....models.messages import Message
from ....models.sessions import core_count
from ...hearing.transcripts import is_transcript
from ...scoring.examiner import Examiner
from .mending import Batch
from .scoring import Scored, score_batch

WORKER_BYTES = 1_000_000_000  # With the reference recogniser loaded for a second look.
QUEUED_PER_WORKER = 4


class Models(NamedTuple):
    bundle_folder: Path
    language: str
    reference_reason: Message | None

    def examiner(self) -> Examiner:
        return Examiner(Bundle.if_any(self.bundle_folder), self.language, self.reference_reason)


def worker_count() -> int:
    return max(1, min(core_count(), psutil.virtual_memory().available // WORKER_BYTES))


def score_all(batches: Sequence[Batch], models: Models, examiner: Examiner, workers: int) -> Iterator[Scored]:
    """In order. Only a few results wait at a time, so memory does not grow with their number."""
    if not batches:
        return
    recorded = sum(any(not is_transcript(one.path) for one in batch.recordings) for batch in batches)
    if (workers := min(workers, recorded)) <= 1:
        if recorded:
            examiner.load(batches[0].key.protocol)
        yield from (score_batch(batch, examiner) for batch in batches)
        return
    models.examiner().load(batches[0].key.protocol)  # A model that is missing stops the import here.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    waiting: deque[Future[Scored]] = deque()
    try:
        for batch in batches:
            waiting.append(pool.submit(_score, batch, models))
            if len(waiting) >= workers * QUEUED_PER_WORKER:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenProcessPool as error:
        raise VoxcogError(
            "A worker was stopped, perhaps for lack of memory. Run the import again with fewer --workers: "
            "it goes on where it left off."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    os.environ["VOXCOG_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a worker at once, and without a traceback.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A pool's workers would wait for ever if the import were killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


_kept_examiner = cache(Models.examiner)


def _score(batch: Batch, models: Models) -> Scored:
    return score_batch(batch, _kept_examiner(models))
