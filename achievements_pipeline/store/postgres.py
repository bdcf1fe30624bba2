"""PostgreSQL through psycopg 3, with advisory locks, which need no privilege and end with the session."""

import re
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
import sqlalchemy as sa
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy.dialects.postgresql import ARRAY, insert
from sqlalchemy.exc import DBAPIError

from achievements_pipeline.errors import UsageError
from achievements_pipeline.store.database import Database, Rows
from achievements_pipeline.text import without_secrets

_LOCK_SPACE = 0x61636876  # "achv": keeps our locks apart from other programs'
_SESSION = (
    "SET timezone = 'UTC'; SET jit = off; SET work_mem = '128MB';"
    # Lets the server notice a client whose machine died, and free its locks.
    "SET tcp_keepalives_idle = 60; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 6"
)
_COLUMNS = """
    SELECT c.relname, a.attname FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid
    WHERE c.relkind IN ('r', 'p', 'v') AND a.attnum > 0 AND NOT a.attisdropped
      AND c.relnamespace <> 'pg_catalog'::regnamespace AND pg_table_is_visible(c.oid)
"""
_HOLDERS = """
    SELECT count(*) FROM pg_locks
    WHERE locktype = 'advisory' AND granted AND classid::bigint = :space AND objid::bigint = :key
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""


def _lock_key(name: str) -> int:
    return zlib.crc32(name.encode()) >> 1


def _parameters(url: str) -> dict[str, Any]:
    try:
        given = conninfo_to_dict(re.sub(r"^(\w+)\+\w+", r"\1", url))
        # libpq reads a password with a bare @ or / as part of the host or port, and would then print it.
        if "@" in f"{given.get('host')}{given.get('dbname')}" or re.search(
            r"[^\d,]", str(given.get("port", ""))
        ):
            raise psycopg.ProgrammingError
    except psycopg.ProgrammingError:
        raise UsageError(
            "The database URL is malformed; write postgresql://USER@HOST:PORT/NAME, "
            "and percent-encode any special characters in a password."
        ) from None
    return {"connect_timeout": 10, "application_name": "achievements", "client_encoding": "UTF8"} | given


class PostgresDatabase(Database):
    """A session with a PostgreSQL server."""

    _begin_write = "BEGIN ISOLATION LEVEL READ COMMITTED"
    _begin_read = "BEGIN ISOLATION LEVEL REPEATABLE READ"

    def __init__(self, url: str, *, writable: bool) -> None:
        parameters = _parameters(url)

        def connect() -> psycopg.Connection[Any]:
            # A prepared statement keeps one plan, and our tables go from empty to large within a run.
            connection = psycopg.connect(**parameters, autocommit=True, prepare_threshold=None)
            connection.execute(
                _SESSION if writable else f"{_SESSION}; SET default_transaction_read_only = on"
            )
            return connection

        engine = sa.create_engine(
            "postgresql+psycopg://",
            creator=connect,
            poolclass=sa.NullPool,
            isolation_level="AUTOCOMMIT",
            use_native_hstore=False,
        )
        super().__init__(engine, without_secrets(url))

    def inline(self, columns: Mapping[str, Any], rows: Rows) -> sa.FromClause:
        kinds = [sa.Text() if isinstance(kind, sa.String) else kind for kind in columns.values()]
        arrays = (
            sa.literal([row[n] for row in rows], ARRAY(kind, dimensions=1)) for n, kind in enumerate(kinds)
        )
        fields = (sa.column(name, kind) for name, kind in columns.items())
        return sa.func.unnest(*arrays).table_valued(*fields).render_derived()

    @contextmanager
    def scanning(self) -> Iterator[None]:
        # Statistics lag behind a bulk insert, and only a table's owner may refresh them. Believing a
        # table empty, the planner would join it with a nested loop that takes hours.
        with self._between("BEGIN"):
            self.connection.exec_driver_sql("SET LOCAL enable_nestloop = off")
            yield

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        key = (sa.literal(_LOCK_SPACE, sa.Integer), sa.literal(_lock_key(name), sa.Integer))
        self.execute(sa.select(sa.func.pg_advisory_lock(*key)))
        try:
            yield
        finally:
            # A lost connection has lost its locks too.
            with suppress(sa.exc.SQLAlchemyError):
                self.execute(sa.select(sa.func.pg_advisory_unlock(*key)))

    def is_locked(self, name: str) -> bool:
        return bool(self.scalar(sa.text(_HOLDERS).bindparams(space=_LOCK_SPACE, key=_lock_key(name))))

    def column_names(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for table, column in self.connection.exec_driver_sql(_COLUMNS):
            found.setdefault(table, set()).add(column)
        return found

    def _insert_new(self, table: sa.Table) -> sa.Insert:
        return insert(table).on_conflict_do_nothing()

    def _give_way(self) -> None:
        self.connection.exec_driver_sql("SET LOCAL lock_timeout = '50ms'")

    def _gave_way(self, error: DBAPIError) -> bool:
        return isinstance(error.orig, psycopg.errors.LockNotAvailable | psycopg.errors.DeadlockDetected)
