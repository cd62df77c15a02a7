"""Hand histories in PHH."""

import contextlib
import random
import tomllib

import pytest
from support import red_game
from table_games import games
from table_support import BY_HAND, act, call_down, pokerkit, random_state

import dramaha_fast as df
from dramaha_fast.pokerkit import create_state, from_phh, from_pokerkit, to_phh, view

# p1 draws to a straight and makes it. p3's three aces take the Omaha half, and the odd chip goes
# to the draw half: 47 pays 24 and 23.
HISTORY = """\
variant = "ND"
_dramaha = { game = "sviten" }
ante_trimming_status = false
antes = [0, 2, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [15, 17, 15]
actions = [
  "d dh p1 QsJh9d8c2h",
  "d dh p2 ??????????",
  "d dh p3 AhAs7c5dTd",
  "p3 cbr 15 # all-in",
  "p1 cc",
  "p2 cc",
  "d db AcKd3h",
  "p1 sd 2h",
  "p2 sd ????",
  "p3 sd",
  "d dh p1 4h",
  "p1 sd 4h",
  "d dh p1 Ts",
  "d dh p2 ????",
  "d db 6s",
  "p1 sm QsJh9d8cTs",
  "p2 sm KsKh9h4d2d",
  "p3 sm AhAs7c5dTd",
  "d db 9c",
]
finishing_stacks = [24, 0, 23]
"""


def edited(*changes):
    text = HISTORY
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def position(state):
    return (
        (state.game, state.betting, state.status, state.turn_index, state.open_card),
        (state.stacks, state.bets, state.hole_cards, state.board_cards, state.settlement),
    )


def test_a_history_is_played_and_written_back():
    state = from_phh(HISTORY)
    assert state.payoffs == [9, -17, 8]
    assert to_phh(state) == HISTORY


def test_pokerkit_reads_the_fields():
    history = pokerkit.HandHistory.loads(HISTORY)
    assert (history.min_bet, history.antes, len(history.actions)) == (2, [0, 2, 0], 19)
    assert history.user_defined_fields == {"_dramaha": {"game": "sviten"}}


@pytest.mark.parametrize("number", range(15))
def test_round_trips(number):
    game, rng = games()[number], random.Random(number)
    ranking = game.ranking if isinstance(game.ranking, df.Ranking) else None
    for hand in range(5):
        state = random_state(rng, game)
        while state.status:
            act(state, rng, greedy=hand % 3 == 0)
            if not state.status or rng.random() < 0.03:
                text = to_phh(state)
                again = from_phh(text, ranking=ranking)
                assert (position(again), to_phh(again)) == (position(state), text)

        seat = rng.randrange(state.player_count)
        text = to_phh(state, seat)
        again = from_phh(text, ranking=ranking)
        assert (again.stacks, to_phh(again)) == (state.stacks, text)


@pytest.mark.parametrize("game", ["high", "triple-draw", df.game("sviten", draws=3)])
def test_unknown_cards_through_reshuffles(game):
    for seed in range(5):
        state, rng = create_state(game, [50] * 9, seed=seed), random.Random(seed)
        while state.status:
            state.check_or_call() if state.actor_indices else act(state, rng)
        assert from_phh(to_phh(state, seed)).stacks == state.stacks


def test_a_seats_history_has_only_what_it_saw():
    state = create_state("sviten", [50] * 3, seed=3)
    call_down(state)
    for thrown in (3, 1, 2):
        state.stand_pat_or_discard(state.hole_cards[state.turn_index][:thrown])
    state.keep_open_card()
    seen, text = view(state, 0), to_phh(state, 0)
    named = {card for card in pokerkit.Deck.STANDARD if repr(card) in text}
    open_card = seen.against[0].drew[0].card
    assert set(from_pokerkit(named)) == {*seen.hand, *seen.board, *seen.dead, open_card}
    assert view(from_phh(text), 0) == seen


