"""Presents the site's tables as ours, so that one select serves both. Nothing is created in its database.

Standalone, `libraries_commit` is a view of the contributions. Here the contributions are a view of it, the
other tables that the site lacks are empty, and the columns that it lacks are blank.
"""

from collections.abc import Collection, Mapping
from typing import Any

import sqlalchemy as sa
from sqlalchemy.sql import visitors

from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Select

Columns = Mapping[str, Collection[str]]
"""By table, those that the site has."""
_LONGEST_MESSAGE = 500


def _as(table: sa.Table, given: Mapping[str, Any]) -> Select:
    """Select every column of a table, under its name."""
    return sa.select(
        *(sa.cast(given.get(each.name, sa.null()), each.type).label(each.name) for each in table.c)
    )


def _theirs(table: sa.Table, found: Columns) -> sa.TableClause:
    return sa.table(table.name, *map(sa.column, found[table.name]))


def _contributions(found: Columns) -> Select:
    commits, shipped = _theirs(t.commits, found), _theirs(t.library_versions, found)
    row = commits.c
    given: dict[str, Any] = {
        "kind": "commits",
        "signature_id": row.author_id,
        "key": row.sha,
        "done_at": row.committed_at,
    }
    given |= {"link": "", "labels": "\n", "is_coauthor": False}
    given |= {name: row[name] for name in ("id", "is_merge", "docs_files_changed")}
    if "message" in row:
        given["title"] = sa.func.substr(row.message, 1, _LONGEST_MESSAGE)
    if "library_version_id" not in row:
        return _as(t.contributions, given).select_from(commits)
    given |= {"version_id": shipped.c.version_id, "repository_id": shipped.c.library_id}
    rows = commits.outerjoin(shipped, shipped.c.id == row.library_version_id)
    return _as(t.contributions, given).select_from(rows)


def _stand_in(table: sa.Table, found: Columns) -> Select:
    if table is t.contributions:
        return _contributions(found)
    if table.info.get("standalone"):
        return _as(table, {}).where(sa.false())
    theirs = _theirs(table, found)
    given: dict[str, Any] = {
        each.name: theirs.c[each.name] for each in table.c if not each.info.get("standalone")
    }
    if table is t.signatures:
        given |= {"raw_name": theirs.c.name, "email": "", "raw_email": "", "origin": "commit"}
    return _as(table, given).select_from(theirs)


def stand_ins(statement: sa.ClauseElement, found: Columns) -> list[sa.CTE]:
    """Return a common table expression, under the table's own name, for each that a select would miss."""
    parts = (each for each in visitors.iterate(statement) if isinstance(each, sa.Table | sa.Column))
    tables = ((each.table if isinstance(each, sa.Column) else each, each) for each in parts)
    lacking = {
        table.name: table
        for table, each in tables
        if isinstance(table, sa.Table) and (table.info | each.info).get("standalone")
    }
    return [_stand_in(lacking[name], found).cte(name) for name in sorted(lacking)]
