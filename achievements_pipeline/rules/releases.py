"""The releases in the order in which they were made, and which one a day or a person means."""

import difflib
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cached_property
from typing import NamedTuple

from achievements_pipeline.errors import UsageError
from achievements_pipeline.rules.lines import numbers_of, prefix_of
from achievements_pipeline.text import first_few, printable

UNRELEASED = "unreleased"
_MOST_OFFERED = 4


def version_order(tag: str) -> tuple[list[int], str]:
    """Sort tags by their numbers."""
    return numbers_of(tag), tag


class Version(NamedTuple):
    """A release, as it is stored."""

    id: int
    tag: str
    date: date | None
    made_at: datetime | None = None
    repository_id: int | None = None
    line: str | None = None
    folders: str | None = None
    """For a package's release, those that it keeps to, a line each."""
    repository: str = ""
    """The name that keys hold."""

    @property
    def key(self) -> str:
        """Names the release in a grant, and to a person where its tag does not."""
        return f"{self.repository}:{self.tag}" if self.repository else self.tag


def _time_order(version: Version) -> tuple[object, ...]:
    made_at = version.made_at or datetime.min.replace(tzinfo=UTC)
    return version.date or date.min, made_at, version_order(version.tag), version.id


def _line(version: Version) -> tuple[int | None, str]:
    return version.repository_id, prefix_of(version.tag) if version.line is None else version.line


