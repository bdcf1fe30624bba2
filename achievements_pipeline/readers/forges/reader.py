"""Reads what has changed on each forge that a rule names, or that the repositories are on."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import NamedTuple, TypeVar

import sqlalchemy as sa

from achievements_pipeline.locations import canonical_location
from achievements_pipeline.readers import Progress
from achievements_pipeline.readers.bookmarks import CutShortError, ReadError, Reading, start_reading
from achievements_pipeline.readers.forges.client import Client, Project
from achievements_pipeline.readers.forges.connection import Forges
from achievements_pipeline.readers.forges.items import drop_other_projects, link_commits, store_items
from achievements_pipeline.readers.inputs import Inputs
from achievements_pipeline.readers.web import origin_of
from achievements_pipeline.rules.declared.rule import FORGE_KINDS
from achievements_pipeline.rules.from_settings import programme_of
from achievements_pipeline.settings import Settings, is_remote
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.checkpoints import NO_FORGE
from achievements_pipeline.store.database import Database
from achievements_pipeline.weblinks import project_page

_READ_TOGETHER = (("pull-requests", "reviews"), ("issues",))
_STOPPED_AT = "stopped at"
"""The bookmark of the project at which the last run stopped, and at which the next one starts."""

_T = TypeVar("_T")


class _Part(NamedTuple):
    """The kinds of work at one location that are read together."""

    location: str
    kinds: list[str]
    links_commits: bool


def pages_of(db: Database, repositories: Sequence[str]) -> list[str]:
    """List the web addresses of repositories, or of those that they were cloned from."""
    origins = db.mapping(sa.select(*t.repositories.c["location", "remote"]))
    locations = map(canonical_location, repositories)
    addresses = (at if is_remote(at) else origins.get(at) or "" for at in locations)
    return list(filter(None, dict.fromkeys(map(project_page, addresses))))


def import_forges(
    db: Database, repositories: Sequence[str], settings: Settings, progress: Progress
) -> list[str]:
    """Store what has changed, and return the warnings. `repositories` are those that this run names."""
    rules = [rule for rule in programme_of(settings).rules.values() if rule.kind in FORGE_KINDS]
    defaults, warnings = pages_of(db, repositories), list[str]()
    wanted: defaultdict[str, set[str]] = defaultdict(set)
    for rule in rules:
        for location in rule.locations or defaults:
            # Reviews bring their pull requests at no cost, so a later rule for those needs no second reading.
            wanted[location] |= {rule.kind, "pull-requests"} if rule.kind == "reviews" else {rule.kind}
    db.execute(t.bookmarks.delete().where(t.bookmarks.c.location == NO_FORGE))
    if not defaults and (homeless := sorted({rule.kind for rule in rules if not rule.forges})):
        with start_reading(db, homeless, NO_FORGE, warnings, is_default=True):
            raise ReadError("none has a web address, or an origin with one; name its project in forges")
    with closing(Forges(settings, progress, warnings.append, pages_of(db, settings.repositories))) as forges:
        for parts in _parts_by_server(db, wanted):
            warnings += _read_server(db, forges, parts, wanted, defaults, settings, progress)
    return list(dict.fromkeys(warnings))


def _parts_by_server(db: Database, wanted: Mapping[str, Collection[str]]) -> list[list[_Part]]:
    """A server's projects share its allowance, so they take turns."""
    servers: defaultdict[str, list[_Part]] = defaultdict(list)
    for location, kinds in wanted.items():
        groups = filter(None, ([kind for kind in each if kind in kinds] for each in _READ_TOGETHER))
        servers[origin_of(location)] += [_Part(location, group, not n) for n, group in enumerate(groups)]
    return [
        _starting_at(parts, lambda part: _STOPPED_AT in Reading(db, part.kinds, part.location).bookmarks)
        for parts in servers.values()
    ]


def _starting_at(things: list[_T], is_first: Callable[[_T], bool]) -> list[_T]:
    first = next((n for n, each in enumerate(things) if is_first(each)), 0)
    return things[first:] + things[:first]


def _read_server(
    db: Database,
    forges: Forges,
    parts: list[_Part],
    wanted: Mapping[str, Collection[str]],
    defaults: Collection[str],
    settings: Settings,
    progress: Progress,
) -> list[str]:
    warnings: list[str] = []
    found: dict[str, tuple[Client, list[Project]]] = {}
    has_moved_on: dict[str, bool] = {}
    has_stopped = False
    for location, kinds, links_commits in parts:
        with (
            start_reading(db, kinds, location, warnings, is_default=location in defaults) as reading,
            _as_a_forge(),
        ):
            reading.has_moved_on = has_moved_on.get(location, False)
            try:
                if location not in found:
                    client, path = forges.connect(location, wanted[location])
                    found = {location: (client, client.projects(path))}
                _read_projects(reading, *found[location], settings, progress, links_commits=links_commits)
            except CutShortError:
                if not has_stopped:  # the later ones only find the allowance spent
                    reading.note(bookmarks=json.dumps({_STOPPED_AT: None} | reading.bookmarks))
                has_stopped = True
                raise
        has_moved_on[location] = reading.has_moved_on
    return warnings


@contextmanager
def _as_a_forge() -> Iterator[None]:
    try:
        yield
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise ReadError(
            f"its answer is not what a forge gives ({type(error).__name__}); check forges"
        ) from None


def _read_projects(
    reading: Reading,
    client: Client,
    projects: list[Project],
    settings: Settings,
    progress: Progress,
    *,
    links_commits: bool,
) -> None:
    if drop_other_projects(reading, client, projects):
        reading.warnings.append(
            f"A project that was read from {reading.location} is private or gone, so its titles are dropped; "
            "name it in forges to keep it, or run `achievements reconcile` to remove its grants."
        )
    if not projects:
        reading.warnings.append(f"{reading.location} has no public project; name each private one in forges.")
    stopped_at = reading.bookmarks.get(_STOPPED_AT)
    for project in _starting_at(projects, lambda each: each.number == stopped_at):
        reading.bookmarks[_STOPPED_AT] = project.number
        if links_commits:  # first, or an account that is read now would become a second member
            link_commits(reading, client, project, settings)
        for done in store_items(reading, client, project, settings):
            progress(f"Read {done:,} {reading.kinds[0].replace('-', ' ')} of {project.path}")
    reading.bookmarks.pop(_STOPPED_AT, None)
    reading.note(bookmarks=json.dumps(reading.bookmarks))


def read(db: Database, inputs: Inputs, progress: Progress) -> list[str]:
    """One row for each merged pull request, each of its reviewers, and each issue."""
    return import_forges(db, inputs.repositories, inputs.settings, progress)
