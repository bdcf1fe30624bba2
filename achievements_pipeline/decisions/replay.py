"""Carries out an entry that this database lacks. Its work may be granted already, or not yet."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property

import sqlalchemy as sa

from achievements_pipeline.decisions import erasure
from achievements_pipeline.decisions.badges import moderation
from achievements_pipeline.decisions.badges.reset import reset_tiers
from achievements_pipeline.decisions.decide import end_earlier_tiers, erase_member
from achievements_pipeline.decisions.earlier_ranks import award_earlier_tiers
from achievements_pipeline.decisions.entry import KEY_ACTIONS, Entry, today
from achievements_pipeline.decisions.grants import by_hand
from achievements_pipeline.decisions.ladders import is_declared, note_retired_tiers
from achievements_pipeline.decisions.members import privacy
from achievements_pipeline.decisions.members.locks import tie
from achievements_pipeline.decisions.members.merge import merge
from achievements_pipeline.decisions.members.newcomers import admit
from achievements_pipeline.decisions.members.redaction import scrub_work
from achievements_pipeline.decisions.members.split import split, tell_apart
from achievements_pipeline.decisions.people import SIGNATURES, People, identity_of
from achievements_pipeline.decisions.record import Recorded
from achievements_pipeline.decisions.settings_history import Version, earlier_versions
from achievements_pipeline.decisions.work import WorkOf
from achievements_pipeline.engine.badges.awards import NOT_REVOKED
from achievements_pipeline.engine.badges.plan import awards_of
from achievements_pipeline.engine.badges.tiers import set_tiers
from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.journal.origin import Origin
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.errors import PipelineError, UsageError
from achievements_pipeline.names import Identity, keys
from achievements_pipeline.people.directory import Member, load_members
from achievements_pipeline.people.groups import group_signatures
from achievements_pipeline.people.identities import attached_signatures
from achievements_pipeline.readers.identity.erased import Erased, digest_of
from achievements_pipeline.rules.catalogue import Achievement, Badge, normal_slug
from achievements_pipeline.rules.from_settings import new_slug
from achievements_pipeline.rules.ranks import State
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import now
from achievements_pipeline.store.database import Database

_ADD_OLD_WORK = ("merge", "split", "different", "grant", "revalidate")

Found = dict[int, int]
"""Signatures, each with its member."""


class Replay:
    """Carries out entries on one database, one after the other."""

    def __init__(self, db: Database, settings: Settings, origin: Origin) -> None:
        self.db, self._settings = db, settings
        self.origin = replace(origin, actor=settings.decisions.name)
        self.registry, self.people = Registry.of(settings).within(db), People(db)
        self._erasable = erasure.Erasable(db)
        self._note = f"As {settings.decisions.name} says"

    @cached_property
    def history(self) -> list[Version]:
        """The earlier versions of the settings."""
        return earlier_versions(self._settings.declared_in)

    def badge_of(self, entry: Entry) -> tuple[Achievement, Badge] | None:
        """Find the badge that an entry names, also by a slug that it has had."""
        if not entry.achievement:
            return None
        catalogue = load_catalogue(self.db)
        try:
            return catalogue.badge(entry.achievement)
        except UsageError:
            slug = normal_slug(entry.achievement)
            earlier = (each.programme.declared.get(slug) for each in reversed(self.history))
            renamed = next((new_slug(each, self.registry.programme) for each in earlier if each), None)
        if not renamed:
            raise PipelineError(
                f"the settings declare no achievement {slug}; correct it, or delete the entry"
            )
        return catalogue.badge(renamed)

    def carry_out(self, entry: Entry) -> Recorded:
        """Carry out an entry, in the caller's transaction, unless it has to wait for something to be read."""
        if entry.action == "erase":
            return self.erase(Recorded(entry))
        if entry.action in KEY_ACTIONS:
            return Recorded(entry)
        if entry.action == "add":
            return self._add(entry)
        which = self.badge_of(entry)
        found, others = (self.people.find(entry, each) for each in (entry.identities, entry.other_identities))
        if which and entry.action in ("tiers", "reset"):
            self._ladder(entry, *which)
        elif not found or (entry.other_identities and not others):
            return Recorded(entry, is_applied=False)
        elif which is None:
            self._of_people(entry, found, others)
        elif entry.action == "grant":
            self._grant(entry, found, which[0])
        elif entry.ranks:
            self._revoke(entry, found, *which)
        elif not self._invalidate(entry, found, which[0]):
            return Recorded(entry, is_applied=False)
        if entry.action in _ADD_OLD_WORK:
            members = self.people.owners(found | others).values()
            award_earlier_tiers(self.db, self.registry, set(members), self.origin)
        return Recorded(entry, True, next(iter(found), None), next(iter(others), None), which and which[0].id)

    def _member(self, member_id: int) -> Member:
        return load_members(self.db, [member_id])[member_id]

    def _of_people(self, entry: Entry, found: Found, others: Found) -> None:
        db, (first, *rest) = (
            self.db,
            self.people.members(found | others if entry.action == "merge" else found),
        )
        if entry.action == "merge":
            for member_id in rest:
                merge(db, self._member(first), self._member(member_id), self.origin)
            tie(db, [first], "merge")
        elif entry.action in ("split", "different") and others:
            self._part(found, others)
            one, other = (next(iter(self.people.owners(each).values())) for each in (found, others))
            if one != other:
                tell_apart(db, self._member(one), self._member(other), self.origin)
        elif entry.action == "rename":
            opened = entry.opened(identity_of(self.people.rows[n]) for n in found)
            if not opened.sealed_name:
                privacy.rename(db, self._member(first), opened.name or None, self.origin)
        elif entry.action in ("hide", "show"):
            for member_id in (first, *rest):
                privacy.set_hidden(db, self._member(member_id), self.origin, hidden=entry.action == "hide")

    def _part(self, staying: Collection[int], leaving: Collection[int]) -> dict[int, Member]:
        """Split each member who has signatures of both sides, and return the new ones by the old one's id.

        A signature that came after the decision goes to the side that it would have joined.
        """
        owners = self.people.owners(staying), self.people.owners([n for n in leaving if n not in staying])
        sides, made = {n: side for side, own in enumerate(owners, 1) for n in own}, {}
        for member_id in sorted(set(owners[0].values()).intersection(owners[1].values())):
            own = [
                replace(each, member_id=sides.get(each.id))
                for each in attached_signatures(self.db)
                if each.member_id == member_id
            ]
            groups = group_signatures(own, {}, by_name=self._settings.join_by_name, apart=[frozenset((1, 2))])
            chosen = [each.id for group in groups if 2 in group.member_ids for each in group.signatures]
            made[member_id] = split(
                self.db, self._member(member_id), chosen, self.origin, self.registry
            ).member
        return made

    def erase(self, decision: Recorded) -> Recorded:
        """Erase whoever fits, of those who came since the entry was last checked."""
        db, entry, known = self.db, decision.entry, set[str]()
        for member_id, (leaving, staying) in self._erasable.find(
            entry, decision.last_signature_id or 0
        ).items():
            member = self._part(staying, leaving).get(member_id) or self._member(member_id)
            known |= erase_member(db, member, self._settings, self.origin)
        if decision.last_signature_id is None:
            # Others' titles may still name someone whose own work is in no history any more.
            unknown = set(entry.identities).difference(entry.digests(known | erasure.erased_digests(db)))
            if rows := [(f"{entry.salt} {digest}",) for digest in sorted(unknown)]:
                db.execute(db.insert_rows(t.erased_keys, ("digest",), rows))
                scrub_work(db, Erased.load(db))
        return decision._replace(last_signature_id=erasure.last_signature(self.db))

    def _add(self, entry: Entry) -> Recorded:
        """The file has no address, but the history may have it, or the name that was replaced."""
        if not entry.name:  # they are hidden or erased
            return Recorded(entry, is_applied=False)
        name, email = entry.name, ""
        for row in self.db.execute(SIGNATURES).all() if entry.identities else ():
            for key in keys(Identity(row.raw_name, row.raw_email), by_name=True):
                if entry.digest(digest_of(key)) in entry.identities:
                    email = key.value if key.kind == "address" else email
                    is_known = (
                        entry.digest(digest_of(keys(Identity(name), by_name=True)[-1])) in entry.identities
                    )
                    name = row.raw_name if key.kind == "full name" and not is_known else name
        if "@" in name:
            raise PipelineError("name holds an address; give a name alone")
        try:
            admit(self.db, self._settings, Identity(name, email), entry.salt)
        except UsageError:
            raise PipelineError("name is that of a bot, or of someone who was erased") from None
        own = sa.select(t.signatures.c.id).where(t.signatures.c.salt == entry.salt)
        return Recorded(entry, signature_id=self.db.scalar(own))

    def _grant(self, entry: Entry, found: Found, achievement: Achievement) -> None:
        wanted = by_hand.ManualGrant(self._member(self.people.members(found)[0]), achievement, self._note)
        [grant_id] = by_hand.grant(self.db, [wanted], self.origin).grant_ids
        # A time of day tells it from the grants of other entries, and its day is all that is shown.
        given_at = datetime.combine(entry.date or today(), now().time(), UTC)
        self.db.execute(t.grants.update().where(t.grants.c.id == grant_id).values(created_at=given_at))

    def _invalidate(self, entry: Entry, found: Found, achievement: Achievement) -> bool:
        db, is_found, valid = self.db, False, entry.action == "revalidate"
        for member_id in dict.fromkeys(found.values()):
            work = WorkOf(db, member_id, achievement, self.registry.behind(achievement.slug))
            if (piece := work.find(entry)) is None:
                continue
            is_found = True
            if (piece in work.invalidated) == valid:
                grant_id = work.grant_ids.get(piece) or by_hand.grant_work(
                    db, member_id, achievement, str(piece)
                )
                member = self._member(member_id)
                by_hand.set_validity(
                    db, member, achievement, [str(grant_id)], self._note, self.origin, valid=valid
                )
        return is_found

    def _revoke(self, entry: Entry, found: Found, achievement: Achievement, badge: Badge) -> None:
        db, is_revoking = self.db, entry.action == "revoke"
        decide: Callable[..., object] = moderation.revoke if is_revoking else moderation.reinstate
        for member in map(self._member, self.people.members(found)):
            for rank in entry.ranks:
                own = awards_of(db, achievement, [member.id]).get((member.id, badge.id), [])
                states = {award.tier.id: award.state for award in own if award.tier.rank == rank}
                if (State.REVOKED in states.values()) == is_revoking:
                    continue
                if (
                    not is_revoking
                    or State.HELD in states.values()
                    or self._hold(member, badge, rank, states)
                ):
                    decide(db, member, achievement, badge, rank, self._note, self.origin)

    def _hold(self, member: Member, badge: Badge, rank: str, awarded: Mapping[int, str]) -> bool:
        """Give a member a rank for the moment, so that it can be revoked before any sweep awards it."""
        tiers = sorted((tier for tier in badge.tiers if tier.rank == rank), key=lambda tier: tier.is_active)
        if not tiers:
            return False
        own = {"user_id": member.id, "badge_id": badge.id, "tier_id": tiers[-1].id}
        if tiers[-1].id in awarded:
            self.db.execute(t.awards.update().filter_by(**own).values(NOT_REVOKED))
        else:
            self.db.execute(t.awards.insert().values(awarded_at=now(), **own, **NOT_REVOKED))
        return True

    def _ladder(self, entry: Entry, achievement: Achievement, badge: Badge) -> None:
        if entry.action == "reset":
            end_earlier_tiers(self.db, badge)
            reset_tiers(self.db, achievement, badge, self.origin)
        elif entry.thresholds and not is_declared(self.registry.programme, achievement):
            set_tiers(self.db, achievement, badge, entry.thresholds, self.origin)
            note_retired_tiers(self.db, badge, [entry])
