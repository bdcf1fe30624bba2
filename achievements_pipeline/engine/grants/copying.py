"""Gives one member a copy of another's grants. It only adds, so an unattended import may call it."""

from collections.abc import Collection

import sqlalchemy as sa

from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.rules.catalogue import Achievement
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database

_is_invalidated = t.is_automatic & ~t.grants.c.is_valid


def copy_grants(db: Database, to: sa.ColumnElement[int], *which: sa.ColumnElement[bool]) -> None:
    """Copy grants with any invalidation, under the caller's locks. One that the member has stays as it is."""
    copied = (column for column in t.grants.c if column.name not in ("id", "user_id"))
    db.execute(db.insert_from(t.grants, sa.select(to.label("user_id"), *copied).where(*which)))


def with_invalidations(db: Database) -> list[Achievement]:
    """List the achievements in which a person has invalidated an automatic grant."""
    ids = set(db.execute(sa.select(t.grants.c.achievement_id).where(_is_invalidated).distinct()).scalars())
    return [each for each in load_catalogue(db).achievements if each.id in ids] if ids else []


def carry_invalidations(db: Database, achievements: Collection[Achievement], moved: Collection[int]) -> None:
    """Where these signatures have moved to another member, what a person invalidated stays so."""
    grant, signature, other = t.grants.c, t.signatures.c, t.signatures.alias()
    is_its_commit = sa.exists().where(
        t.commits.c.author_id == signature.id, t.commits.c.sha == grant.dedup_info
    )
    is_its_work = sa.exists().where(t.work.c.signature_id == signature.id, t.work.c.key == grant.dedup_info)
    all_moved = ~sa.exists().where(other.c.user_id == grant.user_id)
    copy_grants(
        db,
        signature.user_id,
        db.among(signature.id, moved),
        signature.user_id.is_not(None),
        grant.user_id == signature.former_user_id,
        db.among(grant.achievement_id, [achievement.id for achievement in achievements]),
        _is_invalidated,
        all_moved | is_its_commit | is_its_work,
    )
