"""Fits the quick draw's weights to exact strengths, and writes csrc/strength/quick_weights.h.

`python bench/fit_quick_draw.py` takes a few minutes. Build again, and then see what the new weights
give up with bench/quick_draw.py, which tries them on other boards.
"""

from pathlib import Path

import numpy as np

import dramaha_fast as df
from dramaha_fast.cards import card_set
from dramaha_fast.strengths.quick_draw import quick_draw

HEADER = Path(__file__).parents[1] / "csrc" / "strength" / "quick_weights.h"
RANKINGS = ["high", "2-7", "a-5", "badugi", "49", "zero", "21"]
# Each has its own weights: the game's draws, the cards on the board, and how many boards to fit to.
STAGES = {
    "the only draw": (1, 3, 16),
    "the first of three": (3, 3, 6),
    "the second": (3, 4, 8),
    "the third": (3, 5, 16),
}
HANDS_A_BOARD, UNIT, FACE_UP = 400, 1000, 6
SHARED_ERROR = 0.7  # how much of it is forgiven
SIZES = np.bitwise_count(np.arange(32))


def samples(stage):
    """Features (hands, masks, features), strengths (hands, masks, halves) and each mask's row."""
    draws, size, boards = STAGES[stage]
    games = [df.game(name, draws=draws, open_card=up) for name in RANKINGS for up in (False, True)]
    for number, game in enumerate(games):
        rows = np.where(game.open_card & (SIZES == 1), FACE_UP, SIZES)
        for board in df.deal(boards, size, seed=100 * size + number).tolist():
            holes = df.deal(HANDS_A_BOARD, 5, dead=board, seed=card_set(board))
            exact = df.discard_strengths(holes, board, game, draws + 3 - size)
            features = [
                quick_draw(game).features(card_set(h), card_set(board)) for h in holes.tolist()
            ]
            halves = np.stack([exact.draw, exact.omaha], axis=-1)
            yield np.swapaxes(features, 1, 2), halves, rows


def fit(boards):
    """Weights (rows, halves, features), by least squares over what `samples` yields."""
    gram = moments = 0
    for features, halves, rows in boards:
        is_in_row = rows[:, None] == np.arange(FACE_UP + 1)
        x = np.einsum("hmf,mr->hmrf", features, is_in_row).reshape(len(features), 32, -1)
        # Discards that are near the best count most, since the choice is among those.
        behind = np.nanmax(halves.sum(axis=-1), axis=1, keepdims=True) - halves.sum(axis=-1)
        importance = np.nan_to_num(0.02 + 1 / (1 + behind / 0.1) ** 2)[..., None].astype(float)
        # An error that all of a hand's discards share changes no choice, so it counts for little.
        share = SHARED_ERROR * importance / importance.sum(axis=1, keepdims=True)
        x, y = (a - (share * a).sum(axis=1, keepdims=True) for a in (x, np.nan_to_num(halves)))
        gram += np.tensordot(importance * x, x, ((0, 1), (0, 1)))
        moments += np.tensordot(importance * x, y, ((0, 1), (0, 1)))
    # A little ridge shares the weight among features that are the same in some row.
    weights = np.linalg.solve(gram + 1e-6 * gram.max() * np.eye(len(gram)), moments)
    return weights.reshape(FACE_UP + 1, -1, 2).swapaxes(1, 2)


def write_header(weights):
    def braces(items):
        return "{" + ", ".join(items) + "}"

    lines = [
        "/* The quick draw's weights, from bench/fit_quick_draw.py: by stage, by the cards",
        " * thrown or else FACE_UP_ROW, by half, and by feature as quick_draw.h lists them. */",
        "#ifndef DRAMAHA_STRENGTH_QUICK_WEIGHTS_H\n#define DRAMAHA_STRENGTH_QUICK_WEIGHTS_H\n",
        "#include <stdint.h>\n",
        f"enum {{ FACE_UP_ROW = {FACE_UP} }};\n#define WEIGHT_UNIT {UNIT}.0f\n",
        "/* clang-format off */",
        f"static const int16_t QUICK_WEIGHTS{''.join(f'[{n}]' for n in weights.shape)} = {{",
    ]
    for stage, by_row in zip(STAGES, np.rint(weights * UNIT).astype(int), strict=True):
        lines.append(f"    {{ /* {stage} */")
        for draw, omaha in ([braces(map(str, half)) for half in row] for row in by_row):
            lines += [f"        {{{draw},", f"         {omaha}}},"]
        lines.append("    },")
    HEADER.write_text("\n".join([*lines, "};", "/* clang-format on */\n", "#endif\n"]))


if __name__ == "__main__":
    write_header(np.array([fit(samples(stage)) for stage in STAGES]))
