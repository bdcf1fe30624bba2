"""Appends events, each in the transaction of the change that it tells of."""

from collections.abc import Sequence

from achievements_pipeline.engine.journal.origin import Cause, Origin
from achievements_pipeline.rules.ranks import Change
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import now
from achievements_pipeline.store.database import Database


def record_events(db: Database, changes: Sequence[Change], cause: Cause) -> None:
    """Append an event for each change."""
    if not changes:
        return
    columns = ("kind", "user_id", "tier_id", "grant_count", "threshold", "run_id")
    rows = [
        (
            c.kind.value,
            c.member_id,
            c.tier.id,
            c.grant_count,
            c.tier.threshold,
            cause.run_behind(c.member_id, c.tier.id),
        )
        for c in changes
    ]
    shared = {"actor": cause.origin.actor, "dagster_run_id": cause.origin.dagster_run_id, "note": cause.note}
    db.execute(db.insert_rows(t.badge_events, columns, rows, happened_at=now(), **shared))


def record_grant_events(db: Database, kind: str, notes: Sequence[tuple[int, str]], origin: Origin) -> None:
    """Note who made, invalidated or revalidated grants. `notes` holds each grant's id and the reason."""
    db.execute(
        db.insert_rows(
            t.grant_events, ("grant_id", "note"), notes, kind=kind, actor=origin.actor, happened_at=now()
        )
    )


def record_decision(db: Database, member_id: int, note: str, origin: Origin) -> None:
    """Note who did what to a member, for `explain`."""
    db.execute(
        t.member_events.insert().values(happened_at=now(), user_id=member_id, actor=origin.actor, note=note)
    )
