"""Counts the people who were active, were new and stayed, year by year."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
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


def activity_of(days: Mapping[date, int]) -> Activity | None:
    """Sum up someone's contributions on each day."""
    if not days:
        return None
    first, years = min(days), Counter[int]()
    for on, count in days.items():
        years[on.year] += count
    has_stayed = any(_SOONEST_RETURN <= (on - first).days <= _LATEST_RETURN for on in days)
    return Activity(first.year, has_stayed, sorted(years.items()))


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


def trends_of(people: Iterable[Activity], today: date) -> Trends:
    """Put everyone's activity together."""
    counts, new, stayed = defaultdict(list), Counter[int](), Counter[int]()
    for first_year, has_stayed, by_year in people:
        new[first_year] += 1
        stayed[first_year] += has_stayed
        for year, count in by_year:
            counts[year].append(count)
    years = sorted(year for year in counts if year <= today.year)
    quiet = (
        year for one, other in pairwise(years) if other - one <= _LONGEST_PAUSE for year in range(one, other)
    )
    return Trends(
        tuple(
            Year(
                *(year, len(counts[year]), new[year]),
                stayed[year] if year < today.year - 1 else None,
                _absence_factor(counts[year]),
                year < today.year,
            )
            for year in sorted({*years, *quiet})
        )
    )


def _absence_factor(counts: list[int]) -> int:
    sums, total = accumulate(sorted(counts, reverse=True)), sum(counts)
    return next((n for n, so_far in enumerate(sums, 1) if 2 * so_far >= total), 0)
