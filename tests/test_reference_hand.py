"""The reference's whole hands, against the rules' worked examples and against stock PokerKit."""

from random import Random

import pytest
from betting_cases import BETTING_CASES, FOLDED_CASES
from play_support import CALL, FOLD, KEEP, RAISE, REFUSE
from support import cards

import dramaha_fast as df
from dramaha_fast.reference import Hand


def play(hand, actions):
    for action in actions:
        if action.isdigit():
            hand.step(RAISE, int(action))
        else:
            hand.step({"f": FOLD, "c": CALL}[action])
        while hand.phase == "discard":
            hand.step(0)


def call_down(hand):
    while hand.phase == "betting":
        hand.step(CALL)


def choices(hand):
    amounts = hand.legal_amounts()
    raises = (amounts[0], amounts[-1]) if amounts else None
    return hand.player, hand.chips.to_call(hand.player), raises


@pytest.mark.parametrize("name", BETTING_CASES)
def test_worked_examples(name):
    structure, options, actions, expected = BETTING_CASES[name]
    hand = Hand("high", df.Betting(structure, **options), Random(1))
    play(hand, actions)
    assert choices(hand) == expected


@pytest.mark.parametrize("name", FOLDED_CASES)
def test_hands_that_end_in_folds(name):
    structure, options, actions, expected = FOLDED_CASES[name]
    hand = Hand("high", df.Betting(structure, blinds=(5, 10), **options), Random(1))
    play(hand, actions.split())
    assert hand.rewards() == expected


@pytest.mark.parametrize(
    ("antes", "stakes", "dead_money"), [((0, 10), [5, 10, 0], 2), (10, [15, 12, 10], 0)]
)
def test_a_short_stack_posts_its_blind_before_a_dead_ante(antes, stakes, dead_money):
    chips = Hand("high", df.Betting("limit", [99, 12, 99], (5, 10), antes)).chips
    assert (chips.stakes, chips.dead_money) == (stakes, dead_money)


def test_sizes_are_parts_of_the_pot_after_calling():
    """The pot is 25 after the call. A tenth is too little, and so repeats the least raise."""
    betting = df.Betting("no-limit", [100] * 3, (5, 10), sizes=(0.1, 0.4, 0.5, 2.0))
    totals = {}
    for action in Hand("high", betting, Random(1)).legal_actions()[2:]:
        hand = Hand("high", betting, Random(1))
        hand.step(action)
        totals[action] = hand.chips.stakes[2]
    assert totals == {36: 20, 38: 22, 39: 60, 40: 100}


@pytest.mark.parametrize(
    ("game", "order"),
    [
        ("high", "cc BBBcc ddrrBcc Bcc"),
        (df.game("high", turn_first=True), "cc BBBcc ddBrrcc Bcc"),
        ("triple-draw", "cc BBBddrrcc Bddrrcc Bddrrcc"),
        ("sviten", "cc BBBcc ddrorrorBcc Bcc"),
    ],
)
def test_the_order_of_play(game, order):
    hand, letters = Hand(game, df.Betting("limit", [50, 50])), ""
    hand.deal(range(10))
    decisions = {"betting": ("c", CALL), "discard": ("d", 1), "open card": ("o", REFUSE)}
    while hand.phase != "over":
        if hand.phase in decisions:
            letter, action = decisions[hand.phase]
            hand.step(action)
        else:
            letter = "B" if hand.phase == "board" else "r"
            hand.deal(hand.dealable()[0])
        letters += letter
    assert letters == order.replace(" ", "")


def test_side_pots_with_dead_money():
    """The short stack scoops a main pot of 3 * 20 + 3, and the others halve the 60 beside it."""
    hand = Hand("2-7", df.Betting("no-limit", [50, 53, 20], (5, 10), antes=(0, 3)))
    hand.deal("8d 6h 4s 3d 2d  Ah Ad Qc Qd Jh  7c 5c 4c 3c 2h")
    play(hand, ["20", "50", "c"])
    hand.deal("Ac Kc 9c")
    for _ in range(3):
        hand.step(0)
    hand.deal("Ts 8s")
    assert [pot.amount for pot in hand.settlement.pots] == [63, 60]
    assert hand.rewards() == [-20, -23, 43]


def test_the_reshuffle_takes_one_pile_after_another():
    hand = Hand("high", df.Betting("limit", [50] * 9))
    hand.deal(range(45))
    play(hand, "f")  # seat 2 holds cards 10 to 14
    call_down(hand)
    hand.deal([45, 46, 47])
    call_down(hand)
    for mask in (0b11111, 0b11111, 0, 0, 0, 0, 0, 0b1):
        hand.step(mask)
    assert hand.dealable() == [48, 49, 50, 51]
    hand.deal([51, 48])
    assert hand.dealable() == [10, 11, 12, 13, 14]
    hand.deal([10, 11, 12])
    assert hand.dealable() == [13, 14]
    hand.deal([13, 14])
    assert hand.dealable() == [0, 1, 2, 3, 4]
    hand.deal([0, 1, 2, 3])
    assert (hand.phase, hand.dealable()) == ("board", [49, 50])


