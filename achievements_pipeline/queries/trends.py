"""Reads when each member who may be shown did their work."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, date, datetime
from urllib.parse import quote

import sqlalchemy as sa

from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.people.directory import is_public
from achievements_pipeline.queries.earned import dated_work, given_by_hand, still_counts
from achievements_pipeline.queries.shown import listed
from achievements_pipeline.rules.catalogue import Achievement
from achievements_pipeline.rules.trends import Activities, Trends, activity_of
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, Select

_MEMBERS_AT_ONCE = 4_000
Work = tuple[str, str]
"""Some of a member's work: a day and a time for each piece, and their keys, all with spaces between."""


def trends(db: Database, registry: Registry) -> Trends:
    """A commit is one contribution, however many achievements it earns. A month or a release is none."""
    activities = Activities()
    with db.snapshot():
        registry = registry.within(db)
        counted = [
            each
            for each in listed(db, registry.programme)
            if not ((source := registry.behind(each.slug)) and source.per)
        ]
        shown = sorted(db.execute(sa.select(t.members.c.id).where(is_public(db))).scalars())
        for start in range(0, len(shown), _MEMBERS_AT_ONCE):
            with db.scanning():
                found = _work_of(db, registry, counted, set(shown[start : start + _MEMBERS_AT_ONCE]))
            for work in found:
                activities.add(activity_of(map(date.fromisoformat, _first_days(work))))
    return activities.trends(datetime.now(UTC).date())


def _first_days(work: Sequence[Work]) -> Iterable[str]:
    times, keys = (" ".join(each).split() for each in zip(*work, strict=True))
    days = times[::2]
    first = dict(zip(keys, days, strict=True))
    for key, on in zip(keys, days, strict=True) if len(first) < len(keys) else ():
        if on < first[key]:
            first[key] = on
    return first.values()


def _work_of(
    db: Database, registry: Registry, achievements: Iterable[Achievement], members: Collection[int]
) -> Iterable[list[Work]]:
    """List each member's dated work."""
    work: defaultdict[int, list[Work]] = defaultdict(list)
    of_commits: defaultdict[str, list[Select]] = defaultdict(list)
    for each in achievements:
        source = registry.behind(each.slug)
        if source and source.is_of_commits and source.contributions:
            rows = source.contributions(db, sa.true())
            counting = rows.where(still_counts(db, each, *rows.selected_columns["member_id", "key"]))
            of_commits[source.rule.kind if source.rule else "commits"].append(counting)
            selects = [given_by_hand(db, each, members)]
        else:
            selects = dated_work(db, registry, each, members)
        apart = "" if source and source.is_of_commits else f"{each.slug} "
        for member_id, key, on in (row for select in selects for row in db.execute(select)):
            if on:
                work[member_id].append((f"{on} 00:00", quote(apart + key)))
    for selects in of_commits.values():
        for member_id, times, keys in db.execute(_in_one_pass(db, selects, members)):
            work[member_id].append((times, keys))
    return work.values()


def _in_one_pass(db: Database, selects: Sequence[Select], members: Collection[int]) -> Select:
    """Merge selects that differ only in their conditions, into a row of `Work` for each member."""
    conditions = [each.whereclause for each in selects if each.whereclause is not None]
    conditions.sort(key=lambda each: len(str(each)))  # the shortest is the quickest to test
    member_id, key, at = selects[0].selected_columns["member_id", "key", "date"]
    rows = sa.select(
        member_id, *(sa.func.aggregate_strings(sa.cast(each, sa.Text), " ") for each in (at, key))
    )
    rows = rows.select_from(*selects[0].get_final_froms()).group_by(member_id)
    return rows.where(db.among(member_id, members), at.is_not(None), sa.or_(*conditions))
