"""The source of a declared achievement. It knows the one shape of work, and no reader."""

from dataclasses import dataclass, replace
from typing import Any

import sqlalchemy as sa

from achievements_pipeline.engine.sources.evidence import Condition, Evidence, Source
from achievements_pipeline.engine.sources.matching import matching
from achievements_pipeline.engine.sources.selects import Selection
from achievements_pipeline.names import fold_name
from achievements_pipeline.rules.declared.kinds import KINDS, how_to_earn
from achievements_pipeline.rules.declared.rule import COMMIT_KINDS, Rule
from achievements_pipeline.rules.programme import Declaration
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.checkpoints import checkpoints_of, work_of
from achievements_pipeline.store.columns import now
from achievements_pipeline.store.database import Database, Select, day
from achievements_pipeline.store.releases import is_walk_due, load_calendar, repository_keys
from achievements_pipeline.text import did_you_mean, first_few

_NO_ROW = sa.cast(sa.null(), sa.BigInteger)
_ALL = sa.true()
_author = t.signatures.alias("author")
_LENGTH_OF = {"month": len("2024-01"), "year": len("2024")}


def declared_source(declaration: Declaration, rule: Rule, sql_seconds: int) -> Source:
    """Make the source that applies a declaration's rule."""
    applied = _Applied(declaration.slug, rule, sql_seconds)
    sentences = dict.fromkeys([declaration.description, how_to_earn(rule)])
    description = f"{declaration.name}: {' '.join(sentences)}"
    reads = KINDS[rule.kind].reads
    source = Source(declaration.slug, reads, "", description, applied.find, rule, applied.doubts)
    if rule.kind == "sql":
        return source
    return replace(source, contributions=applied.contributions, find_among=applied.find, scope=applied.scope)


