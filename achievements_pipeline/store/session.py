"""Opens a database: works out whose it is, refuses one that is not fit, and brings our tables up to date."""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from achievements_pipeline.boost.catalogue import BOOST
from achievements_pipeline.boost.site import recognise
from achievements_pipeline.errors import NotSetUpError, OutdatedError, PipelineError, UsageError
from achievements_pipeline.rules.from_settings import programme_of
from achievements_pipeline.rules.programme import Programme
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import migrations
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.failures import database_failure, describe_failure, file_trouble, reason
from achievements_pipeline.store.host import Host
from achievements_pipeline.store.seed import seed_catalogue
from achievements_pipeline.text import first_few, without_secrets


@contextmanager
def open_for(settings: Settings, *, writable: bool = False) -> Iterator[Database]:
    """Open the settings' database, and make any error of its own one sentence."""
    try:
        with open_database(settings.database, writable=writable, programme=programme_of(settings)) as db:
            db.hidden = settings.hidden
            yield db
    except DBAPIError as error:
        raise PipelineError(database_failure(error)) from None


@contextmanager
def open_database(url: str, *, writable: bool = True, programme: Programme = BOOST) -> Iterator[Database]:
    """Open a session. Unless it is writable, nothing is created or migrated, and every write is refused.

    A new database starts with the programme as its catalogue.
    """
    with _connect(url, writable) as db:
        try:
            is_current = _is_current(db)
            db.host.require_fit(db, programme)
            if not is_current and writable:
                _bring_up_to_date(db, programme)
            elif not is_current:
                _require_readable(db)
        except DBAPIError as error:
            said = (
                file_trouble(error, db.name)
                or f"Cannot use the database {db.name}. {describe_failure(error)}."
            )
            raise PipelineError(said) from error
        try:
            yield db
        except DBAPIError as error:
            if trouble := file_trouble(error, db.name):
                raise PipelineError(trouble) from None
            raise


def _connect(url: str, writable: bool) -> Database:
    # Each driver is imported only when it is used: psycopg alone would double a command's start-up.
    try:
        if url.startswith("sqlite:///"):
            from achievements_pipeline.store.sqlite import SQLiteDatabase, file_of

            return SQLiteDatabase(file_of(url), writable=writable)
        if url.startswith(("postgresql://", "postgres://", "postgresql+")):
            from achievements_pipeline.store.postgres import PostgresDatabase

            return PostgresDatabase(url, writable=writable)
    except (DBAPIError, OSError) as error:
        raise PipelineError(
            file_trouble(error, url.removeprefix("sqlite:///"))
            or f"Cannot reach the database {without_secrets(url)} ({reason(error)}); "
            "check ACHIEVEMENTS_DATABASE_URL."
        ) from None
    raise UsageError("The database URL must start with sqlite:/// or postgresql://; check database_url.")


def _is_current(db: Database) -> bool:
    """Set the session's mode, and tell whether our tables are those of this release."""
    found = db.column_names()
    db.has_pipeline_tables = migrations.VERSION_TABLE in found
    is_ours = db.has_pipeline_tables and t.repositories.name in found
    other = None if is_ours else recognise(db, found)
    db.host = other or Host()
    if not (is_ours or other):
        _require_room(db, found)
    if not db.has_pipeline_tables:
        db.require_fit_for_tables()
        return False
    stored = sa.select(sa.column("version_num", sa.Text)).select_from(sa.table(migrations.VERSION_TABLE))
    revision = db.format_found = db.scalar(stored)
    if revision not in migrations.REVISIONS:
        raise PipelineError(
            f"The database {db.name} has the format {revision}, from a newer release than this one, "
            f"which knows formats up to {migrations.REVISIONS[-1]}; upgrade achievements-pipeline."
        )
    return bool(revision == migrations.REVISIONS[-1])


def _require_readable(db: Database) -> None:
    """The site's database can be read before it has any tables of ours."""
    if db.format_found is not None:
        raise _outdated(db, "which a command that only reads does not change")
    if db.host.manages_catalogue:
        raise NotSetUpError(f"The database {db.name} is not set up yet; run `achievements release` first.")


def _outdated(db: Database, trouble: str) -> OutdatedError:
    return OutdatedError(
        f"The database {db.name} has the older format {db.format_found}, {trouble}; "
        "run `achievements migrate` under the role that owns our tables, with the same settings."
    )


def _bring_up_to_date(db: Database, programme: Programme) -> None:
    with db.lock("setup"):
        if _is_current(db):  # another process got there first
            return
        if db.host.manages_catalogue:
            db.prepare_for_tables()
        try:
            with db.migrating():
                migrations.upgrade(db)
                if db.host.manages_catalogue and db.format_found is None:
                    seed_catalogue(db, programme)
        except DBAPIError as error:
            if db.format_found is None:
                raise
            raise _outdated(
                db, f"and stays as it was because migrating it failed ({reason(error)})"
            ) from None
    db.has_pipeline_tables = True


def _require_room(db: Database, found: dict[str, set[str]]) -> None:
    taken = sorted(name for name in found if name in t.metadata.tables or name.startswith("django_"))
    if taken:
        raise PipelineError(
            f"The database {db.name} is neither the site's nor ours, and already has {first_few(taken)}; "
            "use an empty database."
        )
