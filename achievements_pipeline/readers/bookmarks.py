"""An archive or a forge is read once for all rules, in steps that note how far they came."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa

from achievements_pipeline.errors import PipelineError
from achievements_pipeline.names import Identity
from achievements_pipeline.readers.identity.signatures import UPSTREAM_LOCK
from achievements_pipeline.readers.work import Work, replace_work
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.contributions import of_kind
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.inputs import note_read
from achievements_pipeline.text import printable

BOOKMARKS_LOCK = "bookmarks"
"""Held while an archive or a forge is read. Take it before `UPSTREAM_LOCK`, which only each step holds."""


class ReadError(PipelineError):
    """The archive or forge cannot be read. That fails only the achievements that rest on it."""


class UnreachableError(ReadError):
    """The server does not answer. Once it has given something, that only cuts the reading short."""


class CutShortError(ReadError):
    """The reading must stop for now."""


class Reading:
    """Some kinds of work in one archive or forge, which are read together."""

    def __init__(self, db: Database, kinds: Sequence[str], location: str) -> None:
        self.db, self.kinds, self.location = db, kinds, location
        self.has_moved_on = False
        self.warnings: list[str] = []
        self._own = (t.bookmarks.c.location == location) & t.bookmarks.c.kind.in_(kinds)
        stored = db.execute(sa.select(t.bookmarks.c.bookmarks).where(self._own)).scalars().all()
        # A kind that was not read along with the others starts them all again.
        self.bookmarks: dict[str, Any] = (
            json.loads(stored[0]) if len(stored) == len(kinds) and len(set(stored)) == 1 else {}
        )

    def note(self, **values: Any) -> None:
        """Set columns of its rows."""
        self.db.execute(t.bookmarks.update().where(self._own).values(values))

    @contextmanager
    def step(self) -> Iterator[None]:
        """Make one transaction of some work, and of the bookmarks that say that it was read."""
        with self.db.lock(UPSTREAM_LOCK), self.db.transaction():
            yield
            self.note(bookmarks=json.dumps(self.bookmarks))
        self.has_moved_on = True

    def signers(self, kind: str, keys: Collection[str]) -> list[tuple[str, str, int]]:
        """List the key, the location and the signature of the work with these keys, wherever it is."""
        row = t.contributions.c
        rows = sa.select(*row["key", "location", "signature_id"]).where(
            of_kind(kind), self.db.among(row.key, keys)
        )
        return [(*each,) for each in self.db.execute(rows)]

    def store(
        self, kind: str, found: Iterable[Work], ids: Mapping[Identity, int], replacing: Collection[str] = ()
    ) -> None:
        """Add work, and drop all other work that has a key of `replacing`. Whoever has no id was erased."""
        row = t.contributions.c
        its_own = (row.location == self.location) & self.db.among(row.key, replacing) if replacing else None
        replace_work(self.db, kind, found, ids, its_own, location=self.location)


@contextmanager
def start_reading(
    db: Database, kinds: Sequence[str], location: str, warnings: list[str], *, is_default: bool = False
) -> Iterator[Reading]:
    """Note how the reading in a block went. Until one runs to its end, no grant counts as stale."""
    with db.lock(BOOKMARKS_LOCK):
        reading = Reading(db, kinds, location)
        blank = {"location": location, "is_default": False, "is_whole": False, "error": "", "bookmarks": "{}"}
        with db.transaction():
            db.execute(db.insert_rows(t.bookmarks, ("kind",), [(kind,) for kind in kinds], **blank))
            reading.note(is_whole=False, error="", **{"is_default": True} if is_default else {})
        try:
            yield reading
        except ReadError as error:
            cause = printable(str(error))
            if isinstance(error, CutShortError) or (
                isinstance(error, UnreachableError) and reading.has_moved_on
            ):
                warnings.append(
                    f"The reading of {location} was cut short: {cause}. What was read is kept, and the next "
                    "release goes on from there."
                )
            else:
                warnings.append(problem := f"Cannot read {location}: {cause}.")
                reading.note(error=problem)
        else:
            with db.transaction():
                reading.note(is_whole=True)
                for kind in kinds:
                    note_read(db, kind, [location])
        finally:
            warnings += map(printable, reading.warnings)
