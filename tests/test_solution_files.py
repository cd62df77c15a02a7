"""A solution's file and its pickle: round trips, damage, and what earlier releases stored."""

import io
import json
import lzma
import pickle
import zipfile

import numpy as np
import pytest
from pickles import make_rivers_0_2_0, make_solutions_1
from play_support import CALL, RAISE
from spot_support import RIVER, TURN, clashing_ranges, listed, solve
from support import HERE, red_game

import dramaha_fast as df
from dramaha_fast.solver import endgame_learning
from dramaha_fast.solver.abstraction import Detail
from dramaha_fast.solver.solution_files import _checksum

FILES = HERE / "files"


def answers(solution, hands):
    found = [repr(solution), solution.game, solution.betting, solution.values, solution.bounds]
    later = [([CALL, CALL, RAISE], RIVER)] * (len(solution.board) == 4)
    for at in [([], None), ([RAISE], None), *later]:
        found += [solution.amounts(at[0]), str(solution.report(*at)), solution.ranges(*at)]
        asked = solution.probabilities, solution.action_values
        found += [ask(*at, hands).tobytes() for ask in asked]
    return found


@pytest.mark.parametrize("board", [RIVER, TURN])
@pytest.mark.parametrize("in_buckets", [False, True])
def test_a_round_trip_answers_the_same(tmp_path, monkeypatch, board, in_buckets):
    """test_solve_flop.py has a flop's."""
    monkeypatch.setattr(endgame_learning, "NARROW", 0 if in_buckets else 2000)
    monkeypatch.setattr(endgame_learning, "detail_for", lambda *_: Detail(4, 4, 2, 3, 2, 2))
    betting = df.Betting("no-limit", (50, 40), sizes=(0.5, 1), raise_cap=2, rake=0.05, rake_cap=2)
    ranges = clashing_ranges(board, (12, 9), seed=7, cards=30)
    options = {"sizes": {"turn": [0.5], "river": [0.5], "raises": []}, "locks": {(): [0.4, 0.6]}}
    game, iterations = (red_game(), 5) if board == RIVER and not in_buckets else ("a-5", 0)
    solution = solve(board, game, betting, 20, ranges, iterations=iterations, **options)
    solution.save(tmp_path / "spot")
    hands = np.vstack([listed(each)[0] for each in ranges])
    for copy in (df.Solution.load(tmp_path / "spot"), pickle.loads(pickle.dumps(solution))):
        assert type(copy) is (df.RiverSolution if board == RIVER else df.Solution)
        assert answers(copy, hands) == answers(solution, hands)


@pytest.mark.parametrize("street", ["river", "turn", "flop"])
def test_files_of_version_1_keep_their_answers(street):
    solution = df.Solution.load(FILES / f"solution-1-{street}.zip")
    stored = json.loads((FILES / "solution-1-answers.json").read_text())[street]
    assert make_solutions_1.answers(street, solution) == pytest.approx(stored, nan_ok=True)


def test_rivers_that_0_2_0_pickled_keep_their_answers():
    stored = pickle.loads(lzma.decompress((HERE / "pickles/rivers-0.2.0.pickle.xz").read_bytes()))
    for river, values, exploitability, found in stored:
        copy = pickle.loads(pickle.dumps(river))
        assert (copy.values, copy.exploitability) == (values, exploitability)
        assert make_rivers_0_2_0.answers(copy) == pytest.approx(found, abs=1e-6, nan_ok=True)


def test_cut_and_flipped_files_are_refused_or_unharmed(tmp_path):
    whole, path = (FILES / "solution-1-river.zip").read_bytes(), tmp_path / "spot"
    expected = pickle.dumps(df.Solution.load(FILES / "solution-1-river.zip"))
    for length in range(0, len(whole), 97):
        path.write_bytes(whole[:length])
        with pytest.raises(df.DramahaError, match="cut short"):
            df.Solution.load(path)
    refused, places = 0, range(0, len(whole), 13)
    for place in places:
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :])
        try:
            assert pickle.dumps(df.Solution.load(path)) == expected
        except df.DramahaError:
            refused += 1
    assert refused > len(places) / 2


def test_foreign_files_are_refused(tmp_path):
    for name in ("strategy-1.zip", "strategy-1-chances.npz", "range-1.csv"):
        with pytest.raises(df.DramahaError, match="is not a saved solution"):
            df.Solution.load(FILES / name)
    with pytest.raises(FileNotFoundError):
        df.Solution.load(tmp_path / "missing")


def edited(street, path, edit, with_checksum):
    with np.load(FILES / f"solution-1-{street}.zip") as file:
        header = json.loads(file["header.json"])
        arrays = {name: file[name] for name in header["arrays"]}
    fields = header["solved"]
    for name, change in edit.items():
        owner = arrays if name in arrays else fields if name in fields else header
        owner[name] = change(owner[name]) if callable(change) else change
    arrays = {name: array for name, array in arrays.items() if array is not None}
    if with_checksum:
        fields["layout"] = [[name, each.dtype.name, each.shape] for name, each in arrays.items()]
        header["checksum"] = _checksum(fields, arrays)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("header.json", json.dumps(header))
        for name, array in arrays.items():
            np.save(member := io.BytesIO(), np.ascontiguousarray(array))
            archive.writestr(f"{name}.npy", member.getvalue())
    return path


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"pot": 21}, "do not belong together"),
        ({"tables": np.flipud}, "do not belong together"),
        ({"version": 2}, "needs a newer"),
    ],
)
def test_edited_files_are_refused(tmp_path, edit, message):
    with pytest.raises(df.DramahaError, match=message):
        df.Solution.load(edited("turn", tmp_path / "spot", edit, with_checksum=False))


@pytest.mark.parametrize(
    ("street", "edit"),
    [
        ("river", {"tables": lambda table: table[:-1]}),
        ("river", {"tables": lambda table: table[:, :1]}),
        ("river", {"tables": lambda table: table.astype(np.uint8)}),
        ("river", {"tables": lambda table: table * np.nan}),
        ("river", {"seat0.indexes": np.flip}),
        ("river", {"seat0.indexes": lambda indexes: indexes + 2_598_960}),
        ("river", {"seat0.weights": np.negative}),
        ("river", {"seat1.locks": None}),
        ("river", {"seat1.locks": lambda locks: locks[:1]}),
        ("river", {"locked": [10**6]}),
        ("river", {"betting": lambda betting: betting | {"raise_cap": 2}}),
        ("river", {"best_responses": ["much", "more"]}),
        ("turn", {"river_tables": lambda tables: tables[:47]}),
        ("turn", {"river_tables": lambda tables: tables[:, 1:]}),
        ("turn", {"locked": [1]}),
        ("flop", {"seat0.buckets": lambda buckets: buckets + 100}),
        ("flop", {"drawn_values": lambda values: values[:, :, 1:]}),
        ("flop", {"drawn.omaha": lambda levels: levels + 100}),
    ],
)
def test_a_new_checksum_does_not_let_in_parts_that_cannot_fit(tmp_path, street, edit):
    df.Solution.load(edited(street, tmp_path / "same", {}, with_checksum=True))
    with pytest.raises(df.DramahaError, match="is damaged"):
        df.Solution.load(edited(street, tmp_path / "spot", edit, with_checksum=True))