@dataclass(frozen=True)
class Calendar:
    """Every release, the oldest first. A *position* is an index here, and `unreleased` comes after all."""

    versions: tuple[Version, ...]
    aliases: Mapping[str, str]
    """By a second tag's key, that of the release which it names too."""

    @staticmethod
    def of(versions: Iterable[Version], aliases: Mapping[str, str]) -> "Calendar":
        """Put releases in order."""
        return Calendar(tuple(sorted(versions, key=_time_order)), aliases)

    @property
    def unreleased(self) -> int:
        """The position of what no release holds."""
        return len(self.versions)

    @cached_property
    def positions(self) -> dict[int, int]:
        """Each release's, by its id."""
        return {version.id: n for n, version in enumerate(self.versions)}

    @cached_property
    def _of_the_whole(self) -> tuple[list[date], list[int]]:
        """The days and positions of the releases that are no package's, if there are any."""
        own = [n for n, version in enumerate(self.versions) if not version.line] or range(self.unreleased)
        return [self.versions[n].date or date.min for n in own], [*own, self.unreleased]

    @cached_property
    def _numbers(self) -> list[tuple[tuple[int | None, str], tuple[list[int], str]]]:
        return [(_line(version), version_order(version.tag)) for version in self.versions]

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(version.tag for version in self.versions)

    @cached_property
    def _named(self) -> dict[str, list[int]]:
        own = {version.key: n for n, version in enumerate(self.versions)}
        named: dict[str, list[int]] = {}
        for key, n in ({a: own[key] for a, key in self.aliases.items() if key in own} | own).items():
            for name in {key, key.rpartition(":")[2]}:
                named.setdefault(name, []).append(n)
        return named

    def label(self, position: int) -> str:
        """Name a release by its tag or, where two repositories have that tag, as `NAME:TAG`."""
        if position == self.unreleased:
            return UNRELEASED
        version = self.versions[position]
        return version.tag if self._uses[version.tag] == 1 else version.key

    def after(self, day: date) -> int:
        """Return the first release that was made on this day or later, and is no package's."""
        days, positions = self._of_the_whole
        return positions[bisect_left(days, day)]

    def of_work(self, key: str, day: date | None) -> int | None:
        """Place work that is no commit: in the release that its key names, else by its day, if it has one."""
        by_day = self.after(day) if day else None
        # A tag is keyed REPOSITORY:TAG, and a library's release LIBRARY@TAG.
        named = self.named(key.rpartition("@")[2]) if ":" in key or "@" in key else []
        return min(named, key=lambda n: self.versions[n].date != day, default=by_day)

    def named(self, name: str) -> list[int]:
        """List the releases that have this tag, or this key."""
        return self._named.get(name, [])

    @cached_property
    def _previous(self) -> list[int | None]:
        earlier: defaultdict[object, list[tuple[object, int]]] = defaultdict(list)
        found: list[int | None] = []
        for n, (line, order) in enumerate(self._numbers):
            at = bisect_left(own := earlier[line], (order, n))
            # The number of a line that has begun to count afresh is lower than all.
            found.append(own[at - 1][1] if at else max((each for _, each in own), default=None))
            own.insert(at, (order, n))
        last = self._of_the_whole[1][-2:-1]
        return [*found, earlier[self._numbers[last[0]][0]][-1][1] if last else None]

    def previous(self, position: int) -> int | None:
        """Return the release that this one follows in its line: 1.9 for 2.0, though 1.8.1 came between."""
        return self._previous[position]

    def before(self, position: int) -> list[int]:
        """List the previous release, the one before that, and so on."""
        found: list[int] = []
        while (earlier := self.previous(found[-1] if found else position)) is not None:
            found.append(earlier)
        return found

    def thanking(self, one: Collection[int], other: Collection[int]) -> tuple[int, ...]:
        """Given the releases that thank for each of two copies, return those that thank for their work."""
        both = {*one, *other}
        own = (
            n
            for n in both
            if {*(other if n in one else one)}.isdisjoint(self.before(n)) or (n in one and n in other)
        )
        return tuple(sorted(own))

    def between(self, typed: str) -> tuple[int, list[int]]:
        """Read `A..B`: return A, and the releases after it in B's line, up to B. `A..` runs to today."""
        first, _, last = typed.partition("..")
        start, end = self.find(first), self.find(last.removeprefix(".") or UNRELEASED)
        latest = self.previous(end) if end == self.unreleased else end
        if start == self.unreleased or latest is None or start >= end:
            raise UsageError(f"{self.label(start)} is not before {self.label(end)}; swap them.")
        (line, low), (its_line, high) = self._numbers[start], self._numbers[latest]
        if line != its_line:
            raise UsageError(
                f"{self.label(start)} and {self.label(latest)} are not in one line; give two that are."
            )
        inside = (
            n for n, (own, order) in enumerate(self._numbers[:end]) if own == line and low < order <= high
        )
        return start, sorted({*inside, end})

    def find(self, typed: str) -> int:
        """Return the one release that a person means, or say why there is none."""
        text = printable(typed).removeprefix("refs/tags/")
        if text.lower() == UNRELEASED and not self.named(text):
            return self.unreleased
        fits = self.named(text) or sorted(
            {n for name, each in self._named.items() if name.lower() == text.lower() for n in each}
        )
        if len(fits) == 1:
            return fits[0]
        if fits:
            raise UsageError(
                f"{text} fits {first_few(self.versions[n].key for n in fits)}; name one of these."
            )
        if not self.versions:
            raise UsageError(f"There is no release {text}, nor any other; check the setting release_tags.")
        raise UsageError(
            f"There is no release {text}; the nearest are {', '.join(map(self.label, self._nearest(text)))}. "
            "A tag is a release once `achievements release` has read it, if it fits release_tags. "
            "Until then, its work is `unreleased`."
        )

    def _nearest(self, text: str) -> list[int]:
        """List the releases on both sides of a number, or else those that are spelt most alike."""
        tag = text.rpartition(":")[2][:200]
        if numbers := version_order(tag)[0]:
            by_number = sorted((version_order(each.tag)[0], n) for n, each in enumerate(self.versions))
            at = bisect_left(by_number, (numbers,))
            first = max(min(at - _MOST_OFFERED // 2, len(by_number) - _MOST_OFFERED), 0)
            near = by_number[first : first + _MOST_OFFERED]
            return [n for own, n in sorted(near, key=lambda each: each[0][: len(numbers)] != numbers)]
        alike = difflib.get_close_matches(tag, self._uses, _MOST_OFFERED)
        return [self.named(each)[0] for each in alike] or list(range(self.unreleased))[-_MOST_OFFERED:]
