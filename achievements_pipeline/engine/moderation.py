"""A person's decisions on grants and ranks. Each records its note and actor, and recalculates its pair."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import sqlalchemy as sa

from achievements_pipeline.engine.awarding import (
    NOT_REVOKED,
    Cause,
    awards_of,
    current,
    record_events,
    valid_counts,
)
from achievements_pipeline.engine.catalogue import Achievement, Badge
from achievements_pipeline.engine.directory import Member
from achievements_pipeline.engine.origin import Origin
from achievements_pipeline.engine.ranks import Change, Kind, State
from achievements_pipeline.engine.revoking import settle
from achievements_pipeline.errors import PipelineError, UsageError
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import now
from achievements_pipeline.store.database import Database
from achievements_pipeline.text import first_few, printable

_SHORTEST_PREFIX = 7


class ManualGrant(NamedTuple):
    """A grant by hand. Its note tells it from the member's others."""

    member: Member
    achievement: Achievement
    note: str


@dataclass(frozen=True)
class Outcome:
    """The grants that a decision touched, and what that did to ranks."""

    grant_ids: tuple[int, ...] = ()
    changes: tuple[Change, ...] = ()


def require_active(member: Member) -> Member:
    """Refuse a member who earns nothing."""
    if not member.is_active:
        raise PipelineError(f"{member} is inactive and earns nothing; activate the account first.")
    return member


def grant(
    db: Database, wanted: Sequence[ManualGrant], origin: Origin, *, skip_existing: bool = False
) -> Outcome:
    """Add manual grants, all or none. An import skips those that exist with the same note, valid or not."""
    achievements = {entry.achievement.id: entry.achievement for entry in wanted}
    rows = [(require_active(entry.member).id, entry.achievement.id, entry.note) for entry in wanted]
    columns = ("user_id", "achievement_id", "grant_notes")

    def write() -> Outcome:
        new = rows
        if skip_existing:
            existing = {tuple(row) for row in db.execute(sa.select(*t.grants.c[columns]).where(t.is_manual))}
            new = [row for row in dict.fromkeys(rows) if row not in existing]
        shared = {"source_type": "manual", "is_valid": True, "invalidation_notes": "", "created_at": now()}
        insert = db.insert_rows(t.grants, columns, new, granted_by_id=origin.member_id(db), **shared)
        added = db.execute(insert.returning(t.grants.c.id, t.grants.c.grant_notes)).all()
        _record(db, "granted", [(grant_id, note) for grant_id, note in added], origin)
        changes: list[Change] = []
        for achievement in achievements.values():
            members = {member_id for member_id, achievement_id, _ in new if achievement_id == achievement.id}
            changes += settle(db, current(db, achievement), members, Cause(origin, "a manual grant")).changes
        return Outcome(tuple(grant_id for grant_id, _ in added), tuple(changes))

    with db.locks([achievement.lock for achievement in achievements.values()]):
        return db.atomically(write)


def set_validity(
    db: Database,
    member: Member,
    achievement: Achievement,
    which: Collection[str],
    note: str,
    origin: Origin,
    *,
    valid: bool,
) -> Outcome:
    """Invalidate or revalidate grants, each named by its id, its key, or the start of its key."""
    kind = "revalidated" if valid else "invalidated"
    values: dict[str, Any] = {"invalidated_at": None, "invalidated_by_id": None, "invalidation_notes": ""}
    if not valid:
        values = {
            "invalidated_at": now(),
            "invalidated_by_id": origin.member_id(db),
            "invalidation_notes": note,
        }

    def write() -> Outcome:
        ids = _find_grants(db, member, achievement, which)
        change = t.grants.update().where(db.among(t.grants.c.id, ids), t.grants.c.is_valid != valid)
        changed = sorted(
            db.execute(change.values(is_valid=valid, **values).returning(t.grants.c.id)).scalars()
        )
        if not changed:
            raise PipelineError(f"Nothing to do: that is already {'valid' if valid else 'invalidated'}.")
        _record(db, kind, [(grant_id, note) for grant_id in changed], origin)
        cause = Cause(origin, f"grant {first_few(map(str, changed))} was {kind}: {note}")
        return Outcome(tuple(changed), settle(db, current(db, achievement), [member.id], cause).changes)

    return _decide(db, achievement, write)


