"""Counts valid grants by period: by release, by year, or inside and outside some days."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time
from typing import NamedTuple

import sqlalchemy as sa

from achievements_pipeline.engine.badges.plan import valid_counts
from achievements_pipeline.engine.sources.evidence import Condition
from achievements_pipeline.queries.granted import Facts, Granted, GrantReader, in_batches
from achievements_pipeline.rules.catalogue import Achievement
from achievements_pipeline.rules.declared.rule import COMMIT_KINDS
from achievements_pipeline.rules.releases import Calendar
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import now
from achievements_pipeline.store.contributions import of_kind

_MOST_KEYS = 100_000
_grant, _row = t.grants.c, t.contributions.c


class GrantCount(NamedTuple):
    """So many of a member's grants of one achievement are thanked for in the same releases."""

    member_id: int
    achievement_id: int
    positions: tuple[int, ...]
    """The first is where they count towards ranks. Empty where the work has no date, or is gone."""
    day: date | None
    is_apart: bool
    grants: int


@dataclass(frozen=True)
class Period:
    """Some releases, some days, or those releases' work on some days. With neither, it is all time."""

    positions: Sequence[int] = ()
    since: date | None = None
    until: date | None = None

    @property
    def has_days(self) -> bool:
        """Whether the work's date matters."""
        return bool(self.since or self.until)

    def side(self, positions: Sequence[int], on: date | None) -> int | None:
        """Return -1, 0 or 1 for work before, in or after the period, and None where that cannot be told."""
        if not positions or (self.has_days and on is None):
            return None
        if self.positions and not any(map(self.positions.__contains__, positions)):
            return -1 if positions[0] < self.positions[-1] else 1
        on = on or date.min
        return (on > (self.until or date.max)) - (on < (self.since or date.min))


@dataclass
class PeriodCounts:
    """Each member's grants of each achievement, by period. Those that it leaves out came before them all."""

    listed: defaultdict[tuple[int, int], Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    """Where they are thanked for, by member and achievement."""
    accrued: defaultdict[tuple[int, int], Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    """From when they count towards a rank, and make their member no newcomer."""
    undated: Counter[int] = field(default_factory=Counter)
    """By member, those that tell nothing of when the member came."""

    def add(
        self, member_id: int, achievement_id: int, grants: int, listed: Iterable[int], accrued: int | None
    ) -> None:
        """Enter grants. Those with no period count towards ranks from the start."""
        if accrued is None:
            self.undated[member_id] += grants
            return
        self.accrued[member_id, achievement_id][accrued] += grants
        own = self.listed[member_id, achievement_id]
        for period in listed:
            own[period] += grants


def counts_by_release(calendar: Calendar, counted: Iterable[GrantCount]) -> PeriodCounts:
    """Make each release a period. Work that no release will ever hold accrues by its date."""
    counts = PeriodCounts()
    for member_id, achievement_id, positions, on, is_apart, grants in counted:
        accrued = calendar.after(on) if is_apart and on else positions[0] if positions else None
        counts.add(member_id, achievement_id, grants, positions, accrued)
    return counts


def counts_around(period: Period, counted: Iterable[GrantCount]) -> PeriodCounts:
    """Make some days or releases the period 0, between what came before and after."""
    counts = PeriodCounts()
    for member_id, achievement_id, positions, on, _, grants in counted:
        listed = [0] * (period.side(positions, on) == 0)
        counts.add(member_id, achievement_id, grants, listed, period.side(positions[:1], on))
    return counts


def counts_of(
    reader: GrantReader,
    achievement: Achievement,
    granted: Mapping[int, Iterable[Granted]],
    *,
    by_day: bool = False,
) -> Iterator[GrantCount]:
    """Count members' grants by release, and perhaps by day. One for a commit that is gone is left out."""
    calendar, source = reader.calendar, reader.registry.behind(achievement.slug)
    is_of_commits = source and source.contributions and source.is_of_commits and source.per != "release"
    keeps = 1 if source and source.per else None  # a month or a year is thanked for once

    def positions_of(key: str | None, facts: Facts) -> tuple[int, ...]:
        position = calendar.of_work(key or "", facts.date)
        return () if position is None else (position,)

    for member_id, own in granted.items():
        counts = Counter(
            (
                facts.positions[:keeps] or positions_of(key, facts),
                facts.date if by_day or facts.is_apart else None,
                facts.is_apart,
            )
            for _, key, facts, _ in own
            if not is_of_commits or key is None or facts.positions
        )
        yield from (GrantCount(member_id, achievement.id, *at, grants) for at, grants in counts.items())


def count_grants(
    reader: GrantReader, achievements: Sequence[Achievement], period: Period
) -> Iterator[GrantCount]:
    """Count everyone's valid grants. Much that comes before the period is left out."""
    db, recent = reader.db, _recent_commits(reader, period)
    for achievement in achievements:
        source = reader.registry.behind(achievement.slug)
        if recent and source and source.contributions and source.is_of_commits and source.per != "release":
            batches: Iterable[dict[int, list[Granted]]] = [
                reader.of_contributions(achievement, recent[source.per])
            ]
        else:
            batches = (
                reader.of_members(achievement, each) for each in in_batches(valid_counts(db, achievement))
            )
        for granted in batches:
            yield from counts_of(reader, achievement, granted, by_day=period.has_days)


def _recent_commits(reader: GrantReader, period: Period) -> dict[str, Condition]:
    """Select, for each `per`, all that bears on the commits from the period on, if those are few."""
    db, calendar = reader.db, reader.calendar
    if period.positions:
        later = [t.UNRELEASED, *(version.id for version in calendar.versions[period.positions[0] :])]
        is_recent = db.among(sa.func.coalesce(_row.version_id, t.UNRELEASED), later)
        spaced = sa.literal(" ") + _row.later_versions + " "
        ids = [
            t.UNRELEASED if n == calendar.unreleased else calendar.versions[n].id for n in period.positions
        ]
        is_recent |= spaced.contains(f" {ids[0]} ") if len(ids) == 1 else _row.later_versions.is_not(None)
    else:
        start = datetime.combine(period.since or date.min, time(), UTC)
        is_recent = _row.done_at.is_(None) | (_row.done_at >= start)
    recent = sa.select(_row.key).where(of_kind(*COMMIT_KINDS), is_recent).limit(_MOST_KEYS)
    if not db.host.reads_inputs or len(found := db.execute(recent).scalars().all()) == _MOST_KEYS:
        return {}
    originals = db.mapping(
        sa.select(*t.copies.c["key", "original"]).where(t.copies.c.repository_id.is_(None))
    )
    keys = {originals.get(key, key) for key in found}
    keys |= {key for key, original in originals.items() if original in keys}
    same_work = sa.select(_row.id, t.signatures.c.user_id, _row.done_at).join(t.signatures)
    rows = db.execute(same_work.where(db.among(_row.key, keys))).all()
    theirs = db.among(t.signatures.c.user_id, {row.user_id for row in rows} - {None})
    first = min((row.done_at for row in rows if row.done_at), default=now())
    month = first.replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    return {
        "": db.among(_row.id, [row.id for row in rows]),
        "month": theirs & (_row.done_at >= month),
        "year": theirs & (_row.done_at >= month.replace(month=1)),
        "repository": theirs,
    }
