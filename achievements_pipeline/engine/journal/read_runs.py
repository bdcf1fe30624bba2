"""Reads runs, those that the site's own engine wrote included."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, Literal

import sqlalchemy as sa

from achievements_pipeline.engine.journal.write_runs import UNDO_OF, running_lock
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, Row

Status = Literal["finished", "running", "interrupted", "failed", "refused", "unfinished"]
"""An unfinished row is the site's engine's: it takes no lock, so nothing tells whether it still runs."""

_DETAILS = ("started_by", "actor", "dagster_run_id", "scope", "refusal")


@dataclass(frozen=True)
class LogEntry:
    """One source's part in one backfill, reconcile or undo."""

    id: int
    source: str
    mode: str
    status: Status
    trigger: str
    started_by: str
    actor: str
    started_at: datetime
    finished_at: datetime | None
    added: int
    removed: int
    members_changed: int
    error: str
    refusal: str
    scope: str
    dagster_run_id: str

    @property
    def seconds(self) -> float:
        """How long the run took, or 0 if it has not finished."""
        return ((self.finished_at or self.started_at) - self.started_at).total_seconds()

    @property
    def problem(self) -> str:
        """Why the run failed or was refused, or ''."""
        return self.error or self.refusal


def read_log(
    db: Database,
    *,
    ids: Collection[int] | None = None,
    sources: Collection[str] = (),
    trigger: str | None = None,
    since: date | None = None,
    until: date | None = None,
    dagster_run_id: str | None = None,
    limit: int | None = None,
) -> list[LogEntry]:
    """List the matching entries, newest first. Dates are in UTC, and both ends are included."""
    run = t.sync_runs.c
    details: list[sa.ColumnElement[Any]] = [sa.null().label(name) for name in _DETAILS]
    rows: sa.FromClause = t.sync_runs
    if db.has_pipeline_tables:
        details = [t.run_details.c[name] for name in _DETAILS]
        rows = t.sync_runs.outerjoin(t.run_details, t.run_details.c.run_id == run.id)
    elif dagster_run_id is not None:
        return []

    query = sa.select(t.sync_runs, *details).select_from(rows).order_by(run.id.desc()).limit(limit)
    query = query.where(db.among(run.id, ids))
    if sources:
        query = query.where(run.source_slug.in_(sources))
    if trigger:
        query = query.where(run.trigger == trigger)
    query = query.where(*on_days(run.started_at, since, until))
    if dagster_run_id is not None:
        query = query.where(t.run_details.c.dagster_run_id == dagster_run_id)
    return [_entry(db, row) for row in db.execute(query).all()]


def on_days(
    at: sa.ColumnElement[datetime], since: date | None, until: date | None
) -> list[sa.ColumnElement[bool]]:
    """Return the conditions for a time to be on these days in UTC, or between them."""
    start, end = (each and datetime.combine(each, time(), UTC) for each in (since, until))
    return ([at >= start] if start else []) + ([at < end + timedelta(days=1)] if end else [])


def _status(db: Database, row: Row) -> Status:
    if row.finished_at is not None:
        return "failed" if row.error else "refused" if row.refused else "finished"
    if row.started_by is None:
        return "unfinished"
    is_worked_on = db.is_locked(running_lock(row.source_slug))
    ours = t.sync_runs.join(t.run_details, t.run_details.c.run_id == t.sync_runs.c.id)
    newest = (
        sa.select(sa.func.max(t.sync_runs.c.id))
        .select_from(ours)
        .where(t.sync_runs.c.source_slug == row.source_slug)
    )
    if is_worked_on and db.scalar(newest) == row.id:
        return "running"
    # It may have finished, and let go of the lock, since its row was read.
    has_finished = db.scalar(sa.select(t.sync_runs.c.finished_at).where(t.sync_runs.c.id == row.id))
    return "running" if has_finished else "interrupted"


def _entry(db: Database, row: Row) -> LogEntry:
    return LogEntry(
        id=row.id,
        source=row.source_slug,
        mode="undo" if (row.scope or "").startswith(UNDO_OF) else row.mode,
        status=_status(db, row),
        trigger=row.trigger,
        started_by=row.started_by or "site",
        actor=row.actor or "",
        started_at=row.started_at,
        finished_at=row.finished_at,
        added=row.added,
        removed=row.removed,
        members_changed=row.members_changed,
        error=row.error,
        refusal=row.refusal or "",
        scope=row.scope or "",
        dagster_run_id=row.dagster_run_id or "",
    )


def changes_for_member(db: Database, member_id: int) -> dict[int, tuple[int, int]]:
    """Return, by run id, how many of one member's grants the run added and removed."""
    if not db.has_pipeline_tables:
        return {}
    change = t.run_changes.c
    sums = sa.select(change.run_id, sa.func.sum(change.added), sa.func.sum(change.removed))
    rows = db.execute(sums.where(change.user_id == member_id).group_by(change.run_id))
    return {run_id: (added, removed) for run_id, added, removed in rows}