def _find_grants(db: Database, member: Member, achievement: Achievement, which: Collection[str]) -> set[int]:
    pair = (t.grants.c.user_id == member.id) & (t.grants.c.achievement_id == achievement.id)
    keys = db.mapping(sa.select(t.grants.c.id, sa.func.coalesce(t.grants.c.dedup_info, "")).where(pair))
    found = set()
    for typed in which:
        fits = [grant_id for grant_id, key in keys.items() if typed and typed in (str(grant_id), key)]
        if not fits and len(typed) >= _SHORTEST_PREFIX:
            fits = [grant_id for grant_id, key in keys.items() if key.startswith(typed.lower())]
        if len(fits) != 1:
            raise UsageError(
                f'"{printable(typed)}" fits {len(fits)} of the {achievement.slug} grants of {member}; '
                f"`achievements explain {member.id} --achievement {achievement.slug}` lists their ids."
            )
        found.update(fits)
    return found


def revoke(
    db: Database,
    member: Member,
    achievement: Achievement,
    badge: Badge,
    rank: str | None,
    note: str,
    origin: Origin,
) -> Outcome:
    """Take away one rank of a badge, or every rank held. No run gives it back."""
    values = {"revocation_source": State.REVOKED.value, "revocation_notes": note, "revoked_at": now()}
    decide = partial(_set_awards, db, member, achievement, badge, rank, Cause(origin, note))
    by = {"revoked_by_id": origin.member_id(db)}
    return _decide(db, achievement, partial(decide, State.HELD, Kind.REVOKED, values | by))


def reinstate(
    db: Database,
    member: Member,
    achievement: Achievement,
    badge: Badge,
    rank: str | None,
    note: str,
    origin: Origin,
) -> Outcome:
    """Undo a person's revocation. The rank then stands or falls by its count, as any other does."""
    decide = partial(_set_awards, db, member, achievement, badge, rank, Cause(origin, note))
    values = NOT_REVOKED | {"awarded_at": now()}
    return _decide(db, achievement, partial(decide, State.REVOKED, Kind.REINSTATED, values))


def _set_awards(
    db: Database,
    member: Member,
    achievement: Achievement,
    badge: Badge,
    rank: str | None,
    cause: Cause,
    state: State,
    kind: Kind,
    values: dict[str, Any],
) -> Outcome:
    achievement = current(db, achievement)
    own = awards_of(db, achievement, [member.id]).get((member.id, badge.id), [])
    chosen = sorted(
        (a for a in own if a.state == state and rank in (None, a.tier.rank)), key=lambda a: a.tier.height
    )
    if not chosen:
        what = f"{rank} {badge.label}" if rank else badge.label
        lacks = f"does not hold {what}" if state == State.HELD else f"has no {what} that a person revoked"
        raise PipelineError(f"{member} {lacks}; see `achievements explain {member.id}`.")
    count = valid_counts(db, achievement, [member.id]).get(member.id, 0)
    counted = {"count_at_revocation": count} if kind == Kind.REVOKED else {}
    db.execute(
        t.awards.update().where(t.awards.c.id.in_([award.id for award in chosen])).values(values | counted)
    )
    changes = [Change(kind, member.id, award.tier, count, award.id) for award in chosen]
    record_events(db, changes, cause)
    followed = settle(db, achievement, [member.id], Cause(cause.origin, f"a rank was {kind}: {cause.note}"))
    return Outcome(changes=(*changes, *followed.changes))


def _decide(db: Database, achievement: Achievement, write: Callable[[], Outcome]) -> Outcome:
    with db.lock(achievement.lock):
        return db.atomically(write)


def _record(db: Database, kind: str, notes: Sequence[tuple[int, str]], origin: Origin) -> None:
    db.execute(
        db.insert_rows(
            t.grant_events, ("grant_id", "note"), notes, kind=kind, actor=origin.actor, happened_at=now()
        )
    )