def test_own_discards_and_then_refused_cards_come_last():
    hand = Hand("sviten", df.Betting("limit", [50] * 9))
    hand.deal(range(45))
    call_down(hand)
    hand.deal([45, 46, 47])
    call_down(hand)
    for mask in (1, 1, *[0] * 7):
        hand.step(mask)
    hand.deal(48)
    hand.step(REFUSE)
    hand.deal([49, 0])
    hand.step(REFUSE)
    assert hand.dealable() == [5]

    hand = Hand("sviten", df.Betting("limit", [50] * 9), Random(1))
    call_down(hand)
    for mask in (1, 1, 1, *[0] * 6):
        hand.step(mask)
    refused = []
    for _ in range(3):
        refused.append(hand.open_card)
        hand.step(REFUSE)
    assert hand.holes[2][-1] in refused


def test_illegal_moves_are_refused():
    hand = Hand("badugi", df.Betting("pot-limit", [50, 50]))
    hand.deal("As Ks Qs Js Ts 7c 5d 4h 3s")
    with pytest.raises(df.CardError, match="As cannot be dealt"):
        hand.deal("As")
    hand.deal("2c")
    assert hand.holes[1] == cards("7c 5d 4h 3s 2c")
    for move in ((0,), (KEEP,), (RAISE + 1,), (RAISE, 7), (RAISE, 3), (CALL, 4)):
        with pytest.raises(df.GameError, match="action"):
            hand.step(*move)
    with pytest.raises(df.GameError, match="not over"):
        hand.rewards()
    hand.step(CALL)
    assert hand.legal_actions() == [CALL, RAISE]


def stock_state(pokerkit, betting, small, big):
    """The same betting on PokerKit alone, which stops short of the showdown."""
    cap = betting.raise_cap or (4 if betting.structure == "limit" else None)
    first = pokerkit.Opening.POSITION
    streets = [
        pokerkit.Street(False, (False,), 0, False, first, small, cap and cap - 1),
        *(pokerkit.Street(False, (), 1, False, first, bet, cap) for bet in (small, big, big)),
    ]
    name = {"limit": "Fixed-limit", "pot-limit": "Pot-limit", "no-limit": "No-limit"}
    return pokerkit.State(
        tuple(set(pokerkit.Automation) - {pokerkit.Automation.HOLE_CARDS_SHOWING_OR_MUCKING}),
        pokerkit.Deck.STANDARD,
        (pokerkit.StandardHighHand,),
        tuple(streets),
        pokerkit.BettingStructure(name[betting.structure]),
        False,
        betting.antes,
        betting.blinds,
        0,
        betting.stacks,
        len(betting.stacks),
    )


@pytest.mark.parametrize("structure", ["limit", "pot-limit", "no-limit"])
def test_stock_pokerkit_agrees_where_nobody_is_short_or_straddles(structure):
    pokerkit, rng = pytest.importorskip("pokerkit"), Random(structure)
    for _ in range(150):
        stacks = [10**15 + rng.randrange(100) for _ in range(rng.randint(2, 9))]
        blinds, antes = rng.choice([(1, 2), (2, 5), (0, 3)]), rng.choice([0, 1, (0, 3)])
        cap = rng.choice([None, 2, 5])
        betting = df.Betting(structure, stacks, blinds, antes, raise_cap=cap)
        hand = Hand("high", betting, rng)
        stock = stock_state(
            pokerkit, betting, blinds[1], blinds[1] * (2 if structure == "limit" else 1)
        )
        while hand.phase != "over":
            least = stock.min_completion_betting_or_raising_to_amount
            raises = least and (least, stock.max_completion_betting_or_raising_to_amount)
            assert choices(hand) == (stock.actor_index, stock.checking_or_calling_amount, raises)
            assert (FOLD in hand.legal_actions()) == stock.can_fold()
            if raises and rng.random() < 0.3:
                amount = stock.complete_bet_or_raise_to(min(least + rng.randrange(30), raises[1]))
                play(hand, [str(amount.amount)])
            elif stock.can_fold() and rng.random() < 0.4:
                stock.fold()
                play(hand, "f")
            else:
                stock.check_or_call()
                play(hand, "c")
        assert stock.actor_index is None
        assert stock.status or stock.payoffs == hand.rewards()
