"""Reads when each member who may be shown did their work."""

from collections import Counter, defaultdict
from datetime import UTC, date, datetime

import sqlalchemy as sa

from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.people.directory import is_public
from achievements_pipeline.queries.earned import dated_work
from achievements_pipeline.queries.shown import listed
from achievements_pipeline.rules.trends import Trends, activity_of, trends_of
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, Select


def trends(db: Database, registry: Registry) -> Trends:
    """A commit is one contribution, however many achievements it earns. A month or a release is none."""
    days: defaultdict[int, Counter[date]] = defaultdict(Counter)
    with db.snapshot():
        registry, groups = registry.within(db), defaultdict[str, list[Select]](list)
        for each in listed(db, registry.programme):
            source = registry.behind(each.slug)
            if not (source and source.per):
                groups["" if source and source.is_of_commits else each.slug] += dated_work(db, registry, each)
        shown = set(db.execute(sa.select(t.members.c.id).where(is_public(db))).scalars())
        for selects in groups.values():
            work = sa.union_all(*selects).subquery().c
            first = sa.func.min(work.date).label("date")
            once = sa.select(work.member_id, first).group_by(work.member_id, work.key).subquery().c
            with db.scanning():
                for member_id, on, count in db.execute(sa.select(*once, sa.func.count()).group_by(*once)):
                    if on and member_id in shown:
                        days[member_id][on] += count
    return trends_of(filter(None, map(activity_of, days.values())), datetime.now(UTC).date())
