"""dramaha spot, and dramaha chart on its files."""

import csv
import json
import shlex
from xml.etree import ElementTree

import numpy as np
import pytest

import dramaha_fast as df
from dramaha_fast.cards import read_cards
from dramaha_fast.cli import main, spots
from dramaha_fast.odds.drawn_ranges import after_seen_draw
from dramaha_fast.solver import flop_learning, opening_attacks, turn_resolving

NUTS, AIR, CATCHER = "AsQsAhAdAc", "7h6h5d3d3h", "JhJdTcTh5c"
RIVER = f"spot -g high -b Ks9s8d4s2c --pot 20 --threads 1 range:{NUTS},{AIR} {CATCHER}"
POLAR = f"{RIVER} --betting pot-limit --stacks 20"
FILE = "high-Ks9s8d4s2c.solution"
ONE_TO_A_SEVEN = "7c5d4h3sKc"


def strictly(text):
    return json.loads(text, parse_constant=lambda name: pytest.fail(f"{name} is not JSON"))


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        capsys.readouterr()
        assert main(shlex.split(line)) == status
        printed = capsys.readouterr()
        if status:
            assert (printed.out, printed.err.count("\n")) == ("", 1)
            return printed.err
        assert not printed.err
        return strictly(printed.out) if "--json" in line else printed.out

    return run


@pytest.fixture(scope="module")
def flop(tmp_path_factory):
    path = tmp_path_factory.mktemp("spot") / "flop"
    line = "spot -g 2-7 --open-card --max-draw 1 -b QsJs9d --pot 8 --raise-cap 1 --iterations 20"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(flop_learning, "HOLES", 256)
        patch.setattr(flop_learning, "FINALS_A_TURN", 200)
        patch.setattr(flop_learning, "DRAWS_COUNTED", 4096)
        patch.setattr(opening_attacks, "HOLES", 256)
        patch.setattr(turn_resolving, "FINALS", 200)
        patch.setattr(turn_resolving, "ITERATIONS", 4)
        assert main(f"{line} {ONE_TO_A_SEVEN} 8c6d4c3hKd --threads 1 -o {path}".split()) == 0
        yield path


def test_the_nuts_or_nothing(run, tmp_path):
    """A pot-sized bet has one bluff for two value bets, and is called half the time."""
    assert run(f"{POLAR} --json")["spot"]["values"] == pytest.approx([15, 5], abs=0.01)
    assert f"replace it with -o {FILE}" in run(POLAR, 2)
    assert "exploitable for exactly 0.0" in run(f"{POLAR} -o {FILE}")

    report = run(f"chart {FILE} --json --csv first.csv --svg first.svg")
    assert report["names"] == ["check", "bet 20"]
    assert report["total"]["frequencies"] == pytest.approx([0.25, 0.75], abs=0.01)
    assert report["omaha"]["flush"]["value"] == pytest.approx(30, abs=0.1)
    with open("first.csv", newline="") as file:
        rows = {(row["half"], row["category"]): row for row in csv.DictReader(file)}
    assert float(rows["draw", "one pair"]["bet 20"]) == pytest.approx(0.5, abs=0.01)
    assert "four of a kind" in ElementTree.parse("first.svg").getroot().itertext()

    reply = run(f"chart {FILE} bet --hand {CATCHER} --json")
    assert reply["probabilities"] == pytest.approx([0.5, 0.5], abs=0.01)
    assert reply["values"] == pytest.approx([0, 0], abs=0.1)
    assert "not in its range" in run(f"chart {FILE} bet --hand {AIR}", 2)

    run(f"chart {FILE} --csv hands.csv --by-hand")
    assert df.Range.read("hands.csv") == df.Range(f"{NUTS},{AIR}")


@pytest.mark.parametrize(
    ("locks", "value"),
    [
        (["bet: fold"], 20),  # so every bluff wins
        (["Bets 20 : CALLS"], 20),  # so there are none, and the nuts win 40
        (["pot: fold 75%, call 25%"], 17.5),  # 25 with the nuts, and 10 with a bluff
        (["b: 75 % f; 25 % c"], 17.5),
        (["check"], 10),
        (["bet"], 10),  # it is always called: 40 and -20
        ([f"check with range:{AIR}", "bet"], 10),
        (["bet with draw:One Pair"], 10),
        (["check with omaha:flush", "bet"], 0),
    ],
)
def test_locks(run, locks, value):
    report = run(f"{POLAR} --json " + " ".join(f"--lock '{lock}'" for lock in locks))
    assert report["spot"]["values"][0] == pytest.approx(value, abs=0.05)


def test_sizes_by_street_and_rake(run):
    line = f"spot -g high -b Ks9s8d4s --pot 20 {NUTS} {CATCHER} --betting no-limit --stacks 100"
    sizes = "--turn-sizes 1/2,all-in --raise-sizes none --rake 10% --rake-cap 1 --threads 1"
    assert sum(run(f"{line} {sizes} -o t --json")["spot"]["values"]) == pytest.approx(19)
    assert run("chart t --json")["names"] == ["check", "bet 10", "bet 100"]
    assert run("chart t bet --json")["names"] == ["fold", "call 10"]
    for board in ("--river 2c", "--board Ks9s8d4s2c"):
        assert run(f"chart t b c {board} --json")["names"] == ["check", "bet 40", "bet 90"]
    assert "add --river" in run("chart t bet call", 2)
    assert "has only 4 cards" in run("chart t bet --river 2c", 2)
    assert "sizes are 10, 100, not 20" in run("chart t pot", 2)


def test_a_missed_target_is_a_plain_message(run):
    printed = run(f"{POLAR} --iterations 2 --target 0.001%")
    assert "misses the target of 0.001%" in printed
    assert "Warning" not in printed
    assert run(f"{POLAR} --json -o other")["missed_target"] is None


