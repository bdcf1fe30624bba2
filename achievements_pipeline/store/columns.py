"""The parts that the table definitions share."""

from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

metadata = sa.MetaData()

STANDALONE = {"standalone": True}
"""Marks a table or a column that the site's database does not have."""

# SQLite numbers rows itself only for a key that is spelt INTEGER.
BigId = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


class Moment(sa.TypeDecorator[datetime]):
    """A time that comes back in UTC from both databases."""

    impl = sa.DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=value.tzinfo or UTC)


def now() -> datetime:
    """Return the time of writing."""
    return datetime.now(UTC)


def table(name: str, *items: sa.schema.SchemaItem, id_type: Any = BigId, **options: Any) -> sa.Table:
    """Define a table with an id that is never given out twice."""
    key = sa.Column("id", id_type, primary_key=True)
    return sa.Table(name, metadata, key, *items, sqlite_autoincrement=True, **options)


def required(name: str, kind: Any, **options: Any) -> sa.Column[Any]:
    """Define a NOT NULL column."""
    return sa.Column(name, kind, nullable=False, **options)


def optional(name: str, kind: Any, **options: Any) -> sa.Column[Any]:
    """Define a column that may be NULL."""
    return sa.Column(name, kind, **options)


def reference(name: str, target: sa.Table, *, nullable: bool = False, **options: Any) -> sa.Column[Any]:
    """Define a foreign key, checked at commit as Django's are."""
    key = sa.ForeignKey(target.c.id, deferrable=True, initially="DEFERRED")
    return sa.Column(name, target.c.id.type, key, nullable=nullable, **options)