def test_a_history_that_stops_is_played_on_and_makes_up_no_card():
    state = create_state("2-7", [50, 50], seed=1, automations=BY_HAND)
    for _ in range(10):
        state.deal_hole()
    call_down(state)
    again, rng = from_phh(to_phh(state), seed=2), random.Random(1)
    assert (again.board_cards, again.can_deal_board()) == ([], True)
    again.deal_board()
    while again.status:
        act(again, rng)
    assert sum(again.stacks) == 100


@pytest.mark.parametrize("commentary", ['it\'s a "bluff" # \\ ♠', "two\nlines\x7f\x00 \U0001f0a1"])
def test_commentary_stays_text(commentary):
    state = create_state("high", [50, 50], seed=1)
    state.check_or_call(commentary=commentary)
    state.no_operate(commentary=commentary)
    assert from_phh(to_phh(state)).operations[-2:] == state.operations[-2:]


def test_a_house_ranking_is_passed_by_the_reader():
    text = to_phh(create_state(df.game(red_game(), max_draw=2), [50, 50]))
    assert tomllib.loads(text)["_dramaha"] == {"house_ranking": "red", "max_draw": 2}
    with pytest.raises(df.GameError, match="pass that as ranking="):
        from_phh(text)


SHOWS = '  "p1 sm QsJh9d8cTs",\n  "p2 sm KsKh9h4d2d",\n  "p3 sm AhAs7c5dTd",\n'