@dataclass(frozen=True)
class _Applied:
    slug: str
    rule: Rule
    sql_seconds: int

    def scope(self, db: Database) -> object:
        columns = ["id", "name", "location", *["walked"] * (self.rule.per == "release")]
        stored = sorted(map(tuple, db.execute(sa.select(*t.repositories.c[*columns]))))
        locations = list(checkpoints_of(db, self.slug, self.rule)) if self.rule.has_locations else []
        releases = load_calendar(db) if self.rule.per == "release" else None
        return self.rule, self.rule.labels, self.rule.skip_committers, stored, locations, releases

    def find(self, db: Database, which: Condition = _ALL) -> Select | list[Evidence]:
        if self.rule.per == "release":
            return self._per_release(db, which)
        work = self._keyed(db, which).subquery().c
        if not self.rule.per:
            return sa.select(work.member_id, work.key, _NO_ROW, work.date)
        by = (work.member_id, work.key)
        firsts = sa.select(*by, sa.func.min(work.date).label("date")).group_by(*by).subquery().c
        return sa.select(firsts.member_id, firsts.key, _NO_ROW, firsts.date)

    def contributions(self, db: Database, which: Condition) -> Select:
        """Those of one month, year or repository come as one row for each release."""
        if not self.rule.per:
            return self._work(db, which)
        work = self._keyed(db, which).subquery().c
        by = work["member_id", "key", "repository_id", "version_id"]
        blank = (sa.cast(sa.null(), sa.Text).label(name) for name in ("title", "link", "sha"))
        first = sa.func.min(work.date).label("date")
        return sa.select(
            *by[:2], _NO_ROW.label("id"), first, *blank, *by[2:], sa.cast(sa.null(), sa.Text)
        ).group_by(*by)

    def _keyed(self, db: Database, which: Condition) -> Select:
        """Give each piece of work the key of its grant."""
        rows = self._work(db, which)
        if self.rule.per == "repository":
            return self._per_repository(db, rows.subquery())
        if self.rule.per not in _LENGTH_OF:
            return rows
        work = rows.subquery().c
        period = sa.func.substr(sa.cast(day(work.date), sa.Text), 1, _LENGTH_OF[self.rule.per], type_=sa.Text)
        others = (column for column in work if column.name != "key")
        return sa.select(period.label("key"), *others).where(work.date.is_not(None))

    def doubts(self, db: Database) -> list[str]:
        found = []
        if self.rule.repositories:
            stored = db.mapping(sa.select(*t.repositories.c["location", "name"]))
            found += [
                f"{self.slug}: repositories names {typed}{did_you_mean(typed, stored.values())}, "
                "which is no repository that was read."
                for typed in self.rule.repositories
                if not any(self.rule.means(typed, location) for location in stored)
            ]
        if self.rule.own_languages:
            names = set(map(fold_name, db.execute(sa.select(t.signatures.c.raw_name).distinct()).scalars()))
            # The name is not repeated, since it may be of someone who was erased.
            found += [
                f"{self.slug}: no commit has name {n} of own_languages; spell it as git does, or take it out."
                for n, name in enumerate(self.rule.own_languages, 1)
                if fold_name(name) not in names
            ]
        if self.rule.kind == "sql":
            selection = Selection(db, self.rule.sql, self.sql_seconds)
            if strangers := selection.strangers:
                found.append(
                    f"{self.slug}: sql gives {first_few(strangers)} as member, which fits no one person."
                )
            has_work = bool(selection.rows)
        else:
            work = self._work(db, _ALL).subquery()
            has_work = db.scalar(sa.select(work.c.member_id).where(work.c.member_id.is_not(None)).limit(1))
        if has_work and self.rule.per == "release" and not load_calendar(db).versions:
            found.append(
                f"{self.slug} counts releases, and there is none yet; if there are, check release_tags."
            )
        if not (found or has_work):
            keys = [key for key in KINDS[self.rule.kind].takes if key != "per" and getattr(self.rule, key)]
            check = KINDS[self.rule.kind].if_empty or " and ".join(keys) or "the repositories"
            found.append(f"{self.slug} matches nothing, so no one earns it; check {check}.")
        return found

    def _work(self, db: Database, which: Condition) -> Select:
        """Select `member_id`, `key` and `date`, and of a contribution all that `matching` does."""
        rule, row = self.rule, t.contributions.c
        if rule.kind == "sql":
            columns = {"member_id": sa.Integer(), "key": sa.Text(), "date": sa.Date()}
            return sa.select(db.inline(columns, Selection(db, rule.sql, self.sql_seconds).rows))
        its_own = [which, work_of(db, self.slug, rule), self._covered(db, row.repository_id)]
        if rule.kind == "file":
            its_own.append(row.done_at <= now())
        rows = matching(db, *its_own, of_commits=rule.kind in COMMIT_KINDS)
        if rule.kind == "commits":
            return rows
        if rule.skip_committers:
            theirs = t.signatures.alias().c
            has_committed = sa.exists().where(
                theirs.user_id == t.signatures.c.user_id, theirs.origin == "commit"
            )
            rows = rows.where(~has_committed)
        return rows.outerjoin(_author, _author.c.id == row.author_id).where(
            _author.c.user_id.is_distinct_from(t.signatures.c.user_id)
        )

    def _covered(self, db: Database, repository_id: sa.ColumnElement[Any]) -> sa.ColumnElement[bool]:
        """The sum keeps a planner from the index, which leads to all of a repository's rows."""
        if not self.rule.repositories:
            return sa.true()
        stored = db.mapping(sa.select(*t.repositories.c["id", "location"]))
        return db.among(
            repository_id + 0, [n for n, location in stored.items() if self.rule.covers(location)]
        )

    def _per_repository(self, db: Database, work: sa.Subquery) -> Select:
        """Key by the repository's name, which outlives a move. Work that two share is the first one's."""
        named = db.inline({"id": sa.BigInteger(), "key": sa.Text()}, list(repository_keys(db).items()))
        by = work.c["member_id", "key"]
        first = sa.func.min(work.c.repository_id).over(partition_by=list(by)).label("first_id")
        each = sa.select(work, first).subquery()
        return sa.select(
            each.c.member_id, named.c.key, *each.c["date", "repository_id", "version_id"]
        ).join_from(each, named, named.c.id == each.c.first_id)

    def _per_release(self, db: Database, which: Condition) -> list[Evidence]:
        """Key and date by the release. Work that none holds yet earns when one does."""
        calendar, work = load_calendar(db), self._work(db, which).subquery().c
        is_members = work.member_id.is_not(None)
        with db.scanning():
            if self.rule.kind not in COMMIT_KINDS:
                dated = sa.select(work.member_id, work.key, day(work.date)).where(is_members).distinct()
                found = {(member_id, calendar.of_work(key, on)) for member_id, key, on in db.execute(dated)}
            elif db.count(t.repositories, is_walk_due()):
                found = set()  # a copy that is not placed yet may turn out to be in an earlier release
            else:
                positions = db.inline(
                    {"id": sa.BigInteger(), "n": sa.Integer()}, [*calendar.positions.items()]
                )
                firsts = sa.select(work.member_id, sa.func.min(positions.c.n)).distinct()
                firsts = firsts.where(is_members, positions.c.id == work.version_id)
                found = {(*row,) for row in db.execute(firsts.group_by(work.member_id, work.key))}
        versions = dict(enumerate(calendar.versions))
        return [
            Evidence(member_id, version.key, None, version.date)
            for member_id, position in found
            if position is not None and (version := versions.get(position))
        ]
