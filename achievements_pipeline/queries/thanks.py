"""Who made a release, or a span of days: their work, who is new, and the ranks that it earned."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date

import sqlalchemy as sa

from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.errors import PipelineError, UsageError
from achievements_pipeline.names import fold
from achievements_pipeline.people.directory import public_members
from achievements_pipeline.queries.censor import release_name
from achievements_pipeline.queries.gaps import gaps
from achievements_pipeline.queries.granted import GrantReader
from achievements_pipeline.queries.periods import (
    Period,
    PeriodCounts,
    count_grants,
    counts_around,
    counts_by_release,
)
from achievements_pipeline.queries.profiles import logins_of
from achievements_pipeline.queries.redaction import public_name, public_text
from achievements_pipeline.queries.shown import worded_catalogue
from achievements_pipeline.queries.standings import one_for_each_rank
from achievements_pipeline.rules.catalogue import Achievement
from achievements_pipeline.rules.programme import Unit
from achievements_pipeline.rules.releases import Calendar
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.releases import load_calendar, with_unknown_releases


@dataclass(frozen=True)
class NewRank:
    """A rank that a member holds, and that the work of this period earned."""

    achievement: str
    badge: str
    title: str
    rank: str
    threshold: int


@dataclass(frozen=True)
class Contributor:
    """One member's part in a period."""

    id: int
    name: str
    first: bool
    """Whether they had done nothing before."""
    counts: Mapping[str, int]
    """Valid grants, by the achievement's slug."""
    ranks: tuple[NewRank, ...]
    login: str | None = None
    """On the project's forge, where it is known."""


@dataclass(frozen=True)
class KindOfWork:
    """An achievement, in the community's words."""

    achievement: str
    title: str
    unit: Unit
    is_span: bool
    """It counts months, years, releases or repositories, and so only sums up other work."""


@dataclass(frozen=True)
class Thanks:
    """All who contributed, in alphabetical order."""

    release: str | None
    previous: str | None
    contributors: tuple[Contributor, ...]
    released_on: date | None
    since: date | None
    until: date | None
    kinds: tuple[KindOfWork, ...]
    gaps: tuple[str, ...]
    """What the database cannot tell, a sentence each."""
    releases: tuple[str, ...] = ()
    """All that are thanked for as one. The last is `release`."""


class ContributorFinder:
    """Turns counts of grants into each period's contributors. Only those who may be shown are among them."""

    def __init__(self, db: Database, registry: Registry) -> None:
        self._db = db
        place = {slug: n for n, slug in enumerate(registry.programme.order)}
        granted = sa.exists().where(t.grants.c.achievement_id == t.achievements.c.id)
        in_use = set(db.execute(sa.select(t.achievements.c.id).where(granted)).scalars())
        self.achievements = sorted(
            (each for each in worded_catalogue(db, registry.programme).achievements if each.id in in_use),
            key=lambda each: place.get(each.slug, len(place)),
        )
        self.kinds = tuple(
            KindOfWork(
                public_text(each.slug),
                public_text(each.name or each.slug),
                Unit(*map(public_text, registry.programme.unit_of(each.slug))),
                bool((source := registry.behind(each.slug)) and source.per),
            )
            for each in self.achievements
        )

    def contributors(self, by_period: PeriodCounts, period: int) -> list[Contributor]:
        """List those of one period."""
        wanted = {member_id for (member_id, _), own in by_period.listed.items() if period in own}
        [found] = self.parts(wanted, by_period)
        return [own[period] for own in found.values()]

    def parts(
        self, members: Collection[int], *periods: PeriodCounts
    ) -> list[dict[int, dict[int, Contributor]]]:
        """Return these members' parts by member and period, for each way to count."""
        names = self._names(members)
        totals, held = self._totals(names), self._held(names)
        return [
            {n: self._parts(n, name, each, totals[n], held[n]) for n, name in names.items()}
            for each in periods
        ]

    def _parts(
        self, member_id: int, name: str, by_period: PeriodCounts, totals: Mapping[int, int], held: set[int]
    ) -> dict[int, Contributor]:
        counts: defaultdict[int, dict[str, int]] = defaultdict(dict)
        ranks: defaultdict[int, list[NewRank]] = defaultdict(list)
        accrued = Counter[int]()
        for achievement, kind in zip(self.achievements, self.kinds, strict=True):
            if total := totals.get(achievement.id):
                for period, count in by_period.listed.get((member_id, achievement.id), {}).items():
                    counts[period][kind.achievement] = count
                accrued.update(own := by_period.accrued.get((member_id, achievement.id), Counter()))
                for period, rank in _ranks_reached(achievement, held, own, total):
                    ranks[period].append(rank)
        has_earlier = sum(totals.values()) > accrued.total() + by_period.undated[member_id]
        first = None if has_earlier else min(accrued, default=None)
        return {
            period: Contributor(member_id, name, period == first, own, tuple(ranks[period]))
            for period, own in counts.items()
        }

    def _names(self, member_ids: Collection[int]) -> dict[int, str]:
        members = public_members(self._db, member_ids).values()
        names = ((member.id, public_name(member)) for member in members)
        return dict(sorted(names, key=lambda each: (fold(each[1]), each[0])))

    def _totals(self, member_ids: Mapping[int, str]) -> defaultdict[int, dict[int, int]]:
        pair = t.grants.c["achievement_id", "user_id"]
        rows = sa.select(*pair, sa.func.count()).where(
            pair[0].in_([each.id for each in self.achievements]), self._db.among(pair[1], member_ids)
        )
        totals: defaultdict[int, dict[int, int]] = defaultdict(dict)
        for achievement_id, member_id, count in self._db.execute(
            rows.where(t.grants.c.is_valid).group_by(*pair)
        ):
            totals[member_id][achievement_id] = count
        return totals

    def _held(self, member_ids: Mapping[int, str]) -> defaultdict[int, set[int]]:
        award = t.awards.c
        rows = sa.select(award.user_id, award.tier_id).where(self._db.among(award.user_id, member_ids))
        held: defaultdict[int, set[int]] = defaultdict(set)
        for member_id, tier_id in self._db.execute(rows.where(award.revoked_at.is_(None))):
            held[member_id].add(tier_id)
        return held


