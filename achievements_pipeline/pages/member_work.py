"""One member's work, as their pages show it: over time, and item by item."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache, cached_property
from typing import NamedTuple

from achievements_pipeline.pages import labels
from achievements_pipeline.pages.rankings import Entry
from achievements_pipeline.queries.earned import Earned
from achievements_pipeline.queries.work import WorkItem
from achievements_pipeline.rules.trends import Activity

ON_A_MEMBERS_PAGE = 5
_PER_PAGE = 500
_FEWEST_PER_PAGE = 100
MOST_MONTHS = 36
_day = cache(date.fromordinal)


@dataclass(frozen=True)
class WorkPage:
    """One page of a member's work of one kind."""

    path: str
    items: Sequence[WorkItem]
    """The newest first."""
    title: str
    label: str
    """What other pages call it. That of the last does not change as it fills."""


def paginate(entry: Entry, items: Sequence[WorkItem], address: str) -> list[WorkPage]:
    """Split work into pages, the oldest first, unless the member's page has room. New work changes one."""
    if len(items) <= ON_A_MEMBERS_PAGE:
        return []
    starts = range(0, max(len(items) - _FEWEST_PER_PAGE + 1, 1), _PER_PAGE)
    work_pages = []
    for number, start in enumerate(starts, 1):
        is_last = number == len(starts)
        own = items[start : None if is_last else start + _PER_PAGE]
        months = [labels.month(item.date) for item in own if item.date] or ["no date"]
        numbers = f"{start + 1:,} to {start + len(own):,}, " if starts[1:] else ""
        title = numbers + labels.between(months[0], months[-1])
        label = f"{start + 1:,} and on, since {months[0]}" if is_last else title
        work_pages.append(
            WorkPage(f"work/{address}-{entry.badge.slug}-{number}.html", own[::-1], title, label)
        )
    return work_pages


@dataclass(frozen=True)
class MemberWork:
    """All that a member has done."""

    by_achievement: Mapping[int, Sequence[WorkItem]] = field(default_factory=dict)
    """By achievement id, the oldest first."""
    spans: frozenset[int] = frozenset()
    """The achievements that count months, years, releases or repositories, and so only sum up other work."""

    @cached_property
    def contributions(self) -> list[date | None]:
        """The day of each contribution. A commit is one, however many achievements it earns."""
        own = [items for n, items in self.by_achievement.items() if n not in self.spans]
        return list({item.commit_key or item.grant_id: item.date for items in own for item in items}.values())

    @cached_property
    def years(self) -> str:
        """The years of their first and last work, in words, if any has a date."""
        years = [item.date.year for items in self.by_achievement.values() for item in items if item.date]
        return labels.between(min(years), max(years)) if years else ""

    @cached_property
    def activity(self) -> tuple[str, dict[int, int]]:
        """The unit of time, and the contributions in each: by month, or by year where those are too many."""
        months = Counter(on.year * 12 + on.month - 1 for on in self.contributions if on)
        if max(months, default=0) - min(months, default=0) < MOST_MONTHS:
            return "month", dict(sorted(months.items()))
        return "year", dict(sorted(Counter(on.year for on in self.contributions if on).items()))


class Summary(NamedTuple):
    """What the shared pages need of one member's work. A day is its ordinal."""

    earned: Sequence[tuple[int, int, bool]]
    """Each held tier's id, the day on which it was earned, and whether its work has no date."""
    recent: Sequence[tuple[int, int, int]]
    """An achievement's id, a day of the last twelve months or later, and the grants for that day."""
    contributions: int
    years: str
    is_waiting: bool
    """Whether a new release could hold any of it."""
    activity: Activity | None

    @property
    def dates(self) -> dict[int, Earned]:
        """When each tier was earned, by its id."""
        return {tier_id: Earned(_day(on), is_undated) for tier_id, on, is_undated in self.earned}
