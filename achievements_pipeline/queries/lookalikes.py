"""Finds commit identities that resemble a member but earn for someone else, or for no one."""

from collections import Counter
from dataclasses import dataclass

import sqlalchemy as sa

from achievements_pipeline.names import Identity, Key, fold_name, keys, likenesses, may_hold
from achievements_pipeline.people.directory import Member
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database


@dataclass(frozen=True)
class Lookalike:
    """An identity that may hold some of a member's work."""

    identity: str
    member_id: int | None
    """Whom it earns for, if anyone."""
    commits: int
    shares: str


def _clues(identity: Identity) -> list[Key]:
    return keys(identity, by_name=False)[1:] + likenesses(identity)


def find_lookalikes(db: Database, member: Member) -> list[Lookalike]:
    """List the look-alikes that have commits, those with the most first."""
    signed = t.signatures.c
    rows = db.execute(sa.select(signed.id, signed.user_id, signed.name, signed.email)).all()
    own = {Identity(member.name, member.email)} | {
        Identity(*row[2:]) for row in rows if row.user_id == member.id
    }
    clues = {clue for identity in own for clue in _clues(identity)}
    words = {
        word
        for clue in clues
        for word in fold_name(clue.value.partition("@")[0].partition("+")[0]).split()[-1:]
    }
    rows = [row for row in rows if may_hold(f"{row[2]} {row[3]}", words)]
    shared = {
        identity: next((clue.kind for clue in _clues(identity) if clue in clues), None)
        for identity in {Identity(*row[2:]) for row in rows}
    }
    alike = {row.id: row for row in rows if row.user_id != member.id and shared[Identity(*row[2:])]}
    authored = sa.select(t.commits.c.author_id, sa.func.count(t.commits.c.sha.distinct())).group_by(
        t.commits.c.author_id
    )
    commits: Counter[tuple[Identity, int | None]] = Counter()
    for signature_id, count in db.execute(authored.where(db.among(t.commits.c.author_id, alike))):
        commits[Identity(*alike[signature_id][2:]), alike[signature_id].user_id] += count
    return [
        Lookalike(str(who), whose, count, shared[who] or "") for (who, whose), count in commits.most_common()
    ]
