"""Runs chunks on threads."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import TypeVar

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")


def map_in_order(
    pool: Executor, ahead: int, work: Callable[[Chunk], Result], chunks: Sequence[Chunk]
) -> Generator[Result, None, None]:
    """Unlike `Executor.map`, it submits only so many chunks ahead: a job may have billions."""
    pending: deque[Future[Result]] = deque()
    try:
        for chunk in chunks:
            pending.append(pool.submit(work, chunk))
            if len(pending) > ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def map_on_threads(
    threads: int, work: Callable[[Chunk], Result], chunks: Sequence[Chunk]
) -> Generator[Result, None, None]:
    # A pool for each call leaves no thread behind to upset a fork.
    with ThreadPoolExecutor(threads) as pool:
        yield from map_in_order(pool, 4 * threads, work, chunks)
