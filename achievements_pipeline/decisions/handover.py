"""Writes entries for what was decided before there was a file. They tell only how things stand."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from itertools import groupby
from typing import Any

import sqlalchemy as sa

from achievements_pipeline.decisions.decide import record_newcomers
from achievements_pipeline.decisions.entry import Action, Entry, new_entry
from achievements_pipeline.decisions.erasure import erased_digests, erasure
from achievements_pipeline.decisions.ladders import called
from achievements_pipeline.decisions.members.locks import keeping_others_out
from achievements_pipeline.decisions.people import People
from achievements_pipeline.decisions.record import EARLIER, Recorded, about, record
from achievements_pipeline.decisions.work import WorkOf
from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.people.groups import group_signatures
from achievements_pipeline.people.identities import attached_signatures
from achievements_pipeline.people.members import kept_apart
from achievements_pipeline.rules.catalogue import RANKS
from achievements_pipeline.rules.ranks import State
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database


def hand_over(db: Database, settings: Settings) -> None:
    """Record the earlier decisions, once."""
    is_due = t.decisions.c.key == EARLIER
    if db.count(t.decisions, is_due):
        with keeping_others_out(db):
            if db.execute(t.decisions.delete().where(is_due)).rowcount:
                record_newcomers(db)
                earlier = _Earlier(db, settings)
                for each in (
                    *earlier.erasures(),
                    *earlier.who_is_who(),
                    *earlier.wishes(),
                    *earlier.badges(),
                ):
                    if each.entry.identities:
                        record(db, each)


class _Earlier:
    def __init__(self, db: Database, settings: Settings) -> None:
        self._db, self._settings, self._people = db, settings, People(db)
        made_at = db.scalar(sa.select(sa.func.min(t.achievements.c.created_at)))
        self._salts = Entry(action="add", salt=f"{int(made_at.timestamp() * 1e6) if made_at else 0:016x}")

    def _entry(self, action: Action, *rows: object, at: datetime | None = None, **keys: Any) -> Entry:
        """Two copies of one database give the same salts, so that nothing is carried out twice."""
        return new_entry(action, salt=self._salts.digest(repr((action, rows))), date=at and at.date(), **keys)

    def _members(self, column: sa.ColumnElement[Any], *which: sa.ColumnElement[bool]) -> list[int]:
        found = sa.select(column).where(column.is_not(None), *which).distinct().order_by(column)
        return list(self._db.execute(found).scalars())

    def erasures(self) -> Iterator[Recorded]:
        signed = t.signatures.c
        digests = erased_digests(self._db)
        parted = self._members(
            signed.user_id, signed.tied_by.is_not(None) | signed.split_from_id.is_not(None)
        )
        yield erasure(self._db, self._entry("erase", len(digests)), digests, parted)

    def who_is_who(self) -> Iterator[Recorded]:
        db, people, event = self._db, self._people, t.member_events.c
        for one, other in sorted(sorted(pair) for pair in kept_apart(db) if len(pair - {None}) == 2):
            if others := people.of(other):
                yield about(people, self._entry("different", one, other), people.of(one), others)
        merged = set(self._members(event.user_id, event.note.startswith("merged with")))
        own = defaultdict(list)
        for each in attached_signatures(db) if merged else ():
            if each.member_id in merged:
                own[each.member_id].append(replace(each, member_id=None))
        for member_id, signatures in own.items():
            groups = group_signatures(signatures, {}, by_name=self._settings.join_by_name)
            main, *parts = ([s.id for s in g.signatures] for g in sorted(groups, key=lambda g: -g.uses))
            for part in parts or [[]]:
                yield about(people, self._entry("merge", member_id, part), main, part)

    def wishes(self) -> Iterator[Recorded]:
        member, people = t.members.c, self._people
        wishing = sa.select(*member["id", "chosen_name", "hide_badges"]).order_by(member.id)
        rows = self._db.execute(wishing.where(member.chosen_name.is_not(None) | member.hide_badges)).all()
        for member_id, name, is_hidden in rows:
            if name:
                yield about(people, self._entry("rename", member_id, name=name), people.of(member_id))
            if is_hidden:
                yield about(people, self._entry("hide", member_id), people.of(member_id))

    def badges(self) -> Iterator[Recorded]:
        db, people, grant, award = self._db, self._people, t.grants.c, t.awards.c
        registry = Registry.of(self._settings).within(db)
        for achievement in load_catalogue(db).achievements:
            own = sa.select(t.grants).where(grant.achievement_id == achievement.id)
            for row in db.execute(own.where(t.is_manual).order_by(grant.id)).all():
                entry = self._entry("grant", row.id, at=row.created_at)
                entry = entry.but(note_digest=entry.digest(row.grant_notes))
                yield about(people, entry, people.of(row.user_id), (), achievement)

            for member_id in self._members(
                grant.user_id, grant.achievement_id == achievement.id, t.is_invalidated
            ):
                work = WorkOf(db, member_id, achievement, registry.behind(achievement.slug))
                for piece in sorted(work.invalidated, key=work.grant_ids.__getitem__):
                    entry = self._entry("invalidate", work.grant_ids[piece])
                    entry = entry.but(work_digests=entry.digests(work.identifiers(piece)))
                    yield about(people, entry, people.of(member_id), (), achievement)

            for badge in achievement.badges:
                barred = sa.select(award.user_id, t.tiers.c.rank).join_from(t.awards, t.tiers)
                barred = barred.where(
                    award.badge_id == badge.id, award.revocation_source == State.REVOKED.value
                )
                for member_id, rows in groupby(
                    db.execute(barred.order_by(award.user_id)).all(), lambda r: r[0]
                ):
                    ranks = sorted({rank for _, rank in rows}, key=RANKS.index)
                    entry = self._entry(
                        "revoke", member_id, badge.id, achievement=called(achievement, badge), ranks=ranks
                    )
                    yield about(people, entry, people.of(member_id), (), achievement)
