"""Reads from git when each release was made, and which commit of each repository it holds."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from statistics import median_low

from achievements_pipeline.locations import repository_name
from achievements_pipeline.readers.git.log import timestamp
from achievements_pipeline.readers.git.parallel import in_parallel
from achievements_pipeline.readers.git.program import GitError
from achievements_pipeline.readers.git.repository import Release, Repository
from achievements_pipeline.readers.git.survey import Project, unreadable_warning
from achievements_pipeline.text import counted, first_few

_GITLINK = re.compile(rb"(?:^|(?<=\0))160000 commit (\w+)\t([^\0]*)")
_COMMITTED = re.compile(rb"^committer .*> (\d+) ", re.MULTILINE)


@dataclass
class Releases:
    """All that git says of one project's releases."""

    dates: dict[str, date | None] = field(default_factory=dict)
    files: dict[str, dict[str, bytes | None]] = field(default_factory=dict)
    """By repository location and then release name, the oldest first: the file that was asked for."""
    warnings: list[str] = field(default_factory=list)
    times: dict[str, datetime | None] = field(default_factory=dict)
    """These order the releases of one day."""
    pins: dict[tuple[str, str], str] = field(default_factory=dict)
    """The pinned commits that could be found, by release name and repository location."""


def read_releases(project: Project, repositories: Mapping[str, Repository], path: str) -> Releases:
    """Read each release's pins, and one file at each. The project's own repository is pinned by the tag."""
    root = project.root
    pins: defaultdict[str, dict[str, str]] = defaultdict(dict)
    failures = {}
    for release, pinned in in_parallel(lambda release: _pins(project, release), root.releases):
        if isinstance(pinned, GitError):
            raise pinned
        for location, pin in {root.location: release.commit, **pinned}.items():
            if location in repositories:
                pins[location][release.name] = pin

    def read(location: str) -> dict[str, bytes]:
        names = (name for pin in pins[location].values() for name in (pin, f"{pin}:{path}"))
        return repositories[location].git.objects(names)

    found, pin_dates = Releases(), defaultdict(list)
    missing: list[tuple[str, str]] = []
    committed_at: dict[str, datetime] = {}
    for location, objects in in_parallel(read, sorted(pins)):
        name = repository_name(location)
        if isinstance(objects, GitError):
            failures[name] = str(objects)
            continue
        found.files[location] = {
            release: objects.get(f"{pin}:{path}") for release, pin in pins[location].items()
        }
        for release_name, pin in reversed(pins[location].items()):
            if pin not in objects:
                missing.append((name, release_name))
            else:
                found.pins[release_name, location] = pin
                if (committed := _commit_time(objects[pin])) and location == root.location:
                    committed_at[release_name] = committed
                elif committed:
                    pin_dates[release_name].append(committed.date())

    found.dates = _release_dates(root.releases, pin_dates)
    found.times = _release_times(root, found.dates, committed_at)
    found.warnings = unreadable_warning(failures) + _missing_warning(missing)
    return found


def _pins(project: Project, release: Release) -> dict[str, str]:
    locations = project.submodules_at.get(release.commit)
    if not locations:
        return {}
    tree = project.root.git.run("ls-tree", "-r", "-d", "-z", "--full-tree", release.commit)
    links = ((path.decode(errors="replace"), pin.decode()) for pin, path in _GITLINK.findall(tree))
    return {locations[path]: pin for path, pin in links if path in locations}


def _commit_time(commit: bytes) -> datetime | None:
    committed = _COMMITTED.search(commit)
    return timestamp(committed[1]) if committed else None


def _release_dates(
    releases: Iterable[Release], pin_dates: Mapping[str, list[date]]
) -> dict[str, date | None]:
    """Take each tag's date. Tags that share one were made in a conversion, so their pins say more."""
    tags_on = Counter(release.tagged_on for release in releases)
    return {
        name: median_low(pin_dates[name]) if tags_on[tagged_on] > 1 and pin_dates.get(name) else tagged_on
        for name, _, tagged_on in releases
    }


def _release_times(
    root: Repository, dates: Mapping[str, date | None], committed_at: Mapping[str, datetime]
) -> dict[str, datetime | None]:
    """Take each tag's time. Where a day's numbers and commits agree on another order, follow that."""
    by_day: defaultdict[date | None, list[str]] = defaultdict(list)
    for release in root.releases:
        by_day[dates[release.name]].append(release.name)
    times: dict[str, datetime | None] = {}
    for names in by_day.values():
        seconds = [root.tag_seconds.get(name, -1) for name in names]
        commits = [committed_at[name] for name in names if name in committed_at]
        in_order = sorted(seconds) if commits == sorted(set(commits)) else seconds
        times |= {name: timestamp(b"%d" % at) for name, at in zip(names, in_order, strict=True)}
    return times


def _missing_warning(missing: list[tuple[str, str]]) -> list[str]:
    if not missing:
        return []
    per_repository = Counter(name for name, _ in missing)
    latest = dict(reversed(missing))
    listed = first_few(
        f"{name} ({count}, up to {latest[name]})" for name, count in per_repository.most_common()
    )
    return [f"{counted(len(missing), 'pinned commit')} cannot be found: {listed}. Fetch those repositories."]
