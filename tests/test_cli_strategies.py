"""dramaha solve, chart and play."""

import csv
import dataclasses
import io
import json
import re
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from strategy_support import shorten_attacks
from support import red_game

import dramaha_fast as df
from dramaha_fast.cli import main
from dramaha_fast.cli.charts import draw_grid

QUICK = "--levels 2 --iterations 20 --seed 1"
TO_THE_DRAW = "raise call check check"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """Sviten has the most kinds of decision. The second file has several sizes."""
    stakes = {
        "limit": "--raise-cap 2 --max-draw 2",
        "big": "--max-draw 2 --betting no-limit --bomb-pot --antes 5 --stacks 20 --sizes 1/2,pot",
    }
    paths = {name: str(tmp_path_factory.mktemp("cli") / name) for name in stakes}
    for name, path in paths.items():
        assert main([*f"solve -g sviten {QUICK} {stakes[name]} -o".split(), path]) == 0
    return paths


@pytest.fixture
def run(capsys, files, monkeypatch):
    def run(line, typed="", status=0):
        capsys.readouterr()
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed) if isinstance(typed, str) else typed)
        assert main([files.get(word, word) for word in line.split()]) == status
        printed = capsys.readouterr()
        if status:
            assert (printed.out, printed.err.count("\n")) == ("", 1)
            return printed.err
        return json.loads(printed.out) if "--json" in line else printed.out

    return run


def test_solve_writes_what_was_asked_for(run, files, tmp_path, monkeypatch):
    strategy = df.Strategy.load(files["big"])
    assert (strategy.levels, strategy.iterations, strategy.seed) == (2, 20, 1)
    assert strategy.game == df.game("sviten", max_draw=2)
    assert strategy.betting == df.Betting(
        "no-limit", (20, 20), antes=5, sizes=(0.5, 1), bomb_pot=True
    )

    monkeypatch.chdir(tmp_path)
    line = f"solve -g sviten --max-draw 2 --raise-cap 1 {QUICK}"
    assert "wrote sviten.strategy" in run(line)
    assert "replace it with -o sviten.strategy" in run(line, status=2)


def test_the_title_tells_of_a_raise_cap(run):
    assert run("chart limit").startswith("sviten, max_draw=2, limit, blinds 1/2, raise cap 2\n")
    assert "cap" not in run("chart big")


