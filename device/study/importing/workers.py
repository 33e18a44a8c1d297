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
from .scoring import Job, Scored, score_job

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


def score_all(jobs: Sequence[Job], models: Models, examiner: Examiner, workers: int) -> Iterator[Scored]:
    """In order. Only a few results wait at a time, so memory does not grow with their number."""
    if not jobs:
        return
    recorded = sum(any(not is_transcript(one.path) for one in job.batch.recordings) for job in jobs)
    if (workers := min(workers, recorded)) <= 1:
        if recorded:
            examiner.load(jobs[0].protocol)
        yield from (score_job(job, examiner) for job in jobs)
        return
    models.examiner().load(jobs[0].protocol)  # A model that is missing stops the import here.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    waiting: deque[Future[Scored]] = deque()
    try:
        for job in jobs:
            waiting.append(pool.submit(_score, job, models))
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


def _score(job: Job, models: Models) -> Scored:
    return score_job(job, _kept_examiner(models))
