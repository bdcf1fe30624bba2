"""Gives the ranks that a member had met under an earlier ladder, before we knew it. It takes none away."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date

import sqlalchemy as sa

from achievements_pipeline.engine.badges.awards import award_pending, write_gains
from achievements_pipeline.engine.badges.plan import Recalculation, awards_of, valid_counts
from achievements_pipeline.engine.catalogue import current, load_catalogue
from achievements_pipeline.engine.journal.origin import Cause, Origin
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.queries.earned import Earned, reached
from achievements_pipeline.rules.catalogue import Achievement, Badge, Tier
from achievements_pipeline.rules.ranks import Award, Change, Kind, State
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database

_NOTE = "an earlier ladder"


def award_ranks(db: Database, registry: Registry, origin: Origin) -> Recalculation:
    """The badge step: award the pending pairs under ladders from before this database, and then today's."""
    pending, gains = t.pending_pairs.c, list[Change]()
    for achievement, until in _with_earlier_tiers(db, t.retired_tiers.c.is_older):
        with db.lock(achievement.lock), db.transaction():
            own = sa.select(pending.user_id, pending.run_id).where(pending.achievement_id == achievement.id)
            if run_of := db.mapping(own):
                cause = Cause(origin, _NOTE, run_of)
                gains += _award(db, registry, current(db, achievement), run_of, until, cause)
    return Recalculation(changes=tuple(gains)) + award_pending(db, origin)


def award_earlier_tiers(
    db: Database, registry: Registry, members: Collection[int], origin: Origin
) -> list[Change]:
    """Do the same for members to whom a decision has given old work, under the caller's locks."""
    return [
        gain
        for achievement, until in _with_earlier_tiers(db, sa.true())
        for gain in _award(db, registry, achievement, members, until, Cause(origin, _NOTE))
    ]


def _with_earlier_tiers(
    db: Database, which: sa.ColumnElement[bool]
) -> Iterator[tuple[Achievement, dict[int, date]]]:
    row = t.retired_tiers.c
    earlier = sa.select(row.tier_id, row.earned_until).where(row.earned_until.is_not(None), which)
    until = db.mapping(earlier)
    for achievement in load_catalogue(db).achievements if until else ():
        if any(tier.id in until for badge in achievement.badges for tier in badge.tiers):
            yield achievement, until


def _award(
    db: Database,
    registry: Registry,
    achievement: Achievement,
    members: Collection[int],
    until: Mapping[int, date],
    cause: Cause,
) -> list[Change]:
    met, counts = reached(db, registry, achievement, members), valid_counts(db, achievement, members)
    awards, gains, moves = awards_of(db, achievement, members), [], []
    for member_id, count in counts.items():
        for badge in achievement.badges:
            by_rank: defaultdict[str, list[Award]] = defaultdict(list)
            for award in awards.get((member_id, badge.id), []):
                by_rank[award.tier.rank].append(award)
            for tier in _first_met(member_id, count, badge, met, until):
                if not (theirs := by_rank[tier.rank]):
                    gains.append(Change(Kind.AWARDED, member_id, tier, count))
                elif not tier.is_active and _is_only_by_today(theirs):
                    moves.append((theirs[0].id, tier.id))
    # A decision has just judged its member by today's ladder.
    back = db.update_rows(t.awards, ("tier_id",), moves)
    db.execute(
        back.values(revoked_at=None, revocation_source="", revocation_notes="", count_at_revocation=None)
    )
    return write_gains(db, gains, cause)


def _is_only_by_today(awards: Sequence[Award]) -> bool:
    return all(award.tier.is_active and award.state != State.REVOKED for award in awards)


def _first_met(
    member_id: int, count: int, badge: Badge, met: Mapping[tuple[int, int], Earned], until: Mapping[int, date]
) -> Iterator[Tier]:
    """Yield, for each rank, the first tier that the member met in its time, if any of those is retired."""
    first: dict[str, Tier] = {}
    for tier in sorted((each for each in badge.tiers if each.id in until), key=lambda each: until[each.id]):
        if (earned := met.get((member_id, tier.threshold))) and earned.on <= until[tier.id]:
            first.setdefault(tier.rank, tier)
    if first:
        yield from ({tier.rank: tier for tier in badge.ladder if count >= tier.threshold} | first).values()
