"""Gives a new database its catalogue."""

import sqlalchemy as sa

from achievements_pipeline.rules.catalogue import RANKS
from achievements_pipeline.rules.programme import Programme
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import now
from achievements_pipeline.store.database import Database


def seed_catalogue(db: Database, programme: Programme) -> None:
    """Make the catalogue that of the programme, in the transaction that creates the tables.

    The first migration, which may never change, has written a catalogue of its own. That one goes.
    """
    for table in (t.tiers, t.badges, t.achievements):
        db.execute(table.delete())
        db.restart_ids(table)
    for each in programme.declarations:
        described = {"description": each.description}
        achievement = _add(db, t.achievements, slug=each.slug, name=each.name, created_at=now(), **described)
        badge = _add(db, t.badges, label=each.badge, achievement_id=achievement, **described)
        ladder = list(zip(RANKS, each.ranks, strict=False))
        db.execute(db.insert_rows(t.tiers, ("rank", "threshold"), ladder, badge_id=badge, is_active=True))


def _add(db: Database, table: sa.Table, **values: object) -> int:
    return int(db.scalar(table.insert().values(values).returning(table.c.id)))
