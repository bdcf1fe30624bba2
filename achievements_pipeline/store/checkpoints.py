"""How far each declared rule has been applied. Readers write this, and sources ask it before they judge."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import sqlalchemy as sa

from achievements_pipeline.rules.declared.kinds import KINDS
from achievements_pipeline.rules.declared.rule import Rule
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.contributions import has_label, of_kind
from achievements_pipeline.store.database import Database

ALL_TAGS = "tags"
"""Stands for the location of tags, which are read afresh from all repositories at once."""
ALL_OWNERS = "CODEOWNERS"
NO_FORGE = "the repositories' forges"
"""Stands for the default forges while there are none."""


class Checkpoint(NamedTuple):
    """One rule's last reading of one location."""

    digest: str
    is_whole: bool = True
    error: str = ""


def checkpoints_of(db: Database, slug: str, rule: Rule) -> dict[str, Checkpoint | None]:
    """Return each location that the rule needs read, with its checkpoint under this very rule."""
    if rule.has_locations:
        return _of_locations(db, rule)
    if rule.judges_commits:
        filled = sa.exists().where(t.commits.c.repository_id == t.repositories.c.id)
        stored = db.execute(sa.select(t.repositories.c.location).where(filled)).scalars().all()
        locations = list(filter(rule.covers, stored))
    else:
        named = {"tags": ALL_TAGS, "owners": ALL_OWNERS, "file": str(rule.path)}
        locations = [named.get(rule.kind, rule.kind)] if KINDS[rule.kind].reader else []
    column = t.checkpoints.c
    own = sa.select(*column["location", *Checkpoint._fields]).where(
        column.achievement == slug, column.digest == rule.digest
    )
    found = (
        {location: Checkpoint(*checkpoint) for location, *checkpoint in db.execute(own)} if locations else {}
    )
    return {location: found.get(location) for location in locations}


def _of_locations(db: Database, rule: Rule) -> dict[str, Checkpoint | None]:
    own = sa.select(t.bookmarks).where(t.bookmarks.c.kind == rule.kind).order_by(t.bookmarks.c.id)
    rows = db.execute(own).all()
    found = {row.location: Checkpoint("", row.is_whole, row.error) for row in rows}
    locations = rule.locations or [row.location for row in rows if row.is_default] or [NO_FORGE]
    return {location: found.get(location) for location in locations}


def work_of(db: Database, slug: str, rule: Rule) -> sa.ColumnElement[bool]:
    """Return the condition for the contributions that a rule matches."""
    if rule.is_every_commit:
        return of_kind(rule.kind)
    if not rule.has_locations:
        return of_kind(rule.kind) & has_label(slug)
    wanted = [has_label(label) for label in rule.labels if not label.startswith("!")]
    return sa.and_(
        of_kind(rule.kind),
        t.contributions.c.location.in_(list(_of_locations(db, rule))),
        sa.or_(*wanted or [sa.true()]),
        *(~has_label(label[1:]) for label in rule.labels if label.startswith("!")),
    )


def set_checkpoints(db: Database, location: str, checkpoints: Mapping[str, Checkpoint]) -> None:
    """Note, by achievement, how a reading of this location went."""
    drop_checkpoints(db, location, checkpoints)
    rows = [(slug, *checkpoint) for slug, checkpoint in checkpoints.items()]
    db.execute(db.insert_rows(t.checkpoints, ("achievement", *Checkpoint._fields), rows, location=location))


def drop_checkpoints(db: Database, location: str | None, slugs: Collection[str] | None = None) -> None:
    """Have a location, or all, count as unread for these achievements, or for all."""
    there = sa.true() if location is None else t.checkpoints.c.location == location
    db.execute(t.checkpoints.delete().where(there, db.among(t.checkpoints.c.achievement, slugs)))
