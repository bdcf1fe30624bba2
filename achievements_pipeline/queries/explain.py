"""Gathers the facts that answer "why do I have, or not have, this badge?"."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

import sqlalchemy as sa

from achievements_pipeline.engine.grants.comparison import Comparison
from achievements_pipeline.engine.journal.read_events import Decision, Event, badge_history, member_history
from achievements_pipeline.engine.sources.copies import originals
from achievements_pipeline.engine.sources.readiness import unreadiness
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.people.directory import Member, has_identity
from achievements_pipeline.queries.earned import dated_grants
from achievements_pipeline.queries.granted import GrantReader
from achievements_pipeline.queries.lookalikes import Lookalike, find_lookalikes
from achievements_pipeline.queries.roles import RoleStanding
from achievements_pipeline.queries.shown import listed, worded_catalogue
from achievements_pipeline.queries.standings import load_earned, load_standings
from achievements_pipeline.queries.work import Wording
from achievements_pipeline.rules.catalogue import RANKS, Achievement, Catalogue
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.releases import load_calendar


@dataclass(frozen=True)
class HeldRank:
    """A rank that the member holds."""

    rank: str
    threshold: int
    earned_on: date
    is_retired: bool
    """It was met under a threshold that has since changed."""


@dataclass(frozen=True)
class GrantLine:
    """One grant, or one piece of evidence that waits for its grant."""

    id: int | None
    date: date | None
    key: str
    status: str
    """valid, invalidated, stale (valid, but its evidence is gone), unsupported (by an edit) or waiting."""
    is_manual: bool = False
    note: str = ""
    actor: str = ""
    copy_of: str = ""
    """For a stale grant, the commit or the tag under which the same work counts."""
    title: str = ""
    link: str = ""


@dataclass(frozen=True)
class BadgeExplanation:
    """A member's position on one badge. `badge` is None for an achievement that feeds none."""

    achievement: str
    name: str
    badge: str | None
    count: int
    """Valid grants."""
    manual: int
    stale: int
    waiting: int
    invalidated: tuple[GrantLine, ...]
    is_swept: bool
    """Whether backfills read a source for it."""
    is_pending: bool
    rank: str | None = None
    ranks: tuple[HeldRank, ...] = ()
    revoked_ranks: tuple[str, ...] = ()
    next_rank: str | None = None
    next_threshold: int | None = None
    missing: int | None = None
    history: tuple[Event, ...] = ()
    copies: int = 0
    """How many of the stale grants are for copies of work that counts once."""
    unsupported: int = 0
    """Grants that an edit to the rule or the file has left unsupported. They are kept, and not counted."""


@dataclass(frozen=True)
class Explanation:
    """All that there is to say of one member."""

    member: Member
    decisions: tuple[Decision, ...]
    badges: tuple[BadgeExplanation, ...]
    lookalikes: tuple[Lookalike, ...]
    evidence: tuple[GrantLine, ...] | None
    """Every grant, by date, if one achievement was asked for."""
    has_no_identity: bool = False
    """The bot list or a mailmap has taken them all, so the member is on no page."""
    roles: tuple[RoleStanding, ...] = ()


def explain(
    db: Database, registry: Registry, member: Member, slug: str | None = None, *, commit_url: str = ""
) -> Explanation:
    """Explain every badge of a member's, or those of one achievement with its evidence."""
    with db.snapshot():
        registry, history = registry.within(db), badge_history(db, member.id)
        swept = {source.slug for source in registry.chosen()}
        catalogue = worded_catalogue(db, registry.programme)
        badges: list[BadgeExplanation] = []
        lines: list[GrantLine] = []
        for achievement in (
            [catalogue.achievement(slug)] if slug else _relevant(db, registry, catalogue, member)
        ):
            lines = _grant_lines(db, registry, member, achievement)
            if slug:
                lines = _titled(db, registry, lines, member, achievement, commit_url)
            is_swept = achievement.slug in swept
            badges += _explain_badges(db, registry, member, achievement, lines, history, is_swept=is_swept)
        return Explanation(
            member,
            tuple(member_history(db, member.id)),
            tuple(badges),
            tuple(find_lookalikes(db, member)),
            tuple(lines) if slug else None,
            not db.count(t.members, t.members.c.id == member.id, has_identity(db)),
        )


def _relevant(db: Database, registry: Registry, catalogue: Catalogue, member: Member) -> list[Achievement]:
    """With declarations, leave out what is not in use and of which the member has no grant."""
    shown = listed(db, registry.programme)
    has_grant = sa.exists().where(
        t.grants.c.achievement_id == t.achievements.c.id, t.grants.c.user_id == member.id
    )
    theirs = sa.select(t.achievements.c.id).where(has_grant)
    others = set(db.execute(theirs).scalars()) - {each.id for each in shown}
    return [*shown, *(each for each in catalogue.achievements if each.id in others)]


