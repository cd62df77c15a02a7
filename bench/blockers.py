"""What the draw operators miss by letting discards block nothing: `python bench/blockers.py`.

Each discard is valued twice against the same opponent and policy: by `discard_values`, and by
`discard_options`, which deals every card. Differences are in points of equity.
"""

import numpy as np

import dramaha_fast as df

HANDS, SAMPLES = 40, 200_000
SPOTS = [
    ("high", "Ks 9s 8d", "*"),
    ("2-7", "Qd 8c 3h", "*"),
    ("badugi", "Jh 7h 2c", "*"),
    ("high", "Ks 9s 8d", "AA"),
    ("2-7", "Qd 8c 3h", "[7-2][7-2][7-2][7-2]"),
]


def both_ways(game, flop, villain):
    """The hands, and their equities by mask from the operators and from dealing."""
    policy, dealt = df.draw_policy(game, flop), df.Range(villain)
    final = df.after_draw(dealt, policy, flop)
    values = df.hand_equities(final, flop, game, samples=SAMPLES, seed=1)
    hands = np.sort(df.deal(HANDS, 5, flop, seed=2))
    by_operators = df.discard_values(values, flop, game, hands=hands)
    by_dealing = np.full(by_operators.shape, np.nan)
    against = [df.Seat(dealt, discard=policy)]
    for hand, row in zip(hands.tolist(), by_dealing, strict=True):
        options = df.discard_options(hand, flop, game, against, samples=SAMPLES, seed=3)
        for option in options:
            row[sum(1 << hand.index(card) for card in option.discard)] = option.equity
    return hands, 100 * by_operators, 100 * by_dealing


def main():
    print("| Game | Flop | Opponent | Chosen discard | Any discard | Equity lost |")
    print("|---|---|---|--:|--:|--:|")
    for game, flop, villain in SPOTS:
        hands, by_operators, by_dealing = both_ways(game, flop, villain)
        chosen = np.arange(len(hands)), np.nanargmax(by_operators, axis=1)
        errors = np.abs(by_operators - by_dealing)
        lost = np.nanmax(by_dealing, axis=1) - by_dealing[chosen]
        cells = [
            f"{np.nanmean(e):.2f} ({np.nanmax(e):.1f})" for e in (errors[chosen], errors, lost)
        ]
        print(f"| {game} | {flop} | `{villain}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
