"""Checks an installed wheel with nothing but its own dependencies: `python -I smoke.py`."""

import json
import os
import platform
import sys
import sysconfig
from pathlib import Path

import numpy as np

import dramaha_fast as df
from dramaha_fast.cli import main

HERE = Path(__file__).parent
assert HERE.parent not in Path(df.__file__).parents, "this is the checkout, not the wheel"

# Windows on Arm spells its machine in capitals. MSVC builds no NEON backend there.
on_arm = {"aarch64": "neon", "arm64": "neon", "ARM64": "portable"}
usual = on_arm.get(platform.machine(), "avx2 avx512")
assert df.backend() in os.environ.get("EXPECTED_BACKEND", usual).split(), df.backend()

published = json.loads((HERE / "cases.json").read_text(encoding="utf-8"))["published"]
weakest = [1, 1278, 4138, 4996, 5854, 5864, 7141, 7297, 7453, 7463]
counts, _ = np.histogram(df.draw_rank(df.all_hands(), "high"), weakest)
assert counts[::-1].tolist() == published["high hands by category, straight flush first"]

deals = df.deal(100, 10, seed=1)
assert df.omaha_rank(deals[:, :5], deals[:, 5:]).tolist() == [
    df.reference.omaha_rank(deal[:5], deal[5:]) for deal in deals
]
spot = ["As Ah Ks Qh 7c", df.Range("9d8d7h6s")], "Kd 8c 3h", "high", (), 0
assert (
    abs(df.equity(*spot, "sample", seed=1).equity - df.equity(*spot, "exact").equity).max() < 0.005
)
assert main(["games"]) == 0
assert (Path(df.get_include()) / "dramaha.h").is_file()
assert (Path(df.__file__).parent / "py.typed").is_file()
if sysconfig.get_config_var("Py_GIL_DISABLED"):
    assert not sys._is_gil_enabled()
print(
    f"the wheel works: Python {platform.python_version()}, NumPy {np.__version__}, {df.backend()}"
)
