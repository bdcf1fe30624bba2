"""The one shape of evidence, and the source that gives it.

A source's evidence is the one statement of what it supports: backfill, reconcile, explain and the pages
all read it.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from achievements_pipeline.store.database import Database, Select


class Evidence(NamedTuple):
    """A member did a piece of work. The key names the work, not its row, and may be given many times."""

    member_id: int
    key: str
    row_id: int
    date: date | None


Finder = Callable[[Database], Select | Iterable[Evidence]]


@dataclass(frozen=True)
class Source:
    """Where an achievement's automatic grants come from."""

    slug: str
    reads: tuple[str, ...]
    """The upstream assets that fill its tables."""
    points_at: str
    """The Django model of the evidence's row, as `app_label.model`."""
    description: str
    find: Finder

    @staticmethod
    def of(slug: str, find: Finder, *, reads: tuple[str, ...], points_at: str) -> "Source":
        """Make a source of a function, whose docstring says what earns a grant."""
        return Source(slug, reads, points_at, find.__doc__ or "", find)

    @property
    def asset_name(self) -> str:
        """The key of the source's Dagster asset."""
        return self.slug.replace("-", "_")

    def evidence(self, db: Database) -> sa.FromClause:
        """Return the evidence as a table with the columns of `Evidence`, inactive members included."""
        found = self.find(db)
        if isinstance(found, sa.Select):
            named = zip(found.selected_columns, Evidence._fields, strict=True)
            return found.with_only_columns(*(column.label(name) for column, name in named)).subquery()
        kinds = (sa.Integer(), sa.Text(), sa.BigInteger(), sa.Date())
        return db.inline(dict(zip(Evidence._fields, kinds, strict=True)), list(found))
