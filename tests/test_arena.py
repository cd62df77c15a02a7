"""`dramaha arena`, against the dealer in arena_dealer.py."""

import contextlib
import io
import json
import os
import random
import subprocess
import sys

import numpy as np
import pytest
from arena_dealer import deal_match, event, hello
from play_support import CALL, FOLD, RAISE, loose, passive, text
from support import HERE

import dramaha_fast as df
from dramaha_fast import arena
from dramaha_fast.cli.bots import load_bot

HOLE = ["7c", "5d", "4h", "3s", "Kc"]
START = [{"t": "hand-start", "seat": 0}, event("deal-hole", seat=0, cards=HOLE)]
OFFER = {"kind": "wager", "fold": True, "call": 5, "raise": {"min_to": 20, "max_to": 20}}
ACT = {"t": "act", "decision": OFFER}


def answer_in(line):
    """What the dealer is sent. A line must hold nothing else."""
    message = json.loads(line)
    assert message in ({"t": "join"}, {"t": "action", "action": message.get("action")})
    return message.get("action", "join")


class Wire:
    """Both of the bot's streams, with the dealer at their far end."""

    def __init__(self, dealer):
        self.dealer, self.unflushed, self.answer = dealer, b"", None

    def readline(self, limit):
        answer, self.answer = self.answer, None
        return json.dumps(self.dealer.send(answer)).encode() + b"\n"

    def write(self, line):
        self.unflushed += line

    def flush(self):
        self.answer, self.unflushed = answer_in(self.unflushed), b""


def play_match(bot, terms, hands, overrules=0.0, seed=1):
    """The score, the dealer's own record of it, and the rows that the bot had after joining."""
    truths, nets, rows = [], [], []

    def watched(seen):
        rows.extend([seen] if truths else [])
        return bot(seen)

    wire = Wire(deal_match(terms, hands, random.Random(1), truths, nets, overrules))
    score = arena.play(watched, wire, wire, seed)
    assert (score.hands, score.chips) == (hands, sum(nets))
    found = [
        (row.seat[0], set(text(row.hand[0]).split()), text(row.board[0]).split(), row.pot[0])
        for row in rows
    ]
    assert found == truths
    return rows


def answers_to(*lines, bot=passive):
    encoded = (line if isinstance(line, bytes) else json.dumps(line).encode() for line in lines)
    sent = io.BytesIO()
    arena.play(bot, io.BytesIO(b"\n".join(encoded) + b"\n"), sent)
    return [answer_in(line) for line in sent.getvalue().splitlines()]


@pytest.mark.parametrize(
    ("name", "ranking", "seats", "terms"),
    [
        ("drawmaha-fl", "high", 2, {}),
        ("drawmaha-27-fl", "2-7", 3, {"ante": 3, "cap": 2}),
        ("drawmaha-dugi-fl", "badugi", 5, {"stack": 43}),
        ("drawmaha-fl", "high", 6, {}),
    ],
)
def test_the_bot_sees_the_real_hand_and_answers_legally(name, ranking, seats, terms):
    rows = play_match(loose, hello(seats, name, **terms), 60)
    assert {row.game for row in rows} == {df.game(ranking, max_draw=5)}
    assert {row.street[0] for row in rows} >= {0, 1, 2}


def test_discards_that_come_back_on_the_board():
    rows = play_match(lambda seen: np.where(seen.legal[:, 0], 31, CALL), hello(6), 150)
    assert any(set(row.discards[0, 0]) & set(row.board[0]) - {255} for row in rows)


def test_no_cap():
    rows = play_match(df.bots.raiser, hello(3, cap=None, stack=10**6), 40)
    assert max(row.least_raise_to[0] for row in rows if row.street[0] == 0) > 50


def test_a_move_that_the_arena_replaced_is_followed():
    play_match(loose, hello(3), 60, overrules=0.3)


def test_a_bot_may_give_amounts():
    play_match(lambda seen: (df.bots.random(seen), seen.most_raise_to), hello(), 20)


def test_a_seed_repeats_the_random_numbers():
    def numbers(seed):
        return [row.random[0] for row in play_match(passive, hello(), 5, seed=seed)]

    assert numbers(1) == numbers(1)
    assert len({*numbers(1), *numbers(2)}) == 2 * len(numbers(1))


