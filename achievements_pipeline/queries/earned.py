"""Earned dates. A rank was earned on the date of the member's Nth valid grant, in order of evidence."""

from collections.abc import Collection
from contextlib import suppress
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.rules.catalogue import Achievement
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, Select, day


def dated_grants(
    db: Database, registry: Registry, achievement: Achievement, members: Collection[int] | None = None
) -> Select:
    """Select the grants' columns and `date`: that of the first evidence, else the day of granting.

    `is_undated` is true where there is evidence, and it has no date.

    Evidence is found by key and not by the row that a grant points at, which may have been re-created.
    """
    whose = db.among(t.grants.c.user_id, members)
    grants = sa.select(t.grants).where(t.grants.c.achievement_id == achievement.id, whose)
    granted_on = day(t.grants.c.created_at)
    work = None
    if source := registry.behind(achievement.slug):
        with suppress(PipelineError):  # a broken select fails its own backfill, and not the pages
            work = source.evidence(db, db.among(t.signatures.c.user_id, members))
    if work is None:
        return grants.add_columns(granted_on.label("date"), sa.false().label("is_undated"))
    key = sa.cast(work.c.key, sa.Text).label("key")  # SQLite indexes a computed column only if it has a type
    first = (
        sa.select(work.c.member_id, key, day(sa.func.min(work.c.date)).label("date"))
        .where(db.among(work.c.member_id, members))
        .group_by(work.c.member_id, work.c.key)
        .subquery()
    )
    its_evidence = sa.and_(
        t.is_automatic, first.c.member_id == t.grants.c.user_id, first.c.key == t.grants.c.dedup_info
    )
    return grants.outerjoin_from(t.grants, first, its_evidence).add_columns(
        sa.func.coalesce(first.c.date, granted_on).label("date"),
        (first.c.key.is_not(None) & first.c.date.is_(None)).label("is_undated"),
    )


class Earned(NamedTuple):
    """When a count reached a threshold."""

    on: date
    is_undated: bool = False
    """The work has no date, so this is only the day on which it was granted."""


def reached(
    db: Database, registry: Registry, achievement: Achievement, members: Collection[int] | None = None
) -> dict[tuple[int, int], Earned]:
    """Return, by member id and threshold, the day that each count reached each of the tiers' thresholds."""
    grants = dated_grants(db, registry, achievement, members).where(t.grants.c.is_valid).subquery()
    position = sa.func.row_number().over(partition_by=grants.c.user_id, order_by=grants.c.date)
    numbered = sa.select(grants.c.user_id, position.label("n"), *grants.c["date", "is_undated"]).subquery()
    thresholds = {tier.threshold for badge in achievement.badges for tier in badge.tiers}
    with db.scanning():
        rows = db.execute(sa.select(numbered).where(numbered.c.n.in_(thresholds))).all()
    return {(member_id, threshold): Earned(*when) for member_id, threshold, *when in rows}


def dated_work(
    db: Database, registry: Registry, achievement: Achievement, members: Collection[int] | None = None
) -> list[Select]:
    """Select `member_id`, `key` and `date` of the grants by hand, and of the evidence that still counts.

    One piece of work may come several times. This spares `dated_grants`' join, which is slow for everyone.
    """
    by_hand = given_by_hand(db, achievement, members)
    if not (source := registry.behind(achievement.slug)):
        return [by_hand]
    work = source.evidence(db, db.among(t.signatures.c.user_id, members)).c
    key = sa.cast(work.key, sa.Text)
    found = sa.select(work.member_id, key.label("key"), day(work.date).label("date"))
    return [
        found.where(db.among(work.member_id, members), still_counts(db, achievement, work.member_id, key)),
        by_hand,
    ]


def given_by_hand(db: Database, achievement: Achievement, members: Collection[int] | None) -> Select:
    """Select the same of the valid grants that a person gave."""
    grant = t.grants.c
    # Asked for alone, these few are found by their own index.
    owners = db.mapping(
        sa.select(grant.id, grant.user_id).where(grant.achievement_id == achievement.id, t.is_manual)
    )
    ids = [n for n, member_id in owners.items() if members is None or member_id in members]
    return sa.select(
        grant.user_id.label("member_id"),
        sa.cast(grant.id, sa.Text).label("key"),
        day(grant.created_at).label("date"),
    ).where(db.among(grant.id, ids), grant.is_valid)


def still_counts(
    db: Database, achievement: Achievement, member_id: sa.ColumnElement[int], key: sa.ColumnElement[str]
) -> sa.ColumnElement[bool]:
    """Return the condition for the evidence whose grant is not invalid."""
    grant = t.grants.c
    invalid = sa.select(grant.user_id).where(
        grant.achievement_id == achievement.id, ~grant.is_valid, grant.dedup_info.is_not(None)
    )
    if not (members := set(db.execute(invalid).scalars())):
        return sa.true()
    its_own = invalid.where(grant.user_id == member_id, grant.dedup_info == key)
    return ~db.among(member_id, members) | ~its_own.exists()
