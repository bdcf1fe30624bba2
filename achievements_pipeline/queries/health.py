"""What the asset checks report on grants and badges. Nothing here repairs anything."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

import sqlalchemy as sa

from achievements_pipeline.engine.badges.plan import plan, valid_counts
from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.grants.comparison import Comparison
from achievements_pipeline.engine.grants.news import News
from achievements_pipeline.engine.journal.read_runs import LogEntry
from achievements_pipeline.engine.sources.readiness import unreadiness
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.rules.catalogue import Achievement
from achievements_pipeline.rules.ranks import State
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database

_FEWEST_IN_A_SURGE, _TIMES_THE_USUAL, _SWEEPS_RECALLED = 50, 5, 12
_FIRST_SWEEPS_SHARE = 0.05


def stale_grants(db: Database, registry: Registry, slugs: Iterable[str]) -> dict[str, int]:
    """Count, for each source that has any, the grants that a reconcile would remove."""
    catalogue, found = load_catalogue(db), {}
    for slug in slugs:
        if (achievement := catalogue.get(slug)) and not unreadiness(db, registry.sources[slug]):
            comparison = Comparison(db, registry.sources[slug], achievement)
            with suppress(PipelineError):  # a broken select fails its own backfill
                found[slug] = sum(News(comparison).stale_grants().values())
    return {slug: count for slug, count in found.items() if count}


def disagreeing_pairs(db: Database) -> dict[str, int]:
    """Count, for each achievement that has any, the pairs whose ranks a recalculation would change."""
    found, pair = {}, t.pending_pairs.c
    with db.snapshot():
        for achievement in load_catalogue(db).achievements:
            pending = db.execute(sa.select(pair.user_id).where(pair.achievement_id == achievement.id))
            if suspects := _irregular(db, achievement).difference(pending.scalars()):
                changes = plan(db, achievement, suspects).changes
                found[achievement.slug] = len({change.member_id for change in changes})
    return {slug: count for slug, count in found.items() if count}


def _irregular(db: Database, achievement: Achievement) -> set[int]:
    """List the few members whose awards are not just one for each of today's tiers that their count meets."""
    counts, award, found = valid_counts(db, achievement), t.awards.c, set[int]()
    for badge in achievement.badges:
        bits = {tier.id: 1 << tier.height for tier in badge.ladder}
        as_bit = sa.case(bits, value=award.tier_id, else_=1 << 10) if bits else sa.literal(1)
        held = sa.select(
            award.user_id, sa.func.sum(sa.case((award.revoked_at.is_(None), as_bit), else_=1 << 10))
        )
        has = db.mapping(held.where(award.badge_id == badge.id).group_by(award.user_id))
        due = {
            count: sum(bits[tier.id] for tier in badge.ladder if count >= tier.threshold)
            for count in {0, *counts.values()}
        }
        found.update(n for n in {*counts, *has} if has.get(n, 0) != due[counts.get(n, 0)])
    return found


def revoked_but_held(db: Database) -> dict[str, int]:
    """Count, for each achievement that has any, the members who hold a rank that a person revoked."""
    revoked = sa.select(t.awards.c.user_id).where(t.awards.c.revocation_source == State.REVOKED.value)
    found = {}
    members = set(db.execute(revoked).scalars())
    for achievement in load_catalogue(db).achievements if members else ():
        losses = plan(db, achievement, members).losses
        found[achievement.slug] = len({loss.member_id for loss in losses if loss.revoked_as})
    return {slug: count for slug, count in found.items() if count}


def surge(db: Database, entries: Sequence[LogEntry]) -> str:
    """Word a sweep that added far more than the last ones that added anything, or return nothing.

    The first, which took in a whole history, stands for a small part of itself.
    """
    if (added := sum(entry.added for entry in entries)) <= _FEWEST_IN_A_SURGE:
        return ""
    run, details = t.sync_runs.c, t.run_details.c
    sweeps = (
        sa.select(sa.func.sum(run.added))
        .where(details.run_id == run.id, run.id < entries[0].id, run.added > 0, details.undone_by.is_(None))
        .group_by(details.dagster_run_id)
        .order_by(sa.func.min(run.id))
    )
    if not (earlier := list(map(int, db.execute(sweeps).scalars()))):
        return ""
    usual = max([earlier[0] * _FIRST_SWEEPS_SHARE, *earlier[1:]][-_SWEEPS_RECALLED:])
    most = max(entries, key=lambda entry: entry.added)
    return (
        f"This run added {added:,} grants, far more than usual, and {most.added:,} of them to {most.source}; "
        f"if that is a mistake, preview `achievements undo {most.id}`."
    ) * (added > _TIMES_THE_USUAL * usual)
