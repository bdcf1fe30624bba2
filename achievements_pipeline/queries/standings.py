"""Where members stand on each badge. The leaderboard, `explain` and the pages all read this."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from achievements_pipeline.engine.badges.plan import awards_of, valid_counts
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.queries.earned import Earned, reached
from achievements_pipeline.rules.catalogue import Achievement, Badge, Tier
from achievements_pipeline.rules.ranks import Award, State
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, day

_NONE: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Standing:
    """One member's place on one badge's ladder."""

    member_id: int
    badge: Badge
    count: int
    """Valid grants."""
    held: tuple[Tier, ...]
    """One tier for each rank held, from the lowest up."""
    barred: frozenset[str] = frozenset()
    """The ranks that a person revoked."""

    @property
    def rank(self) -> str | None:
        """The highest rank held."""
        return self.held[-1].rank if self.held else None

    @property
    def next_tier(self) -> Tier | None:
        """The lowest tier above the held ones that work can still earn."""
        height = self.held[-1].height if self.held else 0
        return next((t for t in self.badge.ladder if t.height > height and t.rank not in self.barred), None)

    @property
    def missing(self) -> int | None:
        """How many more grants the next tier needs."""
        return None if self.next_tier is None else max(self.next_tier.threshold - self.count, 0)


def load_standings(
    db: Database, achievement: Achievement, members: Collection[int] | None = None
) -> list[Standing]:
    """List the standings of these members, or of all who have a valid grant or hold a rank."""
    counts = valid_counts(db, achievement, members)
    awards = awards_of(db, achievement, members)
    if members is not None:
        return standings_from(achievement, members, counts, awards)
    everyone = standings_from(
        achievement, counts.keys() | {member_id for member_id, _ in awards}, counts, awards
    )
    return [standing for standing in everyone if standing.held or standing.count]


def standings_from(
    achievement: Achievement,
    members: Iterable[int],
    counts: Mapping[int, int],
    awards: Mapping[tuple[int, int], list[Award]],
) -> list[Standing]:
    """Work out these members' standings from counts and awards that are already read."""
    standings = []
    for member_id in sorted(members):
        for badge in achievement.badges:
            own = awards.get((member_id, badge.id), [])
            held = one_for_each_rank(award.tier for award in own if award.state == State.HELD)
            barred = frozenset(award.tier.rank for award in own if award.state == State.REVOKED)
            standings.append(Standing(member_id, badge, counts.get(member_id, 0), held, barred or _NONE))
    return standings


def one_for_each_rank(held: Iterable[Tier]) -> tuple[Tier, ...]:
    """Order held tiers from the lowest up. Of two of one rank, the lower threshold was met first."""
    tiers = sorted(held, key=lambda tier: (tier.height, -tier.threshold))
    return tuple({tier.rank: tier for tier in tiers}.values())


def load_earned(
    db: Database, registry: Registry, achievement: Achievement, members: Collection[int] | None = None
) -> dict[tuple[int, int], date]:
    """Return, by member id and tier id, the date that each awarded tier was earned."""
    tiers = {tier.id: tier for badge in achievement.badges for tier in badge.tiers}
    met = reached(db, registry, achievement, members)
    award = t.awards.c
    awarded = sa.select(
        award.user_id, award.tier_id, day(award.awarded_at), award.revoked_at.is_(None)
    ).where(award.tier_id.in_(tiers), db.among(award.user_id, members))
    awards: defaultdict[int, list[tuple[Tier, Earned, bool]]] = defaultdict(list)
    for member_id, tier_id, on, is_held in db.execute(awarded):
        tier = tiers[tier_id]
        awards[member_id].append((tier, met.get((member_id, tier.threshold), Earned(on)), is_held))
    return {
        (member_id, tier_id): earned.on
        for member_id, own in awards.items()
        for tier_id, earned in when_earned(own).items()
    }


def when_earned(awards: Iterable[tuple[Tier, Earned, bool]]) -> dict[int, Earned]:
    """Date one member's awards by tier id, given when each threshold was met and whether it is held.

    Where the grants that met it are gone, the day of the award stands in.
    """
    found: dict[int, Earned] = {}
    above: dict[int, Earned] = {}
    for tier, own, is_held in sorted(awards, key=lambda award: -award[0].height):
        # Once thresholds are lowered, a higher rank can be met by fewer grants than this one needed.
        found[tier.id] = min(own, above.get(tier.badge_id, own))
        if is_held:
            above[tier.badge_id] = found[tier.id]
    return found


def placed(standings: Iterable[Standing]) -> list[tuple[int, Standing]]:
    """Order one badge's standings by count. Equal counts share a place, and keep their order."""
    ordered = sorted(standings, key=lambda standing: -standing.count)
    first_with: dict[int, int] = {}
    return [(first_with.setdefault(s.count, place), s) for place, s in enumerate(ordered, 1)]
