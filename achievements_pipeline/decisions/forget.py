"""Drops what came from a repository, a file, an archive or a forge that is no longer wanted."""

import sqlalchemy as sa

from achievements_pipeline.boost.libraries import LIBRARIES
from achievements_pipeline.errors import UsageError
from achievements_pipeline.locations import canonical_location
from achievements_pipeline.people.members import refresh_links
from achievements_pipeline.readers.bookmarks import BOOKMARKS_LOCK
from achievements_pipeline.readers.files.kinds import FILE_KINDS
from achievements_pipeline.readers.git.releases import forget_releases
from achievements_pipeline.readers.git.stored import forget_commits
from achievements_pipeline.readers.identity.signatures import UPSTREAM_LOCK
from achievements_pipeline.rules.declared.rule import COMMIT_KINDS
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.checkpoints import NO_FORGE
from achievements_pipeline.store.contributions import of_kind, remove_contributions
from achievements_pipeline.store.database import Database
from achievements_pipeline.text import printable, without_secrets
from achievements_pipeline.weblinks import project_page

_row = t.contributions.c
_is_no_commit = _row.kind.not_in(COMMIT_KINDS)
_is_of_its_file = of_kind("file") & (_row.labels == sa.literal("\n") + t.checkpoints.c.achievement + "\n")


def imported_rows(db: Database) -> dict[str, int]:
    """Count the rows of work that came from each location."""
    found: dict[str, int] = {}
    location = t.repositories.c.location
    its_version = t.library_versions.c.version_id == t.versions.c.id
    declared = (
        (
            location,
            t.repositories.join(t.contributions, (_row.repository_id == t.repositories.c.id) & _is_no_commit),
        ),
        (t.checkpoints.c.location, t.checkpoints.join(t.contributions, _is_of_its_file)),
    )
    for column, rows in (
        (location, t.repositories.join(t.commits)),
        (location, t.repositories.join(t.versions).join(t.library_versions, its_version)),
        *((kind.table.c.file, kind.table) for kind in FILE_KINDS.values()),
        *declared,
    ):
        for name, count in db.execute(sa.select(column, sa.func.count()).select_from(rows).group_by(column)):
            found[name] = found.get(name, 0) + count
    placed = sa.select(_row.location, sa.func.count()).where(_row.location.is_not(None))
    counts, read = db.mapping(placed.group_by(_row.location)), t.bookmarks.c.location
    for name in db.execute(sa.select(read).where(read != NO_FORGE).distinct()).scalars():
        found[name] = found.get(name, 0) + counts.get(name, 0)
    return dict(sorted(found.items()))


def forget_location(db: Database, address: str) -> int:
    """Delete what came from one location, and count them. Their grants wait for a reconcile."""
    with db.locks((BOOKMARKS_LOCK, UPSTREAM_LOCK)), db.transaction():
        known = imported_rows(db)
        spellings = (address, address.rstrip("/"), canonical_location(address), project_page(address))
        location = next((each for each in spellings if each in known), canonical_location(address))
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
            forget_releases(db, repository_id, LIBRARIES)
            remove_contributions(db, _row.repository_id == repository_id)
            for table in (t.mailmap_entries, t.listed_people):
                db.execute(table.delete().where(table.c.repository_id == repository_id))
        from_there = sa.exists().where(_is_of_its_file, t.checkpoints.c.location == location)
        remove_contributions(db, from_there | (_row.location == location))
        db.execute(t.bookmarks.delete().where(t.bookmarks.c.location == location))
        # A submodule that is gone for good is an input no longer.
        db.execute(t.inputs.delete().where(t.inputs.c.location == location, t.inputs.c.parent != ""))
        for kind in FILE_KINDS.values():
            kind.forget(db, location)
        refresh_links(db)
    return known[location]
