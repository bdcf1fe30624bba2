"""Makes a person's decision and, standalone, records its entry in the same transaction."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import sqlalchemy as sa

from achievements_pipeline.decisions import erasure
from achievements_pipeline.decisions.badges import moderation
from achievements_pipeline.decisions.badges.moderation import Outcome
from achievements_pipeline.decisions.badges.reset import reset_tiers
from achievements_pipeline.decisions.earlier_ranks import award_earlier_tiers
from achievements_pipeline.decisions.entry import Action, Entry, new_entry
from achievements_pipeline.decisions.grants import by_hand
from achievements_pipeline.decisions.ladders import called, ladder_of, record_ladders
from achievements_pipeline.decisions.members import merge as merging
from achievements_pipeline.decisions.members import privacy
from achievements_pipeline.decisions.members import split as splitting
from achievements_pipeline.decisions.members.locks import keeping_others_out
from achievements_pipeline.decisions.names import name_entries
from achievements_pipeline.decisions.people import SIGNATURES, People
from achievements_pipeline.decisions.record import Recorded, about, record, recorded
from achievements_pipeline.decisions.work import WorkOf
from achievements_pipeline.engine.journal.origin import Origin
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.names import Identity
from achievements_pipeline.people.directory import Member
from achievements_pipeline.people.members import kept_apart
from achievements_pipeline.people.suggestions import Suggestion
from achievements_pipeline.readers.identity.signatures import key_digests
from achievements_pipeline.rules.catalogue import Achievement, Badge
from achievements_pipeline.rules.ranks import Change, Kind
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database


class Decider:
    """One person's decisions. On the site's database, which outlives us, nothing is recorded."""

    def __init__(self, db: Database, settings: Settings, origin: Origin) -> None:
        self.db, self._settings, self._origin = db, settings, origin
        self._registry, self._people = Registry.of(settings), People(db)

    @contextmanager
    def _whole(self) -> Iterator[None]:
        if not self.db.host.manages_people:
            yield
        else:
            with keeping_others_out(self.db):
                yield

    def _record(
        self, entry: Entry, member_id: int, others: Sequence[int] = (), achievement: Achievement | None = None
    ) -> None:
        """A member to whom the mailmaps and the bot list have left no identity is in no rebuild."""
        if self.db.host.manages_people and (own := self._people.of(member_id)):
            record(self.db, about(self._people, entry, own, others, achievement))

    def _earlier_ranks(self, member_id: int) -> list[Change]:
        return award_earlier_tiers(self.db, self._registry, [member_id], self._origin)

    def merge(self, keep: Member, other: Member) -> list[Change]:
        """Make two members one."""
        with self._whole():
            self._record(new_entry("merge"), keep.id, self._people.of(other.id))
            return merging.merge(self.db, keep, other, self._origin) + self._earlier_ranks(keep.id)

    def merge_certain(self) -> list[Suggestion]:
        """Merge every pair that is certain, and return those pairs."""
        with self._whole():
            merged = merging.merge_certain(self.db, self._origin, by_name=self._settings.join_by_name)
            for member_id in dict.fromkeys(each.keep.id for each in merged):
                self._record(new_entry("merge"), member_id)
                self._earlier_ranks(member_id)
            return merged

    def split(self, member: Member, identity: str) -> splitting.Split:
        """Make a new member of one of a member's identities."""
        with self._whole():
            chosen = splitting.signatures_fitting(self.db, member, identity)
            done = splitting.split(self.db, member, chosen, self._origin, self._registry)
            self._record(new_entry("split"), member.id, self._people.of(done.member.id))
            return replace(done, changes=(*done.changes, *self._earlier_ranks(done.member.id)))

    def tell_apart(self, one: Member, other: Member) -> None:
        """Say that two members are two people."""
        with self._whole():
            splitting.tell_apart(self.db, one, other, self._origin)
            if others := self._people.of(other.id):
                self._record(new_entry("different"), one.id, others)

    def rename(self, member: Member, name: str | None) -> Member:
        """Show a member under this name, or with None under the usual one."""
        with self._whole():
            renamed = privacy.rename(self.db, member, name, self._origin)
            self._record(new_entry("rename", name=renamed.name if name else ""), member.id)
            return renamed

    def set_hidden(self, member: Member, *, hidden: bool) -> None:
        """Keep a member off the pages, or show them again."""
        with self._whole():
            privacy.set_hidden(self.db, member, self._origin, hidden=hidden)
            self._record(new_entry("hide" if hidden else "show"), member.id)

    def erase(self, member: Member, entry: Entry | None = None) -> None:
        """Erase a member for good. `entry` is one that a person typed."""
        with self._whole():
            related = {n for pair in kept_apart(self.db) if member.id in pair for n in pair}
            digests = erase_member(self.db, member, self._settings, self._origin)
            record(self.db, erasure.erasure(self.db, entry or new_entry("erase"), digests, related))

    def grant(self, wanted: Sequence[by_hand.ManualGrant], *, skip_existing: bool = False) -> Outcome:
        """Give grants by hand. An import skips those that were given before, here or elsewhere."""
        db, grant = self.db, t.grants.c
        if not db.host.manages_people:
            return by_hand.grant(db, wanted, self._origin, skip_existing=skip_existing)
        with self._whole():
            wanted = self._not_recorded(wanted) if skip_existing else wanted
            outcome = by_hand.grant(db, wanted, self._origin, skip_existing=skip_existing)
            achievements = {each.achievement.id: each.achievement for each in wanted}
            new = sa.select(*grant["user_id", "achievement_id", "grant_notes"]).order_by(grant.id)
            record_newcomers(db)
            for member_id, achievement_id, note in db.execute(
                new.where(db.among(grant.id, outcome.grant_ids))
            ).all():
                entry = new_entry("grant")
                self._record(
                    entry.but(note_digest=entry.digest(note)), member_id, (), achievements[achievement_id]
                )
            return outcome

    def _not_recorded(self, wanted: Sequence[by_hand.ManualGrant]) -> list[by_hand.ManualGrant]:
        """A grant that came by the file has no note here, only its digest."""
        given = [each for each in recorded(self.db).values() if each.entry.note_digest and each.signature_id]
        owners = self._people.owners([each.signature_id or 0 for each in given])
        entries: dict[tuple[int | None, int | None], list[Entry]] = {}
        for each in given:
            entries.setdefault((owners.get(each.signature_id or 0), each.achievement_id), []).append(
                each.entry
            )
        return [
            each
            for each in wanted
            if all(
                e.note_digest != e.digest(each.note)
                for e in entries.get((each.member.id, each.achievement.id), ())
            )
        ]

    def set_validity(
        self, member: Member, achievement: Achievement, which: Collection[str], note: str, *, valid: bool
    ) -> Outcome:
        """Invalidate or revalidate grants."""
        with self._whole():
            outcome = by_hand.set_validity(
                self.db, member, achievement, which, note, self._origin, valid=valid
            )
            if self.db.host.manages_people:
                work = WorkOf(self.db, member.id, achievement, self._registry.behind(achievement.slug))
                for piece in (each for each, n in work.grant_ids.items() if n in outcome.grant_ids):
                    entry = new_entry("revalidate" if valid else "invalidate")
                    self._record(
                        entry.but(work_digests=entry.digests(work.identifiers(piece))),
                        member.id,
                        (),
                        achievement,
                    )
            earlier = self._earlier_ranks(member.id) if valid else ()
            return replace(outcome, changes=(*outcome.changes, *earlier))

    def set_rank(
        self, member: Member, achievement: Achievement, badge: Badge, rank: str | None, note: str, kind: Kind
    ) -> Outcome:
        """Revoke or reinstate one rank of a badge, or all."""
        action: Action = "revoke" if kind == Kind.REVOKED else "reinstate"
        decide = moderation.revoke if kind == Kind.REVOKED else moderation.reinstate
        with self._whole():
            outcome = decide(self.db, member, achievement, badge, rank, note, self._origin)
            ranks = tuple(dict.fromkeys(each.tier.rank for each in outcome.changes if each.kind == kind))
            entry = new_entry(action, achievement=called(achievement, badge), ranks=ranks)
            self._record(entry, member.id, (), achievement)
            return outcome

    def reset(self, achievement: Achievement, badge: Badge) -> list[Change]:
        """Judge everyone by a badge's ladder of today alone."""
        with self._whole():
            if self.db.host.manages_people:
                record_ladders(self.db, self._registry.within(self.db))
                end_earlier_tiers(self.db, badge)
                entry = new_entry(
                    "reset", achievement=called(achievement, badge), thresholds=ladder_of(badge)
                )
                record(self.db, Recorded(entry, achievement_id=achievement.id))
            return reset_tiers(self.db, achievement, badge, self._origin)


def erase_member(db: Database, member: Member, settings: Settings, origin: Origin) -> set[str]:
    """Erase a member, also from earlier entries, and return the digests that they were known by."""
    people, before = People(db), erasure.erased_digests(db)
    own = people.identities(people.of(member.id))
    name_entries(db, leaving=[member.id])
    privacy.erase(db, member, settings, origin)
    return erasure.erased_digests(db).difference(before).union(own)


def end_earlier_tiers(db: Database, badge: Badge) -> None:
    """Let no work earn a badge's retired tiers any more."""
    own = t.retired_tiers.c.tier_id.in_([tier.id for tier in badge.tiers])
    db.execute(t.retired_tiers.update().where(own).values(earned_until=None))


def record_newcomers(db: Database) -> None:
    """Add an entry for each member whom a command has added. Its digests find them in a later history."""
    known = recorded(db)
    for row in db.execute(SIGNATURES.where(t.signatures.c.salt.is_not(None))).all():
        entry = new_entry("add", salt=row.salt)
        if entry.key not in known:
            digests = entry.digests(sorted(key_digests(Identity(row.raw_name, row.raw_email), by_name=True)))
            record(db, Recorded(entry.but(identities=digests), signature_id=row.id))
