"""Markdown for Dagster's UI, which would otherwise render links and images out of people's names."""

import re
from collections.abc import Iterable, Sequence

import dagster as dg

from achievements_pipeline.text import printable


def escaped(value: object) -> str:
    """Return the value as markdown that shows as that very text."""
    text = f"{value:,}" if isinstance(value, int) else printable(str(value))
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> dg.MarkdownMetadataValue:
    """Return rows as a table."""
    lines = [headings, ["---"] * len(headings), *([escaped(cell) for cell in row] for row in rows)]
    return dg.MetadataValue.md("\n".join(f"| {' | '.join(line)} |" for line in lines))
