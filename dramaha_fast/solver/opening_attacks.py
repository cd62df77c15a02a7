"""Attacks an opening, and all its play after that, with real cards.

The attacker leaves the opening's bets and draws wherever the opening's own model says that it
gains, and from the turn on it is a best response. Only real cards score it.

Solving a turn is slow, so only a few lines can be played to the end. The model's values stand in
for all the lines, and each real one corrects them. Any error of the model then cancels in the mean,
and so does most of the luck.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from .._chunks import Runner
from .._native.features import deal_around
from .._native.models import Bytes
from .._native.trees import Node
from ..cards import Cards, card_set
from .cfr import total
from .endgames import Moment, in_seats
from .holdings import Hands
from .openings import IS_THROWN, Dealt, Draw, Opening
from .responses import Bounds, respond
from .seeds import Stream
from .trees import Path

HOLES = 1 << 14  # in each sample of one seat
HEROES, RIVALS = 96, (4000, 2000)  # final hands on a line. The rival's are studied, and met
GUESSED_A_HERO = 100


class Gains(NamedTuple):
    """In chips: by the best response from the turn alone, and by the whole attack."""

    late: float
    whole: float


class _Attacker(Dealt):
    def __init__(self, opening: Opening, own: Dealt) -> None:
        super().__init__(own.seat, own.hands, own.margin / 4)
        self._opening, self._own = opening, own

    def by_bucket(self, node: Node) -> Floats:
        return self._own.chances(node)

    def values(self, node: Node) -> NDArray[Any]:
        return self._own.values(node)

    def _draw(self, node: Node) -> Draw:
        return self._opening.best_draw(node, self._own)

    def chances(self, node: Node) -> Floats:
        values = self.values(node) if node.kind == "bet" else self.draw(node).values
        gains = values.max(axis=0) - (self.by_bucket(node) * values).sum(axis=0) > self.margin
        is_best = np.arange(len(values))[:, None] == values.argmax(axis=0)
        return np.where(gains & self._own.is_free(node), is_best, self.by_bucket(node))

    def keeps(self, at: Moment, kept: Bytes, discards: Bytes, offered: Bytes) -> NDArray[np.bool]:
        return self._own.keeps(at, kept, discards, offered)


class _Line(NamedTuple):
    """The betting as far as a fold or the draw. `reaches` has, for the attacker and for the
    opening's own play, the chance of each deal and of getting here with it."""

    path: Path
    node: Node
    reaches: Floats


