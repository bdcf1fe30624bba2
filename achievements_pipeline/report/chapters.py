"""The page of a release, or of a year: its people, its first-timers and its ranks."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from achievements_pipeline.names import fold
from achievements_pipeline.report.hall import Hall
from achievements_pipeline.rules.releases import UNRELEASED, Calendar
from achievements_pipeline.titles import tidy_title
from achievements_pipeline.views.tallies import Ledger
from achievements_pipeline.views.thanks import Contributor, NewRank, Thanker


@dataclass(frozen=True)
class Chapter:
    """A release, what is unreleased, or a year."""

    page: str
    title: str
    contributors: Sequence[Contributor]
    on: date | None = None
    """The day of a release."""
    follows: int | None = None
    """The place, among its kind, of the one that came before."""

    @cached_property
    def newcomers(self) -> list[Contributor]:
        """Those who had done nothing before."""
        return [each for each in self.contributors if each.first]


def release_chapters(calendar: Calendar, thanker: Thanker, ledger: Ledger) -> list[Chapter]:
    """List the releases by position, and then what is unreleased, if anything is."""
    people = thanker.contributors(ledger)
    chapters = [
        Chapter(
            page, tidy_title(calendar.label(n)), people[n], calendar.versions[n].date, calendar.previous(n)
        )
        for n, page in enumerate(_pages(calendar))
    ]
    if chapters and (waiting := people[calendar.unreleased]):
        last = calendar.previous(calendar.unreleased)
        chapters.append(Chapter(f"releases/{UNRELEASED}.html", "Not yet released", waiting, follows=last))
    return chapters


def _pages(calendar: Calendar) -> Iterator[str]:
    """Name each release's file. The older of two keeps the plain name, so that no address moves."""
    taken = {UNRELEASED}
    for version in calendar.versions:
        parts = re.split("([._])", tidy_title(version.tag))
        slug = "".join(part if n % 2 else fold(part).replace(" ", "-") for n, part in enumerate(parts))
        slug = slug[:100].strip(".")
        if not slug or slug in taken:
            slug = f"{slug}_{hashlib.sha256(version.key.encode()).hexdigest()[:8]}"
        taken.add(slug)
        yield f"releases/{slug}.html"


def year_chapters(hall: Hall, thanker: Thanker, ledger: Ledger) -> list[Chapter]:
    """List the years that have work, the oldest first. Their ranks are dated as on every other page."""
    ranks: defaultdict[tuple[int, int], list[NewRank]] = defaultdict(list)
    for medal in sorted(hall.medals, key=lambda medal: medal.tier.height):
        topic, tier = medal.topic, medal.tier
        new = NewRank(topic.achievement, topic.label, topic.title, tier.rank, tier.threshold)
        ranks[medal.earned_on.year, medal.member_id].append(new)
    return [
        Chapter(
            f"years/{year}.html",
            str(year),
            [replace(each, ranks=tuple(ranks.get((year, each.id), ()))) for each in people],
            follows=n - 1 if n else None,
        )
        for n, (year, people) in enumerate(sorted(thanker.contributors(ledger).items()))
    ]
