"""The rankings and equities against other people's code."""

import numpy as np
import pytest
from support import cards

import dramaha_fast as df

pokerkit = pytest.importorskip("pokerkit")
phevaluator = pytest.importorskip("phevaluator")
poker_equity = pytest.importorskip("poker_equity")


def text(row):
    return df.format_cards(row).replace(" ", "")


@pytest.mark.parametrize(
    ("game", "hand_type"),
    [
        ("high", pokerkit.StandardHighHand),
        ("2-7", pokerkit.StandardLowHand),
        ("a-5", pokerkit.RegularLowHand),
        ("badugi", pokerkit.BadugiHand),
    ],
)
def test_pokerkit_orders_every_rank_alike(game, hand_type, hands):
    table = df.draw_table(game)
    _, first = np.unique(table, return_index=True)
    _, from_the_end = np.unique(table[::-1], return_index=True)
    previous = None
    for one, another in zip(hands[first], hands[::-1][from_the_end], strict=True):
        hand = hand_type.from_game(text(one))
        assert hand == hand_type.from_game(text(another))
        assert previous is None or previous < hand
        previous = hand


def test_pokerkit_finds_the_same_omaha_hands():
    for deal in df.deal(200, 10, dead=range(0, 52, 4), seed=3):
        best = pokerkit.OmahaHoldemHand.from_game(text(deal[:5]), text(deal[5:]))
        assert df.omaha_rank(deal[:5], deal[5:]) == df.draw_rank(repr(best), "high")


def test_phevaluator_has_the_same_numbers():
    (examples,) = df.Indexer(5).cards(np.arange(134_459))
    theirs = [phevaluator.evaluate_cards(*hand) for hand in examples.tolist()]
    assert (7463 - df.draw_rank(examples, "high")).tolist() == theirs
    assert [int(phevaluator.Card(name)) for name in ("2c", "Td", "As")] == cards("2c Td As")


@pytest.mark.parametrize(("seats", "board_size"), [(2, 0), (2, 3), (3, 3), (6, 3), (9, 4)])
def test_poker_equity_agrees_on_the_omaha_half(seats, board_size):
    for deal in df.deal(10 if board_size else 2, 5 * seats + board_size, seed=seats):
        holes, board = list(map(text, deal[: 5 * seats].reshape(-1, 5))), text(deal[5 * seats :])
        theirs = poker_equity.exact_from_text("omaha_five", holes, board)["players"]
        ours = df.equity(holes, board, "high", draws_left=0)
        for mine, name in (
            (ours.omaha, "equity"),
            (ours.omaha_win, "win"),
            (ours.omaha_tie, "tie"),
        ):
            assert mine == pytest.approx([seat[name] for seat in theirs], abs=1e-9)


@pytest.mark.parametrize(("game", "variant"), [("2-7", "deuce_seven"), ("high", "five_card_draw")])
def test_poker_equity_agrees_on_the_draw_half(game, variant):
    for deal in df.deal(10, 19, seed=4):
        holes, board, dead = [deal[:3], deal[3:7], deal[7:12]], deal[12:17], deal[17:]
        theirs = poker_equity.exact_from_text(variant, list(map(text, holes)), "", text(deal[12:]))
        ours = df.equity(holes, board, game, dead, draws_left=0)
        assert ours.draw == pytest.approx([seat["equity"] for seat in theirs["players"]], abs=1e-9)
