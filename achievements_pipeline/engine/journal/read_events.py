"""Reads events: what happened to a member and their ranks, the site's own revocations included."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from achievements_pipeline.engine.journal.read_runs import LogEntry, read_log
from achievements_pipeline.people.directory import load_members
from achievements_pipeline.rules.ranks import Kind, State
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, Row

_GAINS = (Kind.AWARDED, Kind.RETURNED)


@dataclass(frozen=True)
class Event:
    """One award, loss, revocation or return."""

    at: datetime
    kind: str
    rank: str
    count: int | None
    threshold: int
    actor: str
    note: str
    run: LogEntry | None = None
    dagster_run_id: str = ""


def badge_history(db: Database, member_id: int) -> dict[int, list[Event]]:
    """List a member's events by badge id, oldest first."""
    history: defaultdict[int, list[Event]] = defaultdict(list)
    last_kind = {}
    if db.has_pipeline_tables:
        event = t.badge_events.c
        rows = db.execute(
            sa.select(t.badge_events, t.tiers.c.badge_id, t.tiers.c.rank)
            .where(event.user_id == member_id, event.tier_id == t.tiers.c.id)
            .order_by(event.id)
        ).all()
        runs = {entry.id: entry for entry in read_log(db, ids={row.run_id for row in rows if row.run_id})}
        last_kind = {row.tier_id: row.kind for row in rows}
        for row in _still_true(rows):
            facts = (row.happened_at, row.kind, row.rank, row.grant_count, row.threshold, row.actor, row.note)
            history[row.badge_id].append(Event(*facts, runs.get(row.run_id), row.dagster_run_id))

    award = t.awards.c
    revoked = sa.select(t.awards, t.tiers.c.rank, t.tiers.c.threshold).join_from(t.awards, t.tiers)
    for row in db.execute(revoked.where(award.user_id == member_id, award.revoked_at.is_not(None))).all():
        if last_kind.get(row.tier_id) not in (Kind.LOST, Kind.REVOKED, Kind.UNDONE):
            kind = Kind.LOST if row.revocation_source == State.LOST else Kind.REVOKED
            actor = (
                load_members(db, [row.revoked_by_id])[row.revoked_by_id].name
                if row.revoked_by_id
                else "the site"
            )
            facts = (
                row.revoked_at,
                kind,
                row.rank,
                row.count_at_revocation,
                row.threshold,
                actor,
                row.revocation_notes,
            )
            history[row.badge_id].append(Event(*facts))
    return {badge_id: sorted(events, key=lambda event: event.at) for badge_id, events in history.items()}


def _still_true(events: Sequence[Row]) -> list[Row]:
    """Leave out each undo, with the award that it took back."""
    kept: list[Row] = []
    for event in events:
        if event.kind != Kind.UNDONE:
            kept.append(event)
        elif (own := [each for each in kept if each.tier_id == event.tier_id]) and own[-1].kind in _GAINS:
            kept.remove(own[-1])
    return kept


@dataclass(frozen=True)
class Decision:
    """A merge, a split or a hiding."""

    at: datetime
    actor: str
    note: str


def member_history(db: Database, member_id: int) -> list[Decision]:
    """List what people decided about a member, oldest first. On the site, its admin keeps that record."""
    event = t.member_events.c
    rows = sa.select(event.happened_at, event.actor, event.note).where(event.user_id == member_id)
    return [Decision(*row) for row in db.execute(rows.order_by(event.id))]
