"""Reads the releases, and where each repository is at home."""

from collections import Counter

import sqlalchemy as sa

from achievements_pipeline.rules.releases import Calendar, Version
from achievements_pipeline.settings import is_remote
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.contributions import in_history
from achievements_pipeline.store.database import Database


def repository_keys(db: Database) -> dict[int, str]:
    """Return, by id, what stands for each repository in a key: its name, which outlives a move."""
    seen: Counter[str] = Counter()
    keys = {}
    for repository_id, name in db.execute(sa.select(*t.repositories.c["id", "name"]).order_by("id")):
        keys[repository_id] = f"{name}#{repository_id}" if seen[name] else name
        seen[name] += 1
    return keys


def load_calendar(db: Database) -> Calendar:
    """Read the releases. A host may list betas and branches too, which are none."""
    version = t.versions.c
    rows = sa.select(*version["id", "name", "release_date"]).where(version.full_release, ~version.beta)
    names = repository_keys(db)
    is_known = version.release_date.is_not(None) | version.repository_id.is_not(None)
    found = db.execute(
        rows.add_columns(*version["made_at", "repository_id", "line", "folders"]).where(is_known)
    )
    versions = [Version(*row, names.get(row.repository_id, "")) for row in found]  # type: ignore[call-arg]
    seconds = sa.select(*t.copies.c["repository_id", "key", "original"]).where(t.copies.c.repository_id > 0)
    aliases = db.execute(seconds)
    return Calendar.of(versions, {f"{names[n]}:{tag}": f"{names[n]}:{kept}" for n, tag, kept in aliases})


def homes(db: Database) -> dict[int, tuple[str, str]]:
    """Return, by id, a name and an address for each repository."""
    rows = db.execute(sa.select(*t.repositories.c["id", "name", "location", "remote"]).order_by("id"))
    return {
        n: (name, location if is_remote(location) else cloned_from or "")
        for n, name, location, cloned_from in rows
    } | dict(db.host.homes(db))


def is_walk_due() -> sa.ColumnElement[bool]:
    """Return the condition for repositories with a commit whose release is not worked out yet."""
    return sa.exists().where(t.contributions.c.version_id.is_(None), in_history(t.repositories.c.id))


def with_unknown_releases(db: Database) -> list[str]:
    """List the repositories in which the release of some commit is unknown."""
    own = t.repositories.c.id
    which: sa.ColumnElement[bool] = sa.exists().where(in_history(own))
    has_releases, has_pins = (sa.exists().where(each.c.repository_id == own) for each in (t.versions, t.pins))
    which = which & (t.repositories.c.walked.is_(None) | is_walk_due()) | has_releases & ~has_pins
    return list(db.execute(sa.select(t.repositories.c.location).where(which).order_by(own)).scalars())
