import copy
import dataclasses
import pickle

import pytest
from support import NAMES

import dramaha_fast as df

SPELLINGS = {
    "high": ["Dramaha", "drawmaha", "Dramaha High", "HIGH drawmaha"],
    "2-7": ["27", "Deuce-to-Seven", "2\u20137 Dramaha", "dramaha 2 7"],
    "a-5": ["A5", "ace to five"],
    "badugi": ["Dramadugi", "Dugi", "Low-Dugi", "Drawmaha Badugi"],
    "49": ["Dramaha 49"],
    "zero": ["0", "Drawmaha-Zero"],
    "21": ["Blackjack", "dramaha21"],
    "triple-draw": ["Triple Draw Dramaha", "triple_draw"],
    "sviten": [" Sviten Special "],
}


@pytest.mark.parametrize("name", NAMES)
def test_other_names(name):
    assert {df.game(other).name for other in SPELLINGS[name]} == {name}


def test_draws():
    assert [df.game(name).max_draw for name in NAMES] == [5, 5, 5, 3, 3, 3, 3, 5, 5]
    assert df.game("triple-draw") == df.game("high", draws=3) != df.game("high")
    assert df.game("sviten") == df.game("high", open_card=True)


@pytest.mark.parametrize(
    ("name", "rules", "message"),
    [
        ("holdem", {}, "unknown game 'holdem'. The games are high, 2-7, .*sviten"),
        ("", {}, "unknown game"),
        ("LOB", {}, "four-card game"),
        ("high", {"face_points": 0}, "does not apply"),
        ("49", {"over_21": "bust"}, "does not apply"),
        ("21", {"over_21": "bust"}, "needs all_bust"),
        ("21", {"all_bust": "split"}, "only with"),
        ("high", {"draws": 2}, "1 or 3"),
        ("high", {"max_draw": 6}, "0 to 5"),
        ("high", {"open_card": "no"}, "False or True"),
        ("high", {"odd_chip": "button"}, "'draw' or 'omaha'"),
        ("high", {"jokers": 1}, "unknown house rule"),
    ],
)
def test_bad_games(name, rules, message):
    with pytest.raises(df.GameError, match=message):
        df.game(name, **rules)


def test_wrong_types():
    with pytest.raises(TypeError):
        df.game(21)
    with pytest.raises(TypeError):
        df.game("high", max_draw=True)


def test_a_game_is_plain_data():
    game = df.game("21", over_21="Bust", all_bust="omaha")
    df.draw_rank((0, 1, 2, 3, 4), game)
    assert repr(game) == "game('21', over_21='bust', all_bust='omaha')"
    for twin in (pickle.loads(pickle.dumps(game)), copy.copy(game), eval(f"df.{game!r}")):
        assert {game: 1}[twin] == 1
    assert b"_address" not in pickle.dumps(game)
    with pytest.raises(dataclasses.FrozenInstanceError):
        game.draws = 3


@pytest.mark.parametrize("name", ["Badugi High", "Hi-dugi", "Dramaha Badugi Hi", "high dugi"])
def test_badugi_high_names_three_rankings(name):
    with pytest.raises(df.GameError, match=r"three different rankings.*Ranking"):
        df.game(name)
