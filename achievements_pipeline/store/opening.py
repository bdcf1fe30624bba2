"""Opens a database: works out whose it is, refuses one that is not fit, and brings our tables up to date."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from achievements_pipeline.errors import PipelineError, UsageError
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, describe_failure
from achievements_pipeline.store.migrations import REVISIONS, VERSION_TABLE, upgrade
from achievements_pipeline.text import first_few, without_secrets


@contextmanager
def open_database(url: str, *, writable: bool = True) -> Iterator[Database]:
    """Open a session. Unless it is writable, nothing is created, and the database refuses every write."""
    with _connect(url, writable) as db:
        try:
            if not _is_current(db):
                _bring_up_to_date(db, writable)
        except DBAPIError as error:
            raise PipelineError(f"Cannot use the database {db.name}. {describe_failure(error)}.") from error
        yield db


def _connect(url: str, writable: bool) -> Database:
    # Each driver is imported only when it is used: psycopg alone would double a command's start-up.
    try:
        if url.startswith("sqlite:///"):
            from achievements_pipeline.store.sqlite import SQLiteDatabase

            return SQLiteDatabase(Path(url.removeprefix("sqlite:///")), writable=writable)
        if url.startswith(("postgresql://", "postgres://", "postgresql+")):
            from achievements_pipeline.store.postgres import PostgresDatabase

            return PostgresDatabase(url, writable=writable)
    except (DBAPIError, OSError) as error:
        reason = describe_failure(error).partition(": ")[2]
        raise PipelineError(
            f"Cannot reach the database {without_secrets(url)} ({reason}); check ACHIEVEMENTS_DATABASE_URL."
        ) from None
    raise UsageError("The database URL must start with sqlite:/// or postgresql://; check database_url.")


def _is_current(db: Database) -> bool:
    """Set the session's mode, and tell whether our tables are those of this release."""
    found = db.column_names()
    db.has_pipeline_tables = VERSION_TABLE in found
    is_ours = db.has_pipeline_tables and t.repositories.name in found
    db.is_site = not is_ours and any(name.startswith("badges_") for name in found)
    if db.is_site:
        _require_site_columns(db, found)
    elif not is_ours:
        _require_room(db, found)
    if not db.has_pipeline_tables:
        db.require_fit_for_tables()
        return False
    revision = db.scalar(sa.select(sa.column("version_num")).select_from(sa.table(VERSION_TABLE)))
    if revision not in REVISIONS:
        raise PipelineError(
            f"The database {db.name} has the format {revision}, from a newer release than this one, "
            f"which knows formats up to {REVISIONS[-1]}; upgrade achievements-pipeline."
        )
    return bool(revision == REVISIONS[-1])


def _bring_up_to_date(db: Database, writable: bool) -> None:
    if not writable:
        if db.is_site and not db.has_pipeline_tables:
            return
        raise PipelineError(f"The database {db.name} is not set up yet; run `achievements release` first.")
    with db.lock("setup"):
        if _is_current(db):  # another process got there first
            return
        if not db.is_site:
            db.prepare_for_tables()
        with db.migrating():
            upgrade(db)
    db.has_pipeline_tables = True


def _require_site_columns(db: Database, found: dict[str, set[str]]) -> None:
    missing = []
    for table in t.metadata.sorted_tables:
        if table.name.startswith("pipeline_"):
            continue
        if table.name not in found:
            missing.append(f"the table {table.name}")
            continue
        needed = [column.name for column in table.c if not column.info.get("standalone")]
        missing += [f"the column {table.name}.{name}" for name in needed if name not in found[table.name]]
    if missing:
        raise PipelineError(
            f"The database {db.name} looks like the site's but lacks {first_few(missing)}; "
            "run the site's migrations, or use an empty database."
        )


def _require_room(db: Database, found: dict[str, set[str]]) -> None:
    taken = sorted(name for name in found if name in t.metadata.tables or name.startswith("django_"))
    if taken:
        raise PipelineError(
            f"The database {db.name} is neither the site's nor ours, and already has {first_few(taken)}; "
            "use an empty database."
        )
