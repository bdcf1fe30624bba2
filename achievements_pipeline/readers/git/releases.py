"""Stores each project's releases, with the commits that they hold."""

import hashlib
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

import sqlalchemy as sa

from achievements_pipeline.readers import Progress
from achievements_pipeline.readers.copies import invalidated_keys
from achievements_pipeline.readers.git.packages import by_package, lines_and_folders
from achievements_pipeline.readers.git.pins import Releases, read_releases
from achievements_pipeline.readers.git.program import GitError
from achievements_pipeline.readers.git.repository import one_release_per_commit
from achievements_pipeline.readers.git.stored import READER, stored_repositories
from achievements_pipeline.readers.git.survey import Project, Survey, unreadable_warning
from achievements_pipeline.readers.identity.signatures import UPSTREAM_LOCK
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, Row


class Metadata(NamedTuple):
    """A file that is read at each release, and what is stored of it."""

    path: str
    store: Callable[[Database, Releases, Mapping[str, int], Mapping[str, Row], Settings], list[str]]
    """Takes the releases' ids by name and the repositories by location, and returns the warnings."""
    forget: Callable[[Database, Collection[int]], None]
    """Takes the ids of releases that are about to go."""


def import_releases(
    db: Database, survey: Survey, settings: Settings, metadata: Metadata, progress: Progress
) -> list[str]:
    """Read the releases of each project in which any ref has moved, and return the warnings."""
    warnings = []
    with db.lock(UPSTREAM_LOCK):
        stored = stored_repositories(db, survey, settings)
        for surveyed in survey.projects:
            row = stored[surveyed.root.location]
            project, copies = (
                (surveyed, []) if settings.count_copies else _without_copies(db, surveyed, row.id, settings)
            )
            digest = _digest(project, survey, settings)
            if digest == row.libraries_digest:
                warnings += row.libraries_warnings.splitlines()
                continue
            progress(f"Reading the releases of {project.root.name}")
            try:
                releases = read_releases(project, survey.repositories, metadata.path)
                lines = lines_and_folders(project.root, releases.dates, settings.packages)
            except GitError as error:
                warnings += unreadable_warning({project.root.name: str(error)})
                continue
            with db.transaction():
                versions = _store_versions(db, row.id, releases, metadata, prune=project.root.is_whole)
                rows = [(versions[tag], *line) for tag, line in lines.items()]
                db.execute(db.update_rows(t.versions, ("line", "folders"), rows))
                _store_pins(db, releases, versions, stored)
                releases.warnings += metadata.store(db, releases, versions, stored, settings)
                _store_copies(db, row.id, copies)
                done = {"libraries_digest": digest, "libraries_warnings": "\n".join(releases.warnings)}
                db.execute(t.repositories.update().where(t.repositories.c.id == row.id).values(done))
            warnings += releases.warnings
    return warnings


def _without_copies(
    db: Database, project: Project, repository_id: int, settings: Settings
) -> tuple[Project, list[tuple[str, str]]]:
    """Keep one of a package's tags on each commit, and list the others, each with the one that is kept."""
    version, copy = t.versions.c, t.copies.c
    known = sa.union(
        sa.select(version.name).where(version.repository_id == repository_id),
        sa.select(copy.original).where(copy.repository_id == repository_id),
    )
    own, anywhere = (set(db.execute(names).scalars()) for names in (known, sa.select(version.name)))
    invalidated = {key.rpartition("@")[2] for key in invalidated_keys(db)}
    naming = {each: each for each in project.root.releases}
    for package in by_package(project.root, settings.packages):
        naming |= one_release_per_commit(package, invalidated, own, anywhere)
    root = replace(
        project.root, releases=tuple(release for release, kept in naming.items() if release == kept)
    )
    return replace(project, root=root), [
        (each.name, kept.name) for each, kept in naming.items() if each != kept
    ]


def _store_copies(db: Database, repository_id: int, copies: list[tuple[str, str]]) -> None:
    its_own = t.copies.c.repository_id == repository_id
    if {(*row,) for row in db.execute(sa.select(*t.copies.c["key", "original"]).where(its_own))} != {*copies}:
        db.execute(t.copies.delete().where(its_own))
        db.execute(db.insert_rows(t.copies, ("key", "original"), copies, repository_id=repository_id))


def _digest(project: Project, survey: Survey, settings: Settings) -> str:
    locations = {project.root.location}.union(*(at.values() for at in project.submodules_at.values()))
    states = [survey.repositories[at].refs_digest for at in sorted(locations) if at in survey.repositories]
    return hashlib.sha256(
        repr((READER, project.root.releases, states, settings.packages)).encode()
    ).hexdigest()


def _store_versions(
    db: Database, repository_id: int, releases: Releases, metadata: Metadata, *, prune: bool
) -> dict[str, int]:
    its_own = sa.select(*t.versions.c["name", "id"]).where(t.versions.c.repository_id == repository_id)
    ids = db.mapping(its_own)
    # A repository with no tag at all is more likely a clone made without them than one that lost them.
    if (
        prune
        and releases.dates
        and (gone := [id_ for name, id_ in ids.items() if name not in releases.dates])
    ):
        _delete(db, gone, metadata)
    new = [(name, on, releases.times.get(name)) for name, on in releases.dates.items() if name not in ids]
    shared = {"repository_id": repository_id, "beta": False, "full_release": True}
    db.execute(db.insert_rows(t.versions, ("name", "release_date", "made_at"), new, **shared))
    if prune:
        dated = [
            (ids[name], on, releases.times.get(name)) for name, on in releases.dates.items() if name in ids
        ]
        db.execute(db.update_rows(t.versions, ("release_date", "made_at"), dated))
    return db.mapping(its_own)


def _store_pins(
    db: Database, releases: Releases, versions: Mapping[str, int], stored: Mapping[str, Row]
) -> None:
    """Add the new pins, and replace those that have moved. One that cannot be found today stays."""
    columns = ("version_id", "repository_id", "sha")
    own = sa.select(*t.pins.c["id", *columns]).where(db.among(t.pins.c.version_id, versions.values()))
    had = {(row.version_id, row.repository_id): row for row in db.execute(own)}
    due = {(versions[name], stored[location].id): sha for (name, location), sha in releases.pins.items()}
    db.execute(
        db.insert_rows(t.pins, columns, [(*slot, sha) for slot, sha in due.items() if slot not in had])
    )
    if moved := [(row.id, due[slot]) for slot, row in had.items() if due.get(slot, row.sha) != row.sha]:
        db.execute(db.update_rows(t.pins, ("sha",), moved))


def _delete(db: Database, ids: Collection[int], metadata: Metadata) -> None:
    metadata.forget(db, ids)
    db.execute(t.pins.delete().where(db.among(t.pins.c.version_id, ids)))
    db.execute(t.versions.delete().where(db.among(t.versions.c.id, ids)))


def forget_releases(db: Database, repository_id: int, metadata: Metadata) -> None:
    """Drop a repository's releases, so that any later read is whole."""
    its_own = sa.select(t.versions.c.id).where(t.versions.c.repository_id == repository_id)
    _delete(db, db.execute(its_own).scalars().all(), metadata)
    db.execute(
        t.repositories.update().where(t.repositories.c.id == repository_id).values(libraries_digest="")
    )
