"""Times the installed version against release 0.1.0: `python bench/against_release.py [WORD ...]`.

Each version runs in a process of its own, and the two take turns, so that a change in the machine's
speed meets both. A job counts its best round. The jobs are in released_jobs.py.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from released_jobs import JOBS
from report import figure

RELEASE = "33a6947"
BENCH = Path(__file__).resolve().parent
FEWEST_ROUNDS = 3


def install_release(target):
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "release.tar")
        subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=BENCH.parent, check=True)
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
        subprocess.run([*install, "--target", target, archive], check=True)


def start_worker(**environment):
    return subprocess.Popen(
        [sys.executable, BENCH / "released_jobs.py"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | environment,
    )


def time_once(worker, name):
    print(name, file=worker.stdin, flush=True)
    answer = worker.stdout.readline()
    if not answer:
        sys.exit(f"the job failed: {name}")
    return float(answer)


def best_times(old, new, name, seconds):
    def one_round():
        return time_once(old, JOBS[name].baseline), time_once(new, name)

    rounds = [one_round()]
    deadline = time.perf_counter() + seconds  # the first round has set the job up
    while len(rounds) < FEWEST_ROUNDS or time.perf_counter() < deadline:
        rounds.append(one_round())
    return map(min, zip(*rounds, strict=True))


def compare(release, names, seconds):
    """Prints a Markdown table, a row at a time."""
    print("| Job | 0.1.0 (ms) | Now (ms) | Times as fast | Floor |\n|---|--:|--:|--:|---|")
    with start_worker(PYTHONPATH=str(release)) as old, start_worker() as new:
        for name in names:
            before, now = best_times(old, new, name, seconds)
            floor = JOBS[name].floor
            ratio = before / now
            verdict = f"{floor:g}, MISSED" if ratio < floor else f"{floor:g}"
            times = f"{figure(before * 1e3)} | {figure(now * 1e3)}"
            print(f"| {name} | {times} | {ratio:.2f} | {verdict} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="time only the jobs with one of these in the name")
    parser.add_argument("--release", type=Path, help="a folder to keep 0.1.0 in, between runs")
    parser.add_argument("--seconds", type=float, default=1, help="for each job (default: 1)")
    options = parser.parse_args()
    names = [name for name in JOBS if any(word in name for word in options.words or [""])]
    if not names:
        parser.error("no job has such a name. The jobs are:\n" + "\n".join(JOBS))
    with tempfile.TemporaryDirectory() as folder:
        release = options.release or Path(folder)
        if not (release / "dramaha_fast").exists():
            install_release(release)
        compare(release, names, options.seconds)


if __name__ == "__main__":
    main()
