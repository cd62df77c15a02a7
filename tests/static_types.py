"""What a type checker infers for callers. mypy checks this file, and nothing runs it."""

from typing import assert_type

import numpy as np
from numpy.typing import NDArray

import dramaha_fast as df

Ranks = NDArray[np.uint16]
hand, board = (0, 5, 10, 15, 20), "As Kd Qc"
rows = np.zeros((9, 5), np.uint8)

assert_type(df.draw_rank("7c 5d 4h 3s 2c", "2-7"), int)
assert_type(df.draw_rank(hand, "2-7"), int)
assert_type(df.draw_rank(df.Cards(hand), "2-7"), int)
assert_type(df.draw_rank(df.parse_cards(hand), "2-7"), int)
assert_type(df.draw_rank([hand, hand], "2-7"), Ranks)
assert_type(df.draw_rank(rows, "2-7"), Ranks)
assert_type(df.draw_rank(df.deal(9, 5), "2-7"), Ranks)
assert_type(df.draw_rank(hand, "2-7", np.empty((), np.uint16)), Ranks)
assert_type(df.draw_rank(["7c", "5d", "4h", "3s", "2c"], "2-7"), int | Ranks)

assert_type(df.omaha_rank([0, 5, 10, 15, 20], board), int)
assert_type(df.omaha_rank(rows, board), Ranks)
assert_type(df.omaha_rank(hand, rows), Ranks)

assert_type(df.format_cards(51), str)
assert_type(df.format_cards(hand), str)
assert_type(df.format_cards(rows), list[str])
