"""What `match` takes from its bots, and tells of them."""

import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from play_support import CALL, FOLD, HEADS_UP, KEEP, RAISE, limit, loose, passive

import dramaha_fast as df
from dramaha_fast.play import matches

NO_LIMIT = df.Betting("no-limit")


def folder(seen):
    return np.where(seen.legal[:, FOLD], FOLD, passive(seen))


def opener(seen):
    return np.where(seen.legal[:, RAISE] & (seen.pot == 3), RAISE, passive(seen))


@pytest.mark.parametrize("amounts", [np.array, list, np.float64])
def test_a_bot_may_give_amounts_beside_one_that_gives_none(amounts):
    def opens_to_9(seen):
        return opener(seen), amounts([9] * len(seen))

    record = df.match([opens_to_9, opener], "2-7", NO_LIMIT, 40, seed=1, record=True).record
    assert record.amounts[:, 0].tolist() == [9 if bot == 0 else 6 for bot in record.bots[:, 1]]


def test_a_tuple_of_numbers_is_actions():
    result = df.match([lambda seen: tuple(folder(seen).tolist()), opener], "2-7", NO_LIMIT, 4)
    assert result.by_deal.tolist() == [[-0.75, 0.75]] * 2


@pytest.mark.parametrize(
    ("amounts", "error", "message"),
    [
        ([3] * 5, df.DramahaError, "bot 1 .* cannot raise to 3, only to between 4 and 200"),
        ([4.5] * 5, TypeError, "bot 1 .* whole number, not 4.5"),
        ([4] * 2, df.DramahaError, r"the amounts of bot 1 .* shape \(5,\)"),
    ],
)
def test_bad_amounts_name_their_bot(amounts, error, message):
    with pytest.raises(error, match=message):
        df.match([folder, lambda seen: (opener(seen), amounts)], "2-7", NO_LIMIT, 10)


def test_each_deal_and_each_hand_is_kept_in_order(monkeypatch):
    monkeypatch.setattr(matches, "DEALS_PER_CHUNK", 64)
    match = [loose, df.bots.random, passive], "2-7", limit(3), 600, 1
    result = df.match(*match, record=True)
    record = result.record
    by_bot = np.take_along_axis(record.payoffs, record.bots.argsort(axis=1), axis=1)
    assert result.by_deal == pytest.approx(by_bot.reshape(200, 3, 3).mean(axis=1) / 2)
    assert result.mean == pytest.approx(result.by_deal.mean(axis=0))
    assert result.stderr == pytest.approx(result.by_deal.std(axis=0, ddof=1) / 200**0.5)
    assert np.array_equal(record.holes[::3, 0], record.holes[2::3, 0])
    with ThreadPoolExecutor(2) as pool:
        assert df.match(*match, record=True, executor=pool) == result
    assert pickle.loads(pickle.dumps(result)) == result

    monkeypatch.setattr(matches, "MOST_DEALS_LISTED", 199)
    plain = df.match(*match)
    assert (plain.by_deal, plain.record, plain.stats) == (None, None, result.stats)


def test_a_record_that_would_not_fit_is_refused_at_once():
    with pytest.raises(df.DramahaError, match="a record of 1,000,000,000,000 hands needs"):
        df.match([passive] * 2, "2-7", HEADS_UP, 10**12, record=True)


def test_stats_that_the_rules_fix():
    result = df.match([folder, opener], "2-7", HEADS_UP, 100, seed=1)
    assert result.stats[1] == df.BotStats(0.5, 0.5, math.nan, math.nan, 0, math.nan)
    assert str(result).splitlines()[-3:] == [
        "         VPIP    PFR  aggression  cards drawn  showdowns  scoops",
        "folder   0.0%   0.0%           -            -       0.0%       -",
        "opener  50.0%  50.0%           -            -       0.0%       -",
    ]


@pytest.mark.parametrize("game", ["sviten", "triple-draw"])
def test_stats_agree_with_the_record(game):
    betting = df.Betting("pot-limit", [30, 200, 200], posts=(0, 0, 2))
    result = df.match([loose, df.bots.random, df.bots.caller], game, betting, 600, 1, record=True)
    record = result.record
    actions, is_early = record.actions, record.action_streets == 0
    is_live = (record.holes[:, -1, :, 0] != 255) & ~np.stack(
        [((actions == FOLD) & (record.action_seats == seat)).any(1) for seat in range(3)], axis=1
    )
    shown = np.flatnonzero(is_live.sum(axis=1) > 1)
    for bot, stats in enumerate(result.stats):
        seat = (record.bots == bot).argmax(axis=1)
        own = record.action_seats == seat[:, None]
        paid = record.amounts > np.array([1, 2, 2])[seat, None]
        bets = (own & ~is_early & (actions >= RAISE)).sum()
        others = own & ~is_early & ((actions == FOLD) | (actions == CALL) & (record.amounts > 0))
        scoops = []
        for row in shown[is_live[shown, seat[shown]]]:
            halves = df.shares(record.holes[row, -1, is_live[row]], record.board[row], game)
            scoops.append(halves[is_live[row, : seat[row]].sum()].sum() == 2)
        assert vars(stats) == pytest.approx(
            {
                "vpip": (own & is_early & paid).any(axis=1).mean(),
                "pfr": (own & is_early & (actions >= RAISE)).any(axis=1).mean(),
                "aggression": bets / (bets + others.sum()),
                "cards_drawn": np.bitwise_count(actions[own & (actions < KEEP)]).mean(),
                "showdowns": len(scoops) / 600,
                "scoops": np.mean(scoops),
            }
        )
