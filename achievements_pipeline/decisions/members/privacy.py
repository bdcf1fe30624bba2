"""A member's own wishes: to be called by a name, to be off the pages, or to be erased for good."""

from dataclasses import dataclass

import sqlalchemy as sa

from achievements_pipeline.boost.erasure import reviews_by, scrub_reviews, take_name_out_of_reviews
from achievements_pipeline.decisions.grants.transfer import erase_grants
from achievements_pipeline.decisions.members.locks import changing_members, require_members
from achievements_pipeline.decisions.members.redaction import scrub_notes, scrub_work
from achievements_pipeline.engine.journal.origin import Origin
from achievements_pipeline.engine.journal.write_events import record_decision
from achievements_pipeline.errors import UsageError
from achievements_pipeline.names import Identity, is_nobody, login_in
from achievements_pipeline.people.directory import Member, load_members
from achievements_pipeline.people.display_names import is_numbered, name_members
from achievements_pipeline.people.members import refresh_links
from achievements_pipeline.people.signature import aliases_in
from achievements_pipeline.readers.identity.erased import Erased, digest_of
from achievements_pipeline.readers.identity.mailmaps import store_mailmap, stored_mailmaps
from achievements_pipeline.readers.identity.name_filter import in_use_by, keys_in_text
from achievements_pipeline.readers.identity.parser import tidy_identity
from achievements_pipeline.readers.identity.signatures import Signatures, key_digests
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database


def set_hidden(db: Database, member: Member, origin: Origin, *, hidden: bool) -> None:
    """Keep a member off the pages and leaderboards, or show them again. They go on earning."""
    with changing_members(db):
        db.execute(t.members.update().where(t.members.c.id == member.id).values(hide_badges=hidden))
        record_decision(db, member.id, "hidden" if hidden else "shown again", origin)


def rename(db: Database, member: Member, name: str | None, origin: Origin) -> Member:
    """Show a member under this name, whatever their identities say. None brings back the usual one."""
    chosen = name and tidy_identity(name, "").name
    if name is not None and not (chosen and any(each.isalnum() for each in chosen) and "@" not in chosen):
        raise UsageError("Give a name with a letter in it, and no address.")
    with changing_members(db):
        require_members(db, member)
        db.execute(t.members.update().where(t.members.c.id == member.id).values(chosen_name=chosen))
        name_members(db)
        record_decision(db, member.id, "renamed" if chosen else "given the usual name again", origin)
        return load_members(db, [member.id])[member.id]


@dataclass(frozen=True)
class Holdings:
    """What an erasure would remove."""

    identities: tuple[str, ...]
    grants: int
    ranks: int


def _selves(db: Database, member: Member) -> list[int]:
    """List the member, and any former member all of whose identities a mailmap has moved to them."""
    signed, members = t.signatures.c, t.members.c
    own = db.execute(
        sa.select(*signed["former_user_id", "raw_email", "email"]).where(signed.user_id == member.id)
    ).all()
    remaining = sa.select(sa.func.coalesce(signed.user_id, signed.former_user_id, 0))
    addresses = {email.lower() for _, *emails in own for email in emails if email}
    is_theirs = members.id.in_({row.former_user_id for row in own} - {None}) | members.email.in_(addresses)
    emptied = sa.select(members.id).where(is_theirs, members.id.not_in(remaining), members.id != member.id)
    return [member.id, *db.execute(emptied).scalars()]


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
        forms = {Identity(row.raw_name, row.raw_email) for row in rows} | {
            Identity(row.name, row.email) for row in rows
        }
        shown = sa.select(*t.members.c["display_name", "email"]).where(t.members.c.id.in_(selves))
        forms |= {Identity("" if is_numbered(name) else name, email) for name, email in db.execute(shown)}
        forms |= {Identity("", alias) for row in rows for alias in aliases_in(row.aliases) or ()}
        others = sa.select(*signed["name", "email"]).where(
            signed.id.not_in(theirs), signed.user_id.is_not(None)
        )
        remaining = {Identity(*row) for row in db.execute(others)}
        _keep_out(db, forms, remaining)

        reviews = reviews_by(db, theirs)
        erase_grants(db, selves)
        for column in t.SIGNED_WORK:
            db.execute(column.table.delete().where(column.in_(theirs)))
        for table in (t.signature_keys, t.clues):
            db.execute(table.delete().where(table.c.signature_id.in_(theirs)))
        db.execute(t.signatures.delete().where(signed.id.in_(theirs)))
        for table in (t.awards, t.badge_events, t.run_changes, t.pending_pairs):
            db.execute(table.delete().where(table.c.user_id.in_(selves)))
        signatures = Signatures(db, settings)
        take_name_out_of_reviews(db, reviews, signatures)
        for repository_id, mailmap in stored_mailmaps(db).items():
            store_mailmap(db, repository_id, signatures.learn_from(mailmap))
        refresh_links(db)
        db.execute(t.members.delete().where(t.members.c.id.in_(selves)))
        record_decision(db, member.id, "erased", origin)
        erased = Erased.load(db)
        scrub_notes(db, forms, remaining, erased)
        scrub_work(db, erased)
        scrub_reviews(db, erased)


def _keep_out(db: Database, forms: set[Identity], remaining: set[Identity]) -> None:
    """Store the digests of their keys. An address that someone else uses too must not keep that one out."""
    digests = {digest for form in forms if not is_nobody(form) for digest in key_digests(form, by_name=True)}
    digests -= {digest for who in remaining for digest in key_digests(who, by_name=False)}
    repositories = db.execute(sa.select(t.repositories.c.name)).scalars()
    is_in_use = in_use_by(
        [*repositories, *(each for who in remaining for each in (who.name, login_in(who.email)))]
    )
    digests |= {digest_of(key) for form in forms for key in keys_in_text(form) if not is_in_use(key)}
    db.execute(db.insert_rows(t.erased_keys, ("digest",), [(digest,) for digest in sorted(digests)]))
