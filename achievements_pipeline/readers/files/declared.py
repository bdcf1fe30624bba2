"""Imports the CSV files that achievements are declared from."""

from collections.abc import Mapping

import sqlalchemy as sa

from achievements_pipeline.errors import PipelineError
from achievements_pipeline.readers import Progress
from achievements_pipeline.readers.files.entries import Entry, nobody_warning, read_entries, with_kept_keys
from achievements_pipeline.readers.identity.erased import Erased
from achievements_pipeline.readers.identity.signatures import UPSTREAM_LOCK
from achievements_pipeline.readers.inputs import Inputs
from achievements_pipeline.readers.work import Work, store_all
from achievements_pipeline.rules.declared.rule import Rule
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.checkpoints import Checkpoint, drop_checkpoints, set_checkpoints, work_of
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.inputs import DECLARED_FILE, note_read


def import_files(db: Database, rules: Mapping[str, Rule], settings: Settings) -> list[str]:
    """Make each file rule's work equal to its file, and return the warnings.

    A broken file changes nothing. Its error goes into its checkpoint, and so fails its own achievement alone.
    """
    warnings: list[str] = []
    for slug, rule in rules.items():
        if rule.kind == "file":
            with db.lock(UPSTREAM_LOCK), db.transaction():
                try:
                    entries, error = read_entries(rule.path, settings, warnings.append), ""
                except PipelineError as broken:
                    entries, error = [], str(broken)
                warnings += [error] if error else _store(db, slug, rule, entries, settings)
                drop_checkpoints(db, None, [slug])
                set_checkpoints(db, str(rule.path), {slug: Checkpoint(rule.digest, not error, error)})
                note_read(db, DECLARED_FILE, [] if error else [str(rule.path)])
    return warnings


def _store(db: Database, slug: str, rule: Rule, entries: list[Entry], settings: Settings) -> list[str]:
    own = sa.select(*t.contributions.c["key", "title", "link", "done_at"]).where(work_of(db, slug, rule))
    stored = [Entry(*values) for values in db.execute(own.distinct())]
    if not entries:
        return [f"{rule.path} has no rows; the {len(stored):,} from before stay."] if stored else []
    found = [
        Work(person, entry.key, entry.date, entry.title, entry.url)
        for entry in with_kept_keys(entries, stored, Erased.load(db))
        for person in entry.people
    ]
    store_all(db, settings, slug, "file", found, "csv")
    return nobody_warning(rule.path, entries)


def read(db: Database, inputs: Inputs, progress: Progress) -> list[str]:
    """One row for each person in each row of the files that achievements are declared from."""
    return import_files(db, inputs.rules("file"), inputs.settings)