def test_a_saved_strategy_is_attacked_as_a_new_one_is(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("dramaha_fast.cli.strategies.FLOPS", 8)
    shorten_attacks(monkeypatch)
    # The second attack must be asked for with the same arguments, and need not be made again.
    done = {}

    def exploit(bot, seed, **options):
        if (key := (seed, options["flops"])) not in done:
            done[key] = df.exploit(bot.blueprint(), seed, **options)
        return done[key]

    monkeypatch.setattr("dramaha_fast.cli.strategies.exploit", exploit)
    line = f"solve -g 2-7 --max-draw 1 --raise-cap 1 {QUICK} --exploit --json"
    found = run(line)["exploit"]

    printed = run("exploit 2-7.strategy")
    assert list(done) == [(1, 8)]
    assert f"at least {found['gain']:.4f} ±{found['stderr']:.4f} big blinds a hand" in printed
    for name, attack in found["attacks"].items():
        assert re.search(rf"{name} +\{attack['gain']:+.4f}", printed)


def test_exploit_takes_any_bot_at_any_table(run, files, tmp_path, monkeypatch):
    @dataclasses.dataclass(frozen=True)
    class Found:
        seed: int
        gain: float = 1.0
        stderr: float = 0.1
        attacks: dict = dataclasses.field(default_factory=dict)
        by_street: dict = dataclasses.field(default_factory=lambda: {"flop": 0.25, "turn": 0.75})
        examples: tuple = ("it folds [b]the nuts",)

    def exploit(bot, seed, **options):
        asked.update(options, bot=bot)
        return Found(seed)

    asked = {}
    monkeypatch.setattr("dramaha_fast.cli.strategies.exploit", exploit)
    printed = run("exploit dramaha_fast.bots:caller -g 27 --seats 6 --stacks 50 --flops 9 --seed 0")
    assert (asked["bot"], asked["game"], asked["flops"]) == (df.bots.caller, df.game("2-7"), 9)
    assert asked["betting"] == df.Betting(stacks=[50] * 6)
    for words in ("6 seats", "flop +0.2500, turn +0.7500", "it folds [b]the nuts", "seed 0"):
        assert words in printed

    assert run("exploit big --stacks 30 --json")["exploit"]["seed"] == 1
    own = df.Strategy.load(files["big"]).betting
    assert asked["betting"] == dataclasses.replace(own, stacks=(30, 30))


@pytest.mark.parametrize(
    ("typed", "history"),
    [
        ("", []),
        ("Raise", [36]),
        ("r-c/x-b", [36, 35, 35, 36]),
        ("limps, checks; bets 2, raises to 4", [35, 35, 36, 36]),
        (f"{TO_THE_DRAW} then draws 2", [36, 35, 35, 35, 3]),
        ("r c x x stand pat d1 refuse x", [36, 35, 35, 35, 0, 1, 33, 35]),
    ],
)
def test_a_chart_is_the_strategys(run, files, typed, history):
    report, chart = (
        run(f"chart limit {typed} --json"),
        df.Strategy.load(files["limit"]).chart(history),
    )
    assert [each["action"] for each in report["history"]] == history
    assert np.array_equal(np.array(report["probabilities"], float), chart.probabilities, True)


def test_a_chart_for_one_kind_of_flop(run, files):
    line, strategy = "chart limit raise call --flop Ks9s4s", df.Strategy.load(files["limit"])
    chances = np.array(run(f"{line} --json")["probabilities"], float)
    assert np.array_equal(chances, strategy.chart([36, 35], "Ks9s4s").probabilities, True)
    assert "on Ks 9s 4s" in run(line)


def test_totals_go_by_the_hands_that_get_there(run, files, tmp_path):
    strategy = df.Strategy.load(files["limit"])
    tables = df.Tables(20_000, strategy.game, strategy.betting, seed=1, auto_reset=False)
    limps = strategy.probabilities(tables.seen())[:, 35]
    for action in (35, 36):
        tables.step(action)
    chances = strategy.probabilities(tables.seen())[:, 34:36]

    report = run(f"chart limit call raise --json --csv {tmp_path}/grid.csv")
    assert report["frequencies"] == pytest.approx(np.average(chances, 0, limps), abs=0.02)
    values = np.average(strategy.action_values(tables.seen())[:, 34:36], 0, limps)
    assert report["mean_values"] == pytest.approx(values, abs=0.1)
    with open(tmp_path / "grid.csv", newline="") as file:
        calls = sum(float(row["share"]) * float(row["call 2"]) for row in csv.DictReader(file))
    assert calls == pytest.approx(report["frequencies"][1])


def test_one_hand_has_its_bucket_and_values(run):
    best, worst = (
        run(f"chart limit raise --hand {hand} --json") for hand in ("AsAhAdAcKs", "9s8h4d3c2d")
    )
    assert (best["bucket"]["draw"]["level"], worst["bucket"]["draw"]["level"]) == (1, 0)
    assert best["values"][0] == 0 < best["values"][1] > worst["values"][1]
    assert "in level 2 of 2" in run("chart limit raise --hand AsAhAdAcKs")


def test_a_river_is_charted_for_its_board_whatever_the_open_cards_were(run):
    line = f"chart limit {TO_THE_DRAW} d1 d1 keep keep x x --board 2dKcQs4h7s"
    assert "on 2d Kc Qs 4h 7s" in run(line)
    in_grid = np.array(run(f"{line} --json")["probabilities"], float)[1]
    for hand in ("2c3cAs9d9h", "KsKh5c3d2h", "8c6d5h3s2s"):
        bets = run(f"{line} --hand {hand} --json")["probabilities"][1]
        assert np.isclose(in_grid, bets).any()


def test_sizes(run):
    assert run("chart big --json")["names"] == ["check", "bet 5", "bet 10", "bet 15"]
    for typed, action in [("bet 5", 36), ("b5", 36), ("pot", 37), ("all in", 38), ("jam", 38)]:
        assert run(f"chart big {typed} --json")["history"][0]["action"] == action


def test_the_grid_has_strong_hands_at_the_top_right():
    folds, calls = [[1, 0.4], [0, None]], [[0, 0.6], [0.19, None]]
    report = {
        "actions": [34, 35, 36],
        "names": ["fold", "call 2", "raise to 4"],
        "probabilities": [folds, calls, [[0, 0], [0.81, None]]],
        "dealt": [[0.5, 0.25], [0.25, 0]],
        "draw_edges": [0, 0.7, 1],
        "omaha_edges": [0, 0.6, 1],
    }
    lines = [line.plain.rstrip() for line in draw_grid(report)]
    assert lines[1:4] == ["  70  cRRRR", "   0  ..... ..ccc", "      0     60"]
    assert ". fold   c call 2   R raise to 4" in lines


@pytest.mark.parametrize("levels", [12, 18, 30])
def test_the_grid_fits_80_columns(levels):
    square, edges = np.ones((levels, levels)).tolist(), np.linspace(0, 1, levels + 1).tolist()
    report = {"actions": [35], "names": ["check"], "probabilities": [square], "dealt": square}
    lines = draw_grid(report | {"draw_edges": edges, "omaha_edges": edges})
    assert max(map(len, lines)) <= 80


def test_svg(run, tmp_path):
    assert run(f"chart limit raise --svg {tmp_path}/chart.svg").isascii()
    assert "call 2: " in "".join(ElementTree.parse(tmp_path / "chart.svg").getroot().itertext())


def test_one_hand_at_the_draw(run):
    report = run(f"chart limit {TO_THE_DRAW} --hand KsKhKd7c2d --flop KcQs9h --json")
    assert sum(report["probabilities"]) == pytest.approx(1)
    for name, chance in zip(report["names"], report["probabilities"], strict=True):
        assert not chance or re.fullmatch("stand pat|throw( 7c| 2d)+", name)


@pytest.mark.parametrize("draws", ["d2 d2", "d1 d1 refuse keep", "d1 d1 keep refuse x", "p d2 x"])
def test_one_hand_after_the_draw_is_the_hand_named(run, draws):
    line = f"chart limit {TO_THE_DRAW} {draws} --hand 2c3cAs9d9h --board 2dKcQs4h"
    report = run(f"{line} --json")
    assert (report["hand"], report["board"]) == ("As 9h 9d 3c 2c", "2d Kc Qs 4h")
    assert "bet 4" in run(line)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve -g triple-draw -o no-such-file", "one draw"),
        ("solve -g 27 -o no/such/folder", "cannot write"),
        ("solve -g 27 -o .", "is a folder"),
        ("solve -g 27 --sizes 0.5", "needs --betting"),
        ("solve -g 27 --betting pot-limit --sizes 50", "parts of the pot"),
        ("exploit limit --flops 7", "flops must be from 8"),
        ("exploit dramaha_fast.bots:caller", "say which game"),
        ("exploit limit --max-draw 1", "add -g"),
        ("exploit limit --seats 3 --stacks 20,20", "there are 2 --stacks"),
        ("chart no-such-file", "cannot read the strategy 'no-such-file'"),
        ("chart limit --svg raise call", "ends in .svg, not 'raise'"),
        ("chart limit check", "the choices are fold, call 1, raise to 4"),
        ("chart limit 3-bet", "'3-bet' is not possible"),
        ("chart limit raise wobble", "cannot read 'wobble'"),
        ("chart limit raise 7", "must be 4, not 7"),
        ("chart limit fold call", "the hand is over after fold"),
        (f"chart limit {TO_THE_DRAW} draw 3", "stand pat, draw 1, draw 2"),
        (f"chart limit {TO_THE_DRAW} d1 d2", "add keep or refuse"),
        ("chart big bet", "needs a size"),
        ("chart big bet 7", "sizes are 5, 10, 15"),
        ("chart limit --flop KcQs9h", "no flop yet"),
        ("chart limit raise call --hand KsKhKd7c2d", "has 3 cards: give --board that many"),
        ("chart limit raise call --hand KsKhKd7c2d --flop KsQs9h", "Ks is in both"),
        (f"play {__file__}", "strategy"),
    ],
)
def test_bad_input_gets_one_line(run, line, message):
    assert message in run(line, status=2)


