"""Stores what one repository's history gave, so that each commit keeps the key that it was first given."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import nullcontext

import sqlalchemy as sa

from achievements_pipeline.readers.git.clocks import with_plausible_times
from achievements_pipeline.readers.git.history import Batch, History
from achievements_pipeline.readers.git.missing import find_rewrites, unreached
from achievements_pipeline.readers.git.rows import CommitRow, RowMaker
from achievements_pipeline.readers.git.shipping import note_walked
from achievements_pipeline.readers.git.stored import retire_commits, set_tips
from achievements_pipeline.readers.identity.mailmaps import store_mailmap
from achievements_pipeline.readers.identity.people_files import store_listed
from achievements_pipeline.readers.identity.signatures import Signatures
from achievements_pipeline.readers.work import drop_other_kinds
from achievements_pipeline.rules.declared.rule import COMMIT_KINDS
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.checkpoints import Checkpoint, drop_checkpoints, set_checkpoints
from achievements_pipeline.store.contributions import (
    TODAYS_SHA,
    edit_contributions,
    in_history,
    labels_in,
    remove_contributions,
    stored_labels,
)
from achievements_pipeline.store.database import Database, Rows

_row = t.contributions.c


def store_history(
    db: Database,
    repository_id: int,
    history: History,
    batches: Iterable[Batch],
    signatures: Signatures,
    rewritten: Mapping[str, str],
    behind: Collection[str],
) -> dict[str, str]:
    """Make a repository's rows those of its history, in the caller's transaction. Return its new rewrites.

    `behind` has the rules that have not judged all of its stored commits.
    """
    repository, its_own = history.repository, in_history(repository_id)
    has_rows = db.scalar(sa.select(_row.id).where(its_own).limit(1)) is not None
    lacking = (
        unreached(db, repository_id, history, repository.tips)
        if has_rows and (repository.is_whole or behind)
        else set()
    )
    if lacking and repository.is_whole:
        retire_commits(db, its_own & db.among(TODAYS_SHA, lacking))
    rewrites = find_rewrites(db, repository_id, history, rewritten)
    store_mailmap(db, repository_id, signatures.learn_from(history.mailmap))
    store_listed(db, repository_id, history.listed)
    maker = RowMaker(signatures, repository_id, history, {**rewritten, **rewrites})

    # Git passes over a known tip that has been pruned, and may then list what is stored already.
    may_repeat = has_rows and (history.is_all or bool(lacking) or not repository.is_whole)
    stored = sa.select(TODAYS_SHA.label("sha"), _row.id).where(its_own)
    has_grown = False
    with db.indexed(stored, "pipeline_stored") if may_repeat else nullcontext() as earlier:
        for batch in batches:
            batch = batch._replace(commits=with_plausible_times(db, repository_id, batch.commits))
            rows = list(maker.rows(batch))
            _store_clues(db, maker.clues(batch))
            if earlier is not None:
                ids = sa.select(earlier.c.id).where(db.among(earlier.c.sha, batch.versions))
                rows = _mend_stored(db, history, _row.id.in_(ids), rows)
            db.insert_many(t.contributions, CommitRow._fields, rows, repository_id=repository_id, link="")
            has_grown |= any(row.kind == "commits" for row in rows)
    _note_rules_applied(db, history, () if repository.is_whole or not lacking else behind)
    if history.listing.pins is not None:
        note_walked(db, repository_id, history.listing.pins)

    row = t.repositories.c
    own = t.repositories.update().where(row.id == repository_id)
    db.execute(
        own.values(remote=history.remote, is_shallow=(row.tips == "") if repository.is_shallow else False)
    )
    if repository.is_whole:
        set_tips(db, repository_id, " ".join(repository.tips))
    elif has_grown:
        db.execute(own.values(read_by=None))  # the stored tips no longer reach all that is stored
    return rewrites


def _store_clues(db: Database, clues: Rows) -> None:
    if clues:
        db.execute(db.insert_rows(t.clues, ("signature_id", "kind", "value", "sha"), clues))


def _note_rules_applied(db: Database, history: History, still_behind: Collection[str]) -> None:
    matcher, location = history.matcher, history.repository.location
    drop_checkpoints(db, location)  # a rule that missed this read must see all when it returns
    checkpoints = {}
    for slug, rule in matcher.rules.items():
        error = matcher.errors.get(slug, "")
        checkpoints[slug] = Checkpoint(rule.digest, not error and slug not in still_behind, error)
        if history.is_all and not error:
            drop_other_kinds(db, slug, *COMMIT_KINDS)
    if checkpoints:
        set_checkpoints(db, location, checkpoints)


def _facts(row: CommitRow) -> CommitRow:
    """Leave out what a later reading may change in place."""
    return row._replace(title="", labels="", version_id=None, later_versions=None, author_id=None)


def _mend_stored(
    db: Database, history: History, which: sa.ColumnElement[bool], rows: Sequence[CommitRow]
) -> list[CommitRow]:
    """Give the stored rows of these commits the labels of today's rules, and return the rows to add.

    What a shallow read or an older reader stored may be wrong, and is then replaced.
    """
    had: defaultdict[str, dict[int, CommitRow]] = defaultdict(dict)
    for row_id, *values in db.execute(sa.select(*_row["id", *CommitRow._fields]).where(which)):
        row = CommitRow(*values)
        had[row.sha][row_id] = row
    due: dict[str, dict[CommitRow, CommitRow]] = {}
    for row in rows:
        due.setdefault(row.sha, {})[_facts(row)] = row

    judged = history.matcher.rules.keys() - history.matcher.errors.keys()
    new, edited, wrong, unnamed = list[CommitRow](), [], list[int](), []
    for sha in {**due, **had}:
        read, stored = due.get(sha, {}), had.get(sha, {})
        authors = {_facts(row) for row in stored.values() if row.kind == "commits"}
        is_wrong = authors != {each for each in read if each.kind == "commits"}
        if not stored or (is_wrong and history.repository.is_whole):
            wrong += stored
            new += read.values()
            continue
        by_person = {each[:3]: each for each in read.values()}
        for row_id, row in stored.items():
            again = by_person.pop(row[:3], row._replace(labels=""))
            before = labels_in(row.labels)
            labels = (before if sha in history.cut_off else before - judged) | labels_in(again.labels)
            if not labels and row.kind == "trailers":
                unnamed.append(row_id)
            elif labels != before or (again.title and not row.title):
                edited.append((row_id, stored_labels(labels), row.title or again.title))
        sibling = next(iter(stored.values()))
        new += [
            each._replace(version_id=sibling.version_id, later_versions=sibling.later_versions)
            for each in by_person.values()
            if each.kind == "trailers"
        ]
    if wrong:
        retire_commits(db, db.among(_row.id, wrong))
    if unnamed:
        remove_contributions(db, db.among(_row.id, unnamed))
    edit_contributions(db, ("labels", "title"), edited)
    return new
