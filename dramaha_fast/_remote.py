"""Runs chunks on any `concurrent.futures.Executor` without sending a large job with each one.

An Executor has no way to broadcast. So tasks name their job by a digest, and workers remember the
jobs that they have seen. A worker that lacks one says so, and that task goes again with the job.
"""

import hashlib
import os
import pickle
import uuid
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from typing import Any, NamedTuple

SMALL_JOB = 1 << 14  # bytes that may as well go with every task
IN_FLIGHT = 256
JOBS_REMEMBERED = 4

_jobs: dict[bytes, Callable[[Any], Any]] = {}
_INSTANCE = uuid.uuid4().hex


class _Missing(NamedTuple):
    worker: str


def _run_task(digest: bytes, job: bytes | None, chunks: Sequence[Any], attempt: str) -> Any:
    """`attempt` makes each submission unique, or Dask would answer a retry from its cache."""
    work = _jobs.get(digest)
    if work is None:
        if job is None:
            return _Missing(f"{_INSTANCE} {os.getpid()}")
        work = _jobs[digest] = pickle.loads(job)
        for stale in list(_jobs)[:-JOBS_REMEMBERED]:
            _jobs.pop(stale, None)
    return [work(chunk) for chunk in chunks]


class _Dispatcher:
    def __init__(self, executor: Executor, job: bytes, tasks: Callable[[int], Sequence[Any]]):
        self.executor, self.job, self.tasks = executor, job, tasks
        self.digest = hashlib.sha256(job).digest()
        self.running: dict[Future[Any], tuple[int, int]] = {}  # task, and deliveries before it
        self.carriers: dict[Future[Any], str] = {}  # tasks with the job, and who asked for it
        self.deliveries = 0
        self.parked: list[int] = []
        self.results: dict[int, list[Any]] = {}

    def submit(self, task: int, asked_by: str | None = None) -> None:
        job = self.job if asked_by or len(self.job) < SMALL_JOB else None
        future = self.executor.submit(
            _run_task, self.digest, job, self.tasks(task), uuid.uuid4().hex
        )
        self.running[future] = task, self.deliveries
        if asked_by:
            self.carriers[future] = asked_by

    def collect(self) -> None:
        # The time-out lets Ctrl-C through on Windows.
        for future in wait(self.running, 0.1, FIRST_COMPLETED).done:
            task, deliveries = self.running.pop(future)
            result = future.result()
            if not isinstance(result, _Missing):
                self.results[task] = result
            elif result.worker in self.carriers.values():
                self.parked.append(task)
            else:
                # A delivery since this task left may already have reached that worker.
                self.submit(task, result.worker if deliveries == self.deliveries else None)
            if self.carriers.pop(future, None):
                self.deliveries += 1
                while self.parked:
                    self.submit(self.parked.pop())


def map_remotely(
    executor: Executor, work: Callable[[Any], Any], chunks: Sequence[Any]
) -> Generator[Any, None, None]:
    size = min(max(len(chunks) // IN_FLIGHT, 8), 256)
    count = -(-len(chunks) // size)
    dispatcher = _Dispatcher(
        executor, pickle.dumps(work), lambda task: chunks[task * size : (task + 1) * size]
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
