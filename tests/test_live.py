"""`LiveHand` shows what `Tables` shows, from only the cards that one seat has seen."""

import contextlib
import copy
import pickle
import random

import numpy as np
import pytest
from play_support import (
    CALL,
    FOLD,
    HEADS_UP,
    KEEP,
    NO_CARD,
    RAISE,
    REFUSE,
    SEEN_ARRAYS,
    TRIPLE_OPEN,
    assert_same,
    limit,
    loose,
    text,
)

import dramaha_fast as df
from dramaha_fast._lazy import lazy
from dramaha_fast.games import GAMES

HOLE = "7c 5d 4h 3s Kc"
KING = 0b10000
FIELDS = [name for name, each in vars(df.Seen).items() if isinstance(each, lazy)]
FIELDS = [name for name in FIELDS if name != "random" and not name.startswith("_")]
RULES = [
    *GAMES.values(),
    TRIPLE_OPEN,
    df.game("sviten", turn_first=True),
    df.game("2-7", turn_first=True, max_draw=3, odd_chip="omaha"),
    df.game("badugi", max_draw=5, draws=3),
    df.game("49", face_points=1, max_draw=0),
    df.game("21", over_21="bust", all_bust="omaha", count_zero_cards=False, open_card=True),
]


def random_betting(chance, seats):
    structure = chance.choice(["limit", "pot-limit", "no-limit"])
    stacks = [chance.choice([1, 3, 11, 47, 203, 1001]) for _ in range(seats)]
    forced = chance.choice(
        [
            {},
            {"blinds": (3, 7), "antes": 1},
            {"antes": (0, 2)},
            {"antes": 2, "dead_antes": True},
            {"antes": 3, "bomb_pot": True},
            {"blinds": (1, 2, 4)[:seats]},
            {"posts": (0, 0, 2)} if seats > 2 else {"blinds": (2, 2)},
            {"rake": 0.05, "raise_cap": 2},
        ]
    )
    return df.Betting(structure, stacks, sizes=chance.choice([(1,), (0.33, 0.7, 1)]), **forced)


def without_random(seen):
    return {name: getattr(seen, name) for name in FIELDS} | {"array": seen.array()}


def play_hands(game, betting, count, seed):
    """For each table, the row and the move at each of its decisions."""
    tables, chance = df.Tables(count, game, betting, seed, False), np.random.default_rng(seed)
    hands, holes = [[] for _ in range(count)], tables.holes
    while not tables.done.all():
        seen = tables.seen()
        actions, amounts = loose(seen), chance.integers(seen.least_raise_to, seen.most_raise_to + 1)
        for row in np.flatnonzero(seen.seat >= 0):
            move = int(actions[row]), int(amounts[row])
            hands[row].append((seen[row], *move, tables.holes[row]))
        tables.step(actions, amounts)
    return zip(holes, hands, strict=True)


def cards_of(array):
    return [card for card in array.tolist() if card != NO_CARD]


def cards_to_tell(hand, seat):
    """Each as (keyword, card, first, due). A dealer who serves each seat at once shows it before
    the step `first`, and `Tables` before the step `due`."""
    tellings, declared, told = [], {}, set()

    def add(kind, card, place, due):
        if (kind, card, place) not in told:
            told.add((kind, card, place))
            first = 0 if kind == "board" else declared[place] + 1
            # After a reshuffle, `Tables` may serve what a later seat has yet to throw.
            is_held = first and card in hand[first - 1][3][place[0] + 1 :]
            tellings.append((kind, card, due if is_held else first, due))

    kept = None
    for step, (seen, action, _, _) in enumerate(hand):
        player, draw = int(seen.seat[0]), seen.game.draws - int(seen.draws_left[0])
        for card in cards_of(seen.board[0]):
            add("board", card, None, step)
        for earlier, owner in np.argwhere(seen.open_cards[0].T != NO_CARD).tolist():
            add("open_card", int(seen.open_cards[0, owner, earlier]), (owner, earlier), step)
        if player == seat and kept is not None and not seen.legal[0, KEEP]:
            place = seat, draw - 1
            if seen.open_cards[0][place] == NO_CARD or seen.refused[0][place]:
                for card in set(cards_of(seen.hand[0])) - kept:
                    add("hole", card, place, step)
            kept = None
        if action < KEEP:
            declared[player, draw] = step
            if player == seat:
                kept = {card for i, card in enumerate(seen.hand[0].tolist()) if not action >> i & 1}
    return tellings


