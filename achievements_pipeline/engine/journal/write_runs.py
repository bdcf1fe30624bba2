"""Writes runs. A run's counts change in the same transaction as the grants that they count."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from achievements_pipeline.engine.journal.origin import Origin
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import now
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.failures import describe_failure

Mode = Literal["backfill", "reconcile"]
MAX_ERROR_LENGTH = 2000
UNDO_OF = "undo of run "
"""Starts the scope of an undo. Its row says that it is a reconcile, since the site knows no third mode."""


def running_lock(slug: str) -> str:
    """Name the lock that is held exactly while a source's newest log row is being worked on."""
    return f"running-{slug}"


@dataclass
class Run:
    """One source's run in the journal, while it is being written."""

    db: Database
    id: int
    error: str = field(default="", init=False)

    def count(
        self,
        *,
        added: Mapping[int, int] | None = None,
        removed: Mapping[int, int] | None = None,
        granted_at: datetime | None = None,
    ) -> None:
        """Record how many grants a batch added or removed for each member, in the batch's transaction."""
        added, removed = added or {}, removed or {}
        rows = [(member, added.get(member, 0), removed.get(member, 0)) for member in {*added, *removed}]
        self.db.execute(
            self.db.insert_rows(
                t.run_changes, ("user_id", "added", "removed"), rows, run_id=self.id, granted_at=granted_at
            )
        )
        members = sa.select(sa.func.count(t.run_changes.c.user_id.distinct())).where(
            t.run_changes.c.run_id == self.id
        )
        self._set(
            added=t.sync_runs.c.added + sum(added.values()),
            removed=t.sync_runs.c.removed + sum(removed.values()),
            members_changed=members.scalar_subquery(),
        )

    def refuse(self, reason: str) -> None:
        """Record that a guard stopped the run before it changed anything."""
        with self.db.transaction():
            self._set(refused=True)
            self.db.execute(
                t.run_details.update().where(t.run_details.c.run_id == self.id).values(refusal=reason)
            )

    def finish(self) -> None:
        """Close the row."""
        self._set(finished_at=now(), error=self.error[:MAX_ERROR_LENGTH])

    def _set(self, **values: object) -> None:
        self.db.execute(t.sync_runs.update().where(t.sync_runs.c.id == self.id).values(values))


@contextmanager
def logged_run(db: Database, slug: str, mode: Mode, origin: Origin, scope: str = "") -> Iterator[Run]:
    """Open a log row for the block, under the achievement's lock. An error ends up in the row, not raised."""
    with ExitStack() as running:
        with db.transaction():
            run = open_run(db, slug, mode, origin, scope)
            running.enter_context(db.lock(running_lock(slug)))
        try:
            yield run
        except Exception as error:
            run.error = describe_failure(error)
            with suppress(SQLAlchemyError):
                run.finish()
                return
            raise  # the database is gone, and the row will read as interrupted
        run.finish()


def open_run(db: Database, slug: str, mode: Mode, origin: Origin, scope: str) -> Run:
    """Write a run's row, in the caller's transaction."""
    row = t.sync_runs.insert().values(
        source_slug=slug,
        mode=mode,
        trigger=origin.trigger,
        triggered_by_id=origin.member_id(db),
        started_at=now(),
        added=0,
        removed=0,
        members_changed=0,
        refused=False,
        error="",
    )
    run_id: int = db.scalar(row.returning(t.sync_runs.c.id))
    db.execute(
        t.run_details.insert().values(
            run_id=run_id,
            started_by=origin.started_by,
            actor=origin.actor,
            dagster_run_id=origin.dagster_run_id,
            scope=scope,
            refusal="",
        )
    )
    return Run(db, run_id)
