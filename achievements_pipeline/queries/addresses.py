"""Names each member's page and card so that no rebuild, merge or rename takes the name away.

Each identity in the history has an address of its own, a digest of how it was written. A member goes by
that of their earliest identity, and the others lead there. A digest confirms a guess, so it holds no email
address but those that the repositories make public.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain, count

import sqlalchemy as sa

from achievements_pipeline.names import fold
from achievements_pipeline.people.display_names import (
    NEVER,
    PRIVATE_ADDRESSES,
    first_uses,
    public_spelling,
)
from achievements_pipeline.queries.redaction import public_text
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, Row

_LETTERS = str.maketrans("0123456789abcdef", "bcdfghjkmnpqrstv")  # no digit, as in an id, and no word
_LENGTH = 16


@dataclass(frozen=True)
class Addresses:
    """By member, what their files are called. On the site, whose ids last, that is the id alone."""

    names: dict[int, list[str]] = field(default_factory=dict)
    """The one that they go by comes first."""

    def of(self, member_id: int) -> str:
        """Return the name that links and snippets use."""
        return self.names.get(member_id, [str(member_id)])[0]

    def others(self, member_id: int) -> list[str]:
        """List the names that lead there."""
        return self.names.get(member_id, [])[1:]


def load_addresses(db: Database) -> Addresses:
    """Work out every member's. An identity that several members share is told apart by its repository."""
    if not db.host.manages_people:
        return Addresses()
    signed, first_used = t.signatures.c, first_uses(db)
    rows = (
        sa.select(
            *signed["id", "user_id", "raw_name", "raw_email", "salt"],
            t.signed_in.label("signed_in"),
            t.repositories.c.name,
        )
        .outerjoin_from(t.signatures, t.repositories)
        .where(signed.user_id.is_not(None))
    )
    found = [(row, public_spelling(row)) for row in db.execute(rows)]
    found.sort(key=lambda each: (first_used.get(each[0].id) or NEVER, each[1], each[0].signed_in, each[0].id))
    public = [each for each in found if each[0].signed_in not in PRIVATE_ADDRESSES]
    holders: defaultdict[str, set[int]] = defaultdict(set)
    for row, text in public:
        holders[text].add(row.user_id)
    public = [(row, f"{text}\0{row.name}" if len(holders[text]) > 1 else text) for row, text in public]
    private = (each for each in found if each[0].signed_in in PRIVATE_ADDRESSES)
    found = _told_apart(chain(public, private), first_used)
    names: defaultdict[int, dict[str, None]] = defaultdict(dict)
    for row, text in sorted(found, key=lambda each: (first_used.get(each[0].id) or NEVER, each[1])):
        names[row.user_id][hashlib.sha256(text.encode()).hexdigest()[:_LENGTH].translate(_LETTERS)] = None
    return Addresses({member_id: list(own) for member_id, own in names.items()})


def _told_apart(
    found: Iterable[tuple[Row, str]], first_used: Mapping[int, datetime | None]
) -> list[tuple[Row, str]]:
    """The first member keeps a spelling. A namesake, or someone with no name, adds when they began."""
    holder: dict[str, int] = {}
    given: dict[tuple[int, str], str] = {}
    apart = []
    for row, text in found:
        if (row.user_id, text) not in given:
            began = (first_used.get(row.id) or NEVER).isoformat()
            choices = chain([text] if text else [], (f"{text}\0{began}\0{n}" for n in count()))
            given[row.user_id, text] = next(
                each for each in choices if holder.setdefault(each, row.user_id) == row.user_id
            )
        apart.append((row, given[row.user_id, text]))
    return apart


def badge_slug(label: str) -> str:
    """Spell a badge's label for the names of files."""
    return fold(public_text(label)).replace(" ", "-")[:100]


def award_page(address: str, slug: str) -> str:
    """Return the page of a member's badge."""
    return f"awards/{address}-{slug}.html"
