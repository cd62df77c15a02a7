"""The one style of table that every command prints."""

from rich import box
from rich.console import RenderableType
from rich.table import Table


def table_of(headings: list[str], rows: list[list[RenderableType]]) -> Table:
    """A heading that starts with > is over numbers."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, show_edge=False)
    for heading in headings:
        numeric = heading.startswith(">")
        table.add_column(
            heading.lstrip(">"),
            justify="right" if numeric else "left",
            no_wrap=numeric or heading in ("hole", "game"),
            overflow="fold",
        )
    for row in rows:
        table.add_row(*row)
    return table
