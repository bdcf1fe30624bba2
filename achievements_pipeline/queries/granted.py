"""Reads what each grant stands for: when the work was done, and which release first held it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

import sqlalchemy as sa

from achievements_pipeline.boost.sources import titled_rows
from achievements_pipeline.engine.sources.evidence import Condition, Source
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.queries.earned import Earned
from achievements_pipeline.rules.catalogue import Achievement
from achievements_pipeline.rules.declared.rule import COMMIT_KINDS
from achievements_pipeline.rules.releases import Calendar
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.contributions import TODAYS_SHA, of_kind, versions_in
from achievements_pipeline.store.database import Database, Select, day

_GRANTS_AT_ONCE, _MEMBERS_AT_ONCE, _ROWS_AT_ONCE = 20_000, 1_000, 1_000
_grant, _row = t.grants.c, t.contributions.c


class Facts(NamedTuple):
    """What is stored of one piece of work. Of its copies, the first that was stored gives the title."""

    date: date | None
    positions: tuple[int, ...] = ()
    """If it is a commit, those of the releases that thank for it, the first one first."""
    is_apart: bool = False
    """Its repository is part of no release, so that it will never be in one."""
    id: int = 0
    title: str | None = None
    link: str | None = None
    sha: str | None = None
    repository_id: int | None = None


class Granted(NamedTuple):
    """One grant with its work."""

    id: int
    key: str | None
    """None for a grant by hand."""
    facts: Facts
    earned: Earned
    """When it came to count: on the day of its work, or else of its granting."""


_UNKNOWN = Facts(None)
FactsByKey = dict[tuple[int, str], Facts]
"""By member and key."""
_ByMember = defaultdict[int, list[Granted]]
_Bare = tuple[int, int, str, date]
"""A grant's member, id, key and day."""
# A busy member's work takes most of the pages' memory, so equal values are kept once.
_earned = cache(Earned)


def in_batches(grants: Mapping[int, int]) -> Iterator[list[int]]:
    """Divide members, each with their number of grants, into as many as are read at once."""
    batch, size = list[int](), 0
    for member_id, count in grants.items():
        if batch and (size + count > _GRANTS_AT_ONCE or len(batch) == _MEMBERS_AT_ONCE):
            yield batch
            batch, size = [], 0
        batch.append(member_id)
        size += count
    yield from [batch] if batch else ()


