"""Makes a member of someone who is given a grant before any history or file has named them."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import sqlalchemy as sa

from achievements_pipeline.decisions.members.locks import changing_members
from achievements_pipeline.engine.grants.invalidated import with_invalidations
from achievements_pipeline.engine.invalidations import carrying_invalidations
from achievements_pipeline.errors import UsageError
from achievements_pipeline.names import Identity, Key, address, handle
from achievements_pipeline.people.directory import Directory, Member, load_members
from achievements_pipeline.people.members import import_members
from achievements_pipeline.people.shared_addresses import is_collective
from achievements_pipeline.readers.identity.parser import parse_identity
from achievements_pipeline.readers.identity.signatures import Signatures
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database


def _is_newcomer(directory: Directory, typed: str) -> bool:
    """Tell whether the text is a `Name <address>` that fits no member."""
    name, email = parse_identity(typed)
    fits = directory.fitting(typed)
    if is_collective(Key("address", email.lower())):
        fits = fits & directory.called(name)
    return bool(handle(name) and address(email)) and not fits


@contextmanager
def admitting(db: Database, settings: Settings) -> Iterator[Callable[[str], Member]]:
    """Give a way to find members that admits newcomers. If the block fails, none was admitted."""
    directory = Directory(db)
    if not db.host.manages_people:  # there the admin adds people
        yield directory.find
        return
    with changing_members(db):
        yield partial(_find, db, settings, directory)


def _find(db: Database, settings: Settings, directory: Directory, typed: str) -> Member:
    return (
        admit(db, settings, parse_identity(typed), secrets.token_hex(8))
        if _is_newcomer(directory, typed)
        else directory.find(typed)
    )


def admit(db: Database, settings: Settings, identity: Identity, salt: str) -> Member:
    """Add someone, who joins a member if the usual rules say so. Entries know them by `salt`."""
    signature_id = Signatures(db, settings).add([identity], "grant").get(identity)
    unsalted = (t.signatures.c.id == signature_id, t.signatures.c.salt.is_(None))
    db.execute(t.signatures.update().where(*unsalted).values(salt=salt))
    with carrying_invalidations(db, with_invalidations(db)):
        import_members(db, settings)
    member_id = db.scalar(sa.select(t.signatures.c.user_id).where(t.signatures.c.id == signature_id))
    if member_id is None:
        raise UsageError(
            f"{identity} {'is a bot' if signature_id else 'was erased'}, and can be given nothing."
        )
    return load_members(db, [member_id])[member_id]
