"""The benchmark's table and chart."""

import math
from html import escape
from typing import NamedTuple


class Row(NamedTuple):
    name: str
    work: float
    seconds: float
    against: dict[str, float | None]
    chart: bool
    counted: bool  # is `work` its own, and not just what a peer may do in the time?

    @property
    def rate(self) -> float:
        return self.work / self.seconds

    def ratios(self, rows: dict[str, "Row"]) -> list[tuple[str, float, float | None]]:
        return [
            (peer, self.rate / rows[peer].rate, floor)
            for peer, floor in self.against.items()
            if peer in rows
        ]


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def format_table(rows: dict[str, Row]) -> str:
    """Markdown, as it stands in docs/performance.md."""
    lines = ["| Job | Time (ms) | Rate (M/s) | Ratio (floor) |", "|---|--:|--:|---|"]
    for row in rows.values():
        ratios = "; ".join(
            f"{figure(ratio)} x {peer}"
            + (f" ({floor:g}{', MISSED' * (ratio < floor)})" if floor else "")
            for peer, ratio, floor in row.ratios(rows)
        )
        rate = figure(row.rate / 1e6) if row.work > 1 and row.counted else ""
        lines.append(f"| {row.name} | {figure(row.seconds * 1e3)} | {rate} | {ratios} |")
    return "\n".join(lines)


def draw_chart(rows: dict[str, Row]) -> str:
    bars = [(row.name, *row.ratios(rows)[0][:2]) for row in rows.values() if row.chart]
    left, decade, top, step = 300, 105, 44, 26
    bottom = top + step * len(bars)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 {bottom + 30}" '
        'font-family="sans-serif" font-size="13" fill="#24292f">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        '<text x="12" y="24" font-weight="bold">'
        "Times as fast as the peer, on one thread (log scale)</text>",
    ]
    for power in range(4):
        x = left + decade * power
        parts.append(f'<path d="M{x} {top - 4}V{bottom}" stroke="#d0d7de"/>')
        parts.append(f'<text x="{x}" y="{bottom + 18}" text-anchor="middle">{10**power:,}</text>')
    for i, (name, peer, ratio) in enumerate(bars):
        y, width = top + step * i, max(decade * math.log10(ratio), 1)
        parts += [
            f'<text x="{left - 8}" y="{y + 14}" text-anchor="end">{escape(name)}</text>',
            f'<rect x="{left}" y="{y}" width="{width:.0f}" height="19" fill="#2f81b7"/>',
            f'<text x="{left + width + 6:.0f}" y="{y + 14}">{figure(ratio)} &#215; {peer}</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])
