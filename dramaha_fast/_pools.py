"""Runs chunks on threads."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextvars import Context, ContextVar
from typing import TypeVar

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

_stopped: ContextVar[threading.Event | None] = ContextVar("stopped", default=None)


def raise_if_stopped() -> None:
    """For a chunk that may take long: ends it, if nobody is waiting for its result any more."""
    if (stopped := _stopped.get()) and stopped.is_set():
        raise CancelledError


def map_in_order(
    pool: Executor, ahead: int, work: Callable[[Chunk], Result], chunks: Sequence[Chunk]
) -> Generator[Result, None, None]:
    """Unlike `Executor.map`, it submits only so many chunks ahead: a job may have billions."""
    pending: deque[Future[Result]] = deque()
    stopped, context = threading.Event(), Context()
    context.run(_stopped.set, stopped)
    try:
        for chunk in chunks:
            pending.append(pool.submit(context.copy().run, work, chunk))
            pending[-1].add_done_callback(lambda done: stopped.set() if done.cancelled() else None)
            if len(pending) > ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        stopped.set()
        for future in pending:
            future.cancel()


def map_on_threads(
    threads: int, work: Callable[[Chunk], Result], chunks: Sequence[Chunk]
) -> Generator[Result, None, None]:
    # A pool for each call leaves no thread behind to upset a fork.
    with ThreadPoolExecutor(threads) as pool:
        yield from map_in_order(pool, 4 * threads, work, chunks)
