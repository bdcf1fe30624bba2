"""Reads what has changed on each forge that a rule names, or that the repositories are on."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import closing

import sqlalchemy as sa

from achievements_pipeline.locations import canonical_location
from achievements_pipeline.rules.building import programme_of
from achievements_pipeline.rules.declared.rule import FORGE_KINDS
from achievements_pipeline.settings import Settings, is_remote
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.marks import NO_FORGE
from achievements_pipeline.upstream import Progress
from achievements_pipeline.upstream.forges.client import Client, Project
from achievements_pipeline.upstream.forges.connecting import Forges
from achievements_pipeline.upstream.forges.storing import link_commits, store_items
from achievements_pipeline.upstream.places import ReadError, reading
from achievements_pipeline.weblinks import project_page

_READ_TOGETHER = (("pull-requests", "reviews"), ("issues",))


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
        for location in rule.places or defaults:
            # Reviews bring their pull requests at no cost, so a later rule for those needs no second reading.
            wanted[location] |= {rule.kind, "pull-requests"} if rule.kind == "reviews" else {rule.kind}
    db.execute(t.places.delete().where(t.places.c.location == NO_FORGE))
    if not defaults and (homeless := sorted({rule.kind for rule in rules if not rule.forges})):
        with reading(db, homeless, NO_FORGE, warnings, is_default=True):
            raise ReadError("none has a web address, or an origin with one; name its project in forges")
    with closing(Forges(settings, progress, warnings.append, pages_of(db, settings.repositories))) as forges:
        for location, kinds in wanted.items():
            warnings += _read(
                db, forges, location, kinds, settings, progress, is_default=location in defaults
            )
    return list(dict.fromkeys(warnings))


def _read(
    db: Database,
    forges: Forges,
    location: str,
    kinds: Collection[str],
    settings: Settings,
    progress: Progress,
    *,
    is_default: bool,
) -> list[str]:
    warnings: list[str] = []
    found: tuple[Client, list[Project]] | None = None
    has_moved_on, groups = False, ([kind for kind in each if kind in kinds] for each in _READ_TOGETHER)
    for group in filter(None, groups):
        with reading(db, group, location, warnings, is_default=is_default) as place:
            place.has_moved_on, is_first = has_moved_on, not found
            try:
                if not found:
                    client, path = forges.connect(location, kinds)
                    found = client, client.projects(path)
                for project in found[1]:
                    for done in store_items(place, found[0], project, settings):
                        progress(f"Read {done:,} {group[0].replace('-', ' ')} of {project.path}")
                    if is_first:
                        link_commits(place, found[0], project, settings)
            except (AttributeError, KeyError, TypeError, ValueError) as error:
                raise ReadError(
                    f"its answer is not what a forge gives ({type(error).__name__}); check forges"
                ) from None
        has_moved_on = place.has_moved_on
    return warnings
