"""Lets an invalidation follow work to another member or key. It only adds, so an import may call it."""

from collections.abc import Collection

import sqlalchemy as sa

from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.rules.catalogue import Achievement
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database

_is_invalidated = t.is_automatic & t.is_invalidated


def _copy(db: Database, changed: sa.Label[int] | sa.Label[str], *which: sa.ColumnElement[bool]) -> None:
    copied = (column for column in t.grants.c if column.name not in ("id", changed.name))
    db.execute(db.insert_from(t.grants, sa.select(changed, *copied).where(*which)))


def copy_grants(db: Database, to: sa.ColumnElement[int], *which: sa.ColumnElement[bool]) -> None:
    """Copy grants with any invalidation, under the caller's locks. One that the member has stays as it is."""
    _copy(db, to.label("user_id"), *which)


def with_invalidations(db: Database) -> list[Achievement]:
    """List the achievements in which a person has invalidated an automatic grant."""
    ids = set(db.execute(sa.select(t.grants.c.achievement_id).where(_is_invalidated).distinct()).scalars())
    return [each for each in load_catalogue(db).achievements if each.id in ids] if ids else []


def carry_invalidations(db: Database, achievements: Collection[Achievement], moved: Collection[int]) -> None:
    """What a person invalidated stays so where these signatures have moved, or it has proved a copy."""
    grant, signature, staying = t.grants.c, t.signatures.c, t.signatures.alias()
    decided = (
        db.among(grant.achievement_id, [achievement.id for achievement in achievements]),
        _is_invalidated,
    )

    def is_work_of(signatures: sa.FromClause, which: sa.ColumnElement[bool]) -> sa.ColumnElement[bool]:
        row = t.contributions.c
        signed = sa.exists().where(row.signature_id == signatures.c.id, which, row.key == grant.dedup_info)
        return signed.correlate(t.grants, t.signatures)

    if moved:
        # What is not plainly the work of an identity that stays may be theirs, stored today or not.
        stays = is_work_of(staying, staying.c.user_id == grant.user_id) & ~is_work_of(t.signatures, sa.true())
        has_moved = (db.among(signature.id, moved), signature.user_id.is_not(None))
        copy_grants(
            db, signature.user_id, *has_moved, grant.user_id == signature.former_user_id, *decided, ~stays
        )
    _copy(db, t.copies.c.original.label("dedup_info"), t.copies.c.key == grant.dedup_info, *decided)