def test_every_kind_of_decision_is_warmed_up_before_joining():
    sent, kinds = io.BytesIO(), set()

    def bot(seen):
        assert not sent.getvalue()
        kinds.add((seen.street[0], seen.legal[0, 0]))
        return passive(seen)

    arena.play(bot, io.BytesIO(json.dumps(hello()).encode()), sent)
    assert kinds == {(0, False), (1, False), (1, True), (2, False), (3, False)}
    assert sent.getvalue() == b'{"t":"join"}\n'


def test_the_arena_says_what_is_legal():
    def answer(**changes):
        act = {"t": "act", "decision": {"kind": "wager", "call": 5} | changes}
        return answers_to(hello(), *START, act, bot=df.bots.raiser)[1]

    assert answer() == {"kind": "call"}
    assert answer(**{"raise": {"min_to": 17, "max_to": 17}}) == {"kind": "raise", "to": 17}


def test_an_ante_counts_only_if_it_is_posted():
    def bot(seen):
        pots.append(seen.pot[0])
        return passive(seen)

    pots = []
    answers_to(hello(ante=3), *START, ACT, bot=bot)
    assert pots[-1] == 5 + 10


def test_what_is_unknown_is_skipped():
    longest = json.dumps({"t": "chat", "text": ""}).encode().ljust(65536)
    noise = [b"", b" \r", {"t": "news"}, longest, longest + b"\r"]
    late = [event("rabbit-hunt", seat="x"), ACT | {"mood": 1}, {"t": "match-end"}, b"not read"]
    assert answers_to(*noise, hello(extra=1), *START, *noise, *late) == ["join", {"kind": "call"}]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b"hello", "not a JSON object with a \"t\": 'hello'"),
        (b'{"t":"act"', "not a JSON object"),
        (b"\xff\xfe\x1b[2J", r"not a JSON object.*\\x1b"),
        (b"[" * 60000, "not a JSON object"),
        (b'{"t":' + b"9" * 9000 + b"}", "not a JSON object"),
        ([], "not a JSON object"),
        ({"t": []}, "not a JSON object"),
        (b'{"t":"chat"}'.ljust(65537), "longer than the protocol's 65,536 bytes"),
        (b" " * 10**6, "longer than"),
        (hello(), "second hello"),
        ({"t": "event"}, '"ev" must be an object, but is missing'),
        ({"t": "hand-start", "seat": True}, '"seat" must be a whole number, but is True'),
        ({"t": "hand-start", "seat": 2}, "seat must be from 0 to 1"),
        ({"t": "hand-end", "nets": [1]}, "a whole number for each seat"),
        ({"t": "act", "decision": {"kind": "draw"}}, "asks for a 'draw', but this seat is to bet"),
        (event("deal-community", cards=["7c", "2d", "2h"]), "7c has been dealt already"),
        (event("deal-community", cards=[1, 2, 3]), "a list of cards such as"),
        (event("deal-community", cards=["Xx"]), "cannot read 'Xx'"),
        (event("acted", seat=1, action={"kind": "call"}), "its seat 1 moves out of turn"),
        (event("acted", seat=0, action={"kind": "raise", "to": 25}), "cannot raise to 25"),
        (event("acted", seat=0, action={"kind": "bring-in"}), "no bet called 'bring-in'"),
        (event("draw-result", seat=0, discarded=[], drawn=[]), "turn to discard"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_line_is_named(line, message):
    with pytest.raises(df.DramahaError, match=f"line 4 from the arena: .*{message}"):
        answers_to(hello(), *START, line)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([b""], "ended before the arena's hello"),
        ([ACT], "must be hello"),
        ([hello(proto=2)], "speaks version 2"),
        ([hello(game="holdem-nl")], "'holdem-nl', and this plays drawmaha-fl"),
        ([hello(betting={"kind": "no-limit"})], "a fixed limit"),
        ([hello(seats=10**12)], "seat_count must be from 2 to 9"),
        ([hello(stack=0)], "a stack must be at least 1"),
        ([hello(), ACT], "has not been dealt a hand"),
    ],
)
def test_a_bad_start(lines, message):
    with pytest.raises(df.DramahaError, match=message):
        answers_to(*lines)


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (lambda seen: [0], "illegal move: action 0 is not legal"),
        (lambda seen: [-2], "illegal move: action -2"),
        (lambda seen: [FOLD], "illegal move: action 34"),
        (lambda seen: ([RAISE], [25]), "illegal move: seat 1 cannot raise to 25"),
        (lambda seen: None, "the actions of the bot must be integers"),
    ],
)
def test_a_bad_answer(bot, message):
    with pytest.raises(df.DramahaError, match=message):
        answers_to(hello(), bot=bot)


