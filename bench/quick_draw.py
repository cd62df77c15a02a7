"""What the quick draw gives up in each game: `python bench/quick_draw.py`.

A loss is in the sum of the two exact strengths, against `draw_policy(game, board)`, as a mean over
the hands that reach a draw. It counts the discard and the answer to an open card. None of these
boards was among those that the weights were fitted to.
"""

import itertools

import numpy as np

import dramaha_fast as df

RANKINGS = ["high", "2-7", "a-5", "badugi", "49", "zero", "21"]
BOARDS, HANDS_A_BOARD = 12, 500


def chosen(values, masks):
    return values[np.arange(len(masks)), masks]


def open_card_losses(seen, board, draws_left):
    """What each wrong answer costs, as standing pat against throwing that card for another."""
    draw = seen.game.draws - draws_left
    card = seen.open_cards[np.arange(len(seen)), seen.seat, draw]
    face_down = df.game(seen.game, open_card=False)
    exact = df.discard_strengths(seen.hand, board, face_down, draws_left)
    values = exact.draw + exact.omaha
    keep, refuse = values[:, 0], chosen(values, 1 << (seen.hand == card[:, None]).argmax(axis=1))
    return np.maximum(keep, refuse) - np.where(seen.quick_draw() == df.Action.KEEP, keep, refuse)


def losses_on(board, game, hands, seed):
    """The mean loss at each draw, of the quick draw and of the blind one."""
    tables = df.Tables.from_cards(
        ["", ""], board, game, df.Betting("limit"), count=hands, seed=seed
    )
    quick, blind = np.zeros((2, game.draws))
    while not tables.done.all():
        seen = tables.seen()
        for draw, draws_left in enumerate(range(game.draws, 0, -1)):
            shown, is_due = board[: 3 + draw], seen.draws_left == draws_left
            if len(asked := seen[is_due & seen.legal[:, 0]]):
                exact = df.discard_strengths(asked.hand, shown, game, draws_left)
                values = exact.draw + exact.omaha
                best = np.nanmax(values, axis=1)
                quick[draw] += (best - chosen(values, asked.quick_draw())).sum()
                masks = df.draw_policy(game).discards.reshape(game.draws, -1)[draw]
                blind[draw] += (best - chosen(values, masks[df.hand_index(asked.hand)])).sum()
            if len(asked := seen[is_due & seen.legal[:, df.Action.KEEP]]):
                quick[draw] += open_card_losses(asked, shown, draws_left).sum()
        tables.step(df.bots.caller(seen))
    return quick / (2 * hands), blind / (2 * hands)


def losses(game, boards=BOARDS, hands=HANDS_A_BOARD):
    dealt = df.deal(boards, 5, seed=2027).tolist()
    return np.mean(
        [losses_on(board, game, hands, seed) for seed, board in enumerate(dealt)], axis=0
    )


if __name__ == "__main__":
    for draws, open_card in itertools.product((1, 3), (False, True)):
        for name in RANKINGS:
            game = df.game(name, draws=draws, open_card=open_card)
            quick, blind = losses(game, BOARDS if draws == 1 else BOARDS // 3)
            print(f"{game!s:40} quick {quick.round(4)}  blind {blind.round(4)}", flush=True)
