"""What every change to members must hold while it works."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.declarations import CATALOGUE_LOCK
from achievements_pipeline.errors import PipelineError, UsageError
from achievements_pipeline.people.directory import Member, load_members, require_standalone
from achievements_pipeline.readers.identity.signatures import UPSTREAM_LOCK
from achievements_pipeline.rules.catalogue import Catalogue
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.changes import note_change_to_everyone
from achievements_pipeline.store.database import Database


@contextmanager
def keeping_others_out(db: Database) -> Iterator[None]:
    """Keep out every import and every writer of grants, and change all or nothing."""
    with db.lock(CATALOGUE_LOCK):
        locks = [UPSTREAM_LOCK, *(achievement.lock for achievement in load_catalogue(db).achievements)]
        with db.locks(locks), db.transaction():
            yield


@contextmanager
def changing_members(db: Database) -> Iterator[Catalogue]:
    """Do the same for a change to who is who."""
    require_standalone(db)
    with keeping_others_out(db):
        yield load_catalogue(db)
        note_change_to_everyone(db)


def require_members(db: Database, *members: Member) -> None:
    """Refuse members who have gone since they were looked up, and one who is named twice."""
    if len({member.id for member in members}) < len(members):
        raise UsageError(f"Both name {members[0]}; give two members.")
    if len(load_members(db, [member.id for member in members])) < len(members):
        raise PipelineError("A member has just been merged or erased; look them up again.")


def tie(db: Database, member_ids: Collection[int], decision: str) -> None:
    """Hold these members' identities where they are, whatever a mailmap or a rule comes to say."""
    signed = t.signatures.c
    theirs = sa.func.coalesce(signed.user_id, signed.former_user_id).in_(list(member_ids))
    db.execute(t.signatures.update().where(theirs, signed.tied_by.is_(None)).values(tied_by=decision))
