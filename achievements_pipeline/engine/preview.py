"""Previews under a programme that the database has not followed yet. They run on a scratch copy."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from achievements_pipeline.engine.catch_up import catch_up, unread
from achievements_pipeline.engine.declarations import Followed, follow_programme, unfollowed
from achievements_pipeline.engine.journal.origin import Origin
from achievements_pipeline.readers import Progress
from achievements_pipeline.rules.from_settings import programme_of
from achievements_pipeline.rules.programme import Programme
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.session import open_database

_ROWS_AT_ONCE = 50_000
_HISTORY = (
    t.sync_runs,
    t.run_details,
    t.run_changes,
    t.badge_events,
    t.grant_events,
    t.readings,
    t.jobs,
    t.steps,
)


@contextmanager
def scratch_database(programme: Programme) -> Iterator[Database]:
    """Open a new database that lasts for the block."""
    with (
        tempfile.TemporaryDirectory(prefix="achievements-") as folder,
        open_database(f"sqlite:///{folder}/scratch.db", programme=programme) as db,
    ):
        yield db


@contextmanager
def preview_database(
    db: Database, settings: Settings, *, reading: Progress | None = None, to_change: bool = False
) -> Iterator[tuple[Database, Followed]]:
    """Give the database as it would be once it followed the settings, which is itself if it does.

    With `reading`, new rules are applied to the history too. A database `to_change` is always a copy.
    """
    programme = programme_of(settings)
    if not db.host.manages_catalogue or not (
        to_change or unfollowed(db, programme) or (reading and unread(db, programme.rules))
    ):
        yield db, Followed()
        return
    with scratch_database(programme) as copy:
        _copy(db, copy)
        done = follow_programme(copy, programme, Origin())
        if reading:
            catch_up(copy, settings, reading)
        yield copy, done


def _copy(db: Database, copy: Database) -> None:
    present = db.column_names()
    with db.snapshot(), copy.transaction():
        for table in t.metadata.sorted_tables:
            if table is t.commits:  # a view
                continue
            copy.execute(table.delete())
            if table.name in present and table not in _HISTORY:
                columns = [column.name for column in table.c if column.name in present[table.name]]
                for rows in db.execute(sa.select(*table.c[*columns])).partitions(_ROWS_AT_ONCE):
                    copy.execute(copy.insert_rows(table, columns, [tuple(row) for row in rows]))
    copy.original, copy.hidden = db, db.hidden
