"""Real hands in PHH: free folds, posts and rake, and files of many."""

import pickle
import tracemalloc
from random import Random

import numpy as np
import pytest
from play_support import loose
from table_games import games
from table_support import act, pokerkit, random_state
from test_agreement import random_betting
from test_phh import ACES, CHECKED_DOWN, HISTORY, NOTHING, UNKNOWN, edited, heads_up, position

import dramaha_fast as df
from dramaha_fast.pokerkit import create_state, from_phh, read_phh, to_phh, write_phh

DEALT = f"d dh p1 {ACES}, d dh p2 {NOTHING}"


def test_a_player_who_could_check_may_fold():
    state = create_state("2-7", [50] * 3, seed=1)
    state.check_or_call(), state.check_or_call()
    assert not state.can_fold()
    state.fold()
    assert pickle.loads(pickle.dumps(state)).statuses == state.statuses == [True, False, True]
    state.fold()
    assert from_phh(to_phh(state)).payoffs == state.payoffs == [-2, -2, 4]


def test_a_free_fold_on_the_river_is_no_beaten_hand():
    state = create_state("high", [50] * 3, seed=1)
    while state.street_index < 3:
        state.check_or_call() if state.actor_indices else state.stand_pat_or_discard()
    state.fold(), state.check_or_call(), state.check_or_call()
    assert (state.payoffs[0], state.settlement.pots[0].seats) == (-2, (1, 2))


def test_posts_that_are_folded_go_to_a_shorter_hand():
    state = create_state("high", [9, 1, 9, 9], (0, 2), posts=(0, 0, 2, 2))
    state.fold(), state.fold(), state.fold()
    assert state.payoffs == [0, 4, -2, -2]


def test_random_hands_with_free_folds_lose_no_chip_and_read_back():
    rng = Random(1)
    for _ in range(150):
        state = random_state(rng, "2-7")
        while state.status:
            folds = state.actor_index is not None and rng.random() < 0.2
            state.fold() if folds else act(state, rng)
        assert sum(state.payoffs) == -state.rake_chips
        folded = [op.player_index for op in state.operations if isinstance(op, pokerkit.Folding)]
        assert all(state.payoffs[seat] <= 0 for seat in folded)
        assert position(from_phh(to_phh(state))) == position(state)


def test_a_post_is_a_negative_blind():
    text = to_phh(create_state("2-7", [50] * 4, posts=(0, 0, 0, 2)))
    assert "blinds_or_straddles = [1, 2, 0, -2]" in text
    assert (from_phh(text).bets, from_phh(text).actor_index) == ([1, 2, 0, 2], 2)
    state = from_phh(heads_up(DEALT, blinds=(-1, 2)))
    assert (state.betting.posts, state.bets) == ((0, 1), [2, 1])
    with pytest.raises(df.DramahaError, match="at most the big blind"):
        from_phh(text.replace("-2", "-3"))


@pytest.mark.parametrize(
    "changes",
    [
        ('"sviten"', '"sviten", rake = 0.05'),
        ('"sviten"', '"sviten", rake = 0.5, rake_cap = 2'),
        ("min_bet", "_rake = 2\nmin_bet"),
        (),
    ],
)
def test_a_raked_hand(changes):
    text = edited("[24, 0, 23]", "[23, 0, 22]", *changes)
    for state in (from_phh(text), from_phh(to_phh(from_phh(text)))):
        assert (state.stacks, state.rake_chips, state.settlement.rake) == ([23, 0, 22], 2, 2)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (('"sviten"', '"sviten", rake = 0.05'), r"rules give \[23, 0, 22\]"),
        (('"sviten"', '"sviten", rake = 0', "[24, 0, 23]", "[23, 0, 22]"), "rules give"),
        (("[24, 0, 23]", "[24, 0, 21]"), "rules give"),
        (("[24, 0, 23]", "[0, 0, 0]"), "rules give"),
        (("[24, 0, 23]", "[25, 0, 24]"), "rules give"),
        (('"sviten"', '"sviten", rake = 5'), "write 0.05"),
        (("finishing_stacks", "rake = 0.05\n#"), "'rake' belongs in _dramaha"),
    ],
)
def test_a_rake_that_does_not_fit(changes, message):
    with pytest.raises(df.DramahaError, match=message):
        from_phh(edited(*changes))


def test_a_shortfall_is_the_rake_only_once_the_hand_is_over():
    folded = f"{DEALT}, p2 cbr 10, p1 cc, d db QdJh9c, p1 cbr 9, p2 f"
    assert from_phh(heads_up(folded, "finishing_stacks = [109, 90]")).rake_chips == 1
    unshown = f"d dh p1 {ACES}, d dh p2 {UNKNOWN}, {CHECKED_DOWN}, p2 sm {UNKNOWN}"
    assert from_phh(heads_up(unshown, "finishing_stacks = [101, 98]")).rake_chips == 1
    state = from_phh(heads_up(DEALT, "finishing_stacks = [98, 99]"))
    state.complete_bet_or_raise_to(10), state.check_or_call(), state.fold()
    assert state.payoffs == [-10, 10]


