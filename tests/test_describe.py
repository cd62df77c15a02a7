import pickle

import pytest
from support import BUST_OMAHA, RANKINGS, red_game

import dramaha_fast as df


@pytest.mark.parametrize(
    ("game", "hole", "category", "text", "playing"),
    [
        ("high", "6c Kd 6h Ks 2c", "two pair", "two pair, kings and sixes", "Ks Kd 6h 6c 2c"),
        ("high", "Ah 2c 3d 4h 5s", "straight", "straight, five high", "5s 4h 3d 2c Ah"),
        ("high", "Th Jh Qh Kh Ah", "straight flush", "royal flush", "Ah Kh Qh Jh Th"),
        ("high", "Ah 2c 2d 2h 2s", "four of a kind", "four of a kind, deuces", "2s 2h 2d 2c Ah"),
        ("high", "Ah 9c 7d 4h 2s", "high card", "ace high", "Ah 9c 7d 4h 2s"),
        ("2-7", "Ah 2c 3d 4h 5s", "no pair", "A-5-4-3-2 low", "Ah 5s 4h 3d 2c"),
        ("2-7", "6h 2c 3d 4h 5s", "straight", "straight, six high", "6h 5s 4h 3d 2c"),
        ("a-5", "Ah 2h 3h 4h 5h", "no pair", "5-4-3-2-A low", "5h 4h 3h 2h Ah"),
        ("a-5", "Ah Ac 3d 3h 5s", "two pair", "two pair, threes and aces", "3h 3d Ah Ac 5s"),
        ("badugi", "Ad 2c 3h 6h 7h", "three-card", "three-card 3-2-A", "3h 2c Ad"),
        ("badugi", "5s 3h 2c Ad 9d", "badugi", "5-3-2-A badugi", "5s 3h 2c Ad"),
        ("49", "Tc Td 9h 9s Kc", "points", "38 points", "Kc Td Tc 9s 9h"),
        ("zero", "Kc Kd Qh Js Ac", "points", "1 point", "Kd Kc Qh Js Ac"),
        ("21", "Ac Kd Qh Ts Tc", "five-card", "five-card 21", "Kd Qh Ts Tc Ac"),
        ("21", "Kc Th Ts 8c 4d", "three-card", "three-card 20", "Kc Ts Th"),
        (BUST_OMAHA, "9s 8d 7h 6c 5s", "bust", "bust with 35", "9s 8d 7h 6c 5s"),
    ],
)
def test_a_dealers_words(game, hole, category, text, playing):
    draw = df.describe(hole, "", game).draw
    assert (draw.category, draw.text, str(draw.cards)) == (category, text, playing)


def test_the_cards_that_play_make_the_rank():
    for game in [*RANKINGS, red_game()]:
        for deal in df.deal(30, 9, seed=6).tolist():
            said = df.describe(deal[:5], deal[5:], game)
            assert said.draw.rank == df.reference.draw_rank(deal[:5], game)
            assert set(said.draw.cards) <= set(deal[:5])
            assert len(set(said.omaha.cards) & set(deal[:5])) == 2
            assert df.draw_rank(said.omaha.cards, "high") == df.omaha_rank(deal[:5], deal[5:])
    assert pickle.loads(pickle.dumps(said)) == said


def test_a_clash_is_refused():
    with pytest.raises(df.CardError, match="As is in both"):
        df.describe("As Kd 2c 3c 4c", "As 7d 8d", "high")
