"""One connection, and all that the rest of the code may ask of it, whichever database it is."""

import gc
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, NamedTuple, Self, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError, IntegrityError

from achievements_pipeline.store.host import Host
from achievements_pipeline.store.temporary import CreateStage

T = TypeVar("T")
Rows = Sequence[Sequence[Any]]
Select = sa.Select[*tuple[Any, ...]]
Result = sa.CursorResult[*tuple[Any, ...]]
Row = sa.Row[*tuple[Any, ...]]

_FEW = 20
"""Up to so many values are spelt out in a statement, where the planner can use an index for them."""

_ROWS_KEPT = 10_000
_ROWS_LEFT_ABOUT = 100_000

PATIENCE_SECONDS = 3600
"""How long a write waits for a transaction of some other program."""


class Answer(NamedTuple):
    """What a user's select gave."""

    columns: list[str]
    rows: Rows


class SelectError(Exception):
    """A user's select failed. The message follows the word "sql" in a sentence."""

    WRITES = "would write, and was stopped; make it a select that only reads"
    TOO_SLOW = "ran for over {} s, and was stopped; simplify it, or raise sql_timeout_seconds"
    WRONG = "cannot be run ({}); mend it"


_connect: ContextVar[Callable[[], Any]] = ContextVar("connect")


@cache
def _engine(dialect: str, **options: Any) -> sa.Engine:
    """Each step opens its own session. They share an engine, because it holds the compiled statements."""
    return sa.create_engine(
        dialect,
        creator=lambda: _connect.get()(),
        poolclass=sa.NullPool,
        isolation_level="AUTOCOMMIT",
        query_cache_size=2000,
        **options,
    )


