"""Every file is written whole or not at all, and work that is too large is refused at once."""

import os
import signal
import subprocess
import sys

import numpy as np
import pytest
from support import HANDS, HERE, run_python

import dramaha_fast as df
from dramaha_fast import _machine
from dramaha_fast.cli import main, strategies

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits and signals")

STRATEGY = HERE / "files" / "strategy-1.zip"
SAVES = {
    "range": "df.Range('AA').write(path)",
    "policy": f"df.Policy.from_masks(np.zeros({HANDS}, int), 'high').save(path)",
    "strategy": f"df.Strategy.load(r'{STRATEGY}').save(path)",
    "chart": f"main(['chart', r'{STRATEGY}', '--svg', str(path)])",
}


@pytest.mark.parametrize("on_a_full_disk", ["SIG_IGN", "SIG_DFL"], ids=["fails", "is killed"])
@pytest.mark.parametrize("kind", SAVES)
def test_a_write_that_is_cut_short_leaves_only_the_old_file(tmp_path, kind, on_a_full_disk):
    path = tmp_path / "old.svg"
    path.write_text("old")
    code = f"""
import resource, signal, sys, numpy as np, dramaha_fast as df
from dramaha_fast.cli import main
path = sys.argv[1]
signal.signal(signal.SIGXFSZ, signal.{on_a_full_disk})
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))
sys.exit({SAVES[kind]})
"""
    done = subprocess.run([sys.executable, "-B", "-c", code, path], capture_output=True, text=True)
    assert done.returncode == -signal.SIGXFSZ or "File too large" in done.stderr
    assert (os.listdir(tmp_path), path.read_text()) == ([path.name], "old")


@pytest.mark.parametrize("unnamed_files", [True, False])
@pytest.mark.parametrize("kind", SAVES)
def test_a_file_keeps_its_mode_and_its_links(tmp_path, monkeypatch, kind, unnamed_files):
    if not unnamed_files:
        monkeypatch.delattr(os, "O_TMPFILE")
    real, path = tmp_path / "real", tmp_path / "link.svg"
    real.touch(0o600)
    path.symlink_to(real)
    exec(SAVES[kind], {"df": df, "np": np, "main": main, "path": path})
    assert (real.stat().st_mode & 0o777, path.is_symlink()) == (0o600, True)
    assert real.stat().st_size > 500
    assert len(os.listdir(tmp_path)) == 2


@pytest.fixture
def solve(tmp_path, monkeypatch, capsys):
    """Runs `dramaha solve`, with something else happening in place of the minutes of work."""

    def solve(options, meanwhile):
        monkeypatch.chdir(tmp_path)
        loaded = df.Strategy.load(STRATEGY)
        monkeypatch.setattr(strategies, "solve", lambda *_, **__: (meanwhile(), loaded)[1])
        assert main(f"solve -g sviten {options}".split()) == 2
        return capsys.readouterr().err

    return solve


@pytest.mark.parametrize("place", ["new/", "new/file", ".", os.devnull, "x" * 300])
def test_solve_checks_the_place_first(solve, tmp_path, place):
    assert "cannot" in solve(f"-o {place}", lambda: pytest.fail("it began to solve"))
    assert not os.listdir(tmp_path)


@pytest.mark.parametrize("options", ["", "-o sviten.strategy"])
def test_solve_keeps_a_file_that_appeared_and_its_own_work(solve, tmp_path, options):
    theirs = tmp_path / "sviten.strategy"
    message = solve(options, lambda: theirs.write_text("theirs"))
    (kept,) = set(tmp_path.iterdir()) - {theirs}
    assert f"saved as '{kept.name}'" in message
    assert (theirs.read_text(), df.Strategy.load(kept).levels) == ("theirs", 2)


def test_solve_keeps_its_work_when_the_folder_has_gone(solve, tmp_path):
    (tmp_path / "gone").mkdir()
    solve("-o gone/file", (tmp_path / "gone").rmdir)
    assert [df.Strategy.load(kept).levels for kept in tmp_path.iterdir()] == [2]


@pytest.mark.parametrize("limit", ["RLIMIT_AS", "RLIMIT_DATA"])
def test_work_that_is_too_large_for_the_process_is_refused(limit):
    code = f"""
import resource, dramaha_fast as df
resource.setrlimit(resource.{limit}, (2 * 10**9,) * 2)
for call in [
    lambda: df.solve("2-7", df.Betting("limit")),
    lambda: df.solve("2-7", df.Betting("limit", raise_cap=1), levels=30),  # for its deals alone
    lambda: df.exploit(df.Strategy.load(r"{STRATEGY}"), flops=5000),
    lambda: df.Tables(10**7, "2-7", df.Betting()),
    lambda: df.deal(10**9, 5),
]:
    try:
        call()
    except df.DramahaError as error:
        print("GB of memory" in str(error))
"""
    assert run_python(code).split() == ["True"] * 5


@pytest.mark.parametrize(
    ("own", "files"),
    [
        (
            "0::/pod/box",
            {"pod/memory.max": "1000000000", "pod/box/memory.max": "max"}
            | {"pod/cpu.max": "max 100000", "pod/box/cpu.max": "50000 100000"},
        ),
        (
            "2:memory:/not/mounted\n1:cpu,cpuacct:/",
            {"memory/memory.limit_in_bytes": "1000000000"}
            | {"cpu,cpuacct/cpu.cfs_quota_us": "100000", "cpu,cpuacct/cpu.cfs_period_us": "100000"},
        ),
    ],
    ids=["version 2", "version 1"],
)
def test_a_containers_limits_count(tmp_path, monkeypatch, own, files):
    for name, text in {"own": own, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    monkeypatch.setattr(_machine, "CGROUPS", tmp_path)
    monkeypatch.setattr(_machine, "OWN_CGROUPS", tmp_path / "own")
    monkeypatch.setattr(_machine, "_cpu_quotas", _machine._cpu_quotas.__wrapped__)
    assert (_machine.usable_memory(), _machine.usable_cores()) == (10**9, 1)
