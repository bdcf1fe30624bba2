"""The half of the badge work that only gives. Unattended runs reach this module and not `revoking`."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import sqlalchemy as sa

from achievements_pipeline.engine.catalogue import Achievement, load_catalogue
from achievements_pipeline.engine.origin import Origin
from achievements_pipeline.engine.ranks import Award, Change, Kind, State, changes_due
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import now
from achievements_pipeline.store.database import Database

NOT_REVOKED = {
    "revoked_at": None,
    "revoked_by_id": None,
    "revocation_notes": "",
    "revocation_source": "",
    "count_at_revocation": None,
}


@dataclass(frozen=True)
class Recalculation:
    """How many pairs were looked at, and what changed."""

    pairs: int = 0
    changes: tuple[Change, ...] = ()

    def __add__(self, other: "Recalculation") -> "Recalculation":
        return Recalculation(self.pairs + other.pairs, self.changes + other.changes)

    @property
    def gains(self) -> list[Change]:
        """The ranks that were awarded or came back."""
        return [change for change in self.changes if change.kind != Kind.LOST]

    @property
    def losses(self) -> list[Change]:
        """The ranks that a count no longer meets."""
        return [change for change in self.changes if change.kind == Kind.LOST]


@dataclass(frozen=True)
class Cause:
    """Why badges change: the origin, a person's note, and the logged run behind each member's change."""

    origin: Origin
    note: str = ""
    run_of: Mapping[int, int] = field(default_factory=dict)


def valid_counts(
    db: Database, achievement: Achievement, members: Collection[int] | None = None
) -> dict[int, int]:
    """Count the valid grants of these members, or of everyone who has a grant."""
    counts = (
        sa.select(t.grants.c.user_id, sa.func.count().filter(t.grants.c.is_valid))
        .where(t.grants.c.achievement_id == achievement.id)
        .group_by(t.grants.c.user_id)
    )
    return db.mapping(counts.where(db.among(t.grants.c.user_id, members)))


def awards_of(
    db: Database, achievement: Achievement, members: Collection[int] | None = None
) -> dict[tuple[int, int], list[Award]]:
    """Read the awards of these members, or of everyone, by member and badge id."""
    tiers = {tier.id: tier for badge in achievement.badges for tier in badge.tiers}
    state = sa.case((t.awards.c.revoked_at.is_(None), State.HELD.value), else_=t.awards.c.revocation_source)
    rows = sa.select(*t.awards.c["id", "user_id", "tier_id"], state).where(t.awards.c.tier_id.in_(tiers))
    rows = rows.where(db.among(t.awards.c.user_id, members))
    found: defaultdict[tuple[int, int], list[Award]] = defaultdict(list)
    for award_id, member_id, tier_id, stands in db.execute(rows).all():
        found[member_id, tiers[tier_id].badge_id].append(Award(award_id, tiers[tier_id], stands))
    return dict(found)


def plan(
    db: Database,
    achievement: Achievement,
    members: Collection[int] | None = None,
    *,
    shift: Mapping[int, int] | None = None,
) -> Recalculation:
    """Work out what a recalculation would change. A preview gives the `shift` it foresees in each count."""
    # Awards first, so that a rank that the site's engine awards meanwhile is never judged by an older count.
    awards = awards_of(db, achievement, members)
    counts = valid_counts(db, achievement, members)
    for member_id, difference in (shift or {}).items():
        counts[member_id] = counts.get(member_id, 0) + difference
    everyone = sorted(counts.keys() | {member_id for member_id, _ in awards})
    changes = (
        change
        for member_id in everyone
        for badge in achievement.badges
        for change in changes_due(
            member_id, counts.get(member_id, 0), badge, awards.get((member_id, badge.id), ())
        )
    )
    return Recalculation(len(everyone), tuple(changes))


def record_events(db: Database, changes: Sequence[Change], cause: Cause) -> None:
    """Append an event for each change."""
    if not changes:
        return
    columns = ("kind", "user_id", "tier_id", "grant_count", "threshold", "run_id")
    rows = [
        (c.kind.value, c.member_id, c.tier.id, c.grant_count, c.tier.threshold, cause.run_of.get(c.member_id))
        for c in changes
    ]
    shared = {"actor": cause.origin.actor, "dagster_run_id": cause.origin.dagster_run_id, "note": cause.note}
    db.execute(db.insert_rows(t.badge_events, columns, rows, happened_at=now(), **shared))


def write_gains(db: Database, gains: Sequence[Change], cause: Cause) -> list[Change]:
    """Award and bring back ranks. Return those that another writer had not dealt with first."""
    written: set[tuple[int, int]] = set()
    whose = (t.awards.c.user_id, t.awards.c.tier_id)
    if new := [(c.member_id, c.tier.badge_id, c.tier.id) for c in gains if c.kind == Kind.AWARDED]:
        award = db.insert_rows(
            t.awards, ("user_id", "badge_id", "tier_id"), new, awarded_at=now(), **NOT_REVOKED
        )
        written.update((member, tier) for member, tier in db.execute(award.returning(*whose)))
    if back := [change.award_id for change in gains if change.kind == Kind.RETURNED]:
        bring_back = (
            t.awards.update()
            .where(db.among(t.awards.c.id, back), t.awards.c.revocation_source == State.LOST.value)
            .values(awarded_at=now(), **NOT_REVOKED)
        )
        written.update((member, tier) for member, tier in db.execute(bring_back.returning(*whose)))
    done = [change for change in gains if (change.member_id, change.tier.id) in written]
    record_events(db, done, cause)
    return done


def take_pending(
    db: Database, achievement: Achievement, members: Collection[int] | None = None
) -> dict[int, int]:
    """Take pairs off the pending table, and return the run that left each member there."""
    pending = t.pending_pairs
    take = pending.delete().where(pending.c.achievement_id == achievement.id)
    take = take.where(db.among(pending.c.user_id, members))
    return db.mapping(take.returning(pending.c.user_id, pending.c.run_id))


def current(db: Database, achievement: Achievement) -> Achievement:
    """Read the achievement again. Its tiers may have changed while we waited for its lock."""
    return load_catalogue(db).get(achievement.slug) or achievement


def award_pending(db: Database, origin: Origin) -> Recalculation:
    """The badge step: award what the pending pairs have earned, a dead run's too. It never revokes."""

    def award(achievement: Achievement) -> Recalculation:
        run_of = take_pending(db, achievement)
        gains = plan(db, current(db, achievement), run_of).gains
        return Recalculation(len(run_of), tuple(write_gains(db, gains, Cause(origin, run_of=run_of))))

    total = Recalculation()
    waiting = set(db.execute(sa.select(t.pending_pairs.c.achievement_id).distinct()).scalars())
    for achievement in load_catalogue(db).achievements:
        if achievement.id in waiting:
            waiting.remove(achievement.id)
            with db.lock(achievement.lock):
                total += db.atomically(partial(award, achievement))
    if waiting:  # an admin has deleted their achievement
        db.execute(t.pending_pairs.delete().where(t.pending_pairs.c.achievement_id.in_(waiting)))
    return total
