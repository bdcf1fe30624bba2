"""Chooses the name and the address that each member is shown with."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from itertools import permutations

import sqlalchemy as sa

from achievements_pipeline.decoding import DAMAGE
from achievements_pipeline.names import (
    Identity,
    address,
    fold_name,
    forge_login,
    full_name,
    handle,
    is_scrambled,
    tidied,
)
from achievements_pipeline.people.bots import is_called_a_bot
from achievements_pipeline.people.person import LONG_BRANCH
from achievements_pipeline.people.records import NO_USE
from achievements_pipeline.people.spellings import is_another_name
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, Row
from achievements_pipeline.titles import name_without_addresses

NEVER = datetime.max.replace(tzinfo=UTC)
PRIVATE_ADDRESSES = ("list", "csv", "grant")
"""Where a signature stood whose address the repositories do not make public."""

_NUMBERED = re.compile(r"Member \d+")

Signed = Sequence[tuple[Row, int]]
"""A member's signatures, each with how often it was used."""


def uses_of_signatures(db: Database, ids: Collection[int] | None = None) -> Counter[int]:
    """Count the commits, credits, mentions, and work on lists and forges of these signatures, or of all."""
    counted = t.contributions.c.kind.not_in(NO_USE)
    uses: Counter[int] = Counter()
    for by, which in ((t.contributions.c.signature_id, counted), (t.credits.c.signature_id, sa.true())):
        uses.update(db.mapping(sa.select(by, sa.func.count()).where(which, db.among(by, ids)).group_by(by)))
    return uses


def first_uses(db: Database, ids: Collection[int] | None = None) -> dict[int, datetime | None]:
    """Return the time of the first work of these signatures, or of all."""
    dated = [t.contributions.c["signature_id", "done_at"], t.posts.c["signature_id", "publish_at"]]
    firsts = sa.union_all(
        *(
            sa.select(by.label("id"), sa.func.min(at).label("at")).where(db.among(by, ids)).group_by(by)
            for by, at in dated
        )
    )
    each = firsts.subquery().c
    return db.mapping(sa.select(each.id, sa.func.min(each.at)).group_by(each.id))


def public_spelling(row: Row) -> str:
    """Spell a signature for a digest that is published. It is empty if there is only a private address."""
    if row.salt:  # a command added them, and their name may change without a trace in any history
        return str(row.salt)
    if row.signed_in in PRIVATE_ADDRESSES:
        name = fold_name(_own_name(row.raw_name, row.raw_email))
        return name and f"{name} <>"
    if row.signed_in == "account" and row.raw_email:  # only its number and its host outlast a rename
        return re.sub(r"\+.*@", "@", row.raw_email)
    return f"{fold_name(row.raw_name)} <{row.raw_email.lower()}>"


def is_numbered(name: str | None) -> bool:
    """Tell whether a member is shown by a number, for want of a name."""
    return not name or bool(_NUMBERED.fullmatch(name))


def name_members(db: Database, ids: Collection[int] | None = None, uses: Counter[int] | None = None) -> None:
    """Give the members of these signatures, or of all, their names and addresses."""
    uses = uses_of_signatures(db, ids) if uses is None else uses
    columns = t.signatures.c[
        "id", "user_id", "name", "email", "raw_name", "raw_email", "is_mailmapped", "salt"
    ]
    rows = sa.select(*columns, t.signed_in.label("signed_in")).where(db.among(t.signatures.c.id, ids))
    signed: defaultdict[int, list[tuple[Row, int]]] = defaultdict(list)
    for row in db.execute(rows).all():
        signed[row.user_id].append((row, uses[row.id]))
    holders = Counter(
        email
        for own in signed.values()
        for email in {address(row.email) for row, _ in own if row.user_id}
        if email
    )

    named = []
    members = sa.select(*t.members.c["id", "chosen_name", "display_name", "email"])
    members = members.where(db.among(t.members.c.id, None if ids is None else signed.keys() - {None}))
    for member_id, chosen, *was in db.execute(members):
        if own := signed.get(member_id):
            # How others spell someone counts only where we do not have their own spelling.
            surest = [
                (row, n) for row, n in own if row.signed_in not in t.MENTIONED_IN or row.is_mailmapped
            ] or own
            surest = _without_others(surest, holders) or surest
            name = chosen or _name(_since_renamed(db, surest)) or _name(own)
            named.append((member_id, was, name, _address(surest)))
    nameless = [row.id for member_id, _, name, _ in named if not name for row, _ in signed[member_id]]
    firsts = first_uses(db, nameless) if nameless else {}
    if changed := [
        (member_id, *due)
        for member_id, was, name, email in named
        if (due := [name or _number(signed[member_id], firsts), email]) != was
    ]:
        db.execute(db.update_rows(t.members, ("display_name", "email"), changed))


