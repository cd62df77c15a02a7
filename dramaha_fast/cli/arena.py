"""The work of `dramaha arena`: keeping the protocol's streams from the bot."""

import dataclasses
import os
import sys
from argparse import Namespace
from typing import BinaryIO

from .. import arena
from ..errors import DramahaError
from .bots import load_bot
from .reports import Report


def run_arena(arguments: Namespace) -> Report:
    incoming, outgoing = _take_streams()
    with incoming, outgoing:
        bot = load_bot(arguments.bot)
        if incoming.isatty():
            print("waiting for the arena's hello: see dramaha arena --help", file=sys.stderr)
        return dataclasses.asdict(arena.play(bot, incoming, outgoing, arguments.seed))


def _take_streams() -> tuple[BinaryIO, BinaryIO]:
    """From here on, standard input is empty and standard output is standard error, for C code and
    child processes too. They are never given back, since a bot may print as Python exits."""
    if sys.stdin is None:
        raise DramahaError("standard input is closed, and the arena speaks on it")
    incoming, outgoing = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115  (returned)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return incoming, outgoing
