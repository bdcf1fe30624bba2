"""What the database holds of each repository."""

from collections.abc import Mapping

import sqlalchemy as sa

from achievements_pipeline.locations import repository_name
from achievements_pipeline.readers.git.moves import follow_moves
from achievements_pipeline.readers.git.survey import Survey, cannot_read
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.changes import note_changes
from achievements_pipeline.store.contributions import in_history, of_kind, remove_contributions
from achievements_pipeline.store.database import Database, Row
from achievements_pipeline.store.inputs import REPOSITORY, Input, expect_inputs, stored_inputs

READER = 8
"""Raised when the reader takes more from a commit, so that every history is read once more."""
_REMEMBERED = (
    "sha",
    "current_sha",
    "author_id",
    "repository_id",
    "committed_at",
    "subject_checksum",
    "picked_from",
)


def stored_repositories(db: Database, survey: Survey, settings: Settings) -> dict[str, Row]:
    """Return each surveyed repository's row by location. One that has moved keeps the row it had."""
    stored = {row.location: row for row in db.execute(sa.select(t.repositories))}
    if new := [each for each in survey.repositories.values() if each.location not in stored]:
        with db.transaction():
            follow_moves(db, survey, new, stored, settings.repositories)
            blank = {"tips": "", "libraries_digest": "", "libraries_warnings": ""}
            rows = [(each.location, each.name) for each in new]
            db.execute(db.insert_rows(t.repositories, ("location", "name"), rows, **blank))
        return stored_repositories(db, survey, settings)
    return stored


def note_repositories(
    db: Database, survey: Survey, settings: Settings, failures: Mapping[str, str] | None = None
) -> None:
    """Note what a run is to read, and what it cannot. `failures` are by name, of those that were opened.

    A submodule that was never read matters only while the default branch has it.
    """
    if not survey.wanted:
        return
    stored = stored_inputs(db)
    skipped = {repository_name(name).lower() for name in settings.skip_commits_of}
    inputs = []
    for location, wanted in survey.wanted.items():
        name, before = repository_name(location), stored.get((REPOSITORY, location))
        wanted = wanted._replace(problem=wanted.problem or (failures or {}).get(name, ""))
        matters = not wanted.parent or (
            name.lower() not in skipped and (wanted.is_current or (before and before.was_read))
        )
        problem = cannot_read(location, wanted) if wanted.problem and matters else ""
        inputs.append(Input(REPOSITORY, location, wanted.parent, problem=problem))
    expect_inputs(db, REPOSITORY, inputs)


def set_tips(db: Database, repository_id: int, tips: str) -> None:
    """Note the tips of a complete read."""
    row = t.repositories.update().where(t.repositories.c.id == repository_id)
    db.execute(row.values(tips=tips, read_by=READER))


def retire_commits(db: Database, which: sa.ColumnElement[bool]) -> None:
    """Remove what commits gave, and remember enough to give each its key if it comes back in any form."""
    own = t.contributions.c
    facts = own["key", "current_sha", "signature_id", "repository_id", "done_at", "subject_checksum"]
    rows = db.execute(
        sa.select(own.id, *facts, own.picked_from).where(which, of_kind("commits"), ~own.is_coauthor)
    ).all()
    former = t.former_commits.c
    theirs = db.among(former.repository_id, {row.repository_id for row in rows})
    known = {tuple(row) for row in db.execute(sa.select(*former[_REMEMBERED]).where(theirs))}
    new = [tuple(row) for row in rows if row[1:] not in known]
    db.execute(db.insert_rows(t.former_commits, ("commit_id", *_REMEMBERED), new))
    signed = sa.select(t.signatures.c.id).where(
        db.among(t.signatures.c.repository_id, {row.repository_id for row in rows})
    )
    shas = db.among(t.clues.c.sha, {row.current_sha or row.key for row in rows})
    lost = t.clues.delete().where(shas, t.clues.c.signature_id.in_(signed)).returning(t.clues.c.signature_id)
    note_changes(db, set(db.execute(lost).scalars()))
    remove_contributions(db, which)


def forget_commits(db: Database, repository_id: int) -> None:
    """Drop a repository's commits, so that any later read is whole. Their grants wait for a reconcile."""
    with db.transaction():
        retire_commits(db, in_history(repository_id))
        set_tips(db, repository_id, "")
