"""Recognises rebased and amended commits, so that each keeps its one grant."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from achievements_pipeline.names import Identity
from achievements_pipeline.upstream.gitlog import Commit


class Vanished(NamedTuple):
    """A stored commit that no branch reaches any more."""

    key: str
    author: Identity
    authored_at: datetime | None
    subject_checksum: int


def _same_author(one: Identity, other: Identity) -> bool:
    # A rewrite is often made to correct the name or the address, so either may differ.
    return one == other or any(a and a.lower() == b.lower() for a, b in zip(one, other, strict=True))


def pair_rewrites(vanished: Iterable[Vanished], new: Sequence[Commit]) -> dict[str, str]:
    """Pair commits with the same author and author time, equal subjects first. Return each new sha's key."""
    unpaired: defaultdict[datetime | None, list[Vanished]] = defaultdict(list)
    for old in vanished:
        unpaired[old.authored_at].append(old)
    keys: dict[str, str] = {}
    for subjects_must_match in (True, False):
        for commit in new:
            candidates = [] if commit.sha in keys else unpaired.get(commit.authored_at, [])
            for old in candidates:
                same_subject = old.subject_checksum == commit.subject_checksum
                if _same_author(old.author, commit.author) and (same_subject or not subjects_must_match):
                    keys[commit.sha] = old.key
                    candidates.remove(old)
                    break
    return keys
