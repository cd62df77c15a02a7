"""Writes a recorded match in PHH, straight from its arrays."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from .._native.play import CALL, FOLD, NO_CARD, REFUSE, Phase, street_order
from ..cards import NAMES
from ..play import MatchRecord
from .phh_writing import field_lines, history_text, table_fields


def histories_of(record: MatchRecord, names: Sequence[str]) -> Iterator[str]:
    table, phases = (
        field_lines(table_fields(record.game, record.betting)),
        street_order(record.game),
    )
    for row, (bots, payoffs) in enumerate(zip(record.bots, record.payoffs, strict=True)):
        about = {"hand": row + 1, "players": [names[bot] for bot in bots]}
        stacks = (payoffs + record.betting.stacks).tolist()
        yield history_text(table + field_lines(about), _Hand(record, row).actions(phases), stacks)


def _text(cards: Iterable[int]) -> str:
    return "".join([NAMES[card] for card in cards])


class _Hand:
    """One row, told phase by phase."""

    def __init__(self, record: MatchRecord, row: int) -> None:
        self.holes, self.board = record.holes[row].tolist(), record.board[row].tolist()
        self.open_cards = record.open_cards[row].tolist()
        columns = record.action_streets, record.action_seats, record.actions, record.amounts
        moves = zip(*(column[row].tolist() for column in columns), strict=True)
        self.moves = deque(move for move in moves if move[0] >= 0)
        self.live = list(range(record.betting.seats))
        self.kept: dict[int, list[int]] = {}  # in this draw
        self.street = self.draw = 0

    def actions(self, phases: Sequence[Phase]) -> Iterator[str]:
        yield from (f"d dh p{seat + 1} {_text(self.holes[0][seat])}" for seat in self.live)
        for phase in phases:
            if phase == "betting":
                yield from self._bet()
            elif phase == "declarations":
                yield from self._declare()
            elif phase == "replacements":
                yield from self._serve()
            else:
                self.street += 1
                cards = self.board[:3] if self.street == 1 else [self.board[self.street + 1]]
                yield f"d db {_text(cards)}"
            if len(self.live) == 1:
                return
        yield from (f"p{seat + 1} sm {_text(self.holes[-1][seat])}" for seat in self.live)

    def _bet(self) -> Iterator[str]:
        while self.moves and self.moves[0][0] == self.street and self.moves[0][2] >= FOLD:
            _, seat, action, total = self.moves.popleft()
            if action == FOLD:
                self.live.remove(seat)
            move = "f" if action == FOLD else "cc" if action == CALL else f"cbr {total}"
            yield f"p{seat + 1} {move}"

    def _declare(self) -> Iterator[str]:
        for seat in self.live:
            hole, (_, _, mask, _) = self.holes[self.draw][seat], self.moves.popleft()
            self.kept[seat] = [card for i, card in enumerate(hole) if not mask >> i & 1]
            thrown = (card for card in hole if card not in self.kept[seat])
            yield f"p{seat + 1} sd {_text(thrown)}".strip()

    def _serve(self) -> Iterator[str]:
        for seat in self.live:
            new = [card for card in self.holes[self.draw + 1][seat] if card not in self.kept[seat]]
            if (open_card := self.open_cards[seat][self.draw]) != NO_CARD:
                yield f"d dh p{seat + 1} {NAMES[open_card]}"
                _, _, answer, _ = self.moves.popleft()
                if answer != REFUSE:
                    yield f"p{seat + 1} sd"
                    continue
                yield f"p{seat + 1} sd {NAMES[open_card]}"
            if new:
                yield f"d dh p{seat + 1} {_text(new)}"
        self.draw += 1