def any_amount(seen):
    spread = (seen.most_raise_to - seen.least_raise_to) * (seen.random * 7919 % 1)
    return loose(seen), seen.least_raise_to + np.floor(spread)


@pytest.mark.parametrize("number", range(15))
def test_a_recorded_match_replays_from_its_file_to_the_same_chips(number, tmp_path):
    game, rng, path = games()[number], Random(number), tmp_path / "match.phhs"
    ranking = game.ranking if isinstance(game.ranking, df.Ranking) else None
    for betting in [df.Betting("limit", [30] * 9), *(random_betting(rng) for _ in range(4))]:
        bots = ([any_amount, loose] * 5)[: betting.seats]
        result = df.match(bots, game, betting, 9, seed=number, record=True)
        write_phh(result, path)
        states = list(read_phh(path, ranking=ranking))
        assert not any(state.status for state in states)
        assert [state.payoffs for state in states] == result.record.payoffs.tolist()
        with path.open("rb") as file:
            players = [hand.players for hand in pokerkit.HandHistory.load_all(file)]
        assert players == np.array(result.names)[result.record.bots].tolist()


def test_a_bots_name_stays_text(tmp_path):
    class Bot:
        __name__, __call__ = 'Zoë "x"\n[2]\\', staticmethod(loose)

    write_phh(df.match([Bot()] * 2, "2-7", df.Betting(), 2, record=True), tmp_path / "a.phhs")
    assert len(list(read_phh(tmp_path / "a.phhs"))) == 2


def test_states_are_written_whole_or_not_at_all(tmp_path):
    state, path = from_phh(HISTORY), tmp_path / "hand.phh"
    write_phh(state, path)
    assert path.read_text() == HISTORY
    with pytest.raises(TypeError, match="state must come from"):
        write_phh([state, state, state, "a hand"], path)
    with pytest.raises(df.DramahaError, match="record=True"):
        write_phh(df.match([loose] * 2, "2-7", df.Betting(), 2), path)
    assert [position(hand) for hand in read_phh(path)] == [position(state)]
    write_phh(iter([]), tmp_path / "none.phhs")
    assert list(read_phh(tmp_path / "none.phhs")) == []


WITHOUT_GAME = edited('_dramaha = { game = "sviten" }\n', "")
TWO = f"[1]\n{HISTORY}\n[2]\n{HISTORY}"


def read(text, tmp_path):
    (tmp_path / "a.phhs").write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_phh(tmp_path / "a.phhs")


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        (TWO, 2),
        ("\ufeff# Friday\n\n" + TWO.replace("\n", "\r\n").rstrip(), 2),
        (f"{TWO}\ufeff{TWO}", 4),
        (TWO.replace("[1]", ' [ "Zoë #1" ] # first').replace("[2]", "[last]"), 2),
        (TWO.replace("min_bet", '_note = """\n[3]\n"""\n_list = [\n[4]\n]\nmin_bet'), 2),
        (f'[1]\n{WITHOUT_GAME}[1._dramaha]\ngame = "sviten"\n[2]\n{HISTORY}', 2),
        (f'{WITHOUT_GAME}[_dramaha]\ngame = "sviten"', 1),
    ],
)
def test_other_layouts_give_the_same_hands(text, hands, tmp_path):
    assert [state.stacks for state in read(text, tmp_path)] == [[24, 0, 23]] * hands


@pytest.mark.parametrize(
    ("third", "message"),
    [
        (edited("cbr 15", "cbr 3"), "action 4.*below the minimum"),
        (edited("min_bet = 2", "min_bet 2"), "not TOML.*line 68"),
        (edited('",\n]', '",\n'), "not TOML"),
        (edited("min_bet", '_note = """\nmin_bet') + "[9]\n" * 10**5, "not TOML"),
        (edited("all-in", "à tapis").encode("latin-1"), "line 74 is not UTF-8"),
        ("", "variant is missing"),
        ("#" * 2 * 10**6, "at most 1,000,000 bytes"),
    ],
    ids=range(7),
)
def test_an_error_names_its_hand(third, message, tmp_path):
    third = third if isinstance(third, bytes) else third.encode()
    hands = read(f"{TWO}[3]\n".encode() + third + f"[4]\n{HISTORY}".encode(), tmp_path)
    next(hands), next(hands)
    with pytest.raises(df.DramahaError, match=f"'a.phhs', hand '3' at line 62: .*{message}"):
        next(hands)


def test_no_hand_is_passed_over(tmp_path):
    with pytest.raises(df.DramahaError, match="a hand under the heading '2'"):
        list(read(f"{HISTORY}[2]\n{HISTORY}", tmp_path))


def test_a_long_file_is_read_in_flat_memory(tmp_path):
    hand = f"[1]\n#{'-' * 50_000}\n" + heads_up(f"{DEALT}, p2 f") + "\n"
    hands = read(hand * 200, tmp_path)
    next(hands)
    tracemalloc.start()
    count, (_, peak) = sum(1 for _ in hands), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 199
    assert peak < 2_000_000  # of the file's ten million bytes