@pytest.mark.parametrize("file", ["limit", "big"])
def test_play_keeps_the_score_that_it_tells(run, file):
    typed = "nonsense\n\nhelp\nhint\nAs As\nraise 9999\n7\nc\npat\n" * 200
    line = f"play {file} --seed 3 --hands 6"
    printed, report = run(line, typed), run(f"{line} --json", typed)
    told = re.findall(r"you (win|lose|break even) ?(\d*); score (.*)", printed)
    results = [int(chips or 0) * (-1 if verb == "lose" else 1) for verb, chips, _ in told]
    assert (len(results), results) == (6, report["results"])
    assert [int(score) for *_, score in told] == np.cumsum(results).tolist()
    assert "cannot read 'nonsense'" in printed
    assert printed.isascii()

    showdowns = 0
    for hand, chips in zip(printed.split("\nhand ")[1:], results, strict=True):
        if "bot has" in hand:
            cards = [
                re.findall(rf"{label}: +(.{{14}})", hand)[-1] for label in ("hold", "has", "river")
            ]
            paid = df.reference.settle(cards[:2], cards[2], "sviten", [2, 2]).payouts[0]
            assert np.sign(chips) == np.sign(paid - 2)
            showdowns += 1
    assert showdowns


def test_play_throws_the_cards_named_and_offers_the_open_card(run):
    line, calls = "play limit --seed 3 --hands 1", "c\n" * 6
    hand = re.search("you hold: (.{14})", run(line))[1].split()
    printed = run(line, f"{calls}{hand[0].lower()}\nrefuse\n")
    offered = re.search(r"refuse the open (..)\?", printed)[1]
    final = re.findall("you hold: (.{14})", printed)[-1].split()
    assert set(hand) - set(final) == {hand[0]}
    assert offered not in final


def test_play_ends_quietly(run):
    class Interrupted(io.StringIO):
        def readline(self):
            raise KeyboardInterrupt

    for typed in ("", "quit\n", Interrupted()):
        assert "after 0 hands" in run("play limit", typed)


def test_a_house_rankings_name_stays_text(run, tmp_path):
    name = "red\x1b[2J\x00<b>\n"
    game = df.game(df.Ranking(name, red_game().ranking.ranks), max_draw=0)
    path, picture = tmp_path / "red", tmp_path / "red.svg"
    df.solve(game, df.Betting("limit", raise_cap=1), 2, 1, seed=1).save(path)
    assert df.Strategy.load(path).game.ranking.name == name
    printed = run(f"chart {path} --svg {picture}") + run(f"play {path} --hands 1", "c\np\n" * 9)
    printed += "".join(ElementTree.parse(picture).getroot().itertext())
    printed += str(df.describe("As Kd 7c 5h 2d", "", game))
    assert printed.count(r"red\x1b[2J\x00<b>\n") >= 4
    assert not {"\x1b", "\x00"} & set(printed)