@pytest.mark.parametrize(
    "changes",
    [
        ("\n", "\r\n"),
        ("variant", "\ufeff# Friday's game\n\nplayers = ['A', 'B', 'C']\n_note = 1\nvariant"),
        ('"', "'"),
        ("[0, 2, 0]", "[0.0, 2.0, 0.0]", "cbr 15", "cbr 15.00", "min_bet = 2", "min_bet = 2.0"),
        ("ante_trimming_status = false\n", "", "finishing_stacks", "# finishing_stacks"),
        ('"p1 cc"', '" P1   CC ", "", "# a pause"'),
        ("AcKd3h", "A♣ k♦ 3h", "p1 Ts", "p1 10s", "sd ????", "sd ?? ??"),
        ('"sviten"', '"Dramaha High", open_card = true'),
        ("sm QsJh9d8cTs", "sm -", "sm AhAs7c5dTd", "sm TdAh5d7cAs"),
        (SHOWS, "", '  "d db 9c",\n', '  "d db 9c",\n' + SHOWS),
        (SHOWS, '"p2 sm KsKh9h4d2d",'),
        (SHOWS, '"p2 sm Ks????????", "p1 sm ??????????",', '9c",', '9c", "p2 sm KsKh9h4d2d",'),
        ('"d db AcKd3h",', '"p1 sm -", "p2 sm KsKh9h7s7d", "d db AcKd3h",', "sd ????", "sd 7s7d"),
        ('"d db 9c",', '"d db 9c", "p1 sm -", "p2 sm KsKh9h4d2d", "p3 sm",'),
        (SHOWS, '"p2 sm ??????????",'),
        (SHOWS, "", '"d db 9c",', '"d db 9c", "p2 sm Ks????????",'),
        ("[24, 0, 23]", "[24, inf, 23]"),
    ],
)
def test_other_spellings_give_the_same_hand(changes):
    assert from_phh(edited(*changes)).stacks == [24, 0, 23]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ((HISTORY, " \n"), "is empty"),
        (("min_bet = 2", "min_bet 2"), "not TOML.*line 6"),
        (("variant", "[1]\nvariant"), "one hand"),
        (('"ND"', '"NT"'), "'NT' is not Dramaha"),
        (('"ND"', '"FD"'), "small_bet is missing"),
        (('"ND"', "[]"), "variant must be text"),
        (('"sviten"', '"sviten", max_drew = 3'), "no 'max_drew'"),
        (('"sviten"', '"sviten", max_draw = 1'), "action 9.*at most 1"),
        (('"sviten"', '"holdem"'), "unknown game"),
        (("= false", "= true"), "ante_trimming_status"),
        (("[0, 2, 0]", "[2]"), "each of 3 seats"),
        (("[1, 2, 0]", "[0.25, 0.5, 0]"), "cents"),
        (("[15, 17, 15]", "[15, nan, 15]"), "starting_stacks.*whole"),
        (("min_bet = 2", "min_bet = inf"), "a bet.*whole"),
        (("min_bet", "max_draw = 2\nmin_bet"), "'max_draw' belongs in _dramaha"),
        (("min_bet", "_bomb-pot = true\nmin_bet"), "'_bomb-pot' belongs in _dramaha"),
        (("min_bet", "bring_in = 1\nmin_bet"), "no bring_in"),
        (("= false", '= "false"'), "must be true or false"),
        (('"p1 cc",', '"p3 sm -", "p1 cc",'), "action 5.*out of turn"),
        (("sm QsJh9d8cTs", "sm Qh????????"), "cannot show those"),
        (("[15, 17, 15]", "[15, 'x', 15]"), "starting_stacks.*whole"),
        (("cbr 15", "cbr 14.5"), "action 4.*cents"),
        (("cbr 15", "cbr 3"), "action 4.*below the minimum"),
        (("cbr 15", "cbr 1e999999999"), "action 4.*is written as"),
        (('"p1 cc"', "7"), "action 5 must be text"),
        (('"p1 cc",', ""), "action 5.*p1 must fold"),
        (("p1 cc", "p0 cc"), "p1 to p3"),
        (("p1 cc", "p1 \\u001b[2J"), r"\\x1b"),
        (("AcKd3h", "AcKdQs"), "action 7.*Qs cannot be dealt"),
        (("AcKd3h", "AcKd??"), "face up"),
        (("p1 Ts", "p1 2h"), "2h cannot be dealt"),
        (('"p1 sd 4h",', ""), "keep the open card, 'p1 sd', or refuse it, 'p1 sd 4h'"),
        (("p1 sd 4h", "p1 sd Qs"), "keep the open card"),
        (("sm QsJh9d8cTs", "sm QsJh9d8cTh"), "holds Ts"),
        (("sm KsKh9h4d2d", "sm KsKh9h4dAh"), "Ah cannot be dealt"),
        (("sm KsKh9h4d2d", "sm KsKh9h4d2h"), "2h cannot be dealt"),
        (("sm KsKh9h4d2d", "sm -"), "must show"),
        (('"p2 sm KsKh9h4d2d",', ""), "p2 must show"),
        (('"d db 9c",', ""), "stop while the board must be dealt"),
        (('"d db 9c",', '"d db 9c", "p1 cc",'), "the hand is over"),
        (("[24, 0, 23]", "[23, 0, 24]"), r"the rules give \[24, 0, 23\]"),
        (("variant", " " * 10**6 + "variant"), "at most 1,000,000"),
        (("[0, 2, 0]", "[" * 10**5), "too deeply"),
        (("variant", "a." * 10**5 + "variant"), "too deeply"),
        (("min_bet = 2", "min_bet = " + "9" * 10**4), "not TOML"),
    ],
)
def test_a_bad_history_is_refused_with_its_cause(changes, message):
    with pytest.raises(df.DramahaError, match=message):
        from_phh(edited(*changes))


def heads_up(actions, fields="", antes=0, blinds=(1, 2), stacks="100, 100"):
    return (
        f'variant = "ND"\n_dramaha = {{ game = "high" }}\nantes = [{antes}, {antes}]\nmin_bet = 2\n'
        f"blinds_or_straddles = {list(blinds)}\nstarting_stacks = [{stacks}]\n{fields}\n"
        f"actions = {actions.split(', ')}"
    )


ACES, NOTHING, UNKNOWN = "AsAhAdAcKs", "7c5d4h3s2c", "?" * 10
CHECKS = "p1 cc, p2 cc"
CHECKED_DOWN = (
    f"p2 cc, p1 cc, d db QdJh9c, {CHECKS}, p1 sd, p2 sd, d db 9s, {CHECKS}, d db 8d, {CHECKS}"
)


