"""The page of a release, or of a year: its people, its first-timers and its ranks."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from achievements_pipeline.names import fold
from achievements_pipeline.pages.rankings import Profile
from achievements_pipeline.queries.censor import Censor
from achievements_pipeline.queries.thanks import Contributor, NewRank
from achievements_pipeline.rules.releases import UNRELEASED, Calendar


@dataclass(frozen=True)
class PeriodPage:
    """A release, what is unreleased, or a year."""

    key: str
    """Names it in the cache."""
    page: str
    title: str
    on: date | None = None
    """The day of a release."""
    follows: int | None = None
    """The place, among its kind, of the one that came before."""
    people: int = 0
    newcomers: int = 0


Sizes = Mapping[str, tuple[int, int]]
"""Each period's people and first-timers, by its key."""


def release_key(position: int) -> str:
    """Name a release in the cache."""
    return f"release {position}"


def year_key(year: int) -> str:
    """Name a year in the cache."""
    return f"year {year}"


def release_pages(calendar: Calendar, censor: Censor) -> list[PeriodPage]:
    """List the releases by position. Their people are not counted yet."""
    return [
        PeriodPage(
            release_key(n), page, censor(calendar.label(n)), calendar.versions[n].date, calendar.previous(n)
        )
        for n, page in enumerate(_pages(calendar, censor))
    ]


def with_people(releases: Sequence[PeriodPage], calendar: Calendar, sizes: Sizes) -> list[PeriodPage]:
    """Count the releases' people, and add what is unreleased, if anything is."""
    if releases and (key := release_key(calendar.unreleased)) in sizes:
        last = calendar.previous(calendar.unreleased)
        releases = [*releases, PeriodPage(key, f"releases/{UNRELEASED}.html", "Not yet released", None, last)]
    counted = ((each, *sizes.get(each.key, (0, 0))) for each in releases)
    return [replace(each, people=people, newcomers=new) for each, people, new in counted]


def _pages(calendar: Calendar, censor: Censor) -> Iterator[str]:
    """Name each release's file. The older of two keeps the plain name, so that no address moves."""
    taken = {UNRELEASED}
    for version in calendar.versions:
        parts = re.split("([._])", censor(version.tag))
        slug = "".join(part if n % 2 else fold(part).replace(" ", "-") for n, part in enumerate(parts))
        slug = slug[:100].strip(".")
        if not slug or slug in taken:
            slug = f"{slug}_{hashlib.sha256(version.key.encode()).hexdigest()[:8]}"
        taken.add(slug)
        yield f"releases/{slug}.html"


def with_ranks_of_year(contributor: Contributor, profile: Profile | None, year: int) -> Contributor:
    """Date a member's ranks as every other page does."""
    entries = sorted(profile.entries, key=lambda entry: entry.badge.label) if profile else ()
    medals = [medal for entry in entries for medal in entry.medals if medal.earned_on.year == year]
    ranks = (
        NewRank(m.badge.achievement, m.badge.label, m.badge.title, m.tier.rank, m.tier.threshold)
        for m in sorted(medals, key=lambda medal: medal.tier.height)
    )
    return replace(contributor, ranks=tuple(ranks))


def year_pages(sizes: Sizes) -> list[PeriodPage]:
    """List the years that have work, the oldest first."""
    years = sorted(int(key.split()[1]) for key in sizes if key.startswith("year "))
    return [
        PeriodPage(
            year_key(year),
            f"years/{year}.html",
            str(year),
            None,
            n - 1 if n else None,
            *sizes[year_key(year)],
        )
        for n, year in enumerate(years)
    ]
