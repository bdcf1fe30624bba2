"""Keeps one signature for each account, through every rename, with the addresses that are its own."""

from collections.abc import Iterable, Mapping

import sqlalchemy as sa

from achievements_pipeline.names import Identity, account_address, address
from achievements_pipeline.readers.forges.client import Account
from achievements_pipeline.readers.identity.parser import tidy_identity
from achievements_pipeline.readers.identity.signatures import Signatures
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.changes import note_changes
from achievements_pipeline.store.database import Database

_WRITTEN = ("raw_name", "raw_email", "mapped_name", "mapped_email")


def identity_of(server: str, account: Account) -> Identity:
    """Return an account as a name and an address, from which its host and its id can be read."""
    email = account_address(server, account.login, account.number)
    is_bot = account.login.endswith("[bot]")
    return tidy_identity(account.login if is_bot else account.name.strip() or account.login, email)


def _lasting(email: str) -> tuple[str, str]:
    return email.partition("+")[0], email.rpartition("@")[2]


def store_accounts(
    db: Database, settings: Settings, server: str, accounts: Iterable[Account]
) -> Mapping[Identity, int]:
    """Add the new accounts, follow the renamed ones, and return their signatures. An erased one has none."""
    signatures, signed = Signatures(db, settings), t.signatures.c
    aliases: dict[Identity, set[str]] = {}
    for account in accounts:
        own = aliases.setdefault(identity_of(server, account), set())
        own |= {account_address(server, account.login), address(account.email) or ""} - {""}
    if not aliases:
        return {}
    rows = sa.select(*signed["id", "raw_name", "raw_email", "aliases"]).where(t.signed_in == "account")
    stored = {_lasting(row.raw_email): row for row in db.execute(rows) if row.raw_email}
    ids, renamed, before = {}, {}, {}
    for who in aliases:
        if row := stored.get(_lasting(who.email)):
            ids[who], before[who] = row.id, set((row.aliases or "").split())
            if who != (row.raw_name, row.raw_email):
                renamed[row.id] = (row.id, *who, *who)
                before[who].discard(row.raw_email.partition("+")[2])  # that login is free for anyone
    if renamed:
        db.execute(db.update_rows(t.signatures, _WRITTEN, list(renamed.values())))
    if new := [
        who
        for who in aliases
        if who not in ids and not any(signatures.is_erased(Identity("", each)) for each in aliases[who])
    ]:
        added = signatures.add(new, "account")
        ids |= {who: added[who] for who in new if who in added}
    if changed := {
        n: "\n".join(sorted(aliases[who] | before.get(who, set())))
        for who, n in ids.items()
        if n in renamed or who not in before or not aliases[who] <= before[who]
    }:
        db.execute(db.update_rows(t.signatures, ("aliases",), list(changed.items())))
        note_changes(db, changed)
    return ids