@pytest.mark.parametrize(
    ("field", "won"),
    [("", 10), ("ante_trimming_status = false", 10), ("ante_trimming_status = true", 3)],
)
def test_antes_are_dead_unless_they_are_trimmed(field, won):
    actions = f"d dh p1 {NOTHING}, d dh p2 {ACES}, d db QdJh9c, p1 sd, p2 sd, d db 9s, d db 8d"
    state = from_phh(heads_up(actions, field, antes=10, blinds=(0, 0), stacks="100, 3"))
    assert state.payoffs == from_phh(to_phh(state)).payoffs == [-won, won]


@pytest.mark.parametrize(
    ("first", "second", "shows", "won"),
    [
        (ACES, NOTHING, "", 2),
        (ACES, UNKNOWN, f"p2 sm {UNKNOWN}", 2),
        (UNKNOWN, UNKNOWN, f"p1 sm {UNKNOWN}, p2 sm {NOTHING}", -2),
        (ACES, NOTHING, "p1 sm As????????, p2 sm -", -2),
        (ACES, NOTHING, f"p1 sm {UNKNOWN}, p2 sm {UNKNOWN}", 2),
        (UNKNOWN, UNKNOWN, "p1 sm", -2),
        (UNKNOWN, UNKNOWN, f"p1 sm, p2 sm {UNKNOWN}", -2),
    ],
)
def test_a_showdown_is_played_to_the_end(first, second, shows, won):
    state = from_phh(heads_up(f"d dh p1 {first}, d dh p2 {second}, {CHECKED_DOWN}, {shows}"))
    assert (state.status, state.payoffs) == (False, [won, -won])
    assert from_phh(to_phh(state)).payoffs == state.payoffs


def test_a_showdown_that_no_card_settles():
    unseen = f"d dh p1 {UNKNOWN}, d dh p2 {UNKNOWN}, {CHECKED_DOWN}"
    assert from_phh(heads_up(unseen)).showdown_index == 0
    with pytest.raises(df.CardError, match="no hand is shown"):
        from_phh(heads_up(f"{unseen}, p1 sm {UNKNOWN}, p2 sm {UNKNOWN}"))


def test_a_winner_may_show_a_card():
    state = from_phh(heads_up(f"d dh p1 {UNKNOWN}, d dh p2 {UNKNOWN}, p2 f, p1 sm As????????"))
    assert state.payoffs == [1, -1]
    assert to_phh(state).splitlines()[-3] == '  "p1 sm As????????",'
    assert not state.can_show_or_muck_hole_cards(True, 0)
    assert not state.can_show_or_muck_hole_cards("As????????", 0)


def test_stacks_that_are_unknown_or_not_final():
    dealt = f"d dh p1 {ACES}, d dh p2 {NOTHING}"
    state = from_phh(
        heads_up(f"{dealt}, p2 cbr 6", "finishing_stacks = [98, inf]", stacks="100, inf")
    )
    assert (state.actor_index, state.stacks) == (0, [98, 10**17 - 6])
    assert from_phh(heads_up(f"{dealt}, {CHECKED_DOWN}", "finishing_stacks = [98, 98]")).status


def test_damaged_histories_raise_only_our_errors():
    rng, lines = random.Random(1), HISTORY.replace("finishing", "# finishing").splitlines()
    words = [*HISTORY.split(), "??", "A?", "-", "true", "-1", "0", "{}", "sm", "f"]
    for _ in range(600):
        damaged, (here, there) = lines.copy(), rng.sample(range(len(lines)), 2)
        if rng.random() < 0.3:
            damaged.insert(there, damaged.pop(here))
        else:
            word = rng.choice(damaged[here].split()).strip('",[]')
            damaged[here] = damaged[here].replace(word, rng.choice(words).strip('",[]'), 1)
        with contextlib.suppress(df.DramahaError):
            state = from_phh("\n".join(damaged))
            assert sum(state.stacks) + state.total_pot_amount == sum(state.starting_stacks)
