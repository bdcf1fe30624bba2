"""Finds the signatures whose member could depend on a few others, so that the rest need no new look.

Every rule of who is who compares signatures that share a key from here, or a member. A new rule that
compares others must add its key.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache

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


def _checksums(who: Identity) -> frozenset[int]:
    return frozenset(map(checksum, _keys(who)))


def store_keys(db: Database, mailmaps: Mailmaps, ids: Collection[int] | None) -> set[int]:
    """Bring the keys of these signatures, or of all, up to date. Return those that they have lost."""
    columns = _signed["id", "raw_name", "raw_email", "mapped_name", "mapped_email", "aliases"]
    rows = db.execute(sa.select(*columns).where(db.among(_signed.id, ids))).all()
    clues, lists, checksums = stored_clues(db, ids), Lists(db), cache(_checksums)

    def keys_of(n: int, raw: Identity, mapped: Identity, aliases: str | None) -> set[int]:
        forms = mailmaps.possible_forms(raw, mapped)
        forms |= {*map(behind_relay, forms), *(Identity("", each) for each in aliases_in(aliases) or ())}
        told = (each for kind, value, _ in clues.get(n, ()) for each in traits_of_clue(kind, value))
        of_clues = (int(value[1:]) if role == Role.CLAIMED else checksum(value) for value, role in told)
        return lists.about(forms)[0].union(*map(checksums, forms), of_clues)

    is_gone = db.among(_key.signature_id, ids) & _key.signature_id.not_in(sa.select(_signed.id))
    lost = set(db.execute(t.signature_keys.delete().where(is_gone).returning(_key.checksum)).scalars())
    for start in range(0, len(rows), _AT_ONCE):
        due = {
            n: keys_of(n, Identity(*written[:2]), Identity(*written[2:]), aliases)
            for n, *written, aliases in rows[start : start + _AT_ONCE]
        }
        checksums.cache_clear()
        lost |= _replace_keys(db, due)
    return set() if ids is None else lost


def _replace_keys(db: Database, due: Mapping[int, set[int]]) -> set[int]:
    """Write only those of the signatures whose keys differ, and return the keys that went."""
    had = defaultdict[int, set[int]](set)
    stored = sa.select(_key.signature_id, _key.checksum).where(db.among(_key.signature_id, due))
    for n, key in db.execute(stored).all():
        had[n].add(key)
    changed = [n for n, own in due.items() if own != had[n]]
    db.execute(t.signature_keys.delete().where(db.among(_key.signature_id, changed)))
    db.insert_many(t.signature_keys, ("signature_id", "checksum"), [(n, k) for n in changed for k in due[n]])
    return {key for n in changed for key in had[n] - due[n]}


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
