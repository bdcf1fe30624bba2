"""Makes two members one. Every decision that a person made on either is kept."""

from collections.abc import Iterable

import sqlalchemy as sa

from achievements_pipeline.decisions.badges.recalculation import settle
from achievements_pipeline.decisions.grants.transfer import merge_grants
from achievements_pipeline.decisions.members.locks import changing_members, require_members, tie
from achievements_pipeline.engine.badges.awards import NOT_REVOKED
from achievements_pipeline.engine.journal.origin import Cause, Origin
from achievements_pipeline.engine.journal.write_events import record_decision, record_events
from achievements_pipeline.people.directory import Member
from achievements_pipeline.people.members import refresh_links
from achievements_pipeline.people.suggestions import Suggestion, suggest_merges
from achievements_pipeline.rules.catalogue import Catalogue, Tier
from achievements_pipeline.rules.ranks import Change, Kind, State
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, all_but_first

# Of two awards of one tier, a person's revocation stays, and else the one that is held.
_award_precedence = sa.case(
    (t.awards.c.revocation_source == State.REVOKED.value, 0), (t.awards.c.revoked_at.is_(None), 1), else_=2
)


def merge(db: Database, keep: Member, other: Member, origin: Origin) -> list[Change]:
    """Move the other member's identities, grants and ranks to the kept one, and recalculate."""
    with changing_members(db) as catalogue:
        require_members(db, keep, other)
        cause = Cause(origin, f"a merge with member {other.id}")
        _merge(db, keep.id, other.id, cause)
        refresh_links(db)
        return recalculate_members(db, catalogue, [keep.id], cause)


def merge_certain(db: Database, origin: Origin, *, by_name: bool) -> list[Suggestion]:
    """Merge every pair that is certain, and return those pairs."""
    merged: list[Suggestion] = []
    cause = Cause(origin, "a merge")
    with changing_members(db) as catalogue:
        # Asked again before anyone's second merge, so that a chain never joins two whom a person split.
        while certain := [s for s in suggest_merges(db, by_name=by_name) if s.is_certain]:
            touched: set[int] = set()
            for pair in certain:
                if touched.isdisjoint(two := (pair.keep.id, pair.other.id)):
                    touched.update(two)
                    _merge(db, *two, cause)
                    merged.append(pair)
        refresh_links(db)
        recalculate_members(db, catalogue, {s.keep.id for s in merged}, cause)
    return merged


def recalculate_members(
    db: Database, catalogue: Catalogue, members: Iterable[int], cause: Cause
) -> list[Change]:
    """Settle every pair of these members."""
    chosen = list(members)
    return [change for a in catalogue.achievements for change in settle(db, a, chosen, cause).changes]


def _merge(db: Database, keep: int, other: int, cause: Cause) -> None:
    absorb(db, keep, other, cause)
    record_decision(db, keep, f"merged with member {other}", cause.origin)
    tie(db, [keep], "merge")


def absorb(db: Database, keep: int, other: int, cause: Cause) -> None:
    """Give one member all that the other has, and delete the other. The caller holds every lock."""
    merge_grants(db, keep, other)
    twins = all_but_first(
        t.awards, t.awards.c.user_id.in_([keep, other]), same=("tier_id",), by=_award_precedence
    )
    db.execute(t.awards.delete().where(twins))
    db.execute(t.pending_pairs.delete().where(t.pending_pairs.c.user_id == other))
    references = (
        *(table.c.user_id for table in (t.awards, t.badge_events, t.run_changes, t.signatures)),
        *(table.c.user_id for table in (t.member_events, t.moves)),
        *t.signatures.c["former_user_id", "split_from_id"],
        *t.different.c["user_id", "other_id"],
    )
    for column in references:
        db.execute(column.table.update().where(column == other).values({column: keep}))
    _spread_revocations(db, keep, cause)
    member = t.members.c
    gone = t.members.delete().where(member.id == other).returning(member.hide_badges, member.chosen_name)
    is_hidden, name = db.execute(gone).one()
    wishes = {"chosen_name": sa.func.coalesce(member.chosen_name, name)} | (
        {"hide_badges": True} if is_hidden else {}
    )
    db.execute(t.members.update().where(member.id == keep).values(wishes))


def _spread_revocations(db: Database, member_id: int, cause: Cause) -> None:
    """A person revokes a rank, which the other member may have held under another threshold."""
    own = (
        sa.select(t.awards, *t.tiers.c["rank", "threshold"])
        .select_from(t.awards.join(t.tiers, t.tiers.c.id == t.awards.c.tier_id))
        .where(t.awards.c.user_id == member_id)
    )
    awards = db.execute(own.order_by(t.awards.c.id)).all()
    revoked = {(a.badge_id, a.rank): a for a in awards if a.revocation_source == State.REVOKED.value}
    for award in awards:
        if award.revoked_at is None and (decision := revoked.get((award.badge_id, award.rank))):
            copied = {column: getattr(decision, column) for column in NOT_REVOKED}
            db.execute(t.awards.update().where(t.awards.c.id == award.id).values(copied))
            tier = Tier(award.tier_id, award.badge_id, award.rank, award.threshold)
            record_events(db, [Change(Kind.REVOKED, member_id, tier, decision.count_at_revocation)], cause)
