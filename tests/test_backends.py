"""Which backend runs, and how a batch is shared out among the widths."""

import os
import platform
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support import BACKENDS, run_python

import dramaha_fast as df

CPU = Path("/proc/cpuinfo")
SHOW = "import dramaha_fast as df; print(df.backend())"
ROWS = 2 * 64 + 32 + 5  # some for each width
DEALS = df.deal(ROWS, 15, seed=1)
CALLS = {
    "draw_rank": lambda deals: df.draw_rank(deals[:, :5], "high"),
    "badugi": lambda deals: df.draw_rank(deals[:, :5], "badugi"),
    "hand_index": lambda deals: df.hand_index(deals[:, :5]),
    "flops": lambda deals: df.omaha_rank(deals[:, :5], deals[:, 10:13]),
    "turns": lambda deals: df.omaha_rank(deals[:, :5], deals[:, 10:14]),
    "rivers": lambda deals: df.omaha_rank(deals[:, :5], deals[:, 10:]),
    "shares": lambda deals: df.shares(deals[:, :10].reshape(-1, 2, 5), deals[:, 10:], "2-7"),
}


def asking_for(name):
    return os.environ | {"DRAMAHA_BACKEND": name}


@pytest.mark.skipif(platform.machine() != "x86_64" or not CPU.exists(), reason="reads Linux's list")
def test_avx512_is_offered_where_it_runs_and_is_the_default_only_on_zen_4():
    cpu = dict(re.findall(r"(?m)^(.*?)\t+: (.*)", CPU.read_text(encoding="utf-8")))
    flags = set(cpu["flags"].split())
    runs = flags >= {"avx512f", "avx512bw", "avx512vbmi", "gfni"}
    assert ("avx512" in BACKENDS) == runs
    expected = "avx2" if flags >= {"avx2", "bmi2"} else "portable"
    if runs and (cpu["vendor_id"], cpu["cpu family"]) == ("AuthenticAMD", "25"):
        expected = "avx512"
    assert run_python(SHOW, env=asking_for("")) == expected


@pytest.mark.parametrize("name", BACKENDS)
def test_the_environment_chooses(name):
    assert run_python(SHOW, env=asking_for(name)) == name


def test_a_missing_backend_is_refused_with_those_that_there_are():
    command = [sys.executable, "-c", SHOW]
    done = subprocess.run(command, env=asking_for("mmx"), capture_output=True, text=True)
    offered = done.stderr.strip().rpartition("but this machine has ")[2]
    assert sorted(offered.split(" and ")) == sorted(BACKENDS)


@pytest.mark.parametrize("name", CALLS)
def test_a_batch_of_any_length_is_its_rows_one_by_one(backend, name):
    call = CALLS[name]
    expected = np.concatenate([call(DEALS[row : row + 1]) for row in range(ROWS)])
    for rows in range(1, ROWS + 1):
        assert np.array_equal(call(DEALS[:rows]), expected[:rows]), rows


@pytest.mark.parametrize("name", CALLS)
def test_a_bad_card_is_found_in_every_lane(backend, name):
    for row in range(ROWS):
        on_the_board = [] if name in ("draw_rank", "badugi", "hand_index") else [10 + row % 3]
        for card in (52, 255, *DEALS[row, [(row + 1) % 5, *on_the_board]]):
            deals = DEALS.copy()
            deals[row, row % 5] = card
            with pytest.raises(df.CardError, match=rf"row {row}\b"):
                CALLS[name](deals)
