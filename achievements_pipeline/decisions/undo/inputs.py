"""Drops what a run read for the first time, and the people who came only with it. Decisions stay."""

from collections.abc import Collection

import sqlalchemy as sa

from achievements_pipeline.decisions.forget import forget_location, imported_rows
from achievements_pipeline.engine.catalogue import followed
from achievements_pipeline.engine.grants.invalidated import with_invalidations
from achievements_pipeline.engine.invalidations import carrying_invalidations
from achievements_pipeline.people.members import import_members
from achievements_pipeline.readers.copies import invalidated_keys
from achievements_pipeline.rules.catalogue import Achievement
from achievements_pipeline.rules.programme import Programme
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.changes import note_change_to_everyone
from achievements_pipeline.store.checkpoints import drop_checkpoints
from achievements_pipeline.store.contributions import relabel
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.known import Known

_signed, _member = t.signatures.c, t.members.c


def unread(
    db: Database, before: Known, after: Known, dropped: Collection[str], settings: Settings
) -> list[str]:
    """Forget what came between two states, and the work of the `dropped` rules. Return the locations."""
    new = db.among(t.repositories.c.id, {*after.repositories} - {*before.repositories})
    repositories = db.mapping(sa.select(*t.repositories.c["id", "location"]).where(new))
    others = {*after.locations} - {*before.locations}
    has_places = db.count(t.bookmarks, t.bookmarks.c.location.in_(others))
    forgotten = sorted({*repositories.values(), *others} & imported_rows(db).keys())
    for location in forgotten:
        forget_location(db, location)
    for slug in dropped:
        relabel(db, slug, None)
    drop_checkpoints(db, None, dropped)

    remembered = t.former_commits.c
    theirs = db.among(remembered.repository_id, repositories)
    db.execute(t.former_commits.delete().where(theirs, ~db.among(remembered.sha, invalidated_keys(db))))
    is_new = _signed.id.between(before.last_signature + 1, after.last_signature)
    # A forge is asked only once whose an address is, so an account with no work stays while its forge does.
    idle = sa.and_(
        is_new | db.among(_signed.repository_id, repositories),
        t.signed_in.not_in(["grant"] if has_places else ["grant", "account"]),
        *(_signed.id.not_in(sa.select(each).where(each.is_not(None))) for each in t.SIGNED_WORK),
        _signed.tied_by.is_(None) & _signed.split_from_id.is_(None),
        ~db.among(sa.func.coalesce(_signed.user_id, 0), _decided(db, after=before.last_member)),
    )
    with carrying_invalidations(db, with_invalidations(db)):
        db.execute(t.clues.delete().where(t.clues.c.signature_id.in_(sa.select(_signed.id).where(idle))))
        db.execute(t.signatures.delete().where(idle))
        _drop_repositories(db, repositories)
        note_change_to_everyone(db)
        import_members(db, settings)
    return forgotten


def _decided(db: Database, *, after: int) -> set[int]:
    """List the members, from an id on, about whom a person has decided anything."""
    about = sa.union(
        sa.select(_member.id).where(_member.hide_badges | _member.chosen_name.is_not(None)),
        sa.select(t.grants.c.user_id).where(t.is_manual | t.is_invalidated),
        sa.select(t.awards.c.user_id).where(t.awards.c.revocation_source == "manual"),
        *(sa.select(each) for each in t.different.c["user_id", "other_id"]),
    )
    return {member_id for member_id in db.execute(about).scalars() if member_id > after}


def _drop_repositories(db: Database, ids: Collection[int]) -> None:
    """A row stays only for the commits that a person invalidated, and for another project's releases."""
    held = sa.union(
        *(sa.select(each.c.repository_id) for each in (t.former_commits, t.library_versions, t.pins))
    )
    gone = set(ids) - set(db.execute(held).scalars())
    db.execute(t.signatures.update().where(db.among(_signed.repository_id, gone)).values(repository_id=None))
    for table in (t.copies, t.listed_people):
        db.execute(table.delete().where(db.among(table.c.repository_id, ids)))
    rows = t.repositories.delete().where(db.among(t.repositories.c.id, gone))
    for location in db.execute(rows.returning(t.repositories.c.location)).scalars().all():
        drop_checkpoints(db, location)


def drop_newcomers(db: Database, before: Known, after: Known) -> int:
    """Delete the members who came between two states and have nothing left, and count them."""
    has_something = (t.signatures.c.user_id, t.grants.c.user_id, t.awards.c.user_id)
    empty = sa.select(_member.id).where(
        _member.id.between(before.last_member + 1, after.last_member),
        *(_member.id.not_in(sa.select(each).where(each.is_not(None))) for each in has_something),
    )
    gone = set(db.execute(empty).scalars()) - _decided(db, after=before.last_member)
    db.execute(
        t.signatures.update().where(db.among(_signed.former_user_id, gone)).values(former_user_id=None)
    )
    db.execute(t.pending_pairs.delete().where(db.among(t.pending_pairs.c.user_id, gone)))
    return db.execute(t.members.delete().where(db.among(_member.id, gone))).rowcount


def is_dropped(db: Database, programme: Programme, slug: str) -> bool:
    """Tell whether only a declaration that is gone made this achievement."""
    return programme.get(slug) is None and slug in followed(db)


def drop_achievement(db: Database, achievement: Achievement) -> None:
    """Take an achievement out of the catalogue, unless anything of anyone's is left in it."""
    badges = [badge.id for badge in achievement.badges]
    if db.count(t.grants, t.grants.c.achievement_id == achievement.id) or db.count(
        t.awards, t.awards.c.badge_id.in_(badges)
    ):
        return
    db.execute(t.tiers.delete().where(t.tiers.c.badge_id.in_(badges)))
    db.execute(t.badges.delete().where(t.badges.c.id.in_(badges)))
    db.execute(t.achievements.delete().where(t.achievements.c.id == achievement.id))
    db.execute(t.sweeps.delete().where(t.sweeps.c.slug == achievement.slug))
    db.execute(t.declarations.delete().where(t.declarations.c.slug == achievement.slug))
