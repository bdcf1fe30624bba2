"""Stores which releases thank for each commit. After a new release, only what that one brings is walked."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

import sqlalchemy as sa

from achievements_pipeline.readers.git.listing import Pin, as_stored, releases_of, walk
from achievements_pipeline.readers.git.program import Git, GitError
from achievements_pipeline.readers.git.repository import Repository
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.changes import note_change_to_everyone, note_changes
from achievements_pipeline.store.contributions import TODAYS_SHA, in_history, versions_in
from achievements_pipeline.store.database import Database, Row
from achievements_pipeline.store.releases import is_walk_due, load_calendar

_ROWS_AT_ONCE, _MOST_WALKS = 20_000, 5
_UNSEEN = "shallow"
_row = t.contributions.c


def stored_pins(db: Database) -> defaultdict[int, list[Pin]]:
    """Read each repository's pins, in the order of the releases."""
    calendar = load_calendar(db)
    shas: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for repository_id, version_id, sha in db.execute(
        sa.select(*t.pins.c["repository_id", "version_id", "sha"])
    ):
        shas[repository_id][calendar.positions[version_id]] = sha
    pins: defaultdict[int, list[Pin]] = defaultdict(list)
    for repository_id, own in shas.items():
        for n, sha in sorted(own.items()):
            version, previous = calendar.versions[n], calendar.previous(n)
            while previous is not None and previous not in own:  # that release lacked this submodule
                previous = calendar.previous(previous)
            if not version.folders or version.repository_id == repository_id:
                follows = None if previous is None else calendar.versions[previous].id
                line = f"{version.repository_id} {version.line or ''}"
                folders = tuple(version.folders.splitlines()) if version.folders else None
                pins[repository_id].append(Pin(version.id, sha, line, follows, not version.line, folders))
    return pins


def note_walked(db: Database, repository_id: int, pins: Iterable[Pin | str]) -> None:
    """Note the pins from which a repository's commits have their releases."""
    own = t.repositories.update().where(t.repositories.c.id == repository_id)
    db.execute(own.values(walked="\n".join(map(str, pins))))


def find_releases(db: Database, repositories: Iterable[Repository]) -> dict[str, str]:
    """Bring the commits' releases up to date, a repository to a transaction. Return git's errors by name."""
    pins, failures = stored_pins(db), {}
    states = sa.select(*t.repositories.c["location", "id", "walked"], is_walk_due().label("has_news"))
    stored = {row.location: row for row in db.execute(states)}
    for repository in repositories:
        row = stored[repository.location]
        if row.has_news or row.walked != "\n".join(map(str, pins[row.id])):
            try:
                with db.transaction():
                    _update(db, row, repository, pins[row.id])
            except GitError as error:
                failures[repository.name] = str(error)
    return failures


def _update(db: Database, row: Row, repository: Repository, pins: Sequence[Pin]) -> None:
    git, its_own, walked = repository.git, in_history(row.id), (row.walked or "").splitlines()
    earlier, later = pins[: len(walked)], pins[len(walked) :]
    is_new = its_own & _row.version_id.is_(None)
    only_grew = not repository.is_shallow and list(map(str, earlier)) == walked and len(later) <= _MOST_WALKS
    only_grew &= any(pin.is_main for pin in earlier) == any(pin.is_main for pin in pins) or not earlier
    if only_grew and earlier and (new := set(db.execute(sa.select(TODAYS_SHA).where(is_new)).scalars())):
        # A branch that has come to count may bring commits which an old release had pinned.
        only_grew = not new.difference(sha for [sha] in walk(git, new, (pin.sha for pin in earlier)))

    # What a shallow clone cannot see stays where it was, and is looked at again once the clone is whole.
    if repository.is_shallow:
        its_own &= sa.func.coalesce(_row.version_id, t.UNRELEASED) == t.UNRELEASED
    unreleased = t.contributions.update().values(version_id=t.UNRELEASED, later_versions=None)
    db.execute(unreleased.where(is_new if only_grew else its_own))
    if later or not only_grew:
        listed = sa.select(TODAYS_SHA.label("sha"), _row.id).where(its_own)
        with db.indexed(listed, "pipeline_shas") as shas:
            if only_grew:
                for n in range(len(earlier), len(pins)):
                    _add_release(db, shas, git, pins[: n + 1])
            else:
                found = releases_of(git, [pin.sha for pin in pins], pins)
                _write(db, shas, found, lambda _, ids: ids)
                note_change_to_everyone(db)
    note_walked(db, row.id, [*pins, *[_UNSEEN] * (repository.is_shallow and bool(pins))])


def _add_release(db: Database, shas: sa.Table, git: Git, pins: Sequence[Pin]) -> None:
    *_, new = line = [pin for pin in pins if pin.line == pins[-1].line]
    without = [pin.sha for pin in line if pin.version_id == new.previous]
    thanked = (each for each in releases_of(git, [new.sha], line, without) if new.version_id in each[1])
    has_main = any(pin.is_main for pin in pins)

    def with_it(had: Sequence[int], _: Sequence[int]) -> list[int]:
        still_waits = t.UNRELEASED in had and has_main and not new.is_main
        return [*(n for n in had if n != t.UNRELEASED), new.version_id, *[t.UNRELEASED] * still_waits]

    _write(db, shas, thanked, with_it, notes_changes=True)


def _write(
    db: Database,
    shas: sa.Table,
    found: Iterator[tuple[str, Sequence[int]]],
    combine: Callable[[Sequence[int], Sequence[int]], Sequence[int]],
    *,
    notes_changes: bool = False,
) -> None:
    """`combine` takes the releases that a commit had and those that were found."""
    columns = ("version_id", "later_versions")
    while batch := dict(islice(found, _ROWS_AT_ONCE)):
        own = sa.select(shas.c.sha, *_row["id", "signature_id", *columns]).where(shas.c.id == _row.id)
        rows = db.execute(own.where(db.among(shas.c.sha, batch))).all()
        due = [(n, *as_stored(combine(versions_in(*had), batch[sha]))) for sha, n, _, *had in rows]
        db.execute(db.update_rows(t.contributions, columns, sorted(due)))
        if notes_changes:  # whoever has unreleased work is looked at again after any release
            note_changes(db, {n for _, _, n, *had in rows if t.UNRELEASED not in versions_in(*had)})
