"""Which repositories, files, archives and forges have been read, and which the last run could not read."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import sqlalchemy as sa

from achievements_pipeline.locations import canonical_location
from achievements_pipeline.rules.declared.rule import Rule
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.checkpoints import checkpoints_of
from achievements_pipeline.store.database import Database

REPOSITORY, DECLARED_FILE = "repository", "file"
KIND_OF_FILE = {"posts": "posts", "reviews": "reviews-file"}
"""By setting. An archive or a forge has the kind of the rule that reads it."""

_row = t.inputs.c


class Input(NamedTuple):
    """One thing to read."""

    kind: str
    location: str
    parent: str = ""
    """For a submodule, the location of the repository that has it."""
    was_read: bool = False
    problem: str = ""


def stored_inputs(db: Database) -> dict[tuple[str, str], Input]:
    """Read all inputs, by kind and location."""
    rows = db.execute(sa.select(*_row[Input._fields]).order_by(_row.id))
    return {(row.kind, row.location): Input(*row) for row in rows}


def expect_inputs(db: Database, kind: str, wanted: Iterable[Input]) -> None:
    """Note all that a run is about to read of one kind. What an earlier run only tried is dropped."""
    with db.transaction():
        stored = {at: each for (its_kind, at), each in stored_inputs(db).items() if its_kind == kind}
        due = {at: each._replace(problem="") for at, each in stored.items() if each.was_read}
        due |= {each.location: each._replace(was_read=each.location in due) for each in wanted}
        if due != stored:
            db.execute(t.inputs.delete().where(_row.kind == kind))
            db.execute(db.insert_rows(t.inputs, Input._fields, list(due.values())))


def note_read(db: Database, kind: str, locations: Iterable[str]) -> None:
    """Note that these inputs have been read to their end."""
    listed = list(locations)
    with db.transaction():
        own = (_row.kind == kind, db.among(_row.location, listed), ~_row.was_read)
        db.execute(t.inputs.update().where(*own).values(was_read=True))
        rows = [Input(kind, location, was_read=True) for location in listed]
        db.execute(db.insert_rows(t.inputs, Input._fields, rows))


def inputs_digest(db: Database) -> str:
    """Return what changes whenever something is read for the first time."""
    read = sorted(at for at, each in stored_inputs(db).items() if each.was_read)
    return hashlib.sha256(repr(read).encode()).hexdigest()


def named_inputs(db: Database, settings: Settings, rules: Mapping[str, Rule]) -> list[tuple[str, str]]:
    """List the kind and the location of all that the settings name."""
    named = [(REPOSITORY, canonical_location(address)) for address in settings.repositories]
    named += [(kind, str(path)) for name, kind in KIND_OF_FILE.items() if (path := getattr(settings, name))]
    for slug, rule in rules.items():
        if rule.has_locations or rule.kind == DECLARED_FILE:
            named += [(rule.kind, location) for location in checkpoints_of(db, slug, rule)]
    return named


def never_read(db: Database, settings: Settings, rules: Mapping[str, Rule]) -> list[str]:
    """List what the settings, or the last run's options, name and no run has read to its end."""
    stored = stored_inputs(db)
    asked_for = [at for at, each in stored.items() if not each.parent and not each.was_read]
    wanted = (*named_inputs(db, settings, rules), *asked_for)
    return list(dict.fromkeys(at[1] for at in wanted if not (at in stored and stored[at].was_read)))


def unreadable(db: Database) -> list[str]:
    """Word each input that the last run could not read. A submodule that never could be is no input."""
    inputs = stored_inputs(db).values()
    return [each.problem for each in inputs if each.problem and (each.was_read or not each.parent)]


def no_longer_named(db: Database, settings: Settings) -> list[str]:
    """List the repositories and files whose work still counts, although the settings do not name them."""
    named = {location for _, location in named_inputs(db, settings, {})}
    has_commits = sa.exists().where(t.commits.c.repository_id == t.repositories.c.id)
    filled = sa.union(
        sa.select(t.repositories.c.location).where(has_commits),
        *(sa.select(table.c.file) for table in (t.posts, t.reviews)),
    )
    counting = set(db.execute(filled).scalars()) if settings.names_input else set()
    return [
        each.location
        for each in stored_inputs(db).values()
        if each.location in counting and named.isdisjoint((each.location, each.parent))
    ]
