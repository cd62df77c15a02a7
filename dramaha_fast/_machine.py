"""How much memory and how many cores this process may really use.

psutil knows the machine, but not a container's limits. The libraries that read those are Dask,
which is too heavy to require, and loky, which patches `multiprocessing` as it is imported.
"""

import functools
import math
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from .errors import DramahaError

CGROUPS, OWN_CGROUPS = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min([cores or 1, *_cpu_quotas()])


@functools.cache  # every call with threads asks, and some take only microseconds
def _cpu_quotas() -> list[int]:
    quotas = _limits("cpu", ["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"])
    return [math.ceil(quota / period) for quota, period in quotas]


def usable_memory() -> int:
    """In bytes, counting what the process has already."""
    return min(limit for limit, _ in _memory_limits())


def require_memory(needed: int, task: str, advice: str) -> None:
    """Refuses at once what would otherwise end in a MemoryError or a kill."""
    if needed < 1 << 26:  # too little to be worth a look
        return
    spare = max(min(limit - used for limit, used in _memory_limits()), 0)
    if needed > spare:
        raise DramahaError(
            f"{task} needs {needed / 1e9:.1f} GB of memory, and this process may use "
            f"{spare / 1e9:.1f} GB more. {advice}"
        )


def _memory_limits() -> Iterator[tuple[int, int]]:
    """Each limit, with how much of it this process has used."""
    import psutil  # slow to import

    used = psutil.Process().memory_info()
    yield psutil.virtual_memory().total, used.rss
    for (limit,) in _limits("memory", ["memory.max"], ["memory.limit_in_bytes"]):
        yield limit, used.rss
    if sys.platform == "linux":  # elsewhere these two are not enforced
        import resource

        for kind, size in ((resource.RLIMIT_AS, used.vms), (resource.RLIMIT_DATA, used.data)):
            if (limit := resource.getrlimit(kind)[0]) != resource.RLIM_INFINITY:
                yield limit, size


def _limits(controller: str, files_v2: list[str], files_v1: list[str]) -> Iterator[list[int]]:
    """The numbers in these files, for each control group of this process that sets them."""
    for line in _text(OWN_CGROUPS).splitlines():
        _, controllers, path = line.split(":", 2)
        if controllers and controller not in controllers.split(","):
            continue
        group, files = Path(path.lstrip("/")), files_v1 if controllers else files_v2
        for folder in (CGROUPS / controllers / each for each in (group, *group.parents)):
            words = " ".join(_text(folder / file) for file in files).split()
            if words and all(map(str.isdigit, words)):  # no limit is "max" or -1
                yield list(map(int, words))


def _text(path: Path) -> str:
    try:
        return path.read_text()
    except OSError:
        return ""
