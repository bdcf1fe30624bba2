"""The pairs whose badges wait for the badge step."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta

import sqlalchemy as sa

from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.journal.write_runs import running_lock
from achievements_pipeline.rules.catalogue import Achievement
from achievements_pipeline.rules.ranks import Change
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import now
from achievements_pipeline.store.database import Database

GRACE = timedelta(seconds=30)
"""How long a pair is left to the run that marked it."""


def mark_pending(
    db: Database,
    achievement: Achievement,
    members: Collection[int],
    run_id: int,
    *,
    left_to_sensor: bool = False,
) -> None:
    """Mark pairs, in the transaction that changes their grants."""
    rows = [(member_id,) for member_id in members]
    shared = {"achievement_id": achievement.id, "run_id": run_id, "left_to_sensor": left_to_sensor}
    db.execute(db.insert_rows(t.pending_pairs, ("user_id",), rows, marked_at=now(), **shared))


def count_pending(db: Database) -> int:
    """Count the waiting pairs."""
    return db.count(t.pending_pairs) if db.has_pipeline_tables else 0


def is_unattended(db: Database) -> bool:
    """Tell whether pairs wait that no live run is going to take: `--async` or a dead run left them."""
    if not count_pending(db):
        return False
    if db.count(t.pending_pairs, t.pending_pairs.c.left_to_sensor):
        return True
    newest = db.scalar(sa.select(sa.func.max(t.pending_pairs.c.marked_at)))
    if not newest or newest >= now() - GRACE:
        return False
    return not any(db.is_locked(running_lock(each.slug)) for each in load_catalogue(db).achievements)


def take_pending(
    db: Database, achievement: Achievement, members: Collection[int] | None = None
) -> dict[int, int]:
    """Take pairs off the pending table, and return the run that left each member there."""
    pending = t.pending_pairs
    take = pending.delete().where(pending.c.achievement_id == achievement.id)
    take = take.where(db.among(pending.c.user_id, members))
    return db.mapping(take.returning(pending.c.user_id, pending.c.run_id))


def runs_behind(
    db: Database, achievement: Achievement, gains: Sequence[Change], run_of: Mapping[int, int]
) -> dict[tuple[int, int], int]:
    """Find, by member and tier, the run whose grants met each threshold since the pair was marked."""
    if not (waiting := [gain for gain in gains if gain.member_id in run_of]):
        return {}
    change = t.run_changes.c
    since = sa.select(*change["user_id", "run_id", "added"]).where(
        change.run_id >= min(run_of.values()),
        change.run_id == t.sync_runs.c.id,
        t.sync_runs.c.source_slug == achievement.slug,
        change.added > 0,
    )
    newest_first: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for member_id, run_id, added in db.execute(since.order_by(change.id.desc())):
        if run_id >= run_of.get(member_id, 0):
            newest_first[member_id].append((run_id, added))
    found = {}
    for gain in waiting:
        count = gain.grant_count
        for run_id, added in newest_first[gain.member_id]:
            if count >= gain.tier.threshold:
                found[gain.member_id, gain.tier.id] = run_id
            count -= added
    return found
