"""Waiting for several things at once, without leaving any of them running."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

INTERRUPT_EVERY_S = 0.02

_models = ThreadPoolExecutor(max_workers=1, thread_name_prefix="models")


async def first_of(*contenders: Awaitable[T]) -> T:
    """The outcome of whichever ends first. The others have been cancelled and have ended."""
    tasks = [asyncio.ensure_future(contender) for contender in contenders]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return next(task for task in tasks if task in done).result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def in_thread(work: Callable[[], T], interrupt: Callable[[], None] = lambda: None) -> T:
    """Like `asyncio.to_thread`, but cancelling waits for `work`, so its device can safely be closed."""
    future = asyncio.get_running_loop().run_in_executor(None, work)
    try:
        return await asyncio.shield(future)
    finally:
        while not future.done():
            interrupt()
            await asyncio.wait([future], timeout=INTERRUPT_EVERY_S)
        future.exception()  # Once it is cancelled, nobody else will look, and asyncio would complain.


def with_models(work: Callable[[], T]) -> asyncio.Future[T]:
    """All model work goes through one thread, in order, and never through the screen's."""
    return asyncio.wrap_future(_models.submit(work))
