"""A progress bar that appears only if the work takes a while."""

import contextlib
import time
from collections.abc import Iterator

from rich.console import Console
from rich.progress import Progress as ProgressDisplay

from .._chunks import Progress

QUIET_SECONDS = 0.3  # before the bar appears


@contextlib.contextmanager
def progress_bar() -> Iterator[Progress]:
    bar = ProgressDisplay(console=Console(stderr=True), transient=True)
    task, started = bar.add_task("dealing"), time.monotonic()

    def update(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        if time.monotonic() - started > QUIET_SECONDS:
            bar.start()

    try:
        yield update
    finally:
        if bar.live.is_started:
            bar.stop()
