"""Reads when each member who may be shown did their work."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import UTC, datetime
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
"""Some of a member's work: the day or time of each piece, and their keys, with commas between."""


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
            members = set(shown[start : start + _MEMBERS_AT_ONCE])
            for member_id, work in _work_of(db, registry, counted, range(min(members), max(members) + 1)):
                if member_id in members:
                    activities.add(activity_of(_first_times(work)))
    return activities.trends(datetime.now(UTC).date())


def _first_times(work: Sequence[Work]) -> Iterable[str]:
    """Give each key's first time. Nearly always a key has only one."""
    times, keys = list[str](), list[str]()
    for its_times, its_keys in work:
        times += its_times.split(",")
        keys += its_keys.split(",")
    first = dict(zip(keys, times, strict=True))
    if len(first) < len(keys) and list(map(first.get, keys)) != times:
        first = dict(sorted(zip(keys, times, strict=True), reverse=True))
    return first.values()


def _work_of(
    db: Database, registry: Registry, achievements: Iterable[Achievement], members: Collection[int]
) -> Iterator[tuple[int, list[Work]]]:
    """Yield each member with their dated work."""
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
                work[member_id].append((on.isoformat(), quote(apart + key)))
    commits = of_commits.pop("commits", None)  # they are most of the work, so they come last and are not kept
    for selects in of_commits.values():
        for member_id, times, keys in db.execute(_in_one_pass(db, selects, members)):
            work[member_id].append((times, keys))
    for member_id, times, keys in db.execute(_in_one_pass(db, commits, members)) if commits else ():
        yield member_id, [(times, keys), *work.pop(member_id, ())]
    yield from work.items()


def _in_one_pass(db: Database, selects: Sequence[Select], members: Collection[int]) -> Select:
    """Merge selects that differ only in their conditions, into a row of `Work` for each member."""
    conditions = [each.whereclause for each in selects if each.whereclause is not None]
    conditions.sort(key=lambda each: len(str(each)))  # the shortest is the quickest to test
    member_id, key, at = selects[0].selected_columns["member_id", "key", "date"]
    rows = sa.select(
        member_id, *(sa.func.aggregate_strings(each, ",") for each in (sa.cast(at, sa.Text), key))
    )
    rows = rows.select_from(*selects[0].get_final_froms()).group_by(member_id)
    return rows.where(db.among(member_id, members), at.is_not(None), sa.or_(*conditions))
