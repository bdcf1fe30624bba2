"""Works out which release first holds each commit, in one walk of what the earlier releases do not hold."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile

import sqlalchemy as sa

from achievements_pipeline.readers.git.listing import Pin, first_releases, walk
from achievements_pipeline.readers.git.program import GitError
from achievements_pipeline.readers.git.repository import Repository
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.changes import note_change_to_everyone
from achievements_pipeline.store.contributions import TODAYS_SHA, in_history
from achievements_pipeline.store.database import Database, Row
from achievements_pipeline.store.releases import is_walk_due, load_calendar

_ROWS_AT_ONCE = 20_000
_row = t.contributions.c


def stored_pins(db: Database) -> defaultdict[int, list[Pin]]:
    """Read each repository's pins, in the order of the releases."""
    positions = load_calendar(db).positions
    pins: defaultdict[int, list[Pin]] = defaultdict(list)
    rows = db.execute(sa.select(*t.pins.c["repository_id", "version_id", "sha"]))
    for repository_id, *pin in sorted(rows, key=lambda row: positions[row.version_id]):
        pins[repository_id].append(Pin(*pin))
    return pins


def note_walked(db: Database, repository_id: int, pins: Iterable[Pin]) -> None:
    """Note the pins from which a repository's commits have their releases."""
    own = t.repositories.update().where(t.repositories.c.id == repository_id)
    db.execute(own.values(walked="\n".join(map(str, pins))))


def find_first_releases(db: Database, repositories: Iterable[Repository]) -> dict[str, str]:
    """Bring the commits' releases up to date, a repository to a transaction. Return git's errors by name."""
    pins, failures = stored_pins(db), {}
    states = sa.select(*t.repositories.c["location", "id", "walked"], is_walk_due().label("has_news"))
    stored = {row.location: row for row in db.execute(states)}
    for repository in repositories:
        row = stored[repository.location]
        if row.has_news or row.walked != "\n".join(map(str, pins[row.id])):
            try:
                with db.transaction():
                    _place(db, row, repository, pins[row.id])
            except GitError as error:
                failures[repository.name] = str(error)
    return failures


def _place(db: Database, row: Row, repository: Repository, pins: Sequence[Pin]) -> None:
    git, its_own = repository.git, in_history(row.id)
    before = zip(pins, (row.walked or "").splitlines(), strict=False)
    kept = [pin for pin, _ in takewhile(lambda two: str(two[0]) == two[1], before)]
    is_new = its_own & _row.version_id.is_(None)
    if kept and (new := set(db.execute(sa.select(TODAYS_SHA).where(is_new)).scalars())):
        # A branch that has come to count may bring commits which an old release had pinned.
        kept = [] if new.difference(sha for [sha] in walk(git, new, (pin.sha for pin in kept))) else kept

    # What a shallow clone cannot see stays where it was, and is looked at again once the clone is whole.
    has_other_pins = len(kept) < max(len(pins), len((row.walked or "").splitlines()))
    if row.walked is not None and has_other_pins and not repository.is_shallow:
        settled = db.among(_row.version_id, [t.UNRELEASED, *(pin.version_id for pin in kept)])
        if db.execute(t.contributions.update().where(its_own, ~settled).values(version_id=None)).rowcount:
            note_change_to_everyone(db)
    db.execute(t.contributions.update().where(is_new).values(version_id=t.UNRELEASED))
    if later := pins[len(kept) :]:
        found = first_releases(git, [pin.sha for pin in later], later, (pin.sha for pin in kept))
        _write(db, found, its_own & (_row.version_id == t.UNRELEASED))
    note_walked(db, row.id, kept if repository.is_shallow else pins)


def _write(db: Database, found: Iterator[tuple[str, int]], which: sa.ColumnElement[bool]) -> None:
    with db.indexed(sa.select(TODAYS_SHA.label("sha"), _row.id).where(which), "pipeline_unplaced") as waiting:
        while batch := dict(islice(found, _ROWS_AT_ONCE)):
            rows = db.execute(sa.select(waiting).where(db.among(waiting.c.sha, batch)))
            placed = sorted((row_id, batch[sha]) for sha, row_id in rows)
            db.execute(db.update_rows(t.contributions, ("version_id",), placed))
