"""Counts the people who were active, were new and stayed, year by year."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from itertools import accumulate, pairwise
from typing import NamedTuple

_SOONEST_RETURN, _LATEST_RETURN = 30, 365
_LONGEST_PAUSE = 10
"""In years. Work that stands further apart was mostly dated by a wrong clock."""


class Activity(NamedTuple):
    """All that the trends need of one person."""

    first_year: int
    has_stayed: bool
    by_year: list[tuple[int, int]]


def activity_of(times: Iterable[str]) -> Activity | None:
    """Sum up someone's contributions, given a day or a time for each, in ISO 8601. Few need parsing."""
    if not (times := sorted(times)):
        return None
    first = _day(times[0])
    back = bisect_left(times, first + _SOONEST_RETURN, key=_day)
    has_stayed = back < len(times) and _day(times[back]) <= first + _LATEST_RETURN
    by_year, start = [], 0
    while start < len(times):
        year = times[start][:4]
        end = bisect_left(times, f"{year}-13", start)
        by_year.append((int(year), end - start))
        start = end
    return Activity(by_year[0][0], has_stayed, by_year)


def _day(time: str) -> int:
    return date.fromisoformat(time[:10]).toordinal()


@dataclass(frozen=True)
class Year:
    """One year's figures."""

    year: int
    active: int
    new: int
    stayed: int | None
    """None until the last of its newcomers has had a year to come back."""
    absence_factor: int
    is_over: bool


@dataclass(frozen=True)
class Trends:
    """The years, the oldest first."""

    years: tuple[Year, ...]


class Activities:
    """Everyone's activity, put together."""

    def __init__(self) -> None:
        self._counts: defaultdict[int, list[int]] = defaultdict(list)
        self._new, self._stayed = Counter[int](), Counter[int]()

    def add(self, activity: Activity | None) -> None:
        """Count in one person, if they did any dated work."""
        if not activity:
            return
        first_year, has_stayed, by_year = activity
        self._new[first_year] += 1
        self._stayed[first_year] += has_stayed
        for year, count in by_year:
            self._counts[year].append(count)

    def trends(self, today: date) -> Trends:
        """Return the figures as they stand on a day."""
        counts = self._counts
        years = sorted(year for year in counts if year <= today.year and counts[year])
        quiet = (
            year
            for one, other in pairwise(years)
            if other - one <= _LONGEST_PAUSE
            for year in range(one, other)
        )
        return Trends(
            tuple(
                Year(
                    *(year, len(counts[year]), self._new[year]),
                    self._stayed[year] if year < today.year - 1 else None,
                    _absence_factor(counts[year]),
                    year < today.year,
                )
                for year in sorted({*years, *quiet})
            )
        )


def _absence_factor(counts: list[int]) -> int:
    sums, total = accumulate(sorted(counts, reverse=True)), sum(counts)
    return next((n for n, so_far in enumerate(sums, 1) if 2 * so_far >= total), 0)
