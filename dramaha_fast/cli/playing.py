"""`dramaha play`: deals hands between the person at the terminal and a strategy."""

import contextlib
import io
import itertools
import sys
from argparse import Namespace

import numpy as np
from rich.console import Console
from rich.text import Text

from .._chunks import read_seed
from .._native.play import NO_CARD
from ..cards import Cards, read_cards
from ..descriptions import describe
from ..errors import CardError, DramahaError, quoted
from ..play import Action, Seen, Tables
from ..pots import settle
from ..solver import Strategy
from .moves import (
    STREET_NAMES,
    Move,
    highest_first,
    is_drawing,
    legal_moves,
    mask_for,
    name_move,
    read_move,
    seat_name,
    split_phrases,
    thrown_by,
)
from .reports import Report, table_title
from .strategies import heading, load_strategy

SUIT_STYLES = {"c": "green", "d": "bright_blue", "h": "red", "s": "none"}
HELP = """\
To bet: fold, check, call, bet or raise, or f, x, c, b or r. Give a size as the total for the \
round, as in "raise to 12", or say pot or all-in.
To draw: type the cards to throw, such as "Kd 9c", or pat. An open card takes keep or refuse.
hint shows what the bot would do with your cards, and quit ends the game."""


def play_hands(arguments: Namespace) -> Report:
    strategy, seed = load_strategy(arguments.file), read_seed(arguments.seed)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    stream = sys.stderr if arguments.json else sys.stdout
    console = Console(
        file=stream, markup=False, emoji=False, highlight=False, force_terminal=stream.isatty()
    )
    report, deals = heading(strategy), np.random.default_rng(seed)
    console.print(Text(table_title(report), "bold"))
    console.print("Each hand starts with full stacks. Type help, hint or quit at any time.")
    results: list[int] = []
    with contextlib.suppress(EOFError, KeyboardInterrupt):
        for number in itertools.islice(itertools.count(1), arguments.hands):
            deal = int(deals.integers(2**63))
            table = Tables(1, strategy.game, strategy.betting, deal, auto_reset=False)
            results.append(_Hand(console, strategy, table, seat=number % 2).play(number))
            outcome = f"you {'win' if results[-1] > 0 else 'lose'} {abs(results[-1])}"
            console.print(f"{outcome if results[-1] else 'you break even'}; score {sum(results):+}")
    console.print()
    return report | {
        "seed": seed,
        "hands": len(results),
        "results": results,
        "score": sum(results),
        "mean": sum(results) / strategy.betting.unit / max(len(results), 1),
    }


def _coloured(cards: Cards) -> Text:
    names = str(cards).split()
    return Text(" ").join(Text(name, f"bold {SUIT_STYLES[name[1]]}") for name in names)


