"""A seat at poker-arena, by version 1 of its wire protocol: one JSON object to a line.

The arena's events are the record of a hand, this seat's own moves included, since it replaces one
that comes late. They are told to a `LiveHand`, which gives the bot its row.
"""

import contextlib
import dataclasses
import itertools
import json
import random
import time
from collections.abc import Iterator
from typing import Any, BinaryIO

from ._chunks import read_seed
from ._native.play import MAX_CHIPS
from .cards import NAMES, cards_in_mask
from .errors import DramahaError, GameError, quoted, whole_number
from .games import Game, game
from .play import Action, Betting, LiveHand, Seen, Tables
from .play.actions import explain_refusal, read_answer
from .play.matches import Bot

Message = dict[str, Any]

VERSION = 1
LONGEST_LINE = 65536
GAMES = {"drawmaha-fl": "high", "drawmaha-27-fl": "2-7", "drawmaha-dugi-fl": "badugi"}
MAX_DRAW = 5  # in all three
WARM_UP_HANDS, WARM_UP_SECONDS = 4, 1.0  # the arena waits only ten seconds for `join`

_MESSAGES = ("hello", "hand-start", "event", "act", "hand-end", "match-end")


@dataclasses.dataclass
class Score:
    """How the bot has done. `slowest` is its longest decision, in seconds."""

    game: str
    seed: int
    hands: int = 0
    chips: int = 0
    slowest: float = 0.0


def play(bot: Bot, incoming: BinaryIO, outgoing: BinaryIO, seed: int | None = None) -> Score:
    """Plays until the match ends, or the arena hangs up."""
    seed, messages = read_seed(seed), _read_messages(incoming)
    number, hello = next(messages, (0, None))
    if hello is None:
        raise DramahaError("the input ended before the arena's hello")
    with _blaming_line(number):
        table = _Table(hello, seed)
    _check_game(bot, table.game)
    _warm_up(bot, table.game, table.betting)
    _send(outgoing, {"t": "join"})

    for number, message in messages:
        if message["t"] == "match-end":
            break
        began = time.perf_counter()
        with _blaming_line(number):
            seen = table.follow(message)
        if seen is not None:
            action, total = _ask(bot, seen)
            with _blaming_line(number):
                move = _spell_move(seen, action, total, message["decision"])
            _send(outgoing, {"t": "action", "action": move})
            table.score.slowest = max(table.score.slowest, time.perf_counter() - began)
    return table.score


def _ask(bot: Bot, seen: Seen) -> tuple[int, int]:
    """The bot's action, and the total of a bet or raise. As in `match`, it must be legal."""
    answer = bot(seen)
    try:
        actions, amounts = read_answer(answer, "the bot", 1)
    except TypeError as error:
        raise DramahaError(str(error)) from None
    action, total = int(actions[0]), 0
    is_legal = 0 <= action < seen.legal.shape[1] and seen.legal[0, action]
    if is_legal and action == Action.RAISE:
        total = int(seen.least_raise_to[0] if amounts is None else amounts[0])  # limit has one size
        is_legal = seen.least_raise_to[0] <= total <= seen.most_raise_to[0]
    if not is_legal:
        reason = explain_refusal(seen, 0, action, total)
        raise DramahaError(f"the bot made an illegal move: {reason}")
    return action, total


# The wire


def _read_messages(incoming: BinaryIO) -> Iterator[tuple[int, Message]]:
    """With their line numbers. The protocol says to skip blank lines and unknown messages."""
    for number in itertools.count(1):
        line = incoming.readline(LONGEST_LINE + len(b"\r\n"))
        if not line:
            return
        with _blaming_line(number):
            if len(line.removesuffix(b"\n").removesuffix(b"\r")) > LONGEST_LINE:
                raise DramahaError(f"it is longer than the protocol's {LONGEST_LINE:,} bytes")
            if line.isspace():
                continue
            message = _parse(line)
        if message["t"] in _MESSAGES:
            yield number, message


def _parse(line: bytes) -> Message:
    try:
        message = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict) or not isinstance(message.get("t"), str):
        text = quoted(line.decode(errors="replace").strip())
        raise DramahaError(f'it is not a JSON object with a "t": {text}')
    return message