def _grant_lines(
    db: Database, registry: Registry, member: Member, achievement: Achievement
) -> list[GrantLine]:
    stale: set[int] = set()
    waiting: list[GrantLine] = []
    if (source := registry.sources.get(achievement.slug)) and not unreadiness(db, source):
        comparison = Comparison(db, source, achievement)
        with suppress(PipelineError):  # a broken select says nothing of any grant
            stale = {row.grant_id for row in db.execute(comparison.stale([member.id]))}
            missing = db.execute(comparison.missing([member.id]))
            waiting = [GrantLine(None, None, row.key, "waiting") for row in missing]
    actors = _actors(db, member, achievement)
    why = sa.case((t.is_unsupported, "unsupported"), else_="invalidated").label("if_not_valid")
    dated = dated_grants(db, registry, achievement, [member.id]).add_columns(why)
    rows = db.execute(dated.order_by("date", t.grants.c.id)).all()
    copies = originals(db, [row.dedup_info for row in rows if row.id in stale and row.dedup_info])
    lines = [
        GrantLine(
            id=row.id,
            date=row.date,
            key=row.dedup_info or "",
            status=("stale" if row.id in stale else "valid") if row.is_valid else row.if_not_valid,
            is_manual=row.source_type == "manual",
            note=row.grant_notes if row.is_valid else row.invalidation_notes,
            actor=actors.get(row.id, ""),
            copy_of=copies.get(row.dedup_info, ""),
        )
        for row in rows
    ]
    return lines + waiting


def _titled(
    db: Database,
    registry: Registry,
    lines: list[GrantLine],
    member: Member,
    achievement: Achievement,
    commit_url: str,
) -> list[GrantLine]:
    calendar, source = load_calendar(db), registry.behind(achievement.slug)
    granted = GrantReader(db, registry, calendar).of_members(achievement, [member.id], all_grants=True)
    wording = Wording(db, calendar, commit_url)
    items = {each.id: wording.item(source, each) for each in granted[member.id]}
    return [
        replace(line, title=item.title, link=item.link) if (item := items.get(line.id or 0)) else line
        for line in lines
    ]


def _actors(db: Database, member: Member, achievement: Achievement) -> dict[int, str]:
    """Name who last decided on each of the member's grants, here or in the site's admin."""
    decided_by = sa.func.coalesce(t.grants.c.invalidated_by_id, t.grants.c.granted_by_id)
    theirs = (t.grants.c.user_id == member.id) & (t.grants.c.achievement_id == achievement.id)
    actors = db.mapping(
        sa.select(t.grants.c.id, t.members.c.email).where(theirs, t.members.c.id == decided_by)
    )
    if db.has_pipeline_tables:
        event = t.grant_events.c
        ours = sa.select(event.grant_id, event.actor).where(theirs, event.grant_id == t.grants.c.id)
        actors = db.mapping(ours.order_by(event.id)) | actors
    return actors


def _explain_badges(
    db: Database,
    registry: Registry,
    member: Member,
    achievement: Achievement,
    lines: list[GrantLine],
    history: dict[int, list[Event]],
    *,
    is_swept: bool,
) -> Iterator[BadgeExplanation]:
    pending = t.pending_pairs.c
    grants = BadgeExplanation(
        achievement=achievement.slug,
        name=achievement.name,
        badge=None,
        count=sum(line.status in ("valid", "stale") for line in lines),
        manual=sum(line.status == "valid" and line.is_manual for line in lines),
        stale=sum(line.status == "stale" for line in lines),
        waiting=sum(line.status == "waiting" for line in lines),
        invalidated=tuple(line for line in lines if line.status == "invalidated"),
        copies=sum(line.status == "stale" and bool(line.copy_of) for line in lines),
        unsupported=sum(line.status == "unsupported" for line in lines),
        is_swept=is_swept,
        is_pending=db.has_pipeline_tables
        and bool(
            db.count(t.pending_pairs, pending.user_id == member.id, pending.achievement_id == achievement.id)
        ),
    )
    if not achievement.badges:
        yield grants
    earned = load_earned(db, registry, achievement, [member.id])
    for standing in load_standings(db, achievement, [member.id]):
        yield replace(
            grants,
            badge=standing.badge.label,
            rank=standing.rank,
            ranks=tuple(
                HeldRank(r.rank, r.threshold, earned[member.id, r.id], not r.is_active) for r in standing.held
            ),
            revoked_ranks=tuple(rank for rank in RANKS if rank in standing.barred),
            next_rank=standing.next_tier.rank if standing.next_tier else None,
            next_threshold=standing.next_tier.threshold if standing.next_tier else None,
            missing=standing.missing,
            history=tuple(history.get(standing.badge.id, ())),
        )
