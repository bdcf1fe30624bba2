"""Prints. Results go to stdout and the rest to stderr, and nothing that is printed can drive a terminal."""

import dataclasses
import json
from collections.abc import Iterable, Sequence
from datetime import date, datetime

import click

from achievements_pipeline.text import as_lines, printable

_NEVER_WRAP = 1_000_000


def say(line: str = "", *, indent: int = 0, bold: bool = False) -> None:
    """Print one line of a result."""
    click.secho(" " * indent + printable(line), bold=bold or None)


def tell(line: str) -> None:
    """Print progress."""
    click.secho(printable(line), err=True, dim=True)


def warn(line: str) -> None:
    """Print a warning."""
    click.echo(click.style("Warning: ", fg="yellow") + as_lines(line), err=True)


def moment(at: datetime) -> str:
    """Spell a time."""
    return f"{at:%Y-%m-%d %H:%M} UTC"


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], *, indent: int = 0) -> None:
    """Print aligned columns, numbers to the right. A row stays one line, so that grep finds it."""
    from rich.cells import cell_len  # rich is slow to import, and not every command prints a table
    from rich.console import Console
    from rich.segment import Segment, Segments
    from rich.table import Table
    from rich.text import Text

    table, columns = Table(box=None, pad_edge=False, show_header=False), []
    for values in zip(headings, *rows, strict=True):
        lines = [_cell(value) for value in values]
        is_number = any(isinstance(value, int | float) for value in values)
        table.add_column(justify="right" if is_number else "left", width=max(map(cell_len, lines)))
        # A whole column as one cell, and text as bare segments: cell by cell, a long list takes ten seconds.
        columns.append(
            Text("\n".join(lines)) if is_number else Segments(Segment(f"{line}\n") for line in lines)
        )
    table.add_row(*columns)
    console = Console(width=_NEVER_WRAP, force_terminal=False)  # a dumb terminal would be given 80 columns
    laid_out = "".join(segment.text for segment in console.render(table))
    for position, line in enumerate(laid_out.splitlines()):
        click.secho(" " * indent + line.rstrip(), bold=position == 0 or None)


def _cell(value: object) -> str:
    if isinstance(value, int | float):
        return f"{value:,}" if isinstance(value, int) else f"{value:.2f}"
    return "" if value is None else printable(str(value))


def print_json(value: object) -> None:
    """Print dataclasses as JSON, with dates in ISO 8601."""
    click.echo(as_json_text(value))


def as_json_text(value: object) -> str:
    """Return what `print_json` prints."""
    return json.dumps(value, indent=2, default=_plain)


def _plain(value: object) -> object:
    if isinstance(value, date):
        return value.isoformat()
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    raise TypeError(type(value).__name__)
