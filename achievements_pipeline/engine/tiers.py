"""Shows and changes the ladders. A changed tier is retired, not edited, so nobody loses a rank they met."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

from achievements_pipeline.engine.awarding import Cause, awards_of, current, plan, valid_counts, write_gains
from achievements_pipeline.engine.catalogue import RANKS, Achievement, Badge, Tier, load_catalogue
from achievements_pipeline.engine.origin import Origin
from achievements_pipeline.engine.ranks import Award, Change, Kind, State, changes_due
from achievements_pipeline.engine.standings import load_standings
from achievements_pipeline.errors import UsageError
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import now
from achievements_pipeline.store.database import Database

MAX_THRESHOLD = 2**31 - 1


@dataclass(frozen=True)
class Rung:
    """A rank's threshold today, and how many hold that rank under any threshold."""

    rank: str
    threshold: int
    holders: int


@dataclass(frozen=True)
class Ladder:
    """One badge's rungs."""

    achievement: str
    badge: str
    rungs: tuple[Rung, ...]


def ladders(db: Database) -> list[Ladder]:
    """List every badge's ladder."""
    found = []
    for achievement in load_catalogue(db).achievements:
        holders = Counter(
            (tier.badge_id, tier.rank) for s in load_standings(db, achievement) for tier in s.held
        )
        for badge in achievement.badges:
            rungs = (Rung(tier.rank, tier.threshold, holders[badge.id, tier.rank]) for tier in badge.ladder)
            found.append(Ladder(achievement.slug, badge.label, tuple(rungs)))
    return found


@dataclass(frozen=True)
class TierChange:
    """The thresholds that differ, as (old, new) by rank, and who gains by them."""

    thresholds: Mapping[str, tuple[int | None, int]]
    gains: tuple[Change, ...]


def _differences(badge: Badge, thresholds: Mapping[str, int]) -> dict[str, tuple[int | None, int]]:
    today = {tier.rank: tier.threshold for tier in badge.ladder}
    ladder = [
        (rank, (today | dict(thresholds))[rank]) for rank in RANKS if rank in today or rank in thresholds
    ]
    if not all(1 <= threshold <= MAX_THRESHOLD for threshold in thresholds.values()):
        raise UsageError(f"A threshold must be from 1 to {MAX_THRESHOLD:,}.")
    for (lower, below), (higher, above) in pairwise(ladder):
        if below >= above:
            raise UsageError(
                f"Thresholds must rise with rank, but {lower} would need {below} and {higher} {above}."
            )
    return {rank: (today.get(rank), new) for rank, new in ladder if today.get(rank) != new}


def preview_tiers(
    db: Database, achievement: Achievement, badge: Badge, thresholds: Mapping[str, int]
) -> TierChange:
    """Foresee a change of thresholds without writing."""
    differences = _differences(badge, thresholds)
    retired = [replace(tier, is_active=False) if tier.rank in differences else tier for tier in badge.tiers]
    new = [
        Tier(-n, badge.id, rank, threshold) for n, (rank, (_, threshold)) in enumerate(differences.items(), 1)
    ]
    foreseen = replace(badge, tiers=tuple(sorted(retired + new, key=lambda tier: tier.height)))
    tier_now = {tier.id: tier for tier in foreseen.tiers}
    awards = awards_of(db, achievement)
    gains: list[Change] = []
    for member_id, count in sorted(valid_counts(db, achievement).items()):
        # As in `set_tiers`, the old ladder gives what it still owes, and then the new one gives.
        own = [award for award in awards.get((member_id, badge.id), []) if award.tier.id in tier_now]
        owed = [due for due in changes_due(member_id, count, badge, own) if due.kind != Kind.LOST]
        states = {award.tier.id: award.state for award in own} | {gain.tier.id: State.HELD for gain in owed}
        after = [Award(0, tier_now[tier_id], state) for tier_id, state in states.items()]
        gains += owed + [
            due for due in changes_due(member_id, count, foreseen, after) if due.kind != Kind.LOST
        ]
    return TierChange(differences, tuple(gains))


def set_tiers(
    db: Database, achievement: Achievement, badge: Badge, thresholds: Mapping[str, int], origin: Origin
) -> TierChange:
    """Retire and replace the tiers that differ, and award what the new ones give."""

    def only_this_badge() -> Achievement:
        fresh = current(db, achievement)
        return replace(fresh, badges=tuple(b for b in fresh.badges if b.id == badge.id))

    def write() -> TierChange:
        before = only_this_badge()
        differences = _differences(before.badges[0], thresholds)
        # Whoever met an old threshold gets that rank first, though their badges were still pending.
        gains = write_gains(db, plan(db, before).gains, Cause(origin))
        db.execute(
            t.tiers.update()
            .where(t.tiers.c.badge_id == badge.id, t.tiers.c.is_active, t.tiers.c.rank.in_(differences))
            .values(is_active=False, deactivated_at=now(), deactivated_by_id=origin.member_id(db))
        )
        rows = [(rank, new) for rank, (_, new) in differences.items()]
        db.execute(db.insert_rows(t.tiers, ("rank", "threshold"), rows, badge_id=badge.id, is_active=True))
        gains += write_gains(db, plan(db, only_this_badge()).gains, Cause(origin, "a change of thresholds"))
        return TierChange(differences, tuple(gains))

    with db.lock(achievement.lock):
        return db.atomically(write)
