"""Takes back the ranks that rested on undone grants, and leaves no trace on a page or in `explain`."""

from collections.abc import Mapping, Sequence
from datetime import datetime

import sqlalchemy as sa

from achievements_pipeline.engine.badges.plan import awards_of, plan, valid_counts
from achievements_pipeline.engine.journal.origin import Cause
from achievements_pipeline.engine.journal.write_events import record_events
from achievements_pipeline.rules.catalogue import Achievement
from achievements_pipeline.rules.ranks import Change, Kind, State
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import now
from achievements_pipeline.store.database import Database


def ranks_resting_on(
    db: Database, achievement: Achievement, removed: Mapping[int, int], since: datetime
) -> list[Change]:
    """List the ranks that members hold only by so many grants each, which they got at this time.

    One that they held before is merely lost. One that was awarded since is undone, also on a retired tier.
    """
    counts = valid_counts(db, achievement, removed)
    left = {member_id: counts.get(member_id, 0) - n for member_id, n in removed.items()}
    recent = sa.select(t.awards.c.id).where(
        t.awards.c.awarded_at >= since, db.among(t.awards.c.user_id, removed)
    )
    later = set(db.execute(recent).scalars())
    undone = {
        award.id: Change(Kind.UNDONE, member_id, award.tier, left[member_id], award.id)
        for (member_id, _), awards in awards_of(db, achievement, removed).items()
        for award in awards
        if award.state == State.HELD and award.id in later and left[member_id] < award.tier.threshold
    }
    losses = plan(db, achievement, removed, shift={member_id: -n for member_id, n in removed.items()}).losses
    changes = [*undone.values(), *(loss for loss in losses if loss.award_id not in undone)]
    return sorted(changes, key=lambda change: (change.member_id, change.tier.height))


def retract(db: Database, changes: Sequence[Change], cause: Cause) -> None:
    """Delete these awards. One that had only come back is lost again, as it was.

    On the site each stays, as a lost one: a user's profile may point at it, and that table is not ours.
    """
    event = t.badge_events.c
    losses = sa.select(*event["user_id", "tier_id", "happened_at", "grant_count"]).where(
        event.kind == Kind.LOST.value, db.among(event.user_id, {change.member_id for change in changes})
    )
    lost = {(member_id, tier_id): how for member_id, tier_id, *how in db.execute(losses.order_by(event.id))}
    again = {c.award_id: lost[c.member_id, c.tier.id] for c in changes if (c.member_id, c.tier.id) in lost}
    if not db.host.manages_people:
        again = {c.award_id: [now(), c.grant_count] for c in changes} | again
    rows = [(award_id, *how) for award_id, how in again.items()]
    lose = db.update_rows(t.awards, ("revoked_at", "count_at_revocation"), rows)
    db.execute(lose.values(revocation_source=State.LOST.value))
    if gone := [change.award_id for change in changes if change.award_id not in again]:
        db.execute(t.awards.delete().where(db.among(t.awards.c.id, gone)))
    record_events(db, changes, cause)
