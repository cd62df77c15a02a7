"""Runs chunks on any `concurrent.futures.Executor` without sending large arrays with each one.

An Executor has no way to broadcast. So a job is pickled into parts, one for each array, and tasks
name the large parts by digest. Workers keep parts and jobs in their cache. One that lacks a part
says so, and that task goes again with it. A range that many jobs share then reaches each worker
once, as the docs promise. No library does that for a plain Executor.
"""

import hashlib
import os
import pickle
import uuid
import zlib
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from typing import Any, NamedTuple

from ._cache import find, keep, size_of
from ._pools import map_in_order

SMALL_PART = 1 << 14  # bytes that may as well go with every task
IN_FLIGHT = 256
JOB_BYTES = 1 << 27  # a generous guess at the tables that a job makes for itself, or keeps alive

Parts = dict[bytes, bytes]  # by digest


class _Missing(NamedTuple):
    worker: str
    digests: list[bytes]


_INSTANCE = uuid.uuid4().hex


def _split(work: Callable[[Any], Any]) -> list[bytes]:
    """The pickle, and then its large arrays."""
    arrays: list[bytes] = []

    def stays_inside(array: pickle.PickleBuffer) -> bool:
        if array.raw().nbytes < SMALL_PART:
            return True
        arrays.append(array.raw().tobytes())
        return False

    return [pickle.dumps(work, 5, buffer_callback=stays_inside), *arrays]


def _run_task(digests: tuple[bytes, ...], sent: Parts, chunks: Sequence[Any], attempt: str) -> Any:
    """`attempt` makes each submission unique, or Dask would answer a retry from its cache."""
    work = find(digests)
    if work is None:
        parts = {digest: find(digest) for digest in digests}
        for digest, packed in sent.items():
            parts[digest] = parts[digest] or keep(digest, memoryview(zlib.decompress(packed)))
        if lacking := [digest for digest, part in parts.items() if part is None]:
            return _Missing(f"{_INSTANCE} {os.getpid()}", lacking)
        main, *arrays = (parts[digest] for digest in digests)
        work = keep(digests, pickle.loads(main, buffers=arrays), JOB_BYTES + size_of(arrays))
    return [work(chunk) for chunk in chunks]


class _Dispatcher:
    def __init__(
        self, executor: Executor, parts: list[bytes], tasks: Callable[[int], Sequence[Any]]
    ):
        self.executor, self.tasks = executor, tasks
        self.digests = tuple(hashlib.sha256(part).digest() for part in parts)
        self.parts = dict(zip(self.digests, parts, strict=True))
        self.small = self._packed(d for d, part in self.parts.items() if len(part) < SMALL_PART)
        self.asked_for: Parts = {}  # by any worker, since a retry may reach another
        self.running: dict[Future[Any], tuple[int, int]] = {}  # task, and deliveries before it
        self.carriers: dict[Future[Any], str] = {}  # tasks with those parts, and who asked
        self.deliveries = 0
        self.parked: list[int] = []
        self.results: dict[int, list[Any]] = {}

    def _packed(self, digests: Iterable[bytes]) -> Parts:
        return {digest: zlib.compress(self.parts[digest], 1) for digest in digests}

    def submit(self, task: int, asked: _Missing | None = None) -> None:
        sent = self.small
        if asked:
            self.asked_for |= self._packed(set(asked.digests) - set(self.asked_for))
            sent = self.small | self.asked_for
        future = self.executor.submit(
            _run_task, self.digests, sent, self.tasks(task), uuid.uuid4().hex
        )
        self.running[future] = task, self.deliveries
        if asked:
            self.carriers[future] = asked.worker

    def collect(self) -> None:
        # `wait` hears neither of a cancelled future nor, on Windows, of Ctrl-C. So it times out.
        wait(self.running, 0.1, FIRST_COMPLETED)
        for future in [future for future in self.running if future.done()]:
            task, deliveries = self.running.pop(future)
            result = future.result()
            if not isinstance(result, _Missing):
                self.results[task] = result
            elif future not in self.carriers and result.worker in self.carriers.values():
                self.parked.append(task)
            else:
                # A delivery since this task left may already have reached that worker.
                is_news = future in self.carriers or deliveries == self.deliveries
                self.submit(task, result if is_news else None)
            if self.carriers.pop(future, None):
                self.deliveries += 1
                while self.parked:
                    self.submit(self.parked.pop())


def map_remotely(
    executor: Executor, work: Callable[[Any], Any], chunks: Sequence[Any]
) -> Generator[Any, None, None]:
    if isinstance(executor, ThreadPoolExecutor):  # its workers see the job as it is
        yield from map_in_order(executor, IN_FLIGHT, work, chunks)
        return
    size = min(max(len(chunks) // IN_FLIGHT, min(len(chunks) // 32, 8), 1), 256)  # chunks a task
    count = -(-len(chunks) // size)
    dispatcher = _Dispatcher(
        executor, _split(work), lambda task: chunks[task * size : (task + 1) * size]
    )
    submitted = 0
    try:
        for task in range(count):
            while submitted < min(count, task + IN_FLIGHT):
                dispatcher.submit(submitted)
                submitted += 1
            while task not in dispatcher.results:
                dispatcher.collect()
            yield from dispatcher.results.pop(task)
    finally:
        for future in dispatcher.running:
            future.cancel()
