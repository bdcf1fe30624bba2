"""Counts the grants for commits by release and day. That takes seconds, so each sweep keeps the result."""

import hashlib

import sqlalchemy as sa

from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.sources.evidence import Source
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.engine.sources.shipped import shipped_commits
from achievements_pipeline.rules.releases import Calendar
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, Select, day
from achievements_pipeline.store.releases import has_captions, load_calendar

_grant = t.grants.c
_COLUMNS = ("user_id", "achievement_id", "position", "day", "is_apart", "grants")
BY_DAY = -1
"""The position of a manual grant, which its day decides."""


class CommitTallies:
    """The valid grants of the achievements whose keys lead to commits."""

    def __init__(self, db: Database, registry: Registry, calendar: Calendar) -> None:
        self._db, self._calendar = db, calendar
        self.sources: dict[int, Source] = {
            each.id: source
            for each in load_catalogue(db).achievements
            if (source := registry.behind(each.slug)) and source.is_of_commits and source.per != "release"
        }
        self.digest = self._digest() if has_captions(db) else ""

    def kept(self) -> Select | None:
        """Select the kept counts, unless anything that they rest on has changed."""
        is_fresh = self.digest and self.digest == self._db.scalar(sa.select(t.tallied.c.digest))
        return sa.select(*t.tallies.c[_COLUMNS]) if is_fresh else None

    def counted(self) -> Select:
        """Select the same afresh."""
        shipped = shipped_commits(self._db, self._calendar).cte("shipped")
        found = sa.union_all(
            sa.select(*_grant["user_id", "achievement_id"], *shipped.c["position", "date", "is_apart"])
            .join_from(t.grants, shipped, shipped.c.key == _grant.dedup_info)
            .where(_grant.achievement_id.in_([n for n, source in self.sources.items() if not source.parts]))
            .where(_grant.is_valid, t.is_automatic),
            *(_spans(n, each.parts(self._db), shipped) for n, each in self.sources.items() if each.parts),
            sa.select(
                *_grant["user_id", "achievement_id"], sa.literal(BY_DAY), _grant.created_at, sa.literal(0)
            ).where(_grant.achievement_id.in_(self.sources), _grant.is_valid, t.is_manual),
        ).subquery()
        by = (
            *found.c["user_id", "achievement_id", "position"],
            day(found.c.date).label("day"),
            found.c.is_apart,
        )
        return sa.select(*by, sa.func.count().label("grants")).group_by(*by)

    def _digest(self) -> str:
        # Ids are never given out twice, so a table with the same count and highest id has the same rows.
        sizes = (
            sa.select(sa.select(sa.func.count()).select_from(each).scalar_subquery(), sa.func.max(each.c.id))
            for each in (t.commits, t.work, t.captions, t.copies, t.pins)
        )
        valid = sa.select(sa.func.sum(_grant.user_id), sa.func.sum(_grant.id)).where(
            _grant.achievement_id.in_(self.sources), _grant.is_valid
        )
        signers = sa.select(sa.func.sum(t.signatures.c.id * t.signatures.c.user_id), sa.func.count())
        states = sa.union_all(valid, signers, *sizes)
        walked = sa.select(*t.repositories.c["location", "walked"]).order_by(t.repositories.c.id)
        waiting = self._db.count(t.captions, t.captions.c.version_id.is_(None))
        rules = [(n, source.parts and source.rule) for n, source in self.sources.items()]
        rows = [tuple(row) for select in (states, walked) for row in self._db.execute(select)]
        order = [version.id for version in self._calendar.versions]
        return hashlib.sha256(repr((rows, waiting, order, rules)).encode()).hexdigest()


def _spans(achievement_id: int, parts: Select, shipped: sa.CTE) -> Select:
    """A month, a year or a repository belongs to the first release that holds any of its commits."""
    part = parts.subquery().c
    spans = (
        sa.select(part.member_id, part.key, sa.func.min(part.date).label("date"))
        .add_columns(*(sa.func.min(shipped.c[name]).label(name) for name in ("position", "is_apart")))
        .where(shipped.c.key == part.work)
        .group_by(part.member_id, part.key)
        .subquery()
    )
    its_grant = (_grant.user_id == spans.c.member_id) & (_grant.dedup_info == spans.c.key) & t.is_automatic
    return (
        sa.select(*_grant["user_id", "achievement_id"], *spans.c["position", "date", "is_apart"])
        .join_from(spans, t.grants, its_grant)
        .where(_grant.achievement_id == achievement_id, _grant.is_valid)
    )


def keep_tallies(db: Database, registry: Registry) -> None:
    """Count again if anything has changed. On the site, which writes too, nothing is kept."""
    if not has_captions(db):
        return
    registry = registry.within(db)
    with db.lock("tallies"), db.scanning(), db.transaction():
        tallies = CommitTallies(db, registry, load_calendar(db))
        if tallies.kept() is None:
            for table in (t.tallies, t.tallied):
                db.execute(table.delete())
            db.execute(t.tallies.insert().from_select(_COLUMNS, tallies.counted()))
            db.execute(t.tallied.insert().values(digest=tallies.digest))
