"""The work of `dramaha chart`: which kind of file it reads, and the files that it writes."""

import csv
import io
from argparse import Namespace

from .._files import check_writable, write_whole
from ..errors import DramahaError, quoted
from ..solver import Solution
from .files import file_errors, load_solved
from .reports import Report, finite
from .solution_charts import chart_solution
from .strategy_charts import chart_strategy


def run_chart(arguments: Namespace) -> Report:
    for kind in ("svg", "csv"):
        if (path := getattr(arguments, kind)) is None:
            continue
        # Or `--svg 2-7.strategy` would overwrite a strategy, and `--svg raise call` lose an action.
        if not path.lower().endswith(f".{kind}"):
            raise DramahaError(f"--{kind} takes a name that ends in .{kind}, not {quoted(path)}")
        if arguments.hand is not None:
            raise DramahaError(f"--{kind} is for the whole range: leave out --hand")
        with file_errors("write", path):
            check_writable(path)
    if arguments.by_hand and arguments.csv is None:
        raise DramahaError("--by-hand needs --csv, such as --csv hands.csv")

    solved = load_solved(arguments.file)
    if isinstance(solved, Solution):
        report, rows = chart_solution(solved, arguments)
    else:
        report, rows = chart_strategy(solved, arguments)
    if arguments.svg is not None:
        from .pictures import draw_svg  # which loads rich

        with file_errors("write", arguments.svg), write_whole(arguments.svg) as file:
            file.write(draw_svg(report).encode())
    if arguments.csv is not None:
        with file_errors("write", arguments.csv), write_whole(arguments.csv) as file:
            text = io.TextIOWrapper(file, "utf-8", newline="")
            csv.writer(text).writerows(map(finite, rows))
            text.detach()
    return report
