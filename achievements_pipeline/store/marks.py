"""How far each declared rule has been applied. Readers write this, and sources ask it before they judge."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import sqlalchemy as sa

from achievements_pipeline.rules.declared.rule import Rule
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database

ALL_TAGS = "tags"
"""Stands for the location of tags, which are read afresh from all repositories at once."""


class Mark(NamedTuple):
    """One rule's last reading of one location."""

    digest: str
    is_whole: bool = True
    error: str = ""


def marks_of(db: Database, slug: str, rule: Rule) -> dict[str, Mark | None]:
    """Return each location that the rule needs read, with its mark if it was read under this very rule."""
    if rule.judges_commits:
        filled = sa.exists().where(t.commits.c.repository_id == t.repositories.c.id)
        stored = db.execute(sa.select(t.repositories.c.location).where(filled)).scalars().all()
        locations = list(filter(rule.covers, stored))
    else:
        locations = {"tags": [ALL_TAGS], "file": [str(rule.path)]}.get(rule.kind, [])
    column = t.rule_marks.c
    own = sa.select(*column["location", *Mark._fields]).where(
        column.achievement == slug, column.digest == rule.digest
    )
    found = {location: Mark(*mark) for location, *mark in db.execute(own)} if locations else {}
    return {location: found.get(location) for location in locations}


def set_marks(db: Database, location: str, marks: Mapping[str, Mark]) -> None:
    """Note, by achievement, how a reading of this location went."""
    drop_marks(db, location, marks)
    rows = [(slug, *mark) for slug, mark in marks.items()]
    db.execute(db.insert_rows(t.rule_marks, ("achievement", *Mark._fields), rows, location=location))


def drop_marks(db: Database, location: str | None, slugs: Collection[str] | None = None) -> None:
    """Have a location, or all, count as unread for these achievements, or for all."""
    there = sa.true() if location is None else t.rule_marks.c.location == location
    db.execute(t.rule_marks.delete().where(there, db.among(t.rule_marks.c.achievement, slugs)))
