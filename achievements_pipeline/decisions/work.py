"""Finds an entry's work by what the history says of it, so that a rewritten commit is found as well."""

from collections import Counter, defaultdict

import sqlalchemy as sa

from achievements_pipeline.decisions.entry import Entry
from achievements_pipeline.engine.sources.evidence import Source
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.rules.catalogue import Achievement
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, day

_SHORTEST_SHA = 7


class WorkOf:
    """One member's work for one achievement, granted yet or not.

    A piece goes by its grant's key or, if it was granted by hand, by the grant's id.
    """

    def __init__(self, db: Database, member_id: int, achievement: Achievement, source: Source | None) -> None:
        grant = t.grants.c
        own = sa.select(*grant["id", "dedup_info"], day(grant.created_at), t.is_manual, t.is_invalidated)
        own = own.where(grant.user_id == member_id, grant.achievement_id == achievement.id)
        self._identifiers: defaultdict[str | int, list[str]] = defaultdict(list)
        self.grant_ids: dict[str | int, int] = {}
        self.invalidated: set[str | int] = set()
        for grant_id, key, on, is_manual, is_invalidated in db.execute(own.order_by(grant.id)):
            piece = grant_id if is_manual or key is None else key
            self.grant_ids[piece] = grant_id
            self._identifiers[piece].append(str(on) if is_manual else key or "")
            self.invalidated.update([piece] * bool(is_invalidated))
        if source:
            try:
                work = source.evidence(db, t.signatures.c.user_id == member_id)
            except PipelineError:  # a broken select fails its own backfill
                return
            for key in db.execute(sa.select(work.c.key).where(work.c.member_id == member_id)).scalars():
                self._identifiers.setdefault(key, [key])
            if not source.per:
                self._add_other_identifiers(db, source)

    def _add_other_identifiers(self, db: Database, source: Source) -> None:
        """Add what outlives a rewrite, or a corrected title. What two pieces share tells nothing."""
        keys = {key: key for key in self._identifiers if isinstance(key, str)}
        found: list[tuple[str, str]] = []
        if source.is_of_commits:
            copies = sa.select(*t.copies.c["key", "original"]).where(db.among(t.copies.c.original, keys))
            keys |= db.mapping(copies)
            columns = t.commits.c["sha", "current_sha", "committed_at", "subject_checksum"]
            rows = db.execute(sa.select(*columns).where(db.among(t.commits.c.sha, keys)).distinct()).all()
            found += [(keys[row.sha], sha) for row in rows for sha in row[:2] if sha]
            dated = [(keys[sha], f"{at.timestamp():.0f}", subject) for sha, _, at, subject in rows if at]
            found += [(key, f"at {at} {subject}") for key, at, subject in dated]
            found += [(key, f"at {at}") for key, at, _ in dated]
        for key, link in (t.contributions.c["key", "link"], t.posts.c["slug", "external_url"]):
            found += [
                (*row,) for row in db.execute(sa.select(key, link).where(db.among(key, keys), link != ""))
            ]
        holders = Counter(identifier for _, identifier in set(found))
        for piece, identifier in found:
            if holders[identifier] == 1 and identifier not in self._identifiers[piece]:
                self._identifiers[piece].append(identifier)

    def identifiers(self, piece: str | int) -> list[str]:
        """List what a piece is known by, from the surest on."""
        return self._identifiers[piece]

    def typed(self, text: str) -> list[str | int]:
        """List the pieces that a person may mean by a key, a link, the start of a sha, or a grant's day."""
        exact = [piece for piece, identifiers in self._identifiers.items() if text in identifiers]
        if exact or len(text) < _SHORTEST_SHA:
            return exact[:1] if all(isinstance(piece, int) for piece in exact) else exact
        return [
            piece
            for piece, identifiers in self._identifiers.items()
            if any(m.startswith(text.lower()) for m in identifiers)
        ]

    def find(self, entry: Entry) -> str | int | None:
        """Return the entry's piece. Of a day's grants by hand, it is one that the entry would change."""
        wanted, found = set(entry.work_digests), defaultdict(list)
        for piece, identifiers in self._identifiers.items():
            for digest in wanted.intersection(entry.digests(identifiers)):
                found[digest].append(piece)
        pieces = next((found[digest] for digest in entry.work_digests if digest in found), [])
        is_done = entry.action == "invalidate"
        return min(pieces, key=lambda piece: (piece in self.invalidated) == is_done, default=None)