# The command

NOISY_BOT = """
import atexit, os, subprocess, sys
import numpy as np

print("importing")
atexit.register(os.write, 1, b"leaving")

def act(seen):
    print("thinking")
    print("aloud", file=sys.__stdout__)
    os.write(1, b"raw")
    assert sys.stdin.read() == ""
    return np.where(seen.legal[:, 35], 35, 0b101)

subprocess.run([sys.executable, "-c", "print('child')"])
"""


def run_command(folder, dealer, *words):
    """Returns the exit code, what the dealer did not ask for, and standard error."""
    command = [sys.executable, "-P", "-m", "dramaha_fast", "arena", *words]
    variables = os.environ | {"PYTHONPATH": str(HERE.parent)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        open(folder / "log", "w") as log,
        subprocess.Popen(command, cwd=folder, env=variables, stderr=log, **pipes) as child,
    ):
        answer = None
        with contextlib.suppress(StopIteration):
            while True:
                message, answer = dealer.send(answer), None
                print(json.dumps(message), file=child.stdin, flush=True)
                if message["t"] in ("hello", "act"):
                    if not (line := child.stdout.readline()):
                        break
                    answer = answer_in(line)
        rest, _ = child.communicate(timeout=60)
    return child.returncode, rest, (folder / "log").read_text()


def test_nothing_that_a_bot_prints_reaches_the_arena(tmp_path):
    (tmp_path / "noisy.py").write_text(NOISY_BOT)
    nets = []
    dealer = deal_match(hello(3), 6, random.Random(1), [], nets)
    code, rest, log = run_command(tmp_path, dealer, "noisy:act")
    assert (code, rest) == (0, "")
    for word in ("importing", "thinking", "aloud", "raw", "child", "leaving"):
        assert word in log
    assert f"drawmaha-27-fl: {sum(nets):+,} chips, hands: 6" in log


@pytest.fixture(scope="module")
def strategy():
    return df.solve("2-7", df.Betting("limit", raise_cap=1), levels=2, iterations=5, seed=1)


def test_a_strategy_plays(strategy):
    play_match(strategy, hello(), 4)
    six = df.solve("2-7", df.Betting("limit", [200] * 6), levels=2, iterations=2, seed=1)
    play_match(six, hello(6), 6)


def test_a_strategy_for_another_table_is_refused_before_joining(strategy, tmp_path):
    dealer = deal_match(hello(game="drawmaha-dugi-fl"), 1, random.Random(1), truths := [], [])
    code, rest, log = run_command(tmp_path, dealer, str(HERE / "files" / "strategy-1.zip"))
    assert (code, rest, truths) == (2, "", [])
    assert "dramaha solve -g badugi --max-draw 5" in log
    sent = io.BytesIO()
    with pytest.raises(df.DramahaError, match="seats"):
        arena.play(strategy, io.BytesIO(json.dumps(hello(6)).encode()), sent)
    assert not sent.getvalue()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "some bots").mkdir()
    (tmp_path / "some bots" / "inner_bot.py").write_text("act = abs")
    (tmp_path / "own_bot.py").write_text("act, number = abs, 3\nclass Bots:\n    act = abs")
    (tmp_path / "broken_bot.py").write_text("import not_installed_anywhere")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.mark.usefixtures("folder")
def test_finding_a_bot():
    for name in ("own_bot:act", "own_bot.py:act", "own_bot:Bots.act", "some bots/inner_bot.py:act"):
        assert load_bot(name) is abs
    assert load_bot("dramaha_fast.bots:caller") is df.bots.caller
    with pytest.raises(ModuleNotFoundError, match="not_installed_anywhere"):
        load_bot("broken_bot:act")


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("own_bot", "is not a file: give a strategy file, or module:function"),
        ("own_bot.py", "names no function"),
        ("no_bot:act", "there is no module 'no_bot'"),
        ("own_bot:play", "'own_bot' has no 'play'"),
        ("own_bot:number", "is 3, and not a function"),
        ("own_bot:Bots", "not a function"),
        (".own_bot:act", "not a module's name"),
        ("some bots", "cannot read the strategy"),
    ],
)
def test_a_bot_that_cannot_be_found(name, message):
    with pytest.raises(df.DramahaError, match=message):
        load_bot(name)