def replay(game, betting, hole, hand, seat, timing, chance):
    """Yields the live row and the table's at each of the seat's decisions."""
    live, waiting = df.LiveHand(game, betting, seat, hole), cards_to_tell(hand, seat)
    for step, (seen, action, amount, _) in enumerate(hand):
        assert (live.player, live.done) == (seen.seat[0], False)
        is_own, passed_over = live.player == seat, set()
        for telling in list(waiting):
            kind, card, earliest, due = telling
            is_wanted = timing == "early" or (timing == "mixed" and chance.random() < 0.3)
            is_ready = kind not in passed_over and earliest <= step
            if (is_own and due <= step) or (is_wanted and is_ready):
                live.deal(**{kind: [card]})
                waiting.remove(telling)
            else:
                passed_over |= {kind, "hole"} if kind == "open_card" else {kind}
        if is_own:
            yield live.seen(), seen
        live.step(action if is_own or action >= KEEP else 2 ** action.bit_count() - 1, amount)
    assert (live.player, live.done) == (-1, True)


@pytest.mark.parametrize("number", range(len(RULES)), ids=lambda number: str(RULES[number]))
def test_every_field_equals_the_tables(number):
    game, chance, rows = RULES[number], random.Random(number), 0
    for seats in range(2, 10):
        betting = random_betting(chance, seats)
        for hole, hand in play_hands(game, betting, 3, chance.getrandbits(32)):
            for timing in ("early", "late", "mixed"):
                seat = int(chance.choice(hand)[0].seat[0]) if hand else 0
                for found, seen in replay(game, betting, hole[seat], hand, seat, timing, chance):
                    assert_same(without_random(found), without_random(seen))
                    # With more seats, chance decides whose discards a reshuffle has to take.
                    assert seats > 7 or found.view(0) == seen.view(0)
                    rows += 1
    assert rows > 100
    assert {*FIELDS, "random"} >= set(SEEN_ARRAYS)


@pytest.mark.parametrize("game", ["triple-draw", TRIPLE_OPEN], ids=str)
@pytest.mark.parametrize("timing", ["early", "late"])
def test_cards_that_come_back_at_a_full_table(game, timing):
    game, betting, returns = df.game(game), limit(9), 0
    for hole, hand in play_hands(game, betting, 12, 1):
        for seat in range(9):
            rows = list(replay(game, betting, hole[seat], hand, seat, timing, None))
            found, seen = rows[-1] if rows else (hand[0][0],) * 2
            assert_same(without_random(found), without_random(seen))
            shown = [seen.hand, seen.discards, seen.open_cards]
            returns += len(cards := cards_of(np.concatenate(shown, None))) > len(set(cards))
    assert returns


def at_the_draw(game="2-7", seats=2, seat=0):
    live = df.LiveHand(game, df.Betting("limit", [200] * seats), seat, HOLE, seed=1)
    steps(live, *[CALL] * 2 * seats).deal("As Qd 9c")
    return live


def steps(live, *actions):
    for action in actions:
        live.step(action)
    return live


def test_cards_told_early_are_held_back():
    live = steps(at_the_draw("sviten", 3, seat=1), 1, KING)
    live.deal(open_card="8h")
    live.deal(board="Jh Js", open_card="Qs", hole="2d")
    seen = steps(live, 1, KEEP).seen()
    assert [text(each) for each in (seen.board[0], seen.hand[0], seen.open_cards[0, :, 0])] == [
        "As Qd 9c",
        "3s 4h 5d 7c Qs",
        "8h Qs",
    ]
    with pytest.raises(df.CardError, match="seat 1 cannot have kept its open card"):
        live.step(KEEP)
    steps(live, REFUSE, KEEP, CALL)
    with pytest.raises(df.DramahaError, match="missing: tell seat 2's open card, by"):
        live.seen()
    live.deal(open_card="6c")
    assert text(live.seen().hand[0]) == "2d 3s 4h 5d 7c"
    assert text(live.seen().board[0]) == "As Qd 9c Jh"


def test_the_seats_own_open_card_is_also_a_replacement():
    first, second = (steps(at_the_draw("sviten"), KING, 0) for _ in range(2))
    first.deal(hole="2h")
    second.deal(open_card="2h")
    assert_same(first.seen(), second.seen())


