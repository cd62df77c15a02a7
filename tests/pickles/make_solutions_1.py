"""Writes tests/files/solution-1-*.zip, and the answers that every later release must give."""

import json
from pathlib import Path

import dramaha_fast as df

FILES = Path(__file__).parent.parent / "files"
BOARD = "Ks 9s 8d 4s 2c"
RANGES = ["7d5h4d3c2d,KhKdQhJcTd,7h6h5d3d3h", "8c6d5c3h2h,AsQsJdJh6h"]
HANDS = ",".join(RANGES).split(",")

# By street, some histories and how many cards the board has there.
QUESTIONS = {
    "river": [([], 5), ([35, 36], 5)],
    "turn": [([], 4), ([35, 35, 36], 5)],
    "flop": [([], 3), ([35, 35, 0], 3), ([35, 35, 0, 1], 4), ([35, 35, 0, 1, 35, 35, 36], 5)],
}


def answers(street, solution):
    found = [*solution.values, solution.bounds[0]]
    for history, cards in QUESTIONS[street]:
        for ask in (solution.probabilities, solution.action_values):
            found += ask(history, BOARD[: 3 * cards], HANDS).ravel().tolist()
    return found


if __name__ == "__main__":
    spot = df.game("2-7", max_draw=1), df.Betting(raise_cap=1, rake=0.05), 20, RANGES
    solutions = {
        "river": df.solve_river(BOARD, *spot, locks={(36,): [0.25, 0.75]}, threads=1),
        "turn": df.solve_turn(BOARD[:12], *spot, threads=1),
        "flop": df.solve_flop(BOARD[:9], *spot, sizes={"flop": []}, iterations=64, threads=1),
    }
    for street, solution in solutions.items():
        solution.save(FILES / f"solution-1-{street}.zip")
    found = {street: answers(street, solution) for street, solution in solutions.items()}
    (FILES / "solution-1-answers.json").write_text(json.dumps(found) + "\n")