class GrantReader:
    """Joins grants to their evidence by key. The row that a grant points at may have been re-created."""

    def __init__(self, db: Database, registry: Registry, calendar: Calendar) -> None:
        self.db, self.registry, self.calendar = db, registry, calendar
        unpinned = sa.select(t.repositories.c.id).where(
            t.repositories.c.id.not_in(sa.select(t.pins.c.repository_id))
        )
        self.apart = frozenset(db.execute(unpinned).scalars())
        """The repositories that are part of no release."""
        self._from_elsewhere: dict[str, FactsByKey] = {}
        self._positions_of = cache(
            lambda *stored: tuple(
                calendar.positions.get(n, calendar.unreleased) for n in versions_in(*stored)
            )
        )

    def of_members(
        self, achievement: Achievement, members: Collection[int], *, all_grants: bool = False
    ) -> dict[int, list[Granted]]:
        """List these members' valid grants, or all of theirs, from the oldest work on."""
        db, source = self.db, self.registry.behind(achievement.slug)
        theirs = db.among(t.signatures.c.user_id, members)
        own = (db.among(_grant.user_id, members), sa.true() if all_grants else _grant.is_valid)
        grants = self._grants(achievement).where(*own)
        facts = self._facts(source, theirs) if source and db.scalar(grants.limit(1)) else {}
        found = _ByMember(list)
        rest = _join(chain.from_iterable(db.execute(grants).partitions(_ROWS_AT_ONCE)), facts, found)
        are_commits = source and source.contributions and source.is_of_commits and not source.per
        others = self._commits({key for _, _, key, _ in rest if key}, theirs) if are_commits else {}
        return _in_order(found, rest, others)

    def of_contributions(self, achievement: Achievement, which: Condition) -> dict[int, list[Granted]]:
        """List, by member, the valid grants for some contributions, and all those by hand."""
        db, source = self.db, self.registry.behind(achievement.slug)
        facts = self._facts(source, which) if source else {}
        work = db.inline({"member_id": sa.Integer(), "key": sa.Text()}, list(facts))
        valid = self._grants(achievement).where(_grant.is_valid)
        for_work = valid.where(
            t.is_automatic, _grant.user_id == work.c.member_id, _grant.dedup_info == work.c.key
        )
        found = _ByMember(list)
        rest = _join(db.execute(sa.union_all(for_work, valid.where(t.is_manual))), facts, found)
        return _in_order(found, rest, {})

    def from_elsewhere(self, source: Source) -> FactsByKey:
        """Read all the work of a source that has tables of its own. That is done once."""
        if source.slug not in self._from_elsewhere:
            self._from_elsewhere[source.slug] = self._of_evidence(source, None)
        return self._from_elsewhere[source.slug]

    def _grants(self, achievement: Achievement) -> Select:
        columns = (*_grant["user_id", "id", "dedup_info"], t.is_manual, day(_grant.created_at))
        return sa.select(*columns).where(_grant.achievement_id == achievement.id)

    def _facts(self, source: Source, which: Condition) -> FactsByKey:
        if not source.contributions:
            return self.from_elsewhere(source)
        if source.per == "release":
            return self._of_evidence(source, which)
        rows = source.contributions(self.db, which)
        member_id, key, row_id, at, *others = rows.selected_columns
        return self._first_of_each(
            rows.with_only_columns(member_id, key, row_id, day(at), *others), of_commits=source.is_of_commits
        )

    def _first_of_each(self, rows: Select, *, of_commits: bool) -> FactsByKey:
        positions_of, apart = self._positions_of, self.apart
        found: FactsByKey = {}
        for member_id, key, row_id, on, title, link, sha, home, first, later in chain.from_iterable(
            self.db.execute(rows).partitions(_ROWS_AT_ONCE)
        ):
            positions = positions_of(first, later) if of_commits else ()
            on, sha = on and _earned(on, False).on, key if sha == key else sha
            facts = Facts(on, positions, of_commits and home in apart, row_id or 0, title, link, sha, home)
            if (other := found.setdefault((member_id, key), facts)) is not facts:
                found[member_id, key] = self._earliest(facts, other)
        return found

    def _of_evidence(self, source: Source, which: Condition | None) -> FactsByKey:
        db, found = self.db, FactsByKey()
        with suppress(PipelineError):  # a broken select fails its own backfill, and not the pages
            work, titled = source.evidence(db, which).c, titled_rows(source.points_at)
            titles = {} if titled is None else {n: words for n, *words in db.execute(titled)}
            with db.scanning():
                rows = db.execute(sa.select(*work["member_id", "key", "row_id"], day(work.date))).all()
            # A select, or a source in Python, may well give commits.
            commits = self._commits({key for _, key, _, _ in rows if len(key) in (40, 64) and key.isalnum()})
            for member_id, key, row_id, on in rows:
                if row_id in titles:
                    facts = Facts(on, (), False, row_id, *titles[row_id])
                else:
                    facts = commits.get(key, _UNKNOWN)._replace(date=on, is_apart=False)
                found[member_id, key] = self._earliest(facts, found.get((member_id, key), facts))
        return found

    def _commits(self, keys: Collection[str], *which: Condition) -> dict[str, Facts]:
        if not keys:
            return {}
        rows = (
            sa.select(
                sa.literal(0), *_row["key", "id"], day(_row.done_at), *_row["title", "link"], TODAYS_SHA
            )
            .add_columns(*_row["repository_id", "version_id", "later_versions"])
            .select_from(t.contributions.join(t.signatures))
            .where(of_kind(*COMMIT_KINDS), self.db.among(_row.key, keys), *which)
        )
        return {key: facts for (_, key), facts in self._first_of_each(rows, of_commits=True).items()}

    def _earliest(self, one: Facts, other: Facts) -> Facts:
        is_same = one.positions == other.positions
        return min(one, other, key=lambda each: each.id)._replace(
            date=min(filter(None, (one.date, other.date)), default=None),
            positions=one.positions if is_same else self.calendar.thanking(one.positions, other.positions),
            is_apart=one.is_apart and other.is_apart,
        )


def _join(grants: Iterable[Sequence[Any]], facts: FactsByKey, found: _ByMember) -> list[_Bare]:
    """Add the grants to `found`, and return those that have no evidence."""
    rest = []
    for member_id, grant_id, key, is_manual, granted_on in grants:
        if is_manual:
            found[member_id].append(Granted(grant_id, None, Facts(granted_on), Earned(granted_on)))
        elif known := facts.get((member_id, key)):
            earned = _earned(known.date or granted_on, not known.date)
            found[member_id].append(Granted(grant_id, known.sha if key == known.sha else key, known, earned))
        else:
            rest.append((member_id, grant_id, key, granted_on))
    return rest


def _in_order(
    found: _ByMember, rest: Iterable[_Bare], others: Mapping[str, Facts]
) -> dict[int, list[Granted]]:
    """`others` has commits that are stored and are no evidence. They give a title, and no date."""
    for member_id, grant_id, key, granted_on in rest:
        known = others.get(key, _UNKNOWN)._replace(date=None, positions=())
        found[member_id].append(Granted(grant_id, key or "", known, Earned(granted_on)))
    for own in found.values():
        own.sort(key=lambda each: (each.facts.date or date.min, each.facts.id, each.id))
    return found
