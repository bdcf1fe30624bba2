"""Ties the people whom libraries, reviews and posts name to members."""

from collections import defaultdict
from collections.abc import Mapping

import sqlalchemy as sa

from achievements_pipeline.names import fold
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, Row, Select


def refresh_credits(db: Database) -> None:
    """Bring the members of libraries and posts into line with the signatures."""
    credited = t.credits.join(t.signatures).join(t.library_versions)

    def holders(role: str, of: sa.ColumnElement[int]) -> Select:
        return (
            sa.select(of, t.signatures.c.user_id)
            .select_from(credited)
            .where(t.credits.c.role == role, t.signatures.c.user_id.is_not(None))
        )

    _make_equal(db, t.version_authors, holders("author", t.credits.c.libraryversion_id))
    _make_equal(db, t.version_maintainers, holders("maintainer", t.credits.c.libraryversion_id))
    _make_equal(db, t.library_authors, holders("author", t.library_versions.c.library_id))
    author = (
        sa.select(t.signatures.c.user_id).where(t.signatures.c.id == t.posts.c.signature_id).scalar_subquery()
    )
    db.execute(t.posts.update().where(t.posts.c.author_id.is_distinct_from(author)).values(author_id=author))


def _make_equal(db: Database, table: sa.Table, due: Select) -> None:
    columns = due.selected_columns.keys()
    with db.scanning():
        wanted = {tuple(row) for row in db.execute(due).all()}
    stored = {
        (of, member): row_id for row_id, of, member in db.execute(sa.select(*table.c["id", *columns])).all()
    }
    if surplus := [row_id for link, row_id in stored.items() if link not in wanted]:
        db.execute(table.delete().where(db.among(table.c.id, surplus)))
    if lacking := sorted(wanted - stored.keys()):
        db.execute(db.insert_rows(table, columns, lacking))


def colleagues_of(db: Database, rows: Mapping[int, Row]) -> dict[int, list[set[int]]]:
    """For each signature in a file, list the committers' signatures of each library that it is named for."""
    committers: defaultdict[int, set[int]] = defaultdict(set)
    for signature_id, row in rows.items():
        committers[row.repository_id].add(signature_id)

    shipped = t.library_versions
    credited = sa.select(t.credits.c.signature_id, shipped.c.repository_id).select_from(
        t.credits.join(shipped)
    )
    named_for = {
        (signature_id, repository_id) for signature_id, repository_id in db.execute(credited.distinct())
    }
    libraries = sa.select(*t.libraries.c["key", "name"], shipped.c.repository_id).select_from(
        t.libraries.join(shipped)
    )
    homes = {fold(word): home for *words, home in db.execute(libraries.distinct()) for word in words}
    submitted = sa.select(t.review_submitters.c.commitauthor_id, t.reviews.c.submission)
    for signature_id, submission in db.execute(submitted.select_from(t.review_submitters.join(t.reviews))):
        if home := homes.get(fold(submission.partition("(")[0])):
            named_for.add((signature_id, home))

    colleagues = defaultdict(list)
    for signature_id, repository_id in sorted(named_for):
        colleagues[signature_id].append(committers[repository_id])
    return colleagues
