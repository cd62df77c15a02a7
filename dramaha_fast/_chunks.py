"""The chunk runner: threads, progress, Ctrl-C and clusters for every long call.

A job is cut into chunks by its own size alone, and results come back in order. So a seed gives the
same bits however the chunks are run. Each chunk is a few milliseconds in C, without the GIL.
"""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from ._machine import usable_cores
from .errors import quoted, whole_number

if TYPE_CHECKING:
    from concurrent.futures import Executor

Progress: TypeAlias = Callable[[int, int], object]
Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

MAX_THREADS = 1024


def read_seed(seed: int | None) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(8)) >> 1
    return whole_number(seed, "seed", 0, 2**64 - 1)


class Runner:
    """Runs one call's chunks, and reports `progress(done, total)` in the caller's thread."""

    def __init__(
        self,
        threads: int | None = None,
        progress: Progress | None = None,
        executor: "Executor | None" = None,
    ) -> None:
        if threads is not None:
            threads = whole_number(threads, "threads", 1, MAX_THREADS)
        if progress is not None and not callable(progress):
            raise TypeError(f"progress must be a function of (done, total), not {quoted(progress)}")
        if executor is not None and hasattr(executor, "get_executor"):
            executor = executor.get_executor()  # a Dask Client, whose own futures are not standard
        if executor is not None and not hasattr(executor, "submit"):
            raise TypeError(
                "executor must be a concurrent.futures.Executor or a Dask Client, "
                f"not {quoted(executor)}"
            )
        self.threads, self.progress, self.executor = threads, progress, executor
        self.done = self.total = 0

    def expect(self, chunks: int) -> None:
        """Announces chunks to come, so that a call with several stages shows one total."""
        self.total = max(self.total, self.done + chunks)

    def advance(self, chunks: int = 1) -> None:
        self.done += chunks
        if self.progress is not None:
            self.progress(self.done, self.total)

    def finish(self) -> None:
        """Skips whatever was expected and turned out not to be needed."""
        if self.done < self.total:
            self.advance(self.total - self.done)

    def map(
        self, work: Callable[[Chunk], Result], chunks: Sequence[Chunk], in_turn: bool = False
    ) -> Iterator[Result]:
        self.expect(len(chunks))
        if self.executor is not None:
            from ._remote import map_remotely

            results = map_remotely(self.executor, work, chunks)
        elif in_turn or len(chunks) < 2 or (threads := self.threads or usable_cores()) == 1:
            results = (work(chunk) for chunk in chunks)
        else:
            from ._pools import map_on_threads

            results = map_on_threads(threads, work, chunks)
        try:
            for result in results:
                self.advance()
                yield result
        finally:
            results.close()

    def run(
        self, work: Callable[[Chunk], object], chunks: Sequence[Chunk], in_turn: bool = False
    ) -> None:
        deque(self.map(work, chunks, in_turn), maxlen=0)
