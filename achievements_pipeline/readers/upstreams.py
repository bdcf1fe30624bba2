"""The record of each reading of an upstream: how many rows it then had, and what went wrong."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from achievements_pipeline.readers.files.kinds import FILE_KINDS
from achievements_pipeline.rules.declared.kinds import KINDS, READERS
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import now
from achievements_pipeline.store.contributions import of_kind
from achievements_pipeline.store.database import Database, day


@dataclass(frozen=True)
class Upstream:
    """A table that sources read, and the column that dates its rows."""

    table: sa.Table
    dated_by: sa.ColumnElement[object] | None = None
    kinds: tuple[str, ...] = ()
    """The kinds of declared work, where the table holds several."""


UPSTREAMS = {
    "libraries": Upstream(t.library_versions, t.versions.c.release_date),
    "commits": Upstream(t.commits, t.commits.c.committed_at),
    "authors": Upstream(t.members),
    **{name: Upstream(kind.table, kind.dated_by) for name, kind in FILE_KINDS.items()},
}

DECLARED_UPSTREAMS = {
    name: Upstream(
        t.contributions,
        t.contributions.c.done_at,
        tuple(each for each in KINDS if KINDS[each].reads[:1] == (name,)),
    )
    for name in READERS
}
"""Those that exist only where an achievement is declared from them."""

REPOSITORIES = "repositories"
"""Stands for an upstream where a named repository cannot be read. That fails no source."""


@dataclass(frozen=True)
class Size:
    """An upstream's state after a run read or observed it."""

    rows: int
    rows_before: int | None
    newest: date | None


def record_reading(db: Database, name: str, dagster_run_id: str, error: str = "") -> Size:
    """Count an upstream's rows, and note them with any error for the later steps of the run."""
    upstream, column = (UPSTREAMS | DECLARED_UPSTREAMS)[name], t.readings.c
    own = of_kind(*upstream.kinds) if upstream.kinds else sa.true()
    rows, dated_by = db.count(upstream.table, own), upstream.dated_by
    newest = None if dated_by is None else db.scalar(sa.select(day(sa.func.max(dated_by))).where(own))
    before = db.scalar(
        sa.select(column.row_count).where(column.upstream == name).order_by(column.id.desc()).limit(1)
    )
    db.execute(
        t.readings.insert().values(
            happened_at=now(), upstream=name, dagster_run_id=dagster_run_id, row_count=rows, error=error
        )
    )
    return Size(rows, before, newest)


def note_unreadable(db: Database, dagster_run_id: str, error: str) -> None:
    """Note, for the end of the run, that named repositories could not be read."""
    row = {"upstream": REPOSITORIES, "dagster_run_id": dagster_run_id, "row_count": 0, "error": error}
    db.execute(t.readings.insert().values(happened_at=now(), **row))


def reading_errors(db: Database, dagster_run_id: str, names: Collection[str] = UPSTREAMS) -> list[str]:
    """List what went wrong when this run read these upstreams."""
    column = t.readings.c
    failed = sa.select(column.error).where(
        column.dagster_run_id == dagster_run_id, column.upstream.in_(list(names)), column.error != ""
    )
    return list(db.execute(failed.order_by(column.id)).scalars())


def note_sizes(db: Database, dagster_run_id: str) -> None:
    """Count again each upstream that was ever read, after a person has dropped rows."""
    read = sa.select(t.readings.c.upstream).where(t.readings.c.upstream != REPOSITORIES).distinct()
    for name in db.execute(read).scalars().all():
        record_reading(db, name, dagster_run_id)