class _Hand:
    """One hand, told from the person's seat."""

    def __init__(self, console: Console, strategy: Strategy, table: Tables, seat: int) -> None:
        self.say, self.strategy, self.table, self.seat = console.print, strategy, table, seat
        self.board, self.hole = Cards(), Cards()  # as last shown

    def play(self, number: int) -> int:
        """Returns the chips that the person won."""
        table = self.table
        self.say()
        self.say(Text(f"hand {number}: you are the {seat_name(self.seat, table.seen())}", "bold"))
        while not table.done[0]:
            self._show_new_cards()
            seen = table.seen()
            is_own = seen.seat[0] == self.seat
            move = self._ask(seen) if is_own else Move(int(self.strategy(seen)[0]))
            if not is_own:
                self._tell(move, seen)
            table.step(move.action, move.amount)
        if not table.folded.any():
            self._show_new_cards()
            self._show_down()
        return int(table.payoffs[0, self.seat])

    def _held_by(self, seat: int) -> Cards:
        return highest_first([card for card in self.table.holes[0, seat] if card != NO_CARD])

    def _show_new_cards(self) -> None:
        board = Cards([card for card in self.table.board[0].tolist() if card != NO_CARD])
        hole = self._held_by(self.seat)
        if board != self.board:
            street, pot = STREET_NAMES[len(board) - 2], self.table.committed.sum()
            self.say(f"{street}:".ljust(9), _coloured(board), f"  pot {pot}")
        if len(hole) == 5 and (hole, board) != (self.hole, self.board):
            self.say("you hold:", self._described(hole, board))
        self.board, self.hole = board, hole

    def _described(self, hole: Cards, board: Cards) -> Text:
        halves = describe(hole, board, self.table.game)
        omaha = f"; Omaha: {halves.omaha.text}" if halves.omaha else ""
        return _coloured(hole) + f"   {halves.draw.text}{omaha}"

    def _tell(self, move: Move, seen: Seen) -> None:
        verb, *rest = name_move(move, seen).split()
        card = [_coloured(_open_card(seen))] if seen.legal[0, Action.KEEP] else []
        self.say(f"the bot {verb}s", *rest, *(["the open", *card] if card else []))

    def _show_down(self) -> None:
        holes, game = [self._held_by(seat) for seat in (0, 1)], self.table.game
        self.say("bot has: ", self._described(holes[1 - self.seat], self.board))
        (pot,) = settle(holes, self.board, game, [1, 1]).pots
        takers = {(self.seat,): "yours", (1 - self.seat,): "the bot's", (0, 1): "split"}
        draw = takers.get(pot.draw_winners, "nobody's, so Omaha takes all")
        self.say(f"the draw half is {draw}; the Omaha half is {takers[pot.omaha_winners]}")

    def _ask(self, seen: Seen) -> Move:
        while True:
            self.say(_question(seen), end=" ")
            line = sys.stdin.readline()
            if not line or not sys.stdin.isatty():
                self.say()  # in place of the Enter that a terminal would have shown
            typed = line.strip().lower()
            if not line or typed in ("q", "quit", "exit"):
                raise EOFError
            try:
                if typed in ("help", "h", "?"):
                    self.say(HELP)
                elif typed == "hint":
                    self.say(self._hint(seen))
                elif typed:
                    return _read_answer(typed, seen)
            except DramahaError as error:
                self.say(Text(str(error), "yellow"))

    def _hint(self, seen: Seen) -> str:
        chances, parts = self.strategy.probabilities(seen)[0], []
        for action in sorted(np.flatnonzero(chances).tolist(), key=lambda each: -chances[each]):
            is_throw = 0 < action < Action.KEEP
            name = f"throw {thrown_by(action, seen)}" if is_throw else name_move(Move(action), seen)
            parts.append(f"{name} ({chances[action]:.0%})")
        return f"the bot would {' or '.join(parts)}"


def _open_card(seen: Seen) -> Cards:
    return Cards([int(seen.open_cards[0, seen.seat[0], 0])])


def _question(seen: Seen) -> str:
    if is_drawing(seen):
        return f"cards to throw (up to {seen.game.max_draw}), or pat?"
    if seen.legal[0, Action.KEEP]:
        return f"keep or refuse the open {_open_card(seen)}?"
    names = [name_move(Move(each), seen) for each in legal_moves(seen) if each < Action.RAISE]
    if least := int(seen.least_raise_to[0]):
        most = seen.most_raise_to[0]
        span = f"-{most}" if most > least else ""
        names.append(name_move(Move(Action.RAISE, least), seen) + span)
    *others, last = names
    return f"pot {seen.pot[0]}: {', '.join(others)}{' or ' if others else ''}{last}?"


def _read_answer(typed: str, seen: Seen) -> Move:
    if is_drawing(seen):
        return Move(_read_discard(typed, seen))
    if seen.legal[0, Action.KEEP]:
        typed = {"k": "keep", "r": "refuse"}.get(typed, typed)
    phrases = split_phrases(f"raise {typed}" if typed.isdecimal() else typed)
    if len(phrases) != 1:
        raise DramahaError(f"type one action, not {quoted(typed)}")
    return read_move(phrases[0], seen)


def _read_discard(typed: str, seen: Seen) -> int:
    if typed in ("p", "pat", "stand", "stand pat", "none", "0", "draw 0"):
        return 0
    for verb in ("throw", "discard"):
        typed = typed.removeprefix(verb)
    try:
        cards = read_cards(typed, "the discard", range(1, 6))
    except CardError:
        example = thrown_by(0b11000, seen)
        raise DramahaError(f"name each card to throw, as in {example}, or say pat") from None
    return mask_for(cards, seen)