def _send(outgoing: BinaryIO, message: Message) -> None:
    outgoing.write(json.dumps(message, separators=(",", ":")).encode() + b"\n")
    outgoing.flush()


@contextlib.contextmanager
def _blaming_line(number: int) -> Iterator[None]:
    try:
        yield
    except (DramahaError, TypeError) as error:
        raise DramahaError(f"line {number:,} from the arena: {error}") from None


def _field(message: Message, name: str, kind: type) -> Any:
    if type(value := message.get(name)) is not kind:
        words = {int: "a whole number", str: "text", list: "a list", dict: "an object"}
        found = f"is {quoted(value)}" if name in message else "is missing"
        raise DramahaError(f'"{name}" must be {words[kind]}, but {found}')
    return value


def _cards(message: Message, name: str) -> list[str]:
    """The library would also read numbers, which the arena's cards never are."""
    cards: list[str] = _field(message, name, list)
    if not all(isinstance(card, str) for card in cards):
        raise DramahaError(f'"{name}" must be a list of cards such as "As", not {quoted(cards)}')
    return cards


# Before the first hand


def _check_game(bot: Bot, dealt: Game) -> None:
    if isinstance(solved := getattr(bot, "game", None), Game) and solved != dealt:
        raise GameError(
            f"this strategy plays {solved}, and the arena deals {dealt.name} with up to {MAX_DRAW} "
            f"discards: make one with dramaha solve -g {dealt.name} --max-draw {MAX_DRAW}"
        )


def _warm_up(bot: Bot, dealt: Game, betting: Betting) -> None:
    """Asks for each kind of decision, so that what the bot builds on first use is there in time."""
    began = time.perf_counter()
    for seed in range(WARM_UP_HANDS):
        table, asked = Tables(1, dealt, betting, seed, auto_reset=False), set()
        while not table.done[0]:
            seen = table.seen()
            is_drawing = bool(seen.legal[0, 0])
            if (kind := (int(seen.street[0]), is_drawing)) not in asked:
                asked.add(kind)
                _ask(bot, seen)
            table.step(2**seed - 1 if is_drawing else Action.CALL)
        if time.perf_counter() - began > WARM_UP_SECONDS:
            return


def _read_betting(hello: Message) -> Betting:
    """Without the ante. In these games the arena can announce one that it never collects."""
    stakes, limits = _field(hello, "stakes", dict), _field(hello, "betting", dict)
    if (kinds := (stakes.get("kind"), limits.get("kind"))) != ("blinds", "fixed-limit"):
        raise DramahaError(f"Drawmaha there has blinds and a fixed limit, not {quoted(kinds)}")
    seats = whole_number(_field(hello, "seat_count", int), "seat_count", 2, 9)
    stack = _field(hello, "starting_stack", int)
    blinds = [_field(stakes, name, int) for name in ("small_blind", "big_blind")]
    # With no cap, one is named that no round can reach.
    cap = MAX_CHIPS if limits.get("raise_cap") is None else _field(limits, "raise_cap", int)
    return Betting("limit", [stack] * seats, blinds, raise_cap=cap)


# Following the hands


