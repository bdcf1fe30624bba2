"""One member's work, as their pages show it: over time, and piece by piece."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from achievements_pipeline.report import wording
from achievements_pipeline.report.hall import Entry
from achievements_pipeline.views.work import Piece

ON_A_MEMBERS_PAGE = 5
_ON_A_SHEET = 500
_FEWEST_ON_A_SHEET = 100
MOST_MONTHS = 36


@dataclass(frozen=True)
class Sheet:
    """One page of a member's work of one kind."""

    page: str
    pieces: Sequence[Piece]
    """The newest first."""
    title: str


def sheets_of(entry: Entry, pieces: Sequence[Piece], address: str) -> list[Sheet]:
    """Deal out work, the oldest first, unless the member's own page has room. New work changes one sheet."""
    if len(pieces) <= ON_A_MEMBERS_PAGE:
        return []
    starts = range(0, max(len(pieces) - _FEWEST_ON_A_SHEET + 1, 1), _ON_A_SHEET)
    sheets = []
    for number, start in enumerate(starts, 1):
        is_last = number == len(starts)
        own = pieces[start : None if is_last else start + _ON_A_SHEET]
        months = [wording.month(piece.date) for piece in own if piece.date] or ["no date"]
        title = f"Since {months[0]}" if is_last else wording.between(months[0], months[-1])
        sheets.append(Sheet(f"work/{address}-{entry.topic.slug}-{number}.html", own[::-1], title))
    return sheets


@dataclass(frozen=True)
class Record:
    """All that a member has done."""

    pieces: Mapping[int, Sequence[Piece]] = field(default_factory=dict)
    """By achievement id, the oldest first."""
    spans: frozenset[int] = frozenset()
    """The achievements that count months, years, releases or repositories, and so only sum up other work."""

    @cached_property
    def contributions(self) -> list[date | None]:
        """The day of each piece of work. A commit is one, however many achievements it earns."""
        own = [pieces for n, pieces in self.pieces.items() if n not in self.spans]
        return list({piece.sha or piece.grant_id: piece.date for pieces in own for piece in pieces}.values())

    @cached_property
    def years(self) -> str:
        """The years of their first and last work, in words, if any has a date."""
        years = [piece.date.year for pieces in self.pieces.values() for piece in pieces if piece.date]
        return wording.between(min(years), max(years)) if years else ""

    @cached_property
    def activity(self) -> tuple[str, dict[int, int]]:
        """The unit of time, and the contributions in each: by month, or by year where those are too many."""
        months = Counter(on.year * 12 + on.month - 1 for on in self.contributions if on)
        if max(months, default=0) - min(months, default=0) < MOST_MONTHS:
            return "month", dict(sorted(months.items()))
        return "year", dict(sorted(Counter(on.year for on in self.contributions if on).items()))
