"""Hides a member from the public pages, or erases them for good."""

from dataclasses import dataclass

import sqlalchemy as sa

from achievements_pipeline.engine.directory import Member
from achievements_pipeline.engine.grants.moving import change_key, erase_grants
from achievements_pipeline.engine.journal.origin import Origin
from achievements_pipeline.engine.journal.write_events import record_decision
from achievements_pipeline.membership.guard import changing_members
from achievements_pipeline.names import Identity, is_nobody
from achievements_pipeline.rules.reviews import fingerprint
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.upstream.files.reviews import delete_reviews, submitters_text
from achievements_pipeline.upstream.identity.links import refresh_links
from achievements_pipeline.upstream.identity.signatures import Signatures, key_digests


def set_hidden(db: Database, member: Member, origin: Origin, *, hidden: bool) -> None:
    """Keep a member off the pages and leaderboards, or show them again. They go on earning."""
    with changing_members(db):
        db.execute(t.members.update().where(t.members.c.id == member.id).values(hide_badges=hidden))
        record_decision(db, member.id, "hidden" if hidden else "shown again", origin)


@dataclass(frozen=True)
class Holdings:
    """What an erasure would remove."""

    identities: tuple[str, ...]
    grants: int
    ranks: int


def _selves(db: Database, member: Member) -> list[int]:
    """List the member, and any former member all of whose identities a mailmap has moved to them."""
    signed, remaining = t.signatures.c, t.signatures.alias()
    emptied = sa.select(signed.former_user_id).where(
        signed.user_id == member.id,
        signed.former_user_id.is_not(None),
        ~sa.exists().where(remaining.c.user_id == signed.former_user_id),
    )
    return [member.id, *db.execute(emptied.distinct()).scalars()]


def holdings(db: Database, member: Member) -> Holdings:
    """List a member's identities, and count their grants and ranks."""
    selves = _selves(db, member)
    written = sa.select(*t.signatures.c["raw_name", "raw_email"]).where(t.signatures.c.user_id == member.id)
    return Holdings(
        tuple(sorted({str(Identity(*row)) for row in db.execute(written)})),
        db.count(t.grants, t.grants.c.user_id.in_(selves)),
        db.count(t.awards, t.awards.c.user_id.in_(selves), t.awards.c.revoked_at.is_(None)),
    )


def erase(db: Database, member: Member, settings: Settings, origin: Origin) -> None:
    """Remove a member's names, addresses, work, grants and badges. Only digests stay, to keep them out."""
    signed = t.signatures.c
    with changing_members(db):
        selves = _selves(db, member)
        theirs = sa.select(signed.id).where(
            sa.func.coalesce(signed.user_id, signed.former_user_id) == member.id
        )
        rows = db.execute(sa.select(t.signatures).where(signed.id.in_(theirs))).all()
        forms = {
            Identity(*form) for row in rows for form in ((row.raw_name, row.raw_email), (row.name, row.email))
        }
        digests = {
            d
            for form in forms
            if not is_nobody(form)
            for d in key_digests(form, by_name=settings.join_by_name)
        }
        db.execute(db.insert_rows(t.erased_keys, ("digest",), [(digest,) for digest in sorted(digests)]))

        submitted = t.review_submitters.c
        reviews = set(
            db.execute(sa.select(submitted.review_id).where(submitted.commitauthor_id.in_(theirs))).scalars()
        )
        erase_grants(db, selves)
        for column in t.SIGNED_WORK:
            db.execute(column.table.delete().where(column.in_(theirs)))
        db.execute(t.signatures.delete().where(signed.id.in_(theirs)))
        for table in (t.awards, t.badge_events, t.run_changes, t.pending_pairs):
            db.execute(table.delete().where(table.c.user_id.in_(selves)))
        _take_name_out_of_reviews(db, reviews, Signatures(db, settings))
        refresh_links(db)
        db.execute(t.members.delete().where(t.members.c.id.in_(selves)))
        record_decision(db, member.id, "erased", origin)


def _take_name_out_of_reviews(db: Database, review_ids: set[int], signatures: Signatures) -> None:
    """A shared review names its submitters, and so does the key of each of their grants."""
    for review in db.execute(sa.select(t.reviews).where(db.among(t.reviews.c.id, review_ids))).all():
        others = submitters_text(review.submitter_raw, signatures)
        if not others:
            delete_reviews(db, [review.id])
            continue
        db.execute(t.reviews.update().where(t.reviews.c.id == review.id).values(submitter_raw=others))
        old, new = (
            fingerprint(review.submission, by, review.review_dates) for by in (review.submitter_raw, others)
        )
        change_key(db, old, new)
