"""Prints. Results go to stdout and the rest to stderr, and nothing that is printed can drive a terminal."""

import dataclasses
import json
from collections.abc import Iterable, Sequence
from datetime import date, datetime

import click

from achievements_pipeline.text import as_lines, printable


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
    from rich.cells import cell_len  # slow to import, and not every command prints a table

    columns = []
    for values in zip(headings, *rows, strict=True):
        cells = [_cell(value) for value in values]
        pad = str.rjust if any(isinstance(value, int | float) for value in values) else str.ljust
        widths = [len(each) if each.isascii() else cell_len(each) for each in cells]
        widest = max(widths)
        columns.append([pad(each, len(each) + widest - own) for each, own in zip(cells, widths, strict=True)])
    heading, *lines = (" " * indent + "  ".join(cells).rstrip() for cells in zip(*columns, strict=True))
    click.secho(heading, bold=True)
    if lines:
        click.echo("\n".join(lines))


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