def test_missing_cards_are_named():
    live = steps(df.LiveHand("triple-draw", HEADS_UP, 0, HOLE), CALL, CALL)
    with pytest.raises(df.DramahaError, match=r"tell the flop, by deal\(board=...\)$"):
        live.seen()
    steps(live, 0b111, 0, CALL, CALL).deal("As Qd", "2h")
    message = "the rest of the flop and the turn, by .*; 2 replacements, by"
    for call in (live.seen, lambda: live.step(1), lambda: live.discard("2h")):
        with pytest.raises(df.DramahaError, match=message):
            call()


def after_draws(seats, count):
    """Seat 0 has thrown its king, and each other seat has drawn `count`."""
    return steps(at_the_draw(seats=seats), KING, *[2**count - 1] * (seats - 1))


def test_a_discard_comes_back_only_once_the_stub_could_have_run_out():
    """Six hands, a board and three burn cards leave 14."""
    for last, may_return in ((0b1, False), (0b11, True)):
        for place in ("hole", "board"):
            live = steps(at_the_draw(seats=6), KING, 7, 7, 7, 7, last)
            if may_return:
                live.deal(**{place: "Kc"})
                live.deal(**{"hole" if place == "board" else "board": "2h"})
                assert live.seen().view(0).dead == ()
            else:
                with pytest.raises(df.CardError, match="Kc has been dealt already"):
                    live.deal(**{place: "Kc"})


@pytest.mark.parametrize(
    "cards", [{"hole": "7c"}, {"hole": "As"}, {"board": "7c"}, {"board": "As"}]
)
def test_a_card_in_play_never_comes_again(cards):
    with pytest.raises(df.CardError, match="has been dealt already"):
        after_draws(9, 5).deal(**cards)


def test_a_card_comes_back_once_and_not_before_it_left():
    live = after_draws(9, 5)
    with pytest.raises(df.CardError, match="Kc"):
        live.deal(board="Kc", hole="Kc")
    late = steps(df.LiveHand("2-7", limit(9), 0, HOLE), *[CALL] * 18, KING, *[31] * 8)
    with pytest.raises(df.CardError, match="Kc"):
        late.deal(board="As Qd Kc")


def test_open_cards_come_back_once_refused_or_folded():
    live = steps(at_the_draw("sviten", 9), 0, 1, 1, *[31] * 6)
    live.deal(open_card="2h")
    live.deal(open_card="2d")
    steps(live, KEEP, REFUSE)
    with pytest.raises(df.CardError, match="2h"):
        live.deal(board="2h")
    live.deal(board="2d")
    steps(live, RAISE, FOLD, *[CALL] * 7).deal(board="2h")
    view = live.seen().view(0)
    assert not set(view.board) & set(view.dead)
    df.equity([view.hand, *view.against], view.board, view.game, view.dead, 0, samples=10, seed=1)


def test_a_folded_seat_can_follow_the_hand_to_its_end():
    live = steps(df.LiveHand("2-7", limit(9), 2, HOLE), FOLD, *[CALL] * 16, *[31] * 8)
    live.deal("As Qd 9c 7c 5d")
    assert steps(live, *[CALL] * 16).done


def test_a_free_fold_is_accepted_but_never_offered():
    live = steps(df.LiveHand("2-7", limit(3), 1, HOLE), CALL, CALL, CALL, FOLD)
    live.deal("As Qd 9c")
    seen = live.seen()
    assert seen.folded.tolist() == [[True, False, False]]
    assert np.flatnonzero(seen.legal[0]).tolist() == [CALL, RAISE]
    assert_same(seen, pickle.loads(pickle.dumps(seen)))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda live: live.step(CALL), df.DramahaError, "seat 1: it must discard"),
        (lambda live: live.step(FOLD), df.DramahaError, "seat 1: it must discard"),
        (lambda live: live.step(2), df.DramahaError, r"2\*\*k - 1"),
        (lambda live: live.step(15), df.DramahaError, "at most 3 cards"),
        (lambda live: live.step(-1), df.DramahaError, "action must be from 0"),
        (lambda live: live.step(2**70), df.DramahaError, "action must be from 0"),
        (lambda live: live.step("fold"), TypeError, "whole number"),
        (lambda live: live.step([0, 0]), TypeError, "whole number"),
        (lambda live: live.discard("7c"), df.DramahaError, "not seat 0's turn"),
        (lambda live: live.discard(3), df.CardError, "a count, a mask or a card"),
        (lambda live: live.seen(), df.DramahaError, "seat 1 is to act"),
        (lambda live: live.deal("2h 2d 2s"), df.CardError, "only five cards"),
        (lambda live: live.deal("2h", "2d 2s"), df.CardError, "more replacements"),
        (lambda live: live.deal("2h", "2h"), df.CardError, "2h has been dealt"),
        (lambda live: live.deal("2h", "2d", "2s"), df.CardError, "no open card is due"),
        (lambda live: live.deal("2h", [52]), df.CardError, "not a card"),
        (lambda live: live.deal(open_card="2h 2d"), df.CardError, "not 2"),
    ],
)
def test_a_refused_call_changes_nothing(call, error, message):
    live, twin = (steps(at_the_draw("badugi"), KING) for _ in range(2))
    with pytest.raises(error, match=message):
        call(live)
    for each in (live, twin):
        steps(each, 0).deal("2h", "2d")
    assert_same(live.seen(), twin.seen())


