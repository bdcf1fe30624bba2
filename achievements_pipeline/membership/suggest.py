"""Lists members who may be one person. Nothing is merged here."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations

import sqlalchemy as sa

from achievements_pipeline.engine.directory import Member, load_members
from achievements_pipeline.membership.guard import require_standalone
from achievements_pipeline.names import Identity, Key, keys, likenesses
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database

_CROWD = 8
"""A likeness that more members than this share is a common name, not a clue."""


@dataclass(frozen=True)
class Suggestion:
    """Two members, the one with more grants first."""

    keep: Member
    other: Member
    reason: str
    is_certain: bool
    """They would have been one member, had their identities arrived together."""


def suggest_merges(db: Database, *, by_name: bool) -> list[Suggestion]:
    """List each pair with its best reason, the certain ones first, and none that a person split."""
    require_standalone(db)
    members = load_members(db)
    grants = db.mapping(sa.select(t.grants.c.user_id, sa.func.count()).group_by(t.grants.c.user_id))
    signed = sa.select(
        *t.signatures.c["user_id", "name", "email", "former_user_id", "split_from_id"], t.signed_in
    ).distinct()
    holders: defaultdict[tuple[bool, Key], set[int]] = defaultdict(set)
    reasons: dict[frozenset[int], tuple[bool, str]] = {}
    kept_apart = set()
    for member_id, name, email, former, split_from, signed_in in db.execute(
        signed.where(t.signatures.c.user_id.is_not(None))
    ):
        identity = Identity(name, email)
        for key in keys(identity, by_name=by_name):
            if signed_in != "trailer":  # what someone else typed is never certain
                holders[True, key].add(member_id)
            holders[False, key].add(member_id)
        for key in likenesses(identity):
            holders[False, key].add(member_id)
        if former in members:
            reasons[frozenset((member_id, former))] = (False, "a mailmap moved an identity between them")
        kept_apart.add(frozenset((member_id, split_from)))
    _confirm_emptied(db, reasons)

    for (is_certain, key), sharing in sorted(holders.items(), key=lambda item: (not item[0][0], item[0][1])):
        for two in combinations(sorted(sharing), 2) if is_certain or len(sharing) <= _CROWD else ():
            if frozenset(two) not in reasons or is_certain > reasons[frozenset(two)][0]:
                reasons[frozenset(two)] = (is_certain, f"the same {key.kind} ({key.value})")

    suggestions = []
    for pair, (is_certain, reason) in reasons.items():
        if len(pair) == 2 and pair not in kept_apart:
            keep, other = sorted(pair, key=lambda member_id: (-grants.get(member_id, 0), member_id))
            suggestions.append(Suggestion(members[keep], members[other], reason, is_certain))
    return sorted(
        suggestions, key=lambda s: (not s.is_certain, -grants.get(s.other.id, 0), s.keep.id, s.other.id)
    )


def _confirm_emptied(db: Database, reasons: dict[frozenset[int], tuple[bool, str]]) -> None:
    """A mailmap that moved all of a member's identities to one other member says that they are one."""
    signed = set(db.execute(sa.select(t.signatures.c.user_id).distinct()).scalars())
    for pair, (_, reason) in reasons.items():
        if any(m not in signed and sum(m in other for other in reasons) == 1 for m in pair):
            reasons[pair] = (True, reason)
