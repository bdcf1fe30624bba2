"""Turns an entry that a person typed into the one that a command would have written."""

from achievements_pipeline.decisions.entry import Entry
from achievements_pipeline.decisions.members.split import signatures_fitting
from achievements_pipeline.decisions.people import People
from achievements_pipeline.decisions.record import about
from achievements_pipeline.decisions.work import WorkOf
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.errors import PipelineError, UsageError
from achievements_pipeline.people.directory import Member, load_members, members_fitting
from achievements_pipeline.readers.identity.parser import tidy_identity
from achievements_pipeline.rules.catalogue import Achievement
from achievements_pipeline.store.database import Database


def member_meant(db: Database, typed: str, key: str = "member") -> Member:
    """Return the one member whom a text fits. No message repeats it, since it may end up in a public log."""
    if len(fits := members_fitting(db, typed)) != 1:
        raise PipelineError(
            f"{key} fits {len(fits) or 'no'} members; give a name as the pages show it, or an @login"
        )
    return load_members(db, fits)[fits.pop()]


def in_digests(people: People, entry: Entry, achievement: Achievement | None, registry: Registry) -> Entry:
    """Find the people and the work that an entry names, or say why not."""
    db = people.db
    if entry.action in ("add", "tiers", "reset"):
        return entry
    if entry.name != tidy_identity(entry.name, "").name:
        raise PipelineError("name is too long; shorten it")
    if entry.action == "hide" and (fits := members_fitting(db, entry.member, every=True)):
        return about(people, entry, [n for member_id in sorted(fits) for n in people.of(member_id)]).entry

    member = member_meant(db, entry.member)
    own, others = people.of(member.id), []
    if entry.action == "split":
        try:
            others = signatures_fitting(db, member, entry.identity)
        except UsageError:
            raise PipelineError("identity must fit some of the member's names, and not all") from None
        own = [n for n in own if n not in others]
    elif entry.action in ("merge", "different"):
        others = people.of(member_meant(db, entry.other, "other").id)
        if entry.action == "different" and others == own:
            raise PipelineError("member and other are one member; use the action split")
    elif achievement and entry.work:
        work = WorkOf(db, member.id, achievement, registry.behind(achievement.slug))
        if len(pieces := work.typed(entry.work)) != 1:
            raise PipelineError(f"work fits {len(pieces) or 'none'} of the member's; give a sha or a key")
        entry = entry.but(work="", work_digests=entry.digests(work.identifiers(pieces[0])))
    return about(people, entry, own, others, achievement).entry
