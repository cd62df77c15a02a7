"""A progress bar that appears only if the work takes a while."""

import contextlib
import time
from collections.abc import Iterator

from rich.console import Console
from rich.progress import Progress as ProgressDisplay

from .._chunks import Progress

QUIET_SECONDS = 0.3  # before the bar appears


@contextlib.contextmanager
def progress_bar(name: str) -> Iterator[Progress]:
    bar = ProgressDisplay(console=Console(stderr=True), transient=True)
    task, started = bar.add_task(name), time.monotonic()

    def update(done: int, total: int, gap: float | None = None) -> None:
        label = name if gap is None else f"{name}, model gap {gap:.4f}"
        bar.update(task, completed=done, total=total, description=label)
        if time.monotonic() - started > QUIET_SECONDS:
            bar.start()

    try:
        yield update
    finally:
        if bar.live.is_started:
            bar.stop()
