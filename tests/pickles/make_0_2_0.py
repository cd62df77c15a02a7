"""Writes library-0.2.0.pickle.xz and ../files/range-1.csv. Run it with commit a75b6ba."""

import lzma
import pickle
from pathlib import Path
from random import Random

import numpy as np

import dramaha_fast as df
from dramaha_fast import pettingzoo, pokerkit

HERE = Path(__file__).parent
HERO, VILLAIN, FLOP, RIVER = "As Ah Ks Qh 7c", "9d 8d 7h 6s 2c", "Kd 8c 3h", "Kd 8c 3h 2d 2h"
DECK = "2c 2s 3d 5h 7c 7s 9d Th Jc Ks As Ah"  # small, so that hand vectors are mostly zeros
DEAD = sorted(set(range(52)) - set(df.parse_cards(DECK + FLOP).tolist()))
RANGE = "AAAAK@0.3,7c5d4h3s2c"


def values():
    """Whatever compares by value. The tests make these again."""
    live = df.Range("*!" + "!".join(df.format_cards([[card] for card in DEAD]))).weights
    spades = df.Ranking.from_keys("spades", (df.all_hands() % 4 == 3).sum(axis=1))
    betting = df.Betting("pot-limit", [90, 80, 70], antes=(0, 2), sizes=(0.5, 1))
    functions = [getattr(df, name) for name in sorted(df.__all__) if name in FUNCTIONS]
    functions += [df.solver.default_discards, df.solver.default_keeps, pettingzoo.env]
    functions += [df.bots.caller, df.bots.raiser, df.bots.random, df.reference.settle]
    functions += [getattr(pokerkit, name) for name in ("create_state", "from_phh", "to_phh")]
    return {
        "functions": functions,
        "errors": (df.CardError, df.DramahaError, df.GameError, df.RangeError),
        "action": df.Action.RAISE,
        "betting": betting,
        "cards": df.Cards("As Kd"),
        "game": df.game("sviten", max_draw=2),
        "house game": df.game(spades, draws=3),
        "description": df.describe(HERO, FLOP, "badugi"),
        "settlement": df.settle([HERO, VILLAIN], RIVER, "2-7", [20, 60], dead_money=3),
        "range": df.Range(RANGE),
        "wide range": df.Range("15%", "2-7"),
        "seat": df.Seat(df.Range("AAAA"), discard="best", drew=df.OpenCard("Kh")),
        "view": df.Tables(1, "2-7", betting, seed=1).seen().view(0),
        "equity": df.equity([HERO, VILLAIN], FLOP, "high"),
        "options": df.discard_options(HERO, FLOP, df.game("49", max_draw=1), [VILLAIN]),
        "indexer": df.Indexer(5, 3),
        "showdown values": df.RangeShowdown(RIVER, "a-5", [HERO], [VILLAIN]).values([2]),
        "hand equities": df.hand_equities(live, RIVER, "high", set(DEAD) - {1, 2}),
        "strength": df.strength([HERO, VILLAIN], FLOP, "2-7"),
        "discard strengths": df.discard_strengths(HERO, FLOP, df.game("2-7", max_draw=2)),
        "match": df.match([df.bots.random] * 2, "2-7", df.Betting(), 100, seed=1),
        "exploitability": df.Exploitability(0.5, 0.1, {"an attack": df.Attack(0.5, 0.1)}, 7),
        "draw hand": pokerkit.draw_hand_type("2-7")(HERO),
        "omaha hand": pokerkit.OmahaHand.from_game(HERO, FLOP),
    }


FUNCTIONS = """after_draw all_hands backend best_discards categories deal describe discard_options
discard_strengths discard_values draw_policy draw_rank draw_table equity exploit faced format_cards
game get_include hand_at hand_equities hand_index match omaha_rank omaha_table parse_cards settle
shares solve solve_draw solve_river strength""".split()  # noqa: SIM905


def policies():
    worth = df.draw_table("high") * df.faced(np.ones(2_598_960), FLOP, DEAD).astype(bool)
    chances = np.zeros(32, np.float32)
    chances[[0, 1]] = 0.25, 0.75
    mixed = np.broadcast_to(chances, (len(worth), 32))
    return {
        "blind": df.draw_policy("2-7"),
        "on a flop": df.draw_policy("2-7", FLOP),
        "best": df.best_discards(worth, FLOP, "sviten", DEAD),
        "mixed": df.Policy.from_probabilities(mixed, "sviten", worth),
    }


def in_play():
    """Whatever is stored in the middle of a hand, with a size that is no longer accepted."""
    betting = df.Betting("no-limit", [900, 800, 700], sizes=(0.5, 33))
    tables = df.Tables(3, "sviten", betting, seed=1)
    tables.step(37)
    state = pokerkit.create_state("sviten", [9, 9], blinds=(), antes=9, seed=1)
    state.stand_pat_or_discard(state.hole_cards[0][:1])
    state.stand_pat_or_discard()
    state.refuse_open_card()
    env = pettingzoo.DramahaEnv("2-7", df.Betting())
    env.reset(seed=1)
    env.step(36)
    hand = df.reference.Hand("2-7", df.Betting(), Random(1))
    return {"tables": tables, "seen": tables.seen(), "state": state, "env": env, "hand": hand}


def solved():
    """Solvers' results, each beside the answers that its own release gave."""
    strategy = df.Strategy.load(HERE.parent / "files" / "strategy-1.zip")
    ranges = ["AsQsAhAdAc, 7h6h5d3d3h", "JhJdTcTh5c"]
    betting = df.Betting("no-limit", [2000, 2000], raise_cap=1, sizes=(1, 33))
    river = df.solve_river("Ks 9s 8d 4s 2c", "high", betting, 20, ranges)
    return {
        "strategy": strategy,
        "chart": strategy.chart([]),
        "river": river,
        "river answers": (river.values, river.frequencies([]).tolist(), river.amounts([])),
    }


if __name__ == "__main__":
    stored = {"values": values(), "policies": policies(), "in play": in_play(), **solved()}
    best, worth = stored["policies"]["best"], stored["values"]["hand equities"].faced
    stored["draw solution"] = df.DrawSolution(best, worth, 0.25, 7, (best, worth))
    stored["showdown"] = df.RangeShowdown(RIVER, "a-5", [HERO], [VILLAIN])
    (HERE / "library-0.2.0.pickle.xz").write_bytes(lzma.compress(pickle.dumps(stored, 5)))
    df.Range(RANGE).write(HERE.parent / "files" / "range-1.csv")
