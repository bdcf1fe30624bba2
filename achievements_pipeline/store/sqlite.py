"""SQLite: one writer at a time, and locks as files beside the database."""

import json
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from datetime import UTC, date, datetime
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import DBAPIError

from achievements_pipeline.errors import NotSetUpError, PipelineError
from achievements_pipeline.store.busy import PatientConnection
from achievements_pipeline.store.columns import Moment
from achievements_pipeline.store.database import Answer, Database, Rows, SelectError

OLDEST_VERSION = (3, 35)  # the first with RETURNING
_LONGEST_VALUE = 10_000_000
_KILOBYTES_TO_SORT = 6144
_ROWS_AT_ONCE = 200
_PRAGMAS = (
    *("foreign_keys = ON", "synchronous = NORMAL", "cache_size = -32768", "secure_delete = ON"),
    "wal_autocheckpoint = 25000",  # each batch changes pages all over the indexes, so write them back seldom
)


def file_of(url: str) -> Path:
    """Return the file that a URL names. Its parameters mean nothing here, but once were part of the name."""
    whole = url.removeprefix("sqlite:///")
    return Path(whole if os.path.exists(whole) else whole.partition("?")[0])  # noqa: PTH110 - it never raises


def _stored_form(value: date) -> str:
    if isinstance(value, datetime):
        return (value if value.tzinfo is UTC else value.astimezone(UTC)).isoformat(" ", "microseconds")[:-6]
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
            raise NotSetUpError(f"There is no database at {path}; run `achievements release` first.")
        if writable:
            path.parent.mkdir(parents=True, exist_ok=True)

        def connect() -> sqlite3.Connection:
            connection = PatientConnection(path)
            for pragma in (*_PRAGMAS, f"query_only = {not writable}"):
                connection.cursor().execute(f"PRAGMA {pragma}").close()
            return connection

        super().__init__("sqlite://", connect, str(path))
        driver = self.connection.connection.driver_connection
        assert isinstance(driver, sqlite3.Connection)
        self._driver = driver
        self.is_writable = writable
        self._lock_folder = Path(f"{path.resolve()}-locks")
        self._locks: dict[str, AbstractContextManager[object]] = {}

    def prepare_for_tables(self) -> None:
        """Switch to write-ahead logging, so that readers and a writer never wait for each other."""
        self.connection.exec_driver_sql("PRAGMA journal_mode = WAL").close()

    def inline(self, columns: Mapping[str, Any], rows: Rows) -> sa.FromClause:
        self._free_earlier_rows(len(rows))
        each = sa.func.json_each(json.dumps(rows, default=_stored_form)).table_valued("value")
        fields = []
        for position, (name, kind) in enumerate(columns.items()):
            value = sa.func.json_extract(each.c.value, sa.literal_column(f"'$[{position}]'"), type_=kind)
            # SQLite indexes a computed column only if it has a type.
            fields.append((sa.cast(value, kind) if isinstance(kind, sa.Integer) else value).label(name))
        # A LIMIT makes SQLite build and index the rows once, instead of parsing them for each row of a join.
        return sa.select(*fields).limit(len(rows)).subquery()

    def insert_many(self, table: sa.Table, columns: Sequence[str], rows: Rows, **same: Any) -> None:
        if not rows:
            return
        values: list[Iterable[Any]] = [
            [each and _stored_form(each) for each in column]
            if isinstance(table.c[name].type, Moment)
            else column
            for name, column in zip(columns, zip(*rows, strict=True), strict=True)
        ]
        names = [f'"{name}"' for name in (*columns, *same)]
        insert = f"INSERT INTO {table.name} ({', '.join(names)}) VALUES "
        row = f"({', '.join('?' * len(names))})"
        whole = zip(*values, *map(repeat, same.values()), strict=False)
        # Each statement hands Python's lock to another thread and waits to get it back, so make few.
        groups = [
            tuple(chain.from_iterable(islice(whole, _ROWS_AT_ONCE)))
            for _ in range(len(rows) // _ROWS_AT_ONCE)
        ]
        for placeholders, parameters in ((", ".join([row] * _ROWS_AT_ONCE), groups), (row, list(whole))):
            if parameters:
                self.connection.exec_driver_sql(insert + placeholders, parameters)

    def ask(self, select: str, *, seconds: int, most: int) -> Answer:
        driver = self._driver
        [(was_only_reading,)] = driver.execute("PRAGMA query_only")
        deadline = time.monotonic() + seconds
        driver.execute("PRAGMA query_only = ON")
        driver.set_progress_handler(lambda: time.monotonic() > deadline, 10_000)
        longest = driver.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_VALUE)
        try:
            with closing(driver.execute(select)) as cursor:
                return Answer([column[0] for column in cursor.description or ()], cursor.fetchmany(most))
        except sqlite3.Error as error:
            known = {
                "SQLITE_READONLY": SelectError.WRITES,
                "SQLITE_INTERRUPT": SelectError.TOO_SLOW.format(seconds),
            }
            said = known.get(getattr(error, "sqlite_errorname", ""), SelectError.WRONG.format(error))
            raise SelectError(said) from None
        finally:
            driver.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, longest)
            driver.set_progress_handler(None, 0)
            driver.execute(f"PRAGMA query_only = {was_only_reading}")

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Only writing gains much from a large cache."""
        with nullcontext() if self._in_transaction else self.scanning(), super().snapshot():
            yield

    @contextmanager
    def scanning(self) -> Iterator[None]:
        """Each sort takes as much memory again as the cache may, and the pages keep many open at once."""
        [(before,)] = self._driver.execute("PRAGMA cache_size")
        self._driver.execute(f"PRAGMA cache_size = -{_KILOBYTES_TO_SORT}")
        try:
            yield
        finally:
            with suppress(sqlite3.ProgrammingError):  # a result that was left unread may outlive the session
                self._driver.execute(f"PRAGMA cache_size = {before}")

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
