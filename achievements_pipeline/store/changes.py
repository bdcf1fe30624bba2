"""The one way to know what changed since a step last ended.

Ids only grow, so a step knows the new contributions by the last id that it saw. Whoever edits or removes a
contribution, or gives a signature another member, appends to the log of changes. All these writers hold the
upstream lock, so their rows appear in the order of their ids.
"""

import hashlib
import json
import zlib
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import sqlalchemy as sa

from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database

_MOST_LISTED = 5_000
"""A change to more people than this is logged as one to everyone."""


def note_changes(db: Database, signatures: Collection[int] = (), members: Collection[int] = ()) -> None:
    """Log, in the transaction that changes them, that these people's work must be looked at again."""
    rows = [*((n, None) for n in signatures), *((None, n) for n in members)]
    if len(rows) > _MOST_LISTED:
        note_change_to_everyone(db)
    elif rows:
        db.execute(db.insert_rows(t.changes, ("signature_id", "user_id"), rows))


def note_change_to_everyone(db: Database) -> None:
    """Have every step do all its work again."""
    db.execute(t.changes.insert().values(signature_id=None, user_id=None))


@cache
def _code_checksum() -> int:
    """Another version of the program may make something else of the same rows."""
    checksum = 0
    for path in sorted(Path(__file__).parents[1].rglob("*.*")):
        if path.suffix != ".pyc" and path.is_file():
            checksum = zlib.crc32(path.read_bytes(), checksum)
    return checksum


class Cursor(NamedTuple):
    """The last ids that a step has seen."""

    basis: str
    """A digest of all else that its result rests on."""
    contribution: int = 0
    signature: int = 0
    clue: int = 0
    change: int = 0


class Changes:
    """What has changed since a cursor."""

    def __init__(self, db: Database, basis: object, since: Cursor | None) -> None:
        self._db = db
        self._basis = hashlib.sha256(repr((_code_checksum(), basis)).encode()).hexdigest()
        self.now, self.since = self.look(), since or Cursor("")
        self.is_everything = not db.host.reads_inputs or self.since.basis != self._basis
        """Whether anything may have changed. If so, the rest says nothing."""
        self.signatures: set[int] = set()
        """Those with a contribution that was edited or removed."""
        self._members: set[int] = set()
        if not self.is_everything and self.now.change != self.since.change:
            logged = sa.select(*t.changes.c["signature_id", "user_id"])
            for signature_id, member_id in db.execute(logged.where(t.changes.c.id > self.since.change)):
                self.is_everything |= not (signature_id or member_id)
                self.signatures.update(filter(None, [signature_id]))
                self._members.update(filter(None, [member_id]))

    def look(self) -> Cursor:
        """Return the cursor that has seen all that is stored now."""
        tables = (t.contributions, t.signatures, t.clues, t.changes)
        lasts = sa.select(*(sa.select(sa.func.max(each.c.id)).scalar_subquery() for each in tables))
        return Cursor(self._basis, *(last or 0 for last in self._db.execute(lasts).one()))

    @property
    def is_nothing(self) -> bool:
        """Whether nothing has changed."""
        return not self.is_everything and self.now == self.since

    @property
    def is_new(self) -> sa.ColumnElement[bool]:
        """The condition for the new contributions. With both ends, a planner takes them for few."""
        return t.contributions.c.id.between(self.since.contribution + 1, self.now.contribution)

    def edited_members(self) -> set[int]:
        """List the members whose earlier work is not what it was."""
        return self._members | self._owners(self.signatures)

    def touched_signatures(self) -> set[int]:
        """List the signatures that are new, or have a new clue, or a new or an edited contribution."""
        new = sa.union(
            sa.select(t.contributions.c.signature_id).where(self.is_new),
            sa.select(t.signatures.c.id).where(t.signatures.c.id > self.since.signature),
            sa.select(t.clues.c.signature_id).where(t.clues.c.id > self.since.clue),
        )
        return self.signatures.union(self._db.execute(new).scalars())

    def touched_members(self) -> set[int]:
        """List the members with any change, new work included."""
        return self._members | self._owners(self.touched_signatures())

    def _owners(self, signatures: Collection[int]) -> set[int]:
        owners = sa.select(t.signatures.c.user_id).where(self._db.among(t.signatures.c.id, signatures))
        return set(filter(None, self._db.execute(owners).scalars())) if signatures else set()


class StepChanges(Changes):
    """The same for a step that keeps its cursor in the database."""

    def __init__(self, db: Database, step: str, basis: object = None) -> None:
        self._step = step
        own = sa.select(t.cursors.c.reached).where(t.cursors.c.step == step)
        self._stored = db.scalar(own)
        since, self.kept = json.loads(self._stored or "[null, null]")
        """What the step kept with its cursor."""
        super().__init__(db, basis, since and Cursor(*since))

    def with_its_own(self) -> Self:
        """Count as seen what the step has logged itself, while it held the upstream lock."""
        self.now = self.look()
        return self

    def keep(self, value: Any = None) -> None:
        """Note that the step has dealt with these changes."""
        db, reached = self._db, json.dumps([self.now, value])
        if reached != self._stored and db.host.reads_inputs:
            with db.transaction():
                db.execute(t.cursors.delete().where(t.cursors.c.step == self._step))
                db.execute(db.insert_rows(t.cursors, ("step", "reached"), [(self._step, reached)]))
