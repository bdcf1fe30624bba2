"""Finds the commits that are one piece of work. One of them names it, and goes on doing so."""

from collections import defaultdict
from collections.abc import Container, Iterator

import sqlalchemy as sa

from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database

SHORTEST_SHA = 7
_SHARED = ("sha", "current_sha", "author_id", "committed_at", "subject_checksum", "picked_from")

# Former commits take part, so that a work keeps its name when the commit that gave it is gone.
_seen = sa.union_all(
    sa.select(t.commits.c.id, *t.commits.c[_SHARED]).where(~t.commits.c.is_coauthor),
    sa.select(t.former_commits.c.commit_id, *t.former_commits.c[_SHARED]),
).subquery()


def find_copies(db: Database, *, count_them: bool) -> None:
    """Make the table of copies right. Where copies count, it holds no commit."""
    own = sa.select(*t.copies.c["id", "key", "original"]).where(t.copies.c.repository_id.is_(None))
    stored = {(key, original): row_id for row_id, key, original in db.execute(own)}
    due = set() if count_them else set(_copies(db, {original for _, original in stored}))
    if gone := [row_id for copy, row_id in stored.items() if copy not in due]:
        db.execute(t.copies.delete().where(db.among(t.copies.c.id, gone)))
    if new := sorted(due - stored.keys()):
        db.execute(db.insert_rows(t.copies, ("key", "original"), new))


def could_earn_twice(db: Database, repository_id: int, since: int) -> bool:
    """Tell quickly whether a repository's rows after this id may be copies that a member would earn by."""
    row = t.commits.c
    new = (row.repository_id == repository_id) & (row.id > since)
    earning = (
        sa.select(row.id)
        .select_from(t.commits.join(t.signatures))
        .where(new, t.signatures.c.user_id.is_not(None))
    )
    if db.scalar(earning.limit(1)) is None:
        return False
    added = db.execute(
        sa.select(*row["sha", "subject_checksum", "committed_at", "picked_from"]).where(new)
    ).all()
    moments = {(each.subject_checksum, each.committed_at): each.sha for each in added}
    source = sa.func.substr(_seen.c.picked_from, 1, SHORTEST_SHA, type_=sa.Text)
    alike = sa.select(*_seen.c["sha", "subject_checksum", "committed_at"], source).where(
        db.among(_seen.c.subject_checksum, {subject for subject, _ in moments}) | source.is_not(None)
    )
    starts = {each.sha[:SHORTEST_SHA] for each in added}
    return any(each.picked_from for each in added) or any(
        start in starts or moments.get((subject, at), sha) != sha
        for sha, subject, at, start in db.execute(alike)
    )


def invalidated_keys(db: Database) -> set[str]:
    """List the keys that a person has invalidated. One of them names its work, or a copy would count."""
    keys = sa.select(t.grants.c.dedup_info).where(~t.grants.c.is_valid, t.grants.c.dedup_info.is_not(None))
    return set(db.execute(keys).scalars())


def _copies(db: Database, originals: Container[str]) -> Iterator[tuple[str, str]]:
    works: dict[str, set[str]] = {}
    with db.scanning():
        for one, other in (*_alike(db), *_picked(db)):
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
