"""Drops what came from a repository or a file that has moved or is no longer wanted."""

import sqlalchemy as sa

from achievements_pipeline.errors import UsageError
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.text import printable, without_secrets
from achievements_pipeline.upstream.libraries import delete_library_versions
from achievements_pipeline.upstream.links import refresh_links
from achievements_pipeline.upstream.repository import canonical_location
from achievements_pipeline.upstream.reviews import delete_reviews
from achievements_pipeline.upstream.signatures import UPSTREAM_LOCK


def imported_rows(db: Database) -> dict[str, int]:
    """Count the commits, library versions, reviews and posts that came from each repository and file."""
    found: dict[str, int] = {}
    location = t.repositories.c.location
    its_version = t.library_versions.c.version_id == t.versions.c.id
    for origin, rows in (
        (location, t.repositories.join(t.commits)),
        (location, t.repositories.join(t.versions).join(t.library_versions, its_version)),
        (t.reviews.c.file, t.reviews),
        (t.posts.c.file, t.posts),
    ):
        for name, count in db.execute(sa.select(origin, sa.func.count()).select_from(rows).group_by(origin)):
            found[name] = found.get(name, 0) + count
    return dict(sorted(found.items()))


def forget(db: Database, address: str) -> int:
    """Delete one origin's upstream rows, and count them. Their grants wait for a reconcile."""
    with db.lock(UPSTREAM_LOCK), db.transaction():
        known = imported_rows(db)
        origin = address if address in known else canonical_location(address)
        if origin not in known:
            shown = without_secrets(printable(address))
            raise UsageError(f"Nothing came from {shown}; `achievements forget` lists what did.")
        repository = sa.select(t.repositories.c.id).where(t.repositories.c.location == origin)
        versions = sa.select(t.versions.c.id).where(t.versions.c.repository_id.in_(repository))
        db.execute(t.commits.delete().where(t.commits.c.repository_id.in_(repository)))
        delete_library_versions(db, t.library_versions.c.version_id.in_(versions))
        db.execute(t.versions.delete().where(t.versions.c.repository_id.in_(repository)))
        unread = t.repositories.update().values(tips="", libraries_digest="")
        db.execute(unread.where(t.repositories.c.location == origin))
        delete_reviews(db, db.execute(sa.select(t.reviews.c.id).where(t.reviews.c.file == origin)).scalars())
        db.execute(t.posts.delete().where(t.posts.c.file == origin))
        refresh_links(db)
    return known[origin]
