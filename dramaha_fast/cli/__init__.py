"""The `dramaha` command: `arguments` reads the line, `commands` answers, and `display` prints."""

import codecs
import io
import json
import os
import sys
from collections.abc import Sequence

from ..errors import DramahaError, printable
from .arguments import parse_arguments, spell_as_options
from .commands import COMMANDS
from .reports import finite

CLOSED_PIPE, BAD_INPUT, INTERRUPTED = 1, 2, 130

_IN_ASCII = str.maketrans("♣♧♦♢♥♡♠♤", "ccddhhss", "\ufe0e\ufe0f") | {ord("±"): "+/-"}


def main(argv: Sequence[str] | None = None) -> int:
    codecs.register_error("dramaha", _spell_in_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="dramaha")
    try:
        _run(sys.argv[1:] if argv is None else argv)
    except DramahaError as error:
        print(f"dramaha: {printable(spell_as_options(str(error)))}", file=sys.stderr)
        return BAD_INPUT
    except MemoryError:
        print("dramaha: this needs more memory than the process may use", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return CLOSED_PIPE
    return 0


def _run(argv: Sequence[str]) -> None:
    try:
        arguments = parse_arguments(argv)
        report = COMMANDS[arguments.command](arguments)
        if arguments.json:
            print(json.dumps(finite(report), indent=2))
        else:
            from .display import show

            show(arguments, report)
    finally:
        sys.stdout.flush()  # so that a closed pipe is noticed here, even after --help


def _spell_in_ascii(error: UnicodeError) -> tuple[str, int]:
    """What to print for characters that a stream's encoding lacks."""
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_IN_ASCII)
    return text.encode("ascii", "backslashreplace").decode(), error.end