class Database(ABC):
    """A session. A statement commits by itself unless it runs inside `transaction` or `atomically`."""

    host = Host()
    has_pipeline_tables = True
    """False on a site's database that nothing has written to yet."""

    format_found: str | None = None
    """The format of our tables when the session began, if there were any."""

    is_writable = True

    hidden: Sequence[str] = ()
    """The names and addresses of those whom the settings keep off the pages."""

    original: "Database | None" = None
    """The database of which this one is a scratch copy."""

    _begin_write: str
    _begin_read: str

    def __init__(self, dialect: str, connect: Callable[[], Any], name: str, **options: Any) -> None:
        self.name = name
        opening = _connect.set(connect)
        try:
            self.connection = _engine(dialect, **options).connect()
        finally:
            _connect.reset(opening)
        self._in_transaction = self._only_reads = False
        self._rows_inlined = 0

    @property
    def may_write(self) -> bool:
        """Whether a write is allowed now. In a snapshot, one could fail for another's commit."""
        return self.is_writable and not self._only_reads

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._rows_inlined > _ROWS_KEPT:  # a compiled statement holds the rows that it was first run with
            self.connection.engine.clear_compiled_cache()
        self.connection.close()

    def execute(self, statement: sa.Executable) -> Result:
        """Run one statement."""
        return self.connection.execute(self.host.prepare(statement))

    def scalar(self, statement: sa.Executable) -> Any:
        """Return the first value of the first row, or None."""
        return self.execute(statement).scalar()

    def count(self, rows: sa.FromClause, *conditions: sa.ColumnElement[bool]) -> int:
        """Count the rows of a table, join or subquery."""
        return int(self.scalar(sa.select(sa.func.count()).select_from(rows).where(*conditions)))

    def mapping(self, pairs: sa.Executable) -> dict[Any, Any]:
        """Return a select of two columns as a dictionary."""
        return {row[0]: row[1] for row in self.execute(pairs)}

    def transaction(self) -> AbstractContextManager[None]:
        """Write all or nothing. Inside another transaction, join that one."""
        return self._between(self._begin_write)

    def snapshot(self) -> AbstractContextManager[None]:
        """Read one state of the database, whatever others commit meanwhile."""
        return self._between(self._begin_read)

    @contextmanager
    def _between(self, begin: str) -> Iterator[None]:
        if self._in_transaction:
            yield
            return
        self._in_transaction, self._only_reads = True, begin == self._begin_read
        try:
            self.connection.exec_driver_sql(begin)
            yield
            self.connection.commit()
        except BaseException:
            self.connection.rollback()
            raise
        finally:
            self._in_transaction = self._only_reads = False

    def atomically(self, work: Callable[[], T]) -> T:
        """Do the work in a transaction that gives way to a writer that takes none of our locks.

        The site's engine is such a writer. Were each to wait for the other's rows, the database would
        cancel one of them, so we step back at once and try again.
        """
        deadline, pause = time.monotonic() + PATIENCE_SECONDS, 0.05
        while True:
            try:
                with self.transaction():
                    self._give_way()
                    return work()
            except DBAPIError as error:
                if self._in_transaction or not self._gave_way(error) or time.monotonic() > deadline:
                    raise
            time.sleep(pause)
            pause = min(pause * 2, 5)

    @contextmanager
    def locks(self, names: Collection[str]) -> Iterator[None]:
        """Hold several locks, taken in the one order that cannot deadlock."""
        with ExitStack() as held:
            for name in sorted(names):
                held.enter_context(self.lock(name))
            yield

    def among(self, column: sa.ColumnElement[Any], values: Collection[Any] | None) -> sa.ColumnElement[bool]:
        """Return `column IN values`, for any number of values. None stands for all."""
        if values is None:
            return sa.true()
        if isinstance(values, range):
            return column.between(values.start, values.stop - 1)
        if len(values) <= _FEW:
            return column.in_(list(values))
        listed = self.inline({"value": column.type}, [(value,) for value in values])
        return column.in_(sa.select(listed.c.value))

    def insert_rows(self, table: sa.Table, columns: Sequence[str], rows: Rows, **same: Any) -> sa.Insert:
        """Build one INSERT for any number of rows. `same` holds the values that all of them share."""
        listed = self.inline({name: table.c[name].type for name in columns}, rows)
        return self.insert_from(table, sa.select(listed), **same)

    def insert_many(self, table: sa.Table, columns: Sequence[str], rows: Rows, **same: Any) -> None:
        """Insert rows that cannot clash, in the caller's transaction, as fast as this database can."""
        if rows:
            self.execute(self.insert_rows(table, columns, rows, **same))

    def insert_from(self, table: sa.Table, rows: Select, **same: Any) -> sa.Insert:
        """Build an INSERT from a select whose columns have the table's names. It skips duplicates."""
        return _filled(self._insert_new(table), rows, same)

    def insert_in_bulk(
        self, table: sa.Table, rows: Select, returning: sa.Column[T], **same: Any
    ) -> Sequence[T]:
        """Run `insert_from` in the caller's transaction, for many rows among which duplicates are rare.

        Checking each row beforehand costs about a sixth of the time, so that is done only after a clash.
        """
        self.connection.exec_driver_sql("SAVEPOINT bulk")
        try:
            return self.execute(_filled(table.insert(), rows, same).returning(returning)).scalars().all()
        except IntegrityError:
            self.connection.exec_driver_sql("ROLLBACK TO SAVEPOINT bulk")
            return self.execute(self.insert_from(table, rows, **same).returning(returning)).scalars().all()

    def update_rows(self, table: sa.Table, columns: Sequence[str], rows: Rows) -> sa.Update:
        """Build one UPDATE for any number of rows, each an id followed by its values."""
        listed = self.inline({name: table.c[name].type for name in ("id", *columns)}, rows)
        return table.update().where(table.c.id == listed.c.id).values({n: listed.c[n] for n in columns})

    @contextmanager
    def staged(self, rows: Select, name: str = "pipeline_stage") -> Iterator[tuple[sa.Table, int]]:
        """Keep a select's rows in a temporary table, numbered from 1 in the column `n`, and count them."""
        source = rows.subquery()
        number = sa.func.row_number(type_=sa.BigInteger).over(order_by=list(source.c)[:2]).label("n")
        create = CreateStage(name, self.host.prepare(sa.select(number, source)))
        stage = create.table
        self.execute(sa.schema.DropTable(stage, if_exists=True))
        with self.scanning():
            self.execute(create)
        if count := self.count(stage):
            self.execute(sa.schema.CreateIndex(sa.Index(f"{name}_n", stage.c.n)))
        yield stage, count
        self.execute(sa.schema.DropTable(stage))

    @contextmanager
    def indexed(self, rows: Select, name: str) -> Iterator[sa.Table]:
        """Keep a select's rows in a temporary table, with an index on its first column."""
        stage = (create := CreateStage(name, rows)).table
        self.execute(sa.schema.DropTable(stage, if_exists=True))
        self.execute(create)
        self.execute(sa.schema.CreateIndex(sa.Index(f"{name}_first", stage.c[0])))
        yield stage
        self.execute(sa.schema.DropTable(stage))

    def _free_earlier_rows(self, count: int) -> None:
        """A statement is a cycle of few objects, so its inlined rows outlive it until the collector runs."""
        self._rows_inlined += count
        if self._rows_inlined > _ROWS_LEFT_ABOUT:
            self._rows_inlined = 0
            self.connection.engine.clear_compiled_cache()
            gc.collect()

    def require_fit_for_tables(self) -> None:  # noqa: B027
        """Refuse a database in which we see no tables of ours, and should not create any."""

    def migrating(self) -> AbstractContextManager[None]:
        """Change the tables, all or nothing."""
        return self.transaction()

    def restart_ids(self, table: sa.Table) -> None:  # noqa: B027
        """Number the next rows of an empty table from 1."""

    def prepare_for_tables(self) -> None:  # noqa: B027
        """Make the choices that hold for the life of a new database."""

    @abstractmethod
    def inline(self, columns: Mapping[str, Any], rows: Rows) -> sa.FromClause:
        """Present rows from Python as a table, with no write and no limit on their number."""

    @abstractmethod
    def ask(self, select: str, *, seconds: int, most: int) -> Answer:
        """Run a user's select, which can write nothing, and return its first rows. Raise `SelectError`."""

    @abstractmethod
    def scanning(self) -> AbstractContextManager[None]:
        """Tune the planner for statements that join whole tables."""

    @abstractmethod
    def lock(self, name: str) -> AbstractContextManager[None]:
        """Wait for a named lock and hold it. Its holder may take it again. It ends with the process."""

    @abstractmethod
    def is_locked(self, name: str) -> bool:
        """Tell whether anyone holds the lock, without writing to the database."""

    @abstractmethod
    def column_names(self) -> dict[str, set[str]]:
        """List the tables that exist, with their columns."""

    @abstractmethod
    def _insert_new(self, table: sa.Table) -> sa.Insert: ...

    @abstractmethod
    def _give_way(self) -> None: ...

    @abstractmethod
    def _gave_way(self, error: DBAPIError) -> bool: ...


def _filled(insert: sa.Insert, rows: Select, same: Mapping[str, Any]) -> sa.Insert:
    rows = rows.add_columns(
        *(sa.literal(v, insert.table.c[name].type).label(name) for name, v in same.items())
    )
    # SQLite cannot parse ON CONFLICT after a select that has no WHERE.
    return insert.from_select(rows.selected_columns.keys(), rows.where(sa.true()))


def day(moment: sa.ColumnElement[Any]) -> sa.ColumnElement[Any]:
    """Return the UTC date of a time or of a date."""
    return sa.func.date(moment, type_=sa.Date)


def all_but_first(
    table: sa.Table, among: sa.ColumnElement[bool], *, same: tuple[str, ...], by: sa.ColumnElement[Any]
) -> sa.ColumnElement[bool]:
    """Return the condition for rows that have the same values as one that sorts before them."""
    place = sa.func.row_number().over(partition_by=list(table.c[same]), order_by=[by, table.c.id])
    ranked = sa.select(table.c.id, place.label("place")).where(among).subquery()
    return table.c.id.in_(sa.select(ranked.c.id).where(ranked.c.place > 1))
