"""Drops what came from a repository or a file that is no longer wanted."""

import sqlalchemy as sa

from achievements_pipeline.errors import UsageError
from achievements_pipeline.locations import canonical_location
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.text import printable, without_secrets
from achievements_pipeline.upstream.files.kinds import FILE_KINDS
from achievements_pipeline.upstream.git.stored import forget_commits
from achievements_pipeline.upstream.identity.links import refresh_links
from achievements_pipeline.upstream.identity.signatures import UPSTREAM_LOCK
from achievements_pipeline.upstream.libraries.importing import forget_releases

_is_tag = t.work.c.kind == "tags"
_is_of_marked_file = (t.work.c.achievement == t.rule_marks.c.achievement) & (t.work.c.kind == "file")


def imported_rows(db: Database) -> dict[str, int]:
    """Count the rows of work that came from each repository and file."""
    found: dict[str, int] = {}
    location = t.repositories.c.location
    its_version = t.library_versions.c.version_id == t.versions.c.id
    declared = (
        (location, t.repositories.join(t.work, (t.work.c.repository_id == t.repositories.c.id) & _is_tag)),
        (t.rule_marks.c.location, t.rule_marks.join(t.work, _is_of_marked_file)),
    )
    for place, rows in (
        (location, t.repositories.join(t.commits)),
        (location, t.repositories.join(t.versions).join(t.library_versions, its_version)),
        *((kind.table.c.file, kind.table) for kind in FILE_KINDS.values()),
        *(declared if db.has_format("0002") else ()),
    ):
        for name, count in db.execute(sa.select(place, sa.func.count()).select_from(rows).group_by(place)):
            found[name] = found.get(name, 0) + count
    return dict(sorted(found.items()))


def forget(db: Database, address: str) -> int:
    """Delete what came from one repository or file, and count them. Their grants wait for a reconcile."""
    with db.lock(UPSTREAM_LOCK), db.transaction():
        known = imported_rows(db)
        location = address if address in known else canonical_location(address)
        if location not in known:
            earlier = db.execute(sa.select(t.repositories.c.moved_from)).scalars()
            if any(location in places.split("\n") for places in earlier if places):
                return 0  # it has moved, and its rows with it
            shown = without_secrets(printable(address))
            raise UsageError(f"Nothing came from {shown}; `achievements forget` lists what did.")
        if repository_id := db.scalar(
            sa.select(t.repositories.c.id).where(t.repositories.c.location == location)
        ):
            forget_commits(db, repository_id)
            forget_releases(db, repository_id)
            for table in (t.work, t.mailmap_entries):
                db.execute(table.delete().where(table.c.repository_id == repository_id))
        from_there = sa.exists().where(_is_of_marked_file, t.rule_marks.c.location == location)
        db.execute(t.work.delete().where(from_there))
        for kind in FILE_KINDS.values():
            kind.forget(db, location)
        refresh_links(db)
    return known[location]
