"""The `dramaha` command."""

import json
import sys
from collections.abc import Sequence

from ..errors import DramahaError
from .arguments import parse_arguments
from .commands import COMMANDS

BAD_INPUT, INTERRUPTED = 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    try:
        arguments = parse_arguments(sys.argv[1:] if argv is None else argv)
        report = COMMANDS[arguments.command](arguments)
    except DramahaError as error:
        line = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in str(error))
        print(f"dramaha: {line}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    if arguments.json:
        print(json.dumps(report, indent=2))
    else:
        from .display import show

        show(arguments.command, report)
    return 0
