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
from .choices import STREET_NAMES, choices_at, is_drawing, seat_name
from .files import load_strategy
from .moves import Move, highest_first, mask_for, name_for_hand, read_move, split_phrases, thrown_by
from .reports import Report, heading, table_title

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
    report, deals = heading(strategy.game, strategy.betting), np.random.default_rng(seed)
    console.print(Text(table_title(report), "bold"))
    console.print("Each hand starts with full stacks. Type help, hint or quit at any time.")
    results: list[int] = []
    with contextlib.suppress(EOFError, KeyboardInterrupt):
        for number in itertools.islice(itertools.count(1), arguments.hands):
            deal = int(deals.integers(2**63))
            table = Tables(1, strategy.game, strategy.betting, deal, auto_reset=False)
            seat = -number % strategy.betting.seats  # the button first, and then it moves on
            results.append(_Hand(console, strategy, table, seat).play(number))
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
        self.say(Text(f"hand {number}: you are the {seat_name(self.seat, table.betting)}", "bold"))
        while not table.done[0]:
            self._show_new_cards()
            seen = table.seen()
            is_own = seen.seat[0] == self.seat
            move = self._ask(seen) if is_own else Move(int(self.strategy(seen)[0]))
            if not is_own:
                self._tell(move, seen)
            table.step(move.action, move.amount)
        if (~table.folded).sum() > 1:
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
        is_live = not self.table.folded[0, self.seat]
        if is_live and len(hole) == 5 and (hole, board) != (self.hole, self.board):
            self.say("you hold:", self._described(hole, board))
        self.board, self.hole = board, hole

    def _described(self, hole: Cards, board: Cards) -> Text:
        halves = describe(hole, board, self.table.game)
        omaha = f"; Omaha: {halves.omaha.text}" if halves.omaha else ""
        return _coloured(hole) + f"   {halves.draw.text}{omaha}"

    def _tell(self, move: Move, seen: Seen) -> None:
        verb, *rest = choices_at(seen).name(*move).split()
        card = [_coloured(_open_card(seen))] if seen.legal[0, Action.KEEP] else []
        self.say(
            f"the {self._name(int(seen.seat[0]))} {verb}s",
            *rest,
            *(["the open", *card] if card else []),
        )

    def _name(self, seat: int) -> str:
        return "bot" if self.table.betting.seats == 2 else seat_name(seat, self.table.betting)

    def _show_down(self) -> None:
        """Names the winners of the main pot."""
        folded = self.table.folded[0]
        holes = [None if is_out else self._held_by(seat) for seat, is_out in enumerate(folded)]
        for seat, hole in enumerate(holes):
            if hole and seat != self.seat:
                self.say(f"{self._name(seat)} has: ", self._described(hole, self.board))
        (pot,) = settle(holes, self.board, self.table.game, [1] * len(holes)).pots
        draw, omaha = self._whose(pot.draw_winners), self._whose(pot.omaha_winners)
        self.say(f"the draw half is {draw}; the Omaha half is {omaha}")

    def _whose(self, seats: tuple[int, ...]) -> str:
        if len(seats) != 1:
            return "split" if seats else "nobody's, so Omaha takes all"
        return "yours" if seats[0] == self.seat else f"the {self._name(seats[0])}'s"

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
            name = name_for_hand(action, seen)
            parts.append(f"{name} ({chances[action]:.0%})")
        return f"the bot would {' or '.join(parts)}"


def _open_card(seen: Seen) -> Cards:
    return Cards([int(seen.open_cards[0, seen.seat[0], 0])])


def _question(seen: Seen) -> str:
    if is_drawing(seen):
        return f"cards to throw (up to {seen.game.max_draw}), or pat?"
    if seen.legal[0, Action.KEEP]:
        return f"keep or refuse the open {_open_card(seen)}?"
    choices = choices_at(seen)
    names = [choices.name(each) for each in choices.actions if each < Action.RAISE]
    if least := int(seen.least_raise_to[0]):
        most = seen.most_raise_to[0]
        span = f"-{most}" if most > least else ""
        names.append(choices.name(Action.RAISE, least) + span)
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
    return read_move(phrases[0], choices_at(seen))


def _read_discard(typed: str, seen: Seen) -> int:
    if typed in ("p", "pat", "stand", "stand pat", "none", "0", "draw 0"):
        return 0
    for verb in ("throw", "discard"):
        typed = typed.removeprefix(verb)
    try:
        cards = read_cards(typed, "the discard", range(1, 6))
    except CardError:
        example = thrown_by(0b11000, seen.hand[0].tolist())
        raise DramahaError(f"name each card to throw, as in {example}, or say pat") from None
    return mask_for(cards, seen)
