"""Prints. Results go to stdout and the rest to stderr, and nothing that is printed can drive a terminal."""

import dataclasses
import json
from collections.abc import Iterable, Sequence
from datetime import date, datetime

import click
from rich.cells import cell_len

from achievements_pipeline.text import printable


def say(line: str = "", *, indent: int = 0, bold: bool = False) -> None:
    """Print one line of a result."""
    click.secho(" " * indent + printable(line), bold=bold or None)


def tell(line: str) -> None:
    """Print progress."""
    click.secho(printable(line), err=True, dim=True)


def warn(line: str) -> None:
    """Print a warning."""
    click.echo(click.style("Warning: ", fg="yellow") + printable(line), err=True)


def moment(at: datetime) -> str:
    """Spell a time."""
    return f"{at:%Y-%m-%d %H:%M} UTC"


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], *, indent: int = 0) -> None:
    """Print aligned columns, numbers to the right. A row stays one line, so that grep finds it."""
    values = list(rows)
    texts = [headings, *([_cell(value) for value in row] for row in values)]
    widths = [max(map(cell_len, column)) for column in zip(*texts, strict=True)]
    is_number = [any(isinstance(row[n], int | float) for row in values) for n in range(len(headings))]
    for position, row in enumerate(texts):
        padding = (" " * (width - cell_len(text)) for text, width in zip(row, widths, strict=True))
        cells = (
            pad + text if right else text + pad
            for text, pad, right in zip(row, padding, is_number, strict=True)
        )
        click.secho(" " * indent + "  ".join(cells).rstrip(), bold=position == 0 or None)


def _cell(value: object) -> str:
    if isinstance(value, int | float):
        return f"{value:,}" if isinstance(value, int) else f"{value:.2f}"
    return "" if value is None else printable(str(value))


def print_json(value: object) -> None:
    """Print dataclasses as JSON, with dates in ISO 8601."""
    click.echo(json.dumps(value, indent=2, default=_plain))


def _plain(value: object) -> object:
    if isinstance(value, date):
        return value.isoformat()
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    raise TypeError(type(value).__name__)
