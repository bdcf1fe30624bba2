"""Corrects stored senders whose obscured address was taken for their name."""

import sqlalchemy as sa

from achievements_pipeline.readers.bookmarks import BOOKMARKS_LOCK
from achievements_pipeline.readers.identity.signatures import UPSTREAM_LOCK
from achievements_pipeline.readers.lists.obscured import obscured_address
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.changes import note_changes
from achievements_pipeline.store.contributions import remove_contributions
from achievements_pipeline.store.database import Database

_WRITTEN = ("raw_name", "raw_email", "mapped_name", "mapped_email")


def repair_senders(db: Database) -> None:
    """Give them their address, and have their messages read again, since the real name was not stored.

    The signature is changed and not replaced, so that a decision about its member still holds.
    """
    if not _misread(db):
        return
    with db.locks((BOOKMARKS_LOCK, UPSTREAM_LOCK)), db.transaction():
        addresses = _misread(db)
        theirs = db.among(t.contributions.c.signature_id, addresses)
        archives = t.bookmarks.c.location.in_(sa.select(t.contributions.c.location).where(theirs))
        db.execute(t.bookmarks.update().where(archives).values(bookmarks="{}", is_whole=False))
        remove_contributions(db, theirs)
        if rows := [(n, "", email, "", email) for n, email in addresses.items()]:
            db.execute(db.update_rows(t.signatures, _WRITTEN, rows))
        note_changes(db, addresses)


def _misread(db: Database) -> dict[int, str]:
    signed = t.signatures.c
    rows = sa.select(*signed["id", "raw_name", "raw_email"]).where(
        t.signed_in == "list", (signed.raw_email == "") | signed.raw_email.contains(" @ ")
    )
    return {
        n: found.address for n, name, email in db.execute(rows) if (found := obscured_address(email or name))
    }