def _number(signed: Signed, firsts: dict[int, datetime | None]) -> str:
    """Number a member by their first work, which is the same in every rebuild."""
    at, spelling = min((firsts.get(row.id) or NEVER, public_spelling(row)) for row, _ in signed)
    return f"Member {100_000 + zlib.crc32(f'{at.isoformat()} {spelling}'.encode()) % 900_000}"


def _own_name(name: str, email: str) -> str:
    """Return a name without addresses, or what an archive that scrambles them has left of one."""
    is_left_over = is_scrambled(email) and re.sub("[@|]", "?", email).startswith(f"{name}?")
    return "" if is_left_over else name_without_addresses(name)


def _without_others(signed: Signed, holders: Counter[str]) -> list[tuple[Row, int]]:
    """A decision may hold a lesser identity here that a mailmap gives to another member. It names no one."""
    theirs = [(row, n) for row, n in signed if row.is_mailmapped and holders[row.email.lower()] > 1]
    is_lesser = 2 * sum(n for _, n in theirs) < sum(n for _, n in signed)
    return [each for each in signed if each not in theirs] if is_lesser else list(signed)


def _since_renamed(db: Database, signed: Signed) -> Signed:
    """Leave out a full name that they have given up for a related one, as after a marriage."""
    names = {row.id: name for row, _ in signed if (name := full_name(row.name)) and not row.is_mailmapped}
    changes = [two for two in permutations(set(names.values()), 2) if is_another_name(*two)]
    if not changes:
        return signed
    work = t.contributions.c
    dated = sa.select(work.signature_id, sa.func.min(work.done_at), sa.func.max(work.done_at))
    days = defaultdict[str, list[datetime]](list)
    for n, *period in db.execute(dated.where(db.among(work.signature_id, names)).group_by(work.signature_id)):
        days[names[n]] += filter(None, period)
    uses = Counter[str | None]()
    for row, count in signed:
        uses[names.get(row.id)] += count
    former = {
        old
        for old, new in changes
        if days[old] and days[new]
        if max(days[old]) < min(days[new]) + LONG_BRANCH < max(days[new])
        or (max(days[old]) < min(days[new]) and uses[new] >= uses[old])
    }
    return [each for each in signed if names.get(each[0].id) not in former] or signed


def _name(signed: Signed) -> str:
    """Take a mailmap's word, else the metadata's spelling, else the most frequent full name."""
    replaced = {row.raw_name for row, _ in signed if row.is_mailmapped and row.raw_name != row.name}
    names: Counter[tuple[tuple[bool, ...], str]] = Counter()
    for row, uses in signed:
        name = tidied(_own_name(row.name, row.email))
        merits = (
            *(bool(handle(name)), DAMAGE not in name, row.name not in replaced, bool(row.is_mailmapped)),
            *(row.signed_in == "metadata", not is_called_a_bot(Identity(name, row.email))),
            bool(full_name(name)),
        )
        # A forge's login is public. The start of any other address is most of it.
        login = forge_login(row.email) or forge_login(row.name) if address(row.email) else ""
        shown = name if handle(name) else login
        names[(bool(shown), *merits), shown] += uses
    return max(names, key=lambda each: (each[0], names[each], each[1]))[1]


def _address(signed: Signed) -> str:
    """Take the most used one that can get mail."""
    emails: Counter[str] = Counter()
    for row, uses in signed:
        emails[address(row.email) or ""] += uses
    return max(
        emails, key=lambda email: (bool(email) and "noreply" not in email, bool(email), emails[email], email)
    )
