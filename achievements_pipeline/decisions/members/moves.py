"""Moves grants to the member whose work they turn out to be, after a run has learnt more of who is who.

It revokes no rank that a person has not revoked. So a member who loses work keeps the ranks that they hold.
"""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

import sqlalchemy as sa

from achievements_pipeline.decisions.earlier_ranks import award_earlier_tiers
from achievements_pipeline.decisions.grants.transfer import move_grants
from achievements_pipeline.decisions.members.locks import keeping_others_out
from achievements_pipeline.decisions.members.merge import absorb
from achievements_pipeline.engine.badges.awards import write_gains
from achievements_pipeline.engine.badges.plan import plan
from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.grants.comparison import Comparison
from achievements_pipeline.engine.grants.unsupported import set_aside, set_aside_stored_work
from achievements_pipeline.engine.journal.origin import Cause, Origin
from achievements_pipeline.engine.journal.write_events import record_decision
from achievements_pipeline.engine.sources.copies import has_copies
from achievements_pipeline.engine.sources.readiness import unreadiness
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.people.display_names import name_members, uses_of_signatures
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.changes import StepChanges, note_changes
from achievements_pipeline.store.database import Database


@dataclass
class Moved:
    """What was done."""

    members_joined: int = 0
    grants_moved: int = 0
    ranks_awarded: int = 0
    members: set[int] = field(default_factory=set)
    """Those who gained or lost work."""


def move_work(db: Database, registry: Registry, origin: Origin, done: Moved) -> None:
    """Join the members who proved to be one, and move or set aside the grants that changed hands."""
    changes = StepChanges(db, "granted copies")
    edited, doubted = None if changes.is_everything else changes.edited_members(), set[int]()
    if edited != set():
        doubted = _members_with_granted_copies(db, edited) | _misread_members(db, edited)
    if not (doubted or db.count(t.moves)):
        if has_copies(db):  # or even a refused command would write
            changes.keep()
        return
    with keeping_others_out(db):
        # Whoever is no longer taken for a bot may have written a commit that they reviewed.
        has_moved = t.signatures.c.id.in_(sa.select(t.moves.c.signature_id))
        doubted.update(filter(None, db.execute(sa.select(t.signatures.c.user_id).where(has_moved)).scalars()))
        done.members |= _join_emptied_members(db, origin, done)
        heirs = _heirs(db)
        to_people = {n: [heir for heir in theirs if heir] for n, theirs in heirs.items()}
        with_bots = [n for n, theirs in heirs.items() if None in theirs]
        done.members.update(heirs, *to_people.values())
        for achievement in load_catalogue(db).achievements:
            if source := registry.behind(achievement.slug):
                with suppress(PipelineError):  # a broken select shows nothing, and its sweep reports that
                    comparison = Comparison(db, source, achievement)
                    done.grants_moved += move_grants(comparison, to_people)
                    if not unreadiness(db, source):
                        set_aside_stored_work(comparison, done.members | doubted)
                        if with_bots:
                            set_aside(comparison, with_bots)
            gains = plan(db, achievement, done.members).gains
            done.ranks_awarded += len(write_gains(db, gains, Cause(origin, "a change in who is who")))
        done.ranks_awarded += len(award_earlier_tiers(db, registry, done.members, origin))
        db.execute(t.moves.delete())


def _members_with_granted_copies(db: Database, members: set[int] | None) -> set[int]:
    """Two commits that both earned can prove to be one piece of work."""
    if not has_copies(db):
        return set()
    grant = t.grants.c
    is_a_copy = grant.dedup_info.in_(sa.select(t.copies.c.key).where(t.copies.c.repository_id.is_(None)))
    holders = sa.select(grant.user_id).where(db.among(grant.user_id, members), t.is_automatic, is_a_copy)
    return set(db.execute(holders.where(grant.is_valid).distinct()).scalars())


def _misread_members(db: Database, among: set[int] | None) -> set[int]:
    """An earlier version may have taken a part of a trailer for a co-author, who has no work now."""
    signed, grant, work = t.signatures.c, t.grants.c, t.contributions.c
    has_work = sa.case((sa.exists().where(work.signature_id == signed.id), 1), else_=0)
    owners = sa.select(signed.user_id).where(db.among(signed.user_id, among))
    idle = owners.group_by(signed.user_id).having(sa.func.max(has_work) == 0)
    if not (members := set(db.execute(idle).scalars()) - {None}):
        return set()
    holders = sa.select(grant.user_id).where(db.among(grant.user_id, members), t.is_automatic, grant.is_valid)
    return set(db.execute(holders.where(grant.dedup_info.in_(sa.select(work.key))).distinct()).scalars())


def _heirs(db: Database) -> dict[int, list[int | None]]:
    """For each member whom a signature has left, list who has it now, by amount of work. None is a bot."""
    move, signed = t.moves.c, t.signatures.c
    uses = uses_of_signatures(db, set(db.execute(sa.select(move.signature_id)).scalars()))
    left = sa.select(move.user_id, signed.id, signed.user_id).distinct()
    left = left.where(move.signature_id == signed.id, move.user_id == t.members.c.id)
    work: defaultdict[int, Counter[int | None]] = defaultdict(Counter)
    for member_id, signature_id, heir in db.execute(left.order_by(move.user_id, signed.id)):
        if heir != member_id:
            work[member_id][heir] += uses[signature_id]
    return {member_id: [heir for heir, _ in theirs.most_common()] for member_id, theirs in work.items()}


def _join_emptied_members(db: Database, origin: Origin, done: Moved) -> set[int]:
    """A member who has no signature left becomes part of whoever has most of their work. Return those."""
    peopled, kept = set(db.execute(sa.select(t.signatures.c.user_id).distinct()).scalars()), set()
    for member_id, (heir, *_) in _heirs(db).items():
        if heir and member_id not in peopled:
            absorb(db, heir, member_id, Cause(origin, f"as for member {member_id}, who is the same person"))
            record_decision(db, heir, f"found to be the same person as member {member_id}", origin)
            done.members_joined += 1
            kept.add(heir)
    if kept:
        name_members(db)
        note_changes(db, members=kept)
    return kept
