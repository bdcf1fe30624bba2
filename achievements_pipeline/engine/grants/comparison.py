"""How a source's evidence and an achievement's grants differ. Only selects are built here."""

from collections.abc import Collection
from dataclasses import dataclass

import sqlalchemy as sa

from achievements_pipeline.engine.sources.copies import has_copies, originals
from achievements_pipeline.engine.sources.evidence import Condition, Source
from achievements_pipeline.rules.catalogue import Achievement
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, Select


@dataclass(frozen=True)
class Comparison:
    """What a source supports, set against the grants of its achievement."""

    db: Database
    source: Source
    achievement: Achievement
    which: Condition | None = None
    """The contributions to look at, if not all. Only `missing` makes sense then."""

    def evidence(self, members: Collection[int] | None = None) -> sa.Subquery:
        """The evidence that earns, which is that of active members: all of them, or these."""
        theirs = self.which if members is None else self.db.among(t.signatures.c.user_id, members)
        found = self.source.evidence(self.db, theirs)
        active = found.join(t.members, t.members.c.id == found.c.member_id)
        earns = t.members.c.is_active & self.db.among(t.members.c.id, members)
        return sa.select(found).select_from(active).where(earns).subquery()

    def automatic_grants(self) -> sa.ColumnElement[bool]:
        """The condition for this source's grants, invalidated ones too."""
        return (t.grants.c.achievement_id == self.achievement.id) & t.is_automatic

    def missing(self, members: Collection[int] | None = None) -> Select:
        """Select (member_id, key, row_id) for each piece of work that has no grant, valid or not."""
        work = self.evidence(members)
        granted = sa.exists().where(self.is_grant_for(work))
        return (
            sa.select(work.c.member_id, work.c.key, sa.func.min(work.c.row_id).label("row_id"))
            .where(~granted)
            .group_by(work.c.member_id, work.c.key)
        )

    def stale(
        self, members: Collection[int] | None = None, which: sa.ColumnElement[bool] | None = None
    ) -> Select:
        """Select (member_id, grant_id) for each grant whose key the source does not give.

        An invalidated grant is never stale: were it deleted, its work could come back as valid.
        """
        work = self.evidence(members)
        grant = t.grants.c["user_id", "id"]
        # The evidence leads the join: SQLite would run a NOT EXISTS over all of it once for each grant.
        supported = sa.select(*grant).select_from(work.outerjoin(t.grants, self.is_grant_for(work)))
        valid = sa.select(grant.user_id.label("member_id"), grant.id.label("grant_id"))
        theirs = (
            self.db.among(grant.user_id, members)
            if which is None
            else grant.id.in_(sa.select(t.grants.c.id).where(which).correlate(None))
        )
        return sa.select(
            valid.where(self.automatic_grants(), ~t.is_invalidated, theirs).except_(supported).subquery()
        )

    def stale_copies(self, members: Collection[int] | None = None) -> int:
        """Count the stale grants that are for a copy of work which has another key."""
        if not has_copies(self.db):
            return 0
        stale = self.stale(members).subquery()
        its_key = sa.select(t.grants.c.dedup_info).where(t.grants.c.id.in_(sa.select(stale.c.grant_id)))
        with self.db.scanning():
            keys = [key for key in self.db.execute(its_key).scalars() if key]
        copies = originals(self.db, keys)
        return sum(key in copies for key in keys)

    def per_member(self, rows: Select) -> dict[int, int]:
        """Count the rows of `missing` or `stale` for each member."""
        member_id = rows.subquery().c.member_id
        with self.db.scanning():
            return self.db.mapping(sa.select(member_id, sa.func.count()).group_by(member_id))

    def is_grant_for(self, work: sa.Subquery) -> sa.ColumnElement[bool]:
        """The condition that joins evidence to its grants."""
        same_work = (t.grants.c.user_id == work.c.member_id) & (t.grants.c.dedup_info == work.c.key)
        return self.automatic_grants() & same_work
