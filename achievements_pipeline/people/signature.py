"""A signature as the rules of who is who see it."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from achievements_pipeline.names import Identity


class Record(NamedTuple):
    """What the history and the project's own lists tell of a signature."""

    uses: int = 0
    first: datetime | None = None
    last: datetime | None = None
    clues: tuple[tuple[str, str, int], ...] = ()
    """A kind, a value, and how many commits give it."""
    namesake: int | None = None
    """Where a list has several people of its name, which of them it is."""
    project: str = ""
    """The name of its repository, in lower case."""


_NO_RECORD = Record()


@dataclass(frozen=True, slots=True)
class Signature:
    """A person's signature, after the mailmaps."""

    id: int
    identity: Identity
    is_committer: bool
    member_id: int | None = None
    is_mention: bool = False
    """Someone else typed it, in a trailer."""
    uses: int = 1
    written: Identity | None = None
    """What it was before a mailmap changed it."""
    mailmap: int | None = None
    """The repository whose mailmap names it, or 0 for the settings' mailmap."""
    repository: int | None = None
    aliases: tuple[str, ...] | None = None
    """For a forge's account, the other addresses that the forge says are its own."""
    record: Record = _NO_RECORD


def most_used_first(signature: Signature) -> tuple[object, ...]:
    """Return a sort key that does not depend on when a signature was read."""
    written = signature.written or signature.identity
    return -signature.uses, signature.identity, written, signature.is_mention, not signature.is_committer


def aliases_in(stored: str | None) -> tuple[str, ...] | None:
    """Read a signature's column `aliases`."""
    return None if stored is None else tuple(stored.split())