class SeatAttack:
    """One seat's attack on one flop. Row i of its holes and of the rival's are one deal."""

    def __init__(self, opening: Opening, seat: int, stream: Stream) -> None:
        self._opening, self._seat = opening, seat
        self._own = opening.deal(seat, HOLES, stream)
        self._players = _Attacker(opening, self._own), self._own
        self._rival, self._studied = (opening.deal(1 - seat, HOLES, stream) for _ in range(2))
        fits = self._own.sets & self._rival.sets == 0
        start = np.tile(fits / max(fits.sum(), 1), (2, 1))
        lines = list(self._lines([], opening.tree.past_deals(0, opening.texture), start))
        self.by_model = sum(
            total((line.reaches[0] - line.reaches[1]) * self._baseline(line)) for line in lines
        )
        self._to_the_draw = [line for line in lines if line.node.kind == "declare"]

    def _lines(self, path: Path, node: Node, reaches: Floats) -> Iterator[_Line]:
        if node.kind != "bet":
            yield _Line(path, node, reaches)
            return
        movers = self._players if node.player == self._seat else [self._rival]
        for child, chances in enumerate(np.stack([each.chances(node) for each in movers], axis=1)):
            if (after := reaches * chances).any():
                below = self._opening.tree.past_deals(node.children[child], self._opening.texture)
                yield from self._lines([*path, (node, child)], below, after)

    def _baseline(self, line: _Line) -> Any:
        """What the model expects each hole to win. Any guess would do, and a good one saves
        luck."""
        if line.node.kind == "fold":
            return line.node.payoffs[self._seat]
        nodes = [line.node] if self._seat == 0 else map(self._opening.tree.node, line.node.children)
        by_count = np.nan_to_num([self._own.values(node).max(axis=0) for node in nodes])
        if self._seat == 0:
            return by_count[0]
        counts = [
            total(line.reaches[1] * each) + 1e-30 for each in self._rival.by_bucket(line.node)
        ]
        return sum(each * count for each, count in zip(by_count, counts, strict=True)) / sum(counts)

    def sample(self, seed: int) -> Gains:
        """Plays one deal to the turn, and then every hero that could have come there."""
        stream, lines = Stream(seed), self._to_the_draw
        weights = np.array([total(line.reaches) for line in lines])
        if not weights.any():
            return Gains(0, self.by_model)
        line = lines[stream.pick(weights, 1)[0]]
        player, deal = divmod(int(stream.pick(line.reaches.ravel(), 1)[0]), HOLES)
        at = self._play_the_draw(
            line, in_seats(self._seat, self._players[player], self._rival), deal, stream
        )

        samples = [
            each.final_hands(at, count, stream)
            for each, count in zip((self._studied, self._rival), RIVALS, strict=True)
        ]
        if not all(len(each.indexes) for each in samples):
            return Gains(0, self.by_model)
        late, whole = self._score(at, self._baseline(line), samples, stream)
        return Gains(total(weights) * late, self.by_model + total(weights) * whole)

    def _score(
        self, at: Moment, baseline: Floats, rivals: Sequence[Hands], stream: Stream
    ) -> Gains:
        """For each unit of the two players' reach. Arrays are (the attacker and the opening,
        holes)."""
        reaches = np.array([each.reach(at.path) for each in self._players])
        rows, spares = self._own.pick(at, reaches.sum(axis=0), HEROES * GUESSED_A_HERO, stream)
        finals, agrees = zip(
            *(each.draw_to(at, rows, spares) for each in self._players), strict=True
        )
        weights, baseline = reaches[:, rows] / reaches[:, rows].sum(axis=0) * agrees, baseline[rows]
        signed = weights * [[1], [-1]]

        # Few holes can be played for real. A guess at the value of many shows how lucky those few
        # were.
        guesses = [self._opening.guess(at, self._seat, each.indexes) - baseline for each in finals]
        real = slice(int(stream.fractions(1)[0] * GUESSED_A_HERO), None, GUESSED_A_HERO)
        luck = GUESSED_A_HERO * total((signed * guesses)[:, real]) - total(signed * guesses)

        attacking, playing = (each.take(real) for each in finals)
        differs = attacking.indexes != playing.indexes
        heroes = playing.joined(attacking.take(differs))
        found = respond(self._opening.endgame(at), self._seat, heroes, rivals, 1)[1]
        own = np.arange(HEROES)
        attacker = np.where(differs, HEROES + np.cumsum(differs) - 1, own)
        faced, won = found.faced[[attacker, own]], [found.best[attacker], found.played[own]]
        if not (met := total(weights[:, real] * faced)):
            return Gains(0, 0)
        late = total(weights[1, real] * (found.best - found.played)[own])
        whole = total(signed[:, real] * (won - baseline[real] * faced))
        return Gains(late / met, whole / met - luck / total(weights))

    def _play_the_draw(
        self, line: _Line, seats: Sequence[Dealt], deal: int, stream: Stream
    ) -> Moment:
        flop, tree = self._opening.flop, self._opening.tree
        known = seats[0].sets[[deal]] | seats[1].sets[[deal]] | np.uint64(card_set(flop))
        turn, *offers = deal_around(stream.seed(), known, 3)[0].tolist()
        at = Moment(line.path, line.node, Cards((*flop, turn)))
        while (node := at.node).kind in ("declare", "open card"):
            seat, dealt = node.player, seats[node.player]
            if node.kind == "declare":
                child = int(stream.pick(dealt.chances(node)[:, deal], 1)[0])
            else:
                at = at._replace(open_cards=in_seats(seat, offers[seat], at.open_cards[1 - seat]))
                hole, thrown = dealt.cards[deal], IS_THROWN[dealt.masks(at.path)[deal]]
                child = 1 - int(
                    dealt.keeps(
                        at, hole[None, ~thrown], hole[thrown], np.array([offers[seat]], np.uint8)
                    )[0]
                )
            at = at._replace(
                path=[*at.path, (node, child)], node=tree.past_deals(node.children[child])
            )
        return at


def mean_and_error(samples: Sequence[float]) -> tuple[float, float]:
    mean = math.fsum(samples) / len(samples)
    variance = math.fsum((each - mean) ** 2 for each in samples) / (len(samples) - 1)
    return mean, math.sqrt(variance / len(samples))


def attack_flop(opening: Opening, lines: int, stream: Stream, runner: Runner) -> Bounds:
    """The better of the two gains, over so many lines."""
    attacks = [SeatAttack(opening, seat, stream) for seat in (0, 1)]
    chunks = [(attacks[line % 2], stream.seed()) for line in range(lines)]
    found = []
    for gains in Runner(runner.threads).map(lambda chunk: chunk[0].sample(chunk[1]), chunks):
        found.append(gains)
        runner.advance(8)
    by_pair = np.reshape(found, (-1, 2, len(Gains._fields))).mean(axis=1)
    gain, stderr = max(map(mean_and_error, by_pair.T.tolist()))
    return Bounds(max(gain, 0.0), math.inf, stderr)
