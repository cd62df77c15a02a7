"""`pytest bench` times each job beside its peer, and prints the ratios."""

from pathlib import Path

import pytest
from report import Row, draw_chart, format_table

ROWS: dict[str, Row] = {}


def pytest_addoption(parser):
    parser.addoption("--chart", type=Path, help="write the ratios to this SVG file")


@pytest.fixture
def measure(benchmark, request):
    """Times `job`, which does `work` of the units that its peers are counted in.

    `against` maps the name of each peer to the floor for that ratio, or to None.
    """

    def measure(name, job, work, against=None, rounds=9, chart=False, warmups=1):
        benchmark.pedantic(job, rounds=rounds, warmup_rounds=warmups)
        counted = getattr(request.module, "WORK_IS_OWN", True)
        ROWS[name] = Row(name, work, benchmark.stats.stats.min, against or {}, chart, counted)

    return measure


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter, config):
    terminalreporter.section("ratios, from the best round of each")
    terminalreporter.write_line(format_table(ROWS))
    if path := config.getoption("--chart"):
        path.write_text(draw_chart(ROWS), encoding="utf-8")
