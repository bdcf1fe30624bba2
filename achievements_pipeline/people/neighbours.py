"""Finds the signatures whose member could depend on a few others, so that the rest need no new look.

Every rule of who is who compares signatures that share a key from here, or a member. A new rule that
compares others must add its key.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

import sqlalchemy as sa

from achievements_pipeline.names import (
    Identity,
    address,
    behind_relay,
    full_name,
    is_scrambled,
    keys,
    scrambled,
)
from achievements_pipeline.people.records import Lists, stored_clues
from achievements_pipeline.people.signature import aliases_in
from achievements_pipeline.people.traits import Role, traits_of_clue, traits_of_identity
from achievements_pipeline.readers.identity.clues import checksum
from achievements_pipeline.readers.identity.mailmaps import Mailmaps
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database

_AT_ONCE = 5_000
_key, _signed = t.signature_keys.c, t.signatures.c


def _keys(who: Identity) -> Iterator[str]:
    yield from (key.value for key in keys(who, by_name=True))
    if address(who.email) or is_scrambled(who.email):
        yield scrambled(who.email)
    yield from filter(None, map(full_name, who.name.split(",")))
    yield from (trait.value for trait in traits_of_identity(who) if trait.role != Role.OWN)


@lru_cache(maxsize=1 << 10)
def _checksums(who: Identity) -> frozenset[int]:
    return frozenset(map(checksum, _keys(who)))


def store_keys(db: Database, mailmaps: Mailmaps, ids: Collection[int] | None) -> set[int]:
    """Bring the keys of these signatures, or of all, up to date. Return those that they have lost."""
    columns = _signed["id", "raw_name", "raw_email", "mapped_name", "mapped_email", "aliases"]
    dropped = t.signature_keys.delete().where(db.among(_key.signature_id, ids))
    before = set(db.execute(dropped.returning(_key.checksum)).scalars()) if ids else set()
    if ids is None:
        db.execute(dropped)
    rows = db.execute(sa.select(*columns).where(db.among(_signed.id, ids))).all()
    clues, lists = stored_clues(db, ids), Lists(db)
    for start in range(0, len(rows), _AT_ONCE):
        due = []
        for n, *written, aliases in rows[start : start + _AT_ONCE]:
            forms = mailmaps.possible_forms(Identity(*written[:2]), Identity(*written[2:]))
            forms |= {*map(behind_relay, forms), *(Identity("", each) for each in aliases_in(aliases) or ())}
            own = lists.about(forms)[0].union(*map(_checksums, forms))
            for value, role in (
                each for kind, told, _ in clues.get(n, ()) for each in traits_of_clue(kind, told)
            ):
                own.add(int(value[1:]) if role == Role.CLAIMED else checksum(value))
            due += [(n, each) for each in own]
        db.insert_many(t.signature_keys, ("signature_id", "checksum"), due)
        before.difference_update(each for _, each in due)
    return before


def neighbours(db: Database, ids: Iterable[int], lost_keys: Collection[int]) -> set[int]:
    """Return these signatures, and all that shared keys and members lead to from them."""

    def holders(checksums: Collection[int]) -> set[int]:
        own = sa.select(_key.signature_id).where(db.among(_key.checksum, checksums))
        return set(db.execute(own).scalars())

    found: set[int] = set()
    # Few signatures have a former member, and no index leads to them.
    former = db.mapping(sa.select(_signed.id, _signed.former_user_id).where(_signed.former_user_id > 0))
    new = {*ids, *holders(lost_keys)}
    while new:
        found |= new
        checksums = db.execute(sa.select(_key.checksum).where(db.among(_key.signature_id, new))).scalars()
        owners = db.execute(sa.select(_signed.user_id).where(db.among(_signed.id, new))).scalars()
        members = set(filter(None, (*owners, *map(former.get, new))))
        theirs = db.execute(sa.select(_signed.id).where(db.among(_signed.user_id, members))).scalars()
        new = {*theirs, *holders(set(checksums)), *(n for n, was in former.items() if was in members)} - found
    return found
