"""dramaha review, and the names of seats."""

import json
import re

import numpy as np
import pytest

import dramaha_fast as df
from dramaha_fast.cli import main
from dramaha_fast.cli.choices import seat_name

pokerkit = pytest.importorskip("dramaha_fast.pokerkit")

BETTING = df.Betting("limit", raise_cap=2)
HAND = """\
variant = "FD"
antes = [0, 0]
blinds_or_straddles = [1, 2]
small_bet = 2
big_bet = 4
starting_stacks = [200, 200]
players = ["Ann", "[b]Bob"]
_dramaha = { game = "2-7", max_draw = 1 }
actions = ["d dh p1 ??????????", "d dh p2 7s5h4d3c2d", "p2 f"]
"""


@pytest.fixture(scope="module")
def strategy(tmp_path_factory):
    solved = df.solve(df.game("2-7", max_draw=1), BETTING, 2, 20, seed=1, threads=1).blueprint()
    solved.save(path := tmp_path_factory.mktemp("review") / "strategy")
    return path


@pytest.fixture
def review(strategy, tmp_path, capsys):
    def review(text, *options, status=0):
        if text is not None:
            (tmp_path / "hands.phhs").write_text(text)
        assert main(["review", str(tmp_path / "hands.phhs"), str(strategy), *options]) == status
        printed = capsys.readouterr()
        return json.loads(printed.out) if "--json" in options else printed.out + printed.err

    return review


def test_folding_the_best_hand_costs_chips(review):
    report = review(HAND, "--json")
    ((seat,),) = (hand["seats"] for hand in report["hands"])
    (fold,) = seat["decisions"]
    assert (seat["position"], fold["name"], fold["values"][0]) == ("button", "fold", 0)
    assert fold["cost"] == max(fold["values"]) > 1
    assert report["players"]["[b]Bob"]["cost_a_hand"] == fold["cost"] / 2
    assert "[b]Bob, the button" in review(HAND)


def test_a_match_is_reviewed_as_its_bots_saw_it(review, strategy, tmp_path):
    solved, expected = df.Strategy.load(strategy), []

    def watched(seen):
        actions = df.bots.random(seen)
        rows = np.arange(len(seen)), actions
        chances = solved.probabilities(seen)[rows]
        expected.extend(zip(actions.tolist(), chances.round(5).tolist(), strict=True))
        return actions

    result = df.match([watched, df.bots.caller], solved.game, BETTING, 8, 1, threads=1, record=True)
    pokerkit.write_phh(result, tmp_path / "hands.phhs")
    report = review(None, "--json", "--player", result.names[0].upper())
    made = [
        each for hand in report["hands"] for seat in hand["seats"] for each in seat["decisions"]
    ]
    found = [
        (each["action"], round(each["probabilities"][each["actions"].index(each["action"])], 5))
        for each in made
    ]
    assert sorted(found) == sorted(expected)
    assert "draw" in {each["round"] for each in made}
    (total,) = report["players"].values()
    assert total["cost"] == pytest.approx(sum(each["cost"] or 0 for each in made))
    assert "not valued" in review(None)  # a blueprint's turn


def test_hands_that_do_not_fit_are_named(review):
    other = HAND.replace('"2-7"', '"high"')
    assert re.search("hand 2: not reviewed: .* play .*high", review(f"[1]\n{HAND}[2]\n{other}"))
    assert "nothing to review: not reviewed" in review(other, status=2)
    assert "known cards" in review(HAND, "--player", "p1", status=2)
    assert "'Cy' is in no hand" in review(HAND, "--player", "Cy", status=2)


@pytest.mark.parametrize(
    ("stakes", "names"),
    [
        ({}, "big blind, button"),
        ({}, "small blind, big blind, button"),
        ({}, "small blind, big blind, UTG seat, lojack, hijack, cutoff, button"),
        ({"blinds": (1, 2, 4)}, "small blind, big blind, straddler, cutoff, button"),
        ({"bomb_pot": True, "antes": 2}, "first seat, second seat, button"),
    ],
)
def test_seats_have_players_names(stakes, names):
    betting = df.Betting(stacks=[200] * len(names := names.split(", ")), **stakes)
    assert [seat_name(seat, betting) for seat in range(betting.seats)] == names
