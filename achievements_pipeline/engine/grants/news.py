"""What a source's sweep must look at: all that has changed since its last one."""

from dataclasses import replace

import sqlalchemy as sa

from achievements_pipeline.engine.grants.comparison import Comparison
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.changes import StepChanges


class News:
    """The changes that bear on one source. Any change to its grants but its sweep's makes that everything."""

    def __init__(self, comparison: Comparison) -> None:
        self._comparison, db, source = comparison, comparison.db, comparison.source
        self._changes = None
        self.is_everything = True
        if source.follows_changes and db.host.reads_inputs:
            inactive = sorted(db.execute(sa.select(t.members.c.id).where(~t.members.c.is_active)).scalars())
            basis = (comparison.achievement.id, source.scope(db), inactive)
            self._changes = StepChanges(db, f"sweep {source.slug}", basis)
            self.is_everything = self._changes.is_everything or self._changes.kept[0] != self._grant_totals()

    def _grant_totals(self) -> list[int]:
        grant = t.grants.c
        db, its_own = self._comparison.db, grant.achievement_id == self._comparison.achievement.id
        totals = sa.select(sa.func.count(), sa.func.sum(grant.user_id).filter(grant.is_valid)).where(its_own)
        keyless = db.count(t.grants, its_own, grant.dedup_info.is_(None))
        return [*(int(total or 0) for total in db.execute(totals).one()), keyless]

    @property
    def is_nothing(self) -> bool:
        """Whether a sweep would find nothing."""
        return not self.is_everything and self._changes is not None and self._changes.is_nothing

    def _whole_members(self, changes: StepChanges) -> set[int]:
        """New work can change which release or repository a member's earlier work counts for."""
        is_regrouped = self._comparison.source.per in ("release", "repository")
        return changes.touched_members() if is_regrouped else changes.edited_members()

    def comparison(self) -> Comparison:
        """Return the comparison that finds every missing grant."""
        whole, changes = self._comparison, self._changes
        if self.is_everything or changes is None:
            return whole
        theirs = whole.db.among(t.signatures.c.user_id, self._whole_members(changes))
        ids = sa.select(t.contributions.c.id).correlate(None)
        due = sa.union_all(ids.where(changes.is_new), ids.join(t.signatures).where(theirs))
        return replace(whole, which=t.contributions.c.id.in_(due))

    def stale_grants(self) -> dict[int, int]:
        """Count them by member."""
        whole, changes = self._comparison, self._changes
        if self.is_everything or changes is None:
            return whole.per_member(whole.stale())
        known = dict(changes.kept[1])
        members = set() if changes.is_nothing else self._whole_members(changes)
        again = whole.per_member(whole.stale(members)) if members else {}
        return {member_id: count for member_id, count in known.items() if member_id not in members} | again

    def keep(self, *, is_first: bool) -> None:
        """Note that the sweep has ended. After the first, every grant has just been made from evidence."""
        if self._changes is not None and not self.is_nothing:
            stale = {} if is_first else self.stale_grants()
            self._changes.keep([self._grant_totals(), sorted(stale.items())])
