"""Takes an identity out of a member. Both halves are then tied, so no import joins them again."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import sqlalchemy as sa

from achievements_pipeline.decisions.grants.transfer import split_grants
from achievements_pipeline.decisions.members.locks import changing_members, require_members, tie
from achievements_pipeline.decisions.members.merge import recalculate_members
from achievements_pipeline.engine.journal.origin import Cause, Origin
from achievements_pipeline.engine.journal.write_events import record_decision
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.errors import UsageError
from achievements_pipeline.names import Identity
from achievements_pipeline.people.directory import Member, load_members
from achievements_pipeline.people.members import create_members, kept_apart, refresh_links
from achievements_pipeline.rules.ranks import Change
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.text import first_few, printable


@dataclass(frozen=True)
class Split:
    """The new member, how many grants went with them, and what that did to the ranks of both."""

    member: Member
    grants_moved: int
    changes: tuple[Change, ...]


def signatures_fitting(db: Database, member: Member, identity: str) -> list[int]:
    """List some of a member's signatures: those with this address, this name, or this `Name <address>`."""
    signed = sa.select(*t.signatures.c["id", "name", "email", "raw_name", "raw_email"])
    rows = db.execute(signed.where(t.signatures.c.user_id == member.id)).all()
    own = {row.id: Identity(row.raw_name, row.raw_email) for row in rows}
    chosen = _fitting({row.id: Identity(row.name, row.email) for row in rows}, identity)
    if len(chosen) in (0, len(own)):  # as it was written, before any mailmap
        chosen = _fitting(own, identity) or chosen
    if not chosen or len(chosen) == len(own):
        listed = first_few(sorted({str(who) for who in own.values()}), 20)
        fits = "all" if chosen else "none"
        raise UsageError(
            f'"{printable(identity)}" fits {fits} of the identities of {member}; name one of {listed}.'
        )
    return chosen


def split(db: Database, member: Member, chosen: Collection[int], origin: Origin, registry: Registry) -> Split:
    """Make a new member of some of a member's signatures."""
    registry = registry.within(db)
    with changing_members(db) as catalogue:
        [new_id] = create_members(db, 1)
        move = t.signatures.update().where(db.among(t.signatures.c.id, chosen))
        db.execute(move.values(user_id=new_id, split_from_id=member.id, former_user_id=None, tied_by="split"))
        tie(db, [member.id], "split")
        db.execute(t.members.update().where(t.members.c.id == new_id).values(hide_badges=member.is_hidden))
        refresh_links(db)
        record_decision(db, member.id, f"member {new_id} split off", origin)
        record_decision(db, new_id, f"split off from member {member.id}", origin)
        moved = sum(
            split_grants(db, source, a, member.id, new_id)
            for a in catalogue.achievements
            if (source := registry.behind(a.slug))
        )
        cause = Cause(origin, f"a split of member {new_id} from member {member.id}")
        changes = recalculate_members(db, catalogue, [member.id, new_id], cause)
        return Split(load_members(db, [new_id])[new_id], moved, tuple(changes))


def _fitting(identities: Mapping[int, Identity], typed: str) -> list[int]:
    text = printable(typed).casefold()
    return [n for n, who in identities.items() if text and text in map(str.casefold, (str(who), *who))]


def tell_apart(db: Database, one: Member, other: Member, origin: Origin) -> None:
    """Record that two members are different people, so that nothing suggests or joins them."""
    with changing_members(db):
        require_members(db, one, other)
        if frozenset((one.id, other.id)) not in kept_apart(db):
            db.execute(t.different.insert().values(user_id=one.id, other_id=other.id))
            tie(db, [one.id, other.id], "different")
            for this, that in ((one, other), (other, one)):
                record_decision(db, this.id, f"said to be different from member {that.id}", origin)
