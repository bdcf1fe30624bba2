"""How a source's evidence and an achievement's grants differ. Only selects are built here."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from achievements_pipeline.engine.catalogue import Achievement
from achievements_pipeline.engine.sources import Source
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, Select


@dataclass(frozen=True)
class Support:
    """What a source supports, set against the grants of its achievement."""

    db: Database
    source: Source
    achievement: Achievement

    def evidence(self) -> sa.Subquery:
        """The evidence that earns: that of active members."""
        found = self.source.evidence(self.db)
        active = found.join(t.members, t.members.c.id == found.c.member_id)
        return sa.select(found).select_from(active).where(t.members.c.is_active).subquery()

    def automatic_grants(self) -> sa.ColumnElement[bool]:
        """The condition for this source's grants, invalidated ones too."""
        return (t.grants.c.achievement_id == self.achievement.id) & t.is_automatic

    def missing(self, members: Collection[int] | None = None) -> Select:
        """Select (member_id, key, row_id) for each piece of work that has no grant, valid or not."""
        work = self.evidence()
        granted = sa.exists().where(
            self.automatic_grants(),
            t.grants.c.user_id == work.c.member_id,
            t.grants.c.dedup_info == work.c.key,
        )
        return (
            sa.select(work.c.member_id, work.c.key, sa.func.min(work.c.row_id).label("row_id"))
            .where(~granted, self._of(work.c.member_id, members))
            .group_by(work.c.member_id, work.c.key)
        )

    def stale(self, members: Collection[int] | None = None) -> Select:
        """Select (member_id, grant_id) for each valid grant whose key the source does not give.

        An invalidated grant is never stale: were it deleted, its work could come back as valid.
        """
        work = self.evidence()
        supported = t.grants.alias()
        # A difference of two sets, because SQLite would run a NOT EXISTS over the evidence once per grant.
        ids = sa.except_(
            sa.select(t.grants.c.user_id.label("member_id"), t.grants.c.id.label("grant_id")).where(
                self.automatic_grants(), t.grants.c.is_valid
            ),
            sa.select(supported.c.user_id, supported.c.id).where(
                supported.c.user_id == work.c.member_id,
                supported.c.achievement_id == self.achievement.id,
                supported.c.dedup_info == work.c.key,
                supported.c.source_type == t.is_automatic.right,
            ),
        ).subquery()
        return sa.select(ids).where(self._of(ids.c.member_id, members))

    def per_member(self, rows: Select) -> dict[int, int]:
        """Count the rows of `missing` or `stale` for each member."""
        member_id = rows.subquery().c.member_id
        with self.db.scanning():
            return self.db.mapping(sa.select(member_id, sa.func.count()).group_by(member_id))

    def _of(self, column: sa.ColumnElement[Any], members: Collection[int] | None) -> sa.ColumnElement[bool]:
        return sa.true() if members is None else self.db.among(column, members)
