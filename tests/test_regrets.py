"""The regret loop and the best response, graded by OpenSpiel on a small game.

It is a bomb pot with one bet a round, a draw of at most one open card and a split pot. Buckets
stand for the cards. OpenSpiel's copy is written out from `Play`, with perfect recall.
"""

import itertools

import numpy as np
import pytest

import dramaha_fast as df
from dramaha_fast._native.models import Moves, Street, level_endings
from dramaha_fast._native.play import Play, Setup
from dramaha_fast._native.trees import ONE_REFUSED, RIVER, TURN, Root
from dramaha_fast.solver.cfr import Learner, Model
from dramaha_fast.solver.trees import grow_tree

pyspiel = pytest.importorskip("pyspiel")

ANTE = 4
SETUP = Setup(
    df.game("sviten", max_draw=1), df.Betting("limit", antes=ANTE, bomb_pot=True, raise_cap=1)
)
FLOP = np.array([0.625, 0.375])
DECLARE = [np.eye(2), np.array([[0.75, 0.25], [0.5, 0.5]])]  # by count
DRAW = {
    0: np.eye(2),
    1: np.array([[0, 0.25], [0, 0.75]]),
    ONE_REFUSED: np.array([[0.5, 0.25], [0.125, 0.125]]),
}
TO_RIVER = np.array([[0.75, 0.25, 0, 0], [0, 0, 0.5, 0.5]])


def small_model(busts_play_omaha):
    tree = grow_tree(Root(Play(SETUP), 1), lambda _: 0)
    river = Street([4, 4], level_endings(2, busts_play_omaha), moves=[Moves({0: TO_RIVER})] * 2)
    moves = Moves(DRAW, {outcome: DECLARE[outcome > 0] for outcome in DRAW})
    turn = Street([2, 2], level_endings(), [river], [moves] * 2)
    return Model(tree, Street([2, 2], level_endings(), [turn]), [FLOP] * 2)


def share(own, other, busts_play_omaha):
    (draw, omaha), (other_draw, other_omaha) = divmod(own, 2), divmod(other, 2)
    omaha_share = (1 + np.sign(omaha - other_omaha)) / 2
    if busts_play_omaha and draw == other_draw == 0:
        return omaha_share
    return ((1 + np.sign(draw - other_draw)) / 2 + omaha_share) / 2


class SmallGame:
    """Writes the game in Gambit's format. A seat's `path` is its buckets so far."""

    def __init__(self, busts_play_omaha):
        self.busts_play_omaha, self.lines, self.infosets = busts_play_omaha, [], ({}, {})
        self.chance(
            [dict(enumerate(FLOP))] * 2,
            lambda buckets: self.grow(Play(SETUP), (), [(bucket,) for bucket in buckets], None),
        )
        self.game = pyspiel.load_efg_game('EFG 2 R "" { "0" "1" }\n' + "\n".join(self.lines))

    def chance(self, by_seat, then):
        pairs = itertools.product(*(chances.items() for chances in by_seat))
        pairs = [((a, b), p * q) for (a, p), (b, q) in pairs if p * q]
        listed = " ".join(f'"{i}" {chance}' for i, (_, chance) in enumerate(pairs))
        self.lines.append(f'c "" {len(self.lines) + 1} "" {{ {listed} }} 0')
        for outcomes, _ in pairs:
            then(outcomes)

    def end(self, play, seat_0_share):
        stake = min(play.stakes)
        won = stake * (2 * seat_0_share - 1)
        self.lines.append(f't "" {len(self.lines) + 1} "" {{ {won / ANTE} {-won / ANTE} }}')

    def draw(self, play, history, paths):
        def outcomes(seat):
            count = history[-2 + seat]
            declared = DECLARE[count][paths[seat][0]]
            return {
                (outcome, bucket): chance
                for outcome in ([1, ONE_REFUSED] if count else [0])
                for bucket, chance in enumerate(declared @ DRAW[outcome])
            }

        def then(drawn):
            after, seen = play.copy(), history
            for outcome, _ in drawn:
                if outcome:
                    after.decide(outcome == 1)
                    seen += (32 if outcome == 1 else 33,)
            self.grow(after, seen, [(*paths[seat], drawn[seat][1]) for seat in (0, 1)], None)

        self.chance([outcomes(0), outcomes(1)], then)

    def grow(self, play, history, paths, folder):
        if folder is not None:
            self.end(play, folder)
        elif play.phase == "over":
            self.end(play, share(paths[0][-1], paths[1][-1], self.busts_play_omaha))
        elif len(paths[0]) == 1 and (play.phase == "replacements" or play.street == TURN):
            self.draw(play, history, paths)
        elif len(paths[0]) == 2 and play.street == RIVER:
            self.chance(
                [dict(enumerate(TO_RIVER[path[-1]])) for path in paths],
                lambda buckets: self.grow(
                    play, history, [(*paths[seat], buckets[seat]) for seat in (0, 1)], None
                ),
            )
        else:
            self.decide(play, history, paths)

    def decide(self, play, history, paths):
        seat = play.player
        actions = [0, 1] if play.phase == "declarations" else [34, 35] if play.to_call else [35, 36]
        infosets = self.infosets[seat]
        number = infosets.setdefault((history, paths[seat]), len(infosets) + 1)
        listed = " ".join(f'"{action}"' for action in actions)
        self.lines.append(f'p "" {seat + 1} {number} "{number}" {{ {listed} }} 0')
        for action in actions:
            after = play.copy()
            if action < 34:
                after.declare(action)
            elif action == 36:
                after.raise_to(play.raise_range[0])
            else:
                (after.fold if action == 34 else after.call)()
            self.grow(after, (*history, action), paths, seat if action == 34 else None)

    def policy(self, tree, tables):
        keys, policy = [list(infosets) for infosets in self.infosets], {}
        states = [self.game.new_initial_state()]
        while states:
            state = states.pop()
            states += [state.child(action) for action in state.legal_actions()]
            if state.is_player_node() and (name := state.information_state_string()) not in policy:
                history, path = keys[state.current_player()][int(name.rsplit("-", 1)[1]) - 1]
                node = tree.follow_actions(history)[1]
                column = tables[node.street - 1][node.rows, path[-1]]
                chances = dict(zip(node.actions, column / column.sum(), strict=True))
                policy[name] = [
                    (action, chances[int(state.action_to_string(action))])
                    for action in state.legal_actions()
                ]
        return policy


@pytest.mark.parametrize("busts_play_omaha", [False, True])
def test_open_spiel_agrees_on_the_best_response_and_finds_little_left(busts_play_omaha):
    small, model = SmallGame(busts_play_omaha), small_model(busts_play_omaha)
    learner, graded = Learner(model, threads=1), []
    for iterations in (3, 1000):
        while learner.iterations < iterations:
            learner.iterate()
        policy = small.policy(model.tree, learner.finish())
        graded.append(pyspiel.exploitability(small.game, policy))
        assert model.grade(threads=1).gain / ANTE == pytest.approx(graded[-1], abs=1e-5)
    assert graded[0] > 0.1
    assert graded[1] < 0.002