def test_a_file_that_appeared_is_kept_and_so_is_the_work(run, tmp_path, monkeypatch):
    def solve(*arguments, **options):
        (tmp_path / FILE).write_text("theirs")
        return df.solve_river(*arguments, **options)

    monkeypatch.setitem(spots.SOLVERS, 5, solve)
    message = run(POLAR, 2)
    (kept,) = set(tmp_path.iterdir()) - {tmp_path / FILE}
    assert f"saved as '{kept.name}'" in message
    assert df.Solution.load(kept).pot == 20
    assert "is not a saved solution" in run(f"chart {FILE}", 2)


@pytest.mark.parametrize(("game", "count"), [("2-7", 2), ("sviten", 1)])
def test_a_seen_draw_means_what_it_does_in_equity(game, count):
    board, dealt = read_cards("Kd8c3sQh2c", "the board"), df.Range("7s5h4d")
    final = after_seen_draw(dealt, count, board, df.game(game), 1)
    rival = df.Range("TT9,J86")
    seen = df.equity([df.Seat(dealt, drew=count), rival], board, game, samples=60_000, seed=1)
    found = df.equity([final, rival], board, game, samples=60_000, seed=2)
    # A final hand has forgotten its discards, which blocked a little.
    assert found.equity[0] == pytest.approx(seen.equity[0], abs=0.012)


def test_missing_cards_are_any_cards(run):
    run(f"spot -g high -b Ks9s8d4s2c --pot 20 AsAhAdAcx {CATCHER} --threads 1")
    assert len(df.Solution.load(FILE).ranges()[0]) == 52 - 5 - 4


def test_a_flop_is_walked_to_the_river(run, flop):
    assert run(f"chart {flop} --json")["spot"]["bounds"][1] is None
    assert "at least" in run(f"chart {flop}")
    draw = run(f"chart {flop} x x --hand {ONE_TO_A_SEVEN} --json")
    assert draw["names"] == ["stand pat", "throw Kc"]
    run(f"chart {flop} x x --by-hand --csv draw.csv")
    with open("draw.csv", newline="") as file:
        assert [row["draw 1 throws"] for row in csv.DictReader(file)] == ["Kc"]

    line = f"chart {flop} x x d1 d1"
    assert "give --open-cards" in run(line, 2)
    offer = run(f"{line} --open-cards 2s --hand 7c5d4h3s2s --json")
    assert (offer["names"], offer["probabilities"]) == (["keep", "refuse"], [1, 0])
    assert run(f"{line} --open-cards 2s --json --svg offer.svg")["total"]["frequencies"] == [1, 0]
    later = f"{line} keep refuse b c --open-cards 2s8h --turn Ah --river Ac"
    assert list(run(f"{later} --json")["draw"]) == ["7-low"]


def test_a_line_that_no_hand_takes(run):
    run(f"{POLAR} --lock check")
    assert "no hand gets here" in run(f"chart {FILE} bet --svg none.svg --csv none.csv")
    assert run(f"chart {FILE} bet --json")["total"]["value"] is None
    assert np.loadtxt("none.csv", str, delimiter=",")[1, 2:].tolist() == [""] * 4


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("spot -g 27 --pot 8 random random", "needs a flop"),
        ("spot -g 27 -b Kd8c3s random random", "--pot"),
        ("spot -g 27 -b Kd8c3s --pot 8 random", "two seats"),
        ("spot -g 27 -b Kd8c3s --pot 8 random/2 random", "the solver chooses the draw"),
        ("spot -g 27 -b Kd8c3s --pot 8 7s5h4d2cx random", "write range:7s5h4d2c"),
        ("spot -g 27 -b Kd8c3sQh --pot 8 7s5h4d2cAs/As random", "no draw remains"),
        ("spot -g 27 -b Kd8c3sQh --pot 8 random/1/2 random", "has one draw"),
        ("spot -g 27 -b Kd8c3sQh --pot 8 KdKh random", "Kd is in both"),
        ("spot -g triple-draw -b Kd8c3sQh2c --pot 8 random/1/1/1 random", "final hands"),
        (f"{RIVER} --river-sizes 0.5", "in limit"),
        (f"{POLAR} --turn-sizes 0.5", "starts on the river"),
        (f"{POLAR} --river-sizes all-in", "not one of this betting's sizes"),
        (f"{POLAR} --target 0.5", "write 0.5%"),
        (f"{POLAR} -o no/such/folder", "cannot write"),
        (f"{POLAR} --lock 'bet fold'", "a colon"),
        (f"{POLAR} --lock 'bet: fold 62,5%, call 37,5%'", "62.5%"),
        (f"{POLAR} --lock 'bet: fold 60%'", "add up to 60%"),
        (f"{POLAR} --lock 'bet: fold 50%, fold 50%'", "twice"),
        (f"{POLAR} --lock 'bet: raise'", "the choices are fold, call 20"),
        (f"{POLAR} --lock 'bet call: fold'", "the hand is over"),
        (f"{POLAR} --lock check --lock bet", "an earlier lock"),
        (f"{POLAR} --lock 'check with range:KK'", "no such hand"),
        (f"{POLAR} --lock 'check with one pair'", "draw:one pair or omaha:one pair"),
        (f"{POLAR} --lock 'check with draw:trips'", "three of a kind"),
        ("spot -g 27 -b Kd8c3s --pot 8 random random --lock 'x x: pat'", "only the betting"),
        ("chart any --csv raise", "ends in .csv"),
        ("chart any --by-hand", "needs --csv"),
    ],
)
def test_bad_input_gets_one_line(run, line, message):
    assert message in run(line, 2)
