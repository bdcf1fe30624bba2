"""Recognises a repository at a new address by its history."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path

import sqlalchemy as sa

from achievements_pipeline.locations import canonical_location
from achievements_pipeline.readers.git.log import timestamp
from achievements_pipeline.readers.git.parallel import in_parallel
from achievements_pipeline.readers.git.program import GitError
from achievements_pipeline.readers.git.repository import Repository
from achievements_pipeline.readers.git.survey import Survey
from achievements_pipeline.settings import is_remote
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, Row

Authorship = tuple[datetime | None, str]
"""A commit's author time and address, which outlive a rebase."""


def follow_moves(
    db: Database, survey: Survey, new: Sequence[Repository], stored: Mapping[str, Row], named: Iterable[str]
) -> None:
    """Give a new location the row of a repository that was left behind, if it has most of its commits."""
    left = {row.id: row for row in _left_behind(survey, stored, set(map(canonical_location, named)))}
    if not left:
        return
    holders, sizes = _histories(db, left)
    matches = []
    for repository, found in in_parallel(_authorships, new):
        if isinstance(found, GitError):
            continue
        shared = Counter(holder for each in found for holder in holders.get(each, ()))
        for n, row in left.items():
            is_namesake = row.name == repository.name
            # Of one whose commits were never read, we know only the name.
            if shared[n] > sizes[n] / 2 or (is_namesake and not sizes[n]):
                matches.append(
                    (shared[n] / max(sizes[n], len(found), 1), is_namesake, n, repository.location)
                )
    taken: set[str] = set()
    for *_, n, location in sorted(matches, reverse=True):
        if n in left and location not in taken:
            taken.add(location)
            _move(db, left.pop(n), location)


def _left_behind(survey: Survey, stored: Mapping[str, Row], named: set[str]) -> Iterator[Row]:
    """Yield the repositories that are gone from their place, forgotten, or dropped from the settings."""
    follows_settings = bool(named) and named >= {project.root.location for project in survey.projects}
    is_all = follows_settings and named <= survey.repositories.keys() | set(
        map(canonical_location, survey.unreadable)
    )
    for location, row in stored.items():
        if location not in survey.repositories and location not in named:
            is_gone = not (is_remote(location) or Path(location).is_dir() or Path(f"{location}.git").is_dir())
            if is_gone or is_all or not row.tips:
                yield row


def _histories(db: Database, ids: Iterable[int]) -> tuple[dict[Authorship, set[int]], Counter[int]]:
    holders: defaultdict[Authorship, set[int]] = defaultdict(set)
    for table, authors in ((t.commits, ~t.commits.c.is_coauthor), (t.former_commits, sa.true())):
        rows = sa.select(*table.c["repository_id", "committed_at"], t.signatures.c.raw_email).select_from(
            table.join(t.signatures, t.signatures.c.id == table.c.author_id)
        )
        for repository_id, at, email in db.execute(
            rows.where(authors, db.among(table.c.repository_id, list(ids)))
        ):
            holders[at, email].add(repository_id)
    return holders, Counter(holder for each in holders.values() for holder in each)


def _authorships(repository: Repository) -> set[Authorship]:
    options = ("--stdin", "--no-show-signature", "--format=%at %ae")
    lines = repository.git.run("log", *options, lines=repository.tips).splitlines() if repository.tips else []
    return {
        (timestamp(at), email.decode(errors="replace")) for at, _, email in (x.partition(b" ") for x in lines)
    }


def _move(db: Database, row: Row, location: str) -> None:
    """The name stays, because the keys of grants hold it."""
    earlier = "\n".join(filter(None, (row.moved_from, row.location)))
    own = t.repositories.update().where(t.repositories.c.id == row.id)
    db.execute(own.values(location=location, moved_from=earlier))
    db.execute(t.inputs.delete().where(t.inputs.c.location == location))
    for column in t.inputs.c["location", "parent"]:
        db.execute(t.inputs.update().where(column == row.location).values({column: location}))
    db.execute(
        t.checkpoints.update().where(t.checkpoints.c.location == row.location).values(location=location)
    )