def test_amounts():
    live = df.LiveHand("2-7", df.Betting("no-limit", sizes=(0.5, 1)), 0, HOLE)
    for amount, error in ((3, "between 4 and 200"), (0, "at least 1"), (10**30, "at most")):
        with pytest.raises(df.DramahaError, match=error):
            live.step(RAISE, amount)
    live.step(np.array([RAISE]), np.array([6.0]))
    live.step(RAISE + 1, 7)
    live.step(RAISE)
    assert live.seen().history[0, :4].tolist() == [36, 37, 36, -1]
    assert live.seen().history_amounts[0, :3].tolist() == [6, 18, 36]
    with pytest.raises(df.DramahaError, match="the hand is over"):
        steps(live, FOLD, CALL)


def test_a_discard_by_its_cards():
    live = at_the_draw()
    with pytest.raises(df.CardError, match="holds 3s 4h 5d 7c Kc, and not Kd"):
        live.discard("Kd")
    live.discard("Kc 4h")
    steps(live, 0).deal("Jh", "2h 2d")
    assert text(live.seen().discards[0, 0]) == "4h Kc"


def test_random_numbers_follow_the_seed_and_the_decision():
    def numbers(seed):
        live = df.LiveHand("2-7", HEADS_UP, 1, HOLE, seed)
        return [each.random[0] for each in (live.seen(), live.seen(), steps(live, 36, 36).seen())]

    first, again, later = numbers(1)
    assert first == again != later
    assert numbers(1) == [first, again, later] != numbers(2)
    assert numbers(None) != numbers(None)


@pytest.mark.parametrize(
    "twin_of", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_copies_and_old_rows_are_independent(twin_of):
    live = steps(at_the_draw("sviten"), KING, 0)
    live.deal(open_card="2h")
    twin, kept = twin_of(live), live.seen()
    steps(live, REFUSE).deal("Jh", "2d")
    assert_same(twin.seen(), kept)
    assert_same(twin_of(live).seen(), live.seen())


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (("2-7", HEADS_UP, 2, HOLE), df.DramahaError),
        (("2-7", HEADS_UP, -1, HOLE), df.DramahaError),
        (("2-7", HEADS_UP, 0, "7c 5d"), df.CardError),
        (("2-7", HEADS_UP, 0, "7c 7c 4h 3s Kc"), df.CardError),
        (("2-7", "limit", 0, HOLE), TypeError),
        (("holdem", HEADS_UP, 0, HOLE), df.GameError),
    ],
)
def test_a_bad_start(arguments, error):
    with pytest.raises(error):
        df.LiveHand(*arguments)


@pytest.mark.parametrize("game", ["high", TRIPLE_OPEN], ids=str)
def test_whatever_is_accepted_gives_a_sound_row(game):
    """Cards are told at random, so most repeat one. A `Seen` is checked as it is unpickled."""
    chance, rows = random.Random(1), 0
    for seats in (2, 6, 7, 8, 9, 9):
        live = df.LiveHand(game, limit(seats), chance.randrange(seats), HOLE)
        for _ in range(1500):
            kind, card = chance.choice(["board", "hole", "open_card"]), chance.randrange(24)
            with contextlib.suppress(df.DramahaError):
                live.deal(**{kind: [card]})
            with contextlib.suppress(df.DramahaError):
                live.step(chance.choice([CALL, CALL, RAISE, KEEP, REFUSE, 0, 1, 1, 7, 31]))
            try:
                seen = live.seen()
            except df.DramahaError:
                continue
            view, rows = pickle.loads(pickle.dumps(seen)).view(0), rows + 1
            assert len(set(cards := view.hand + view.board + view.dead)) == len(cards)
    assert rows > 20
