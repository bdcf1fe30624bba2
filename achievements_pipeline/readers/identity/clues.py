"""What a commit tells of who its author is, beyond their name and address."""

import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache

from achievements_pipeline.names import (
    ANYONES_WORDS,
    Identity,
    address,
    fold_name,
    full_name,
    given_and_initial,
    handle,
    initial_and_surname,
    is_named_after,
    login_in,
    words_of,
)
from achievements_pipeline.readers.identity.name_distance import are_variants

MERGED = "merged"
"""A pull request with their commit came from this login."""
OWN = "own"
"""Someone with a name like theirs co-wrote or signed their commit, under this address or name."""
SIGNED = "signed"
"""They have no full name, and this address or name alone signed their commit off."""
FOLLOWS = "follows"
"""They made their commit on top of one by this name and address, which is like theirs, in one time zone."""
STARTED = "started"
"""A CI job signed with their login, right on top of a commit that this name and address had pushed."""
Clue = tuple[str, str]
"""A kind and a value."""


def checksum(key: str) -> int:
    """Return a number by which an address, a name or a login is known again, without spelling it."""
    return zlib.crc32(key.encode())


def _known_by(other: Identity, author: Identity) -> Iterator[str]:
    for theirs, own in (
        (address(other.email), address(author.email)),
        map(full_name, (other.name, author.name)),
    ):
        if theirs and theirs != own:
            yield str(checksum(theirs))


def _logins(who: Identity) -> set[str | None]:
    return {handle(who.name), handle(login_in(who.email)) if address(who.email) else None} - {
        None,
        *ANYONES_WORDS,
    }


@lru_cache(maxsize=1 << 12)
def _could_be_one(one: Identity, other: Identity) -> bool:
    mine, theirs = full_name(one.name), full_name(other.name)
    if mine and theirs:
        return are_variants(mine, theirs)
    short, long = (other, one) if mine else (one, other)
    if given_and_initial(long.name) == fold_name(short.name):
        return True
    return fold_name(short.name) in words_of(long.name) or not _logins(short).isdisjoint(_logins(long))


@lru_cache(maxsize=1 << 12)
def are_alike(one: Identity, other: Identity) -> bool:
    """Tell whether two identities have enough in common for a clue about them to be worth keeping."""
    return (
        _could_be_one(one, other)
        or _could_be_one(other, one)
        or (initial_and_surname(one.name) or one) == initial_and_surname(other.name)
        or is_named_after(one.email, other.name)
        or is_named_after(other.email, one.name)
    )


def clues_of(
    author: Identity, coauthors: Sequence[Identity], signers: Sequence[Identity]
) -> tuple[Clue, ...]:
    """List the clues in one commit. A forge names a squash's author by login, and its trailers do not."""
    others = [each for each in (*coauthors, *signers) if each != author]
    found = [(OWN, key) for each in others if _could_be_one(author, each) for key in _known_by(each, author)]
    if len(signers) == 1 and not found and not full_name(author.name):
        found = [(SIGNED, key) for key in _known_by(signers[0], author)]
    return tuple(found)
