"""Finds the commits that are one piece of work. One of them names it, and goes on doing so."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator

import sqlalchemy as sa

from achievements_pipeline.store import tables as t
from achievements_pipeline.store.changes import note_changes
from achievements_pipeline.store.contributions import of_kind
from achievements_pipeline.store.database import Database, Row

SHORTEST_SHA = 7
_SHARED = ("sha", "current_sha", "author_id", "committed_at", "subject_checksum", "picked_from")
_row = t.contributions.c
_FOR_A_BRANCH = re.compile(
    r"\[(?:(?:release|stable|maint|backport)[/ _-]?)?v?\d+\.[\dx][\w.-]*\] +(.+)", re.IGNORECASE
)
_PULL_REQUESTS = re.compile(r"(?: \((?:#|GH-)\d+\))+$")

# Former commits take part, so that a work keeps its name when the commit that gave it is gone.
_seen = sa.union_all(
    sa.select(t.commits.c.id, *t.commits.c[_SHARED]).where(~t.commits.c.is_coauthor),
    sa.select(t.former_commits.c.commit_id, *t.former_commits.c[_SHARED]),
).subquery()


def find_copies(db: Database, *, count_them: bool, since: int | None = None) -> None:
    """Make the table of copies right. Where copies count, it holds no commit.

    With `since`, the only change is that commits with higher ids have come.
    """
    if since is not None and (count_them or not _may_be_copies(db, since)):
        return
    own = sa.select(*t.copies.c["id", "key", "original"]).where(t.copies.c.repository_id.is_(None))
    stored = {(key, original): row_id for row_id, key, original in db.execute(own)}
    due = set() if count_them else set(_copies(db, {original for _, original in stored}))
    if gone := [row_id for copy, row_id in stored.items() if copy not in due]:
        db.execute(t.copies.delete().where(db.among(t.copies.c.id, gone)))
    if new := sorted(due - stored.keys()):
        db.execute(db.insert_rows(t.copies, ("key", "original"), new))
    if keys := {key for key, _ in due ^ stored.keys()}:
        signed = sa.select(t.contributions.c.signature_id).where(db.among(t.contributions.c.key, keys))
        note_changes(db, set(db.execute(signed).scalars()))


def could_earn_twice(db: Database, since: int) -> bool:
    """Tell quickly whether the commits after this id may be copies that a member would earn by."""
    earning = sa.select(t.commits.c.id).select_from(t.commits.join(t.signatures))
    earning = earning.where(t.commits.c.id > since, t.signatures.c.user_id.is_not(None))
    return db.scalar(earning.limit(1)) is not None and _may_be_copies(db, since)


def _may_be_copies(db: Database, since: int) -> bool:
    new = t.commits.alias("newer")
    moment = ("committed_at", "subject_checksum")
    signs = [
        new.c.picked_from.is_not(None),
        sa.exists().where(
            *(t.commits.c[name] == new.c[name] for name in moment), t.commits.c.sha != new.c.sha
        ),
        sa.tuple_(*new.c[moment]).in_(sa.select(*t.former_commits.c[moment])),
    ]
    for seen in (t.commits.c, t.former_commits.c):
        sources = sa.select(sa.func.substr(seen.picked_from, 1, SHORTEST_SHA)).where(
            seen.picked_from.is_not(None)
        )
        signs += [sa.func.substr(sha, 1, SHORTEST_SHA).in_(sources) for sha in new.c["sha", "current_sha"]]
    return db.scalar(sa.select(new.c.id).where(new.c.id > since, sa.or_(*signs)).limit(1)) is not None or any(
        _backports(db, _row.id > since)
    )


def invalidated_keys(db: Database) -> set[str]:
    """List the keys that a person has invalidated. One of them names its work, or a copy would count."""
    keys = sa.select(t.grants.c.dedup_info).where(t.is_invalidated, t.grants.c.dedup_info.is_not(None))
    return set(db.execute(keys).scalars())


def _copies(db: Database, originals: Container[str]) -> Iterator[tuple[str, str]]:
    works: dict[str, set[str]] = {}
    with db.scanning():
        for one, other in (*_alike(db), *_picked(db), *_backported(db)):
            smaller, larger = sorted((works.setdefault(key, {key}) for key in (one, other)), key=len)
            if smaller is not larger:
                larger |= smaller
                works.update(dict.fromkeys(smaller, larger))
        first_seen = sa.select(_seen.c.sha, sa.func.min(_seen.c.id)).group_by(_seen.c.sha)
        order = db.mapping(first_seen.where(db.among(_seen.c.sha, works))) if works else {}
    invalidated = invalidated_keys(db) if works else set()
    for work in {id(work): work for work in works.values()}.values():
        keys = sorted(
            work & order.keys(), key=lambda key: (key not in invalidated, key not in originals, order[key])
        )
        yield from ((copy, keys[0]) for copy in keys[1:])


def _alike(db: Database) -> Iterator[tuple[str, str]]:
    """Pair the commits with the same author, author time and subject."""
    moment = _seen.c["committed_at", "subject_checksum"]
    crowded = (
        sa.select(*moment).group_by(*moment).having(sa.func.min(_seen.c.sha) != sa.func.max(_seen.c.sha))
    )
    rows = (
        sa.select(_seen.c.sha, *moment, *t.signatures.c["user_id", "raw_name", "raw_email"])
        .select_from(_seen.join(t.signatures, t.signatures.c.id == _seen.c.author_id))
        .where(sa.tuple_(*moment).in_(crowded.correlate(None)))
    )
    first: dict[object, str] = {}
    for key, at, subject, member_id, name, email in db.execute(rows):
        for author in filter(None, (member_id, (name, email))):
            if first.setdefault((at, subject, author), key) != key:
                yield first[at, subject, author], key


def _picked(db: Database) -> Iterator[tuple[str, str]]:
    """Pair each commit with the one that it was cherry picked from, which need not be known."""
    picks = db.execute(
        sa.select(*_seen.c["sha", "picked_from"]).where(_seen.c.picked_from.is_not(None))
    ).all()
    starts = {source[:SHORTEST_SHA] for _, source in picks}
    known: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for column in _seen.c["sha", "current_sha"] if picks else ():
        start = sa.func.substr(column, 1, SHORTEST_SHA, type_=sa.Text)
        for sha, key in db.execute(sa.select(column, _seen.c.sha).where(db.among(start, starts))):
            known[sha[:SHORTEST_SHA]][sha] = key
    for key, source in picks:
        meant = {its for sha, its in known[source[:SHORTEST_SHA]].items() if sha.startswith(source)}
        yield key, meant.pop() if len(meant) == 1 else source


def _titled(db: Database, *which: sa.ColumnElement[bool]) -> Iterable[Row]:
    rows = sa.select(t.signatures.c.user_id, *_row["key", "title", "done_at"]).join_from(
        t.contributions, t.signatures
    )
    known = (t.signatures.c.user_id.is_not(None), _row.done_at.is_not(None))
    return db.execute(rows.where(of_kind("commits"), *known, *which))


def _backports(db: Database, *which: sa.ColumnElement[bool]) -> Iterator[tuple[Row, str]]:
    for row in list(_titled(db, _row.title.like("[%.%] %"), *which)):
        if found := _FOR_A_BRANCH.fullmatch(row.title):
            yield row, _PULL_REQUESTS.sub("", found[1])


def _backported(db: Database) -> Iterator[tuple[str, str]]:
    """Pair `[8.2.x] Fix it (#9)` with the last `Fix it (#7)` that the same member wrote before it."""
    backports = list(_backports(db))
    wanted, originals = {(row.user_id, subject) for row, subject in backports}, defaultdict(list)
    for row in _titled(db, db.among(t.signatures.c.user_id, {n for n, _ in wanted})) if wanted else ():
        if (own := (row.user_id, _PULL_REQUESTS.sub("", row.title))) in wanted:
            originals[own].append((row.done_at, row.key))
    for row, subject in backports:
        if earlier := [each for each in originals[row.user_id, subject] if each[0] <= row.done_at]:
            yield max(earlier)[1], row.key