class _Table:
    """The arena's button is its seat 0, and ours is the last."""

    def __init__(self, hello: Message, seed: int) -> None:
        if hello["t"] != "hello":
            raise DramahaError(f"the first message must be hello, not {quoted(hello['t'])}")
        if (version := _field(hello, "proto", int)) != VERSION:
            raise DramahaError(f"it speaks version {quoted(version)}, and this speaks {VERSION}")
        if (name := _field(hello, "game_id", str)) not in GAMES:
            raise DramahaError(f"it deals {quoted(name)}, and this plays {', '.join(GAMES)}")
        self.game, self.betting = game(GAMES[name], max_draw=MAX_DRAW), _read_betting(hello)
        self.score, self._seeds = Score(name, seed), random.Random(seed)
        self._stacks, self._ante = self.betting.stacks, 0
        self._seat: int | None = None
        self._live: LiveHand | None = None

    def follow(self, message: Message) -> Seen | None:
        """Returns what the bot sees, if the message asks it to act."""
        match message["t"]:
            case "hello":
                raise DramahaError("it is a second hello")
            case "hand-start":
                self._seat, self._live, self._ante = self._seat_in(message), None, 0
            case "event":
                self._follow_event(_field(message, "ev", dict))
            case "act":
                _field(message, "decision", dict)
                return self._hand.seen()
            case "hand-end":
                nets = self._by_our_seats(message, "nets")
                self.score.chips += nets[self._hand.seat]
                self.score.hands += 1
                self._seat = self._live = None
        return None

    def _follow_event(self, event: Message) -> None:
        match _field(event, "event", str):
            case "hand-start":
                self._stacks = self._by_our_seats(event, "stacks")
            case "post" if event.get("kind") == "ante":
                self._ante = max(self._ante, _field(event, "amount", int))
            case "deal-hole" if (seat := self._seat_in(event)) == self._seat:
                hole, seed = _cards(event, "cards"), self._seeds.getrandbits(64)
                betting = dataclasses.replace(self.betting, stacks=self._stacks, antes=self._ante)
                self._live = LiveHand(self.game, betting, seat, hole, seed)
            case "deal-community":
                self._hand.deal(board=_cards(event, "cards"))
            case "acted":
                self._follow_bet(event, _field(event, "action", dict))
            case "draw-result" if self._mover_in(event) == self._seat:
                self._hand.discard(_cards(event, "discarded"))
                self._hand.deal(hole=_cards(event, "drawn"))
            case "draw-result":
                count = whole_number(_field(event, "count", int), "count", 0, MAX_DRAW)
                self._hand.step(2**count - 1)

    def _follow_bet(self, event: Message, move: Message) -> None:
        self._mover_in(event)
        match _field(move, "kind", str):
            case "fold":
                self._hand.step(Action.FOLD)
            case "check" | "call":
                self._hand.step(Action.CALL)
            case "bet" | "raise":
                self._hand.step(Action.RAISE, _field(move, "to", int))
            case kind:
                raise DramahaError(f"Drawmaha has no bet called {quoted(kind)}")

    @property
    def _hand(self) -> LiveHand:
        if self._live is None:
            raise DramahaError("this seat has not been dealt a hand")
        return self._live

    def _seat_in(self, message: Message) -> int:
        seats = self.betting.seats
        return (whole_number(_field(message, "seat", int), "seat", 0, seats - 1) - 1) % seats

    def _mover_in(self, event: Message) -> int:
        if (seat := self._seat_in(event)) != self._hand.player:
            raise DramahaError(f"its seat {event['seat']} moves out of turn")
        return seat

    def _by_our_seats(self, message: Message, name: str) -> tuple[int, ...]:
        chips = _field(message, name, list)
        if len(chips) != self.betting.seats or set(map(type, chips)) != {int}:
            raise DramahaError(f'"{name}" must have a whole number for each seat: {quoted(chips)}')
        return (*chips[1:], chips[0])


def _spell_move(seen: Seen, action: int, total: int, decision: Message) -> Message:
    """The arena has the last word on what is legal. A bet that it does not offer becomes a call."""
    is_draw = action < Action.KEEP
    if (kind := _field(decision, "kind", str)) != ("draw" if is_draw else "wager"):
        due = "discard" if is_draw else "bet"
        raise DramahaError(f"it asks for a {quoted(kind)}, but this seat is to {due}")
    if is_draw:
        thrown = cards_in_mask(seen.hand[0].tolist(), action)
        return {"kind": "discard", "cards": [NAMES[card] for card in thrown]}
    for kind in ("bet", "raise"):
        if action == Action.RAISE and kind in decision:
            offer = _field(decision, kind, dict)
            least, most = _field(offer, "min_to", int), _field(offer, "max_to", int)
            return {"kind": kind, "to": max(least, min(total, most))}
    if decision.get("check"):
        return {"kind": "check"}
    return {"kind": "fold" if action == Action.FOLD else "call"}