def _ranks_reached(
    achievement: Achievement, held: set[int], accrued: Counter[int], total: int
) -> Iterator[tuple[int, NewRank]]:
    """Yield each held rank with the period in which the count reached it, from the lowest up."""
    for badge in achievement.badges:
        tiers = one_for_each_rank(tier for tier in badge.tiers if tier.id in held)
        for tier in tiers:
            # Once thresholds are lowered, a higher rank can be met by fewer grants than this one needed.
            missing = min(each.threshold for each in tiers if each.height >= tier.height)
            missing -= total - accrued.total()
            for period in sorted(accrued) if missing > 0 else ():
                if (missing := missing - accrued[period]) <= 0:
                    slug, label, title = map(public_text, (achievement.slug, badge.label, badge.title))
                    yield period, NewRank(slug, label, title, tier.rank, tier.threshold)
                    break


def thanks(
    db: Database,
    registry: Registry,
    release: str | None,
    since: date | None,
    until: date | None,
    *,
    with_logins: bool = True,
) -> Thanks:
    """Gather the thanks for a release or a range, for some days, or for a release's work on those days."""
    if since and until and since > until:
        raise UsageError(f"--since {since} is after --until {until}; swap them.")
    with db.snapshot():
        registry, calendar = registry.within(db), load_calendar(db)
        previous, positions = _releases(calendar, release, has_days=bool(since or until))
        _require_releases_read(db)
        finder, period = ContributorFinder(db, registry), Period(positions, since, until)
        counted = count_grants(GrantReader(db, registry, calendar), finder.achievements, period)
        position = positions[-1] if positions else None
        if period.has_days or positions[1:]:
            contributors = finder.contributors(counts_around(period, counted), 0)
        else:
            contributors = finder.contributors(counts_by_release(calendar, counted), position or 0)
        logins = logins_of(db, [each.id for each in contributors]) if with_logins else {}
        slugs = {slug for each in contributors for slug in each.counts}
        return Thanks(
            release=None if position is None else release_name(db, calendar.label(position)),
            previous=None if previous is None else release_name(db, calendar.label(previous)),
            contributors=tuple(replace(each, login=logins.get(each.id)) for each in contributors),
            released_on=None
            if position in (None, calendar.unreleased)
            else calendar.versions[position or 0].date,
            since=since,
            until=until,
            kinds=tuple(kind for kind in finder.kinds if kind.achievement in slugs),
            gaps=tuple(gaps(db)),
            releases=tuple(release_name(db, calendar.label(n)) for n in positions),
        )


def _releases(calendar: Calendar, typed: str | None, *, has_days: bool) -> tuple[int | None, list[int]]:
    """Return the previous release, and those to thank for."""
    if typed is None and has_days:
        return None, []
    if typed and ".." in typed:
        return calendar.between(typed)
    position = max(calendar.unreleased - 1, 0) if typed is None else calendar.find(typed)
    return calendar.previous(position), [position]


def _require_releases_read(db: Database) -> None:
    if unplaced := with_unknown_releases(db):
        is_placed = t.repositories.c.location.not_in(unplaced)
        if not db.count(
            t.repositories, is_placed, sa.exists().where(t.commits.c.repository_id == t.repositories.c.id)
        ):
            raise PipelineError(
                "The database does not know yet which release holds each commit; run `achievements release`."
            )
