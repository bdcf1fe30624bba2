"""SQLite: one writer at a time, and locks as files beside the database."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import DBAPIError

from achievements_pipeline.errors import PipelineError
from achievements_pipeline.store.database import PATIENCE_SECONDS, Database, Rows

OLDEST_VERSION = (3, 35)  # the first with RETURNING


def _stored_form(value: date) -> str:
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat(" ", "microseconds").removesuffix("+00:00")
    return value.isoformat()


class SQLiteDatabase(Database):
    """A session with a SQLite file."""

    # A transaction that asks for the write lock only midway is refused at once instead of waiting.
    _begin_write = "BEGIN IMMEDIATE"
    _begin_read = "BEGIN"

    def __init__(self, path: Path, *, writable: bool) -> None:
        if sqlite3.sqlite_version_info < OLDEST_VERSION:
            raise PipelineError(
                f"SQLite {sqlite3.sqlite_version} is too old; use 3.35 or later, or PostgreSQL."
            )
        if not writable and not path.exists():
            raise PipelineError(f"There is no database at {path}; run `achievements release` first.")
        if writable:
            path.parent.mkdir(parents=True, exist_ok=True)

        def connect() -> sqlite3.Connection:
            connection = sqlite3.connect(path, timeout=PATIENCE_SECONDS)
            connection.executescript(
                "PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -65536;"
                # Each step has its own connection. Mapped, the file is not read afresh into each one's cache.
                "PRAGMA mmap_size = 134217728;"
                f"PRAGMA secure_delete = ON; PRAGMA query_only = {'OFF' if writable else 'ON'};"
            )
            return connection

        engine = sa.create_engine(
            "sqlite://", creator=connect, poolclass=sa.NullPool, isolation_level="AUTOCOMMIT"
        )
        super().__init__(engine, str(path))
        self._lock_folder = Path(f"{path.resolve()}-locks")
        self._locks: dict[str, AbstractContextManager[object]] = {}

    def prepare_for_tables(self) -> None:
        """Switch to write-ahead logging, so that readers and a writer never wait for each other."""
        self.connection.exec_driver_sql("PRAGMA journal_mode = WAL").close()

    def inline(self, columns: Mapping[str, Any], rows: Rows) -> sa.FromClause:
        each = sa.func.json_each(json.dumps(rows, default=_stored_form)).table_valued("value")
        fields = (
            sa.func.json_extract(each.c.value, sa.literal_column(f"'$[{position}]'"), type_=kind).label(name)
            for position, (name, kind) in enumerate(columns.items())
        )
        # A LIMIT makes SQLite build and index the rows once, instead of parsing them for each row of a join.
        return sa.select(*fields).limit(len(rows)).subquery()

    def scanning(self) -> AbstractContextManager[None]:
        return nullcontext()

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        from filelock import FileLock  # slow to import, and commands that only read seldom need it

        with self._locks.setdefault(name, FileLock(self._lock_folder / name)):
            yield

    def is_locked(self, name: str) -> bool:
        if not (self._lock_folder / name).exists():
            return False
        from filelock import FileLock, Timeout

        try:
            with FileLock(self._lock_folder / name, blocking=False):
                return False
        except Timeout:
            return True
        except PermissionError:
            return False

    def column_names(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        listing = (
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
        )
        for table, column in self.connection.exec_driver_sql(listing):
            found.setdefault(table, set()).add(column)
        return found

    def restart_ids(self, table: sa.Table) -> None:
        self.connection.exec_driver_sql("DELETE FROM sqlite_sequence WHERE name = ?", (table.name,))

    def _insert_new(self, table: sa.Table) -> sa.Insert:
        return insert(table).on_conflict_do_nothing()

    def _give_way(self) -> None:
        """With one writer at a time, no two can wait for each other."""

    def _gave_way(self, error: DBAPIError) -> bool:
        return False
