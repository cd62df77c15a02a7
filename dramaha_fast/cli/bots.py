"""Finds a bot that is named on the command line."""

import importlib
import os
import sys
from pathlib import Path
from typing import Any

from ..errors import DramahaError, quoted
from ..play.matches import Bot
from .files import load_strategy


def load_bot(text: str) -> Bot:
    source, _, name = text.rpartition(":")
    if not os.path.isfile(text) and source and all(map(str.isidentifier, name.split("."))):
        bot: Bot = _load_function(source, name)
        if not callable(bot) or isinstance(bot, type):
            raise DramahaError(f"{quoted(text)} is {quoted(bot)}, and not a function of a Seen")
        return bot
    if text.endswith(".py") or not os.path.exists(text):
        problem = "names no function" if os.path.exists(text) else "is not a file"
        raise DramahaError(
            f"{quoted(text)} {problem}: give a strategy file, or module:function, as in mybot:act"
        )
    return load_strategy(text)


def _load_function(source: str, name: str) -> Any:
    """A module may also be given as its file's path."""
    folder, module = Path(), source
    if source.endswith(".py") or Path(source).name != source:
        folder, module = Path(source).parent, Path(source).name.removesuffix(".py")
    sys.path.insert(0, str(folder.absolute()))

    found: Any = None
    parts = module.split(".")
    for depth, part in enumerate(parts, 1):
        path = ".".join(parts[:depth])
        if not part:
            raise DramahaError(f"{quoted(source)} is not a module's name")
        try:
            found = importlib.import_module(path)
        except ModuleNotFoundError as error:
            if error.name != path:
                raise  # the bot's own import failed
            found = getattr(found, part, None)  # as dramaha_fast.bots is
            if found is None:
                where = f"in {sys.path[0]!r} or installed"
                raise DramahaError(f"there is no module {quoted(module)}, {where}") from None
    for part in name.split("."):
        if not hasattr(found, part):
            raise DramahaError(f"{quoted(source)} has no {quoted(name)}")
        found = getattr(found, part)
    return found
