"""Selects and edits contributions. Each edit is logged, so that later steps look at those people again."""

from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from achievements_pipeline.rules.declared.rule import COMMIT_KINDS
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.changes import note_changes
from achievements_pipeline.store.database import Database, Rows
from achievements_pipeline.text import printable, without_secrets

_row = t.contributions.c
TODAYS_SHA = sa.func.coalesce(_row.current_sha, _row.key)


def _spelt(kinds: Iterable[str]) -> list[sa.ColumnElement[str]]:
    """Literals, not parameters: a planner uses a partial index only if it can see its condition."""
    return [sa.literal_column(f"'{kind}'") for kind in kinds]


def of_kind(*kinds: str) -> sa.ColumnElement[bool]:
    """Return the condition for the contributions of these kinds."""
    is_one = _row.kind == _spelt(kinds)[0] if len(kinds) == 1 else _row.kind.in_(_spelt(kinds))
    return is_one if set(kinds) & set(COMMIT_KINDS) else is_one & _row.kind.not_in(_spelt(COMMIT_KINDS))


def in_history(repository_id: int | sa.ColumnElement[int]) -> sa.ColumnElement[bool]:
    """Return the condition for all that a repository's commits gave."""
    return (_row.repository_id == repository_id) & of_kind(*COMMIT_KINDS)


def stored_labels(labels: Iterable[str]) -> str:
    """Spell labels so that a search for one finds no part of another."""
    tidy = sorted(without_secrets(printable(each)).casefold() for each in labels)
    return "".join(f"\n{label}" for label in tidy) + "\n"


def labels_in(stored: str) -> set[str]:
    """Read what `stored_labels` gave."""
    return set(filter(None, stored.split("\n")))


def versions_in(version_id: int | None, later_versions: str | None) -> tuple[int, ...]:
    """List the ids of the releases that thank for a commit. Until they are worked out, it is unreleased."""
    return (version_id or t.UNRELEASED, *map(int, (later_versions or "").split()))


def has_label(label: str) -> sa.ColumnElement[bool]:
    """Return the condition for the contributions with this label."""
    return _row.labels.contains(stored_labels([label]), autoescape=True)


def remove_contributions(db: Database, *which: sa.ColumnElement[bool]) -> None:
    """Delete contributions. Their grants stay."""
    with db.transaction():
        if signatures := _signatures(db, *which):
            db.execute(t.contributions.delete().where(*which))
            note_changes(db, signatures)


def edit_contributions(db: Database, columns: Sequence[str], rows: Rows) -> None:
    """Set columns of contributions. Each row is an id followed by its values."""
    if rows:
        with db.transaction():
            db.execute(db.update_rows(t.contributions, columns, rows))
            note_changes(db, _signatures(db, db.among(_row.id, [row[0] for row in rows])))


def _signatures(db: Database, *which: sa.ColumnElement[bool]) -> set[int]:
    return set(db.execute(sa.select(_row.signature_id).where(*which)).scalars())


def relabel(db: Database, slug: str, new: str | None) -> None:
    """Have what one rule matched count for another slug or, with None, for nothing."""
    its_own = (_row.location.is_(None), has_label(slug))
    with db.transaction():
        if new is None:  # a commit is stored whatever the rules are
            alone = _row.labels == stored_labels([slug])
            remove_contributions(db, *its_own, alone, _row.kind != "commits")
        spelt = sa.func.replace(_row.labels, stored_labels([slug]), stored_labels(filter(None, [new])))
        db.execute(t.contributions.update().where(*its_own).values(labels=spelt))
