"""Fills in all that follows from whose each signature is: names, authors, maintainers and posts."""

from collections import Counter, defaultdict

import sqlalchemy as sa

from achievements_pipeline.names import address, full_name, handle
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, Select


def refresh_links(db: Database) -> None:
    """Bring every table that names members into line with the signatures."""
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
    _name_members(db)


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


def _name_members(db: Database) -> None:
    """Show the metadata's spelling of a name, else the most frequent full one, and the most used address."""
    commits, credits = (
        db.mapping(sa.select(signed, sa.func.count()).group_by(signed))
        for signed in (t.commits.c.author_id, t.credits.c.signature_id)
    )
    names: defaultdict[int, Counter[tuple[bool, bool, bool, str]]] = defaultdict(Counter)
    emails: defaultdict[int, Counter[tuple[bool, str]]] = defaultdict(Counter)
    signed_by = sa.select(*t.signatures.c["id", "user_id", "origin", "name", "email"])
    for signature_id, member_id, origin, name, email in db.execute(
        signed_by.where(t.signatures.c.user_id.is_not(None))
    ):
        uses = commits.get(signature_id, 0) + credits.get(signature_id, 0)
        shown = name if handle(name) or not address(email) else email.partition("@")[0].rpartition("+")[2]
        names[member_id][bool(handle(name)), origin == "metadata", bool(full_name(name)), shown or email] += (
            uses
        )
        emails[member_id]["noreply" not in email and bool(address(email)), address(email) or ""] += uses

    changed = []
    for member_id, *was in db.execute(sa.select(*t.members.c["id", "display_name", "email"])):
        if member_id in names:
            name = max(names[member_id].items(), key=lambda item: (item[0][:3], item[1], item[0][3]))[0][3]
            email = max(
                emails[member_id].items(),
                key=lambda item: (item[0][0], bool(item[0][1]), item[1], item[0][1]),
            )[0][1]
            if [name, email] != was:
                changed.append((member_id, name, email))
    if changed:
        db.execute(db.update_rows(t.members, ("display_name", "email"), changed))
