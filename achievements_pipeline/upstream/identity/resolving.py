"""Gives each signature its member, under today's mailmaps and bot list.

A signature may thereby move to another member, so call this, and any import that does, within
`membership.invalidations.keeping_invalidations`.
"""

import hashlib
from collections import defaultdict

import sqlalchemy as sa

from achievements_pipeline.names import Identity, fold, is_nobody
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.upstream.identity.bots import THANKED_TOOLS, USUAL_BOTS, Bots
from achievements_pipeline.upstream.identity.grouping import Signature, group_signatures
from achievements_pipeline.upstream.identity.links import refresh_links
from achievements_pipeline.upstream.identity.mailmap import Mailmap
from achievements_pipeline.upstream.identity.signatures import UPSTREAM_LOCK

_RESOLVED = ("name", "email", "is_bot", "user_id", "former_user_id")


def import_members(db: Database, settings: Settings) -> None:
    """Resolve the signatures that the commits and the metadata brought, unless nothing has changed."""
    with db.lock(UPSTREAM_LOCK), db.transaction():
        digest = _inputs_digest(db, settings)
        if digest != db.scalar(sa.select(t.resolutions.c.digest)):
            resolve_members(db, settings)
            refresh_links(db)
            db.execute(t.resolutions.delete())
            db.execute(t.resolutions.insert().values(digest=digest))


def _inputs_digest(db: Database, settings: Settings) -> str:
    # Ids are never given out twice, so a table with the same count and highest id has the same rows.
    from_git = sa.select(t.signatures.c.id).where(t.signed_in != "csv")  # a file resolves its own
    tables = (from_git.subquery(), t.commits, t.credits, t.work)
    sizes = [tuple(db.execute(sa.select(sa.func.count(), sa.func.max(rows.c.id))).one()) for rows in tables]
    mapped = sa.select(*t.signatures.c["id", "mapped_name", "mapped_email"]).where(
        (t.signatures.c.mapped_name != t.signatures.c.raw_name)
        | (t.signatures.c.mapped_email != t.signatures.c.raw_email)
    )
    rules = (
        USUAL_BOTS,
        THANKED_TOOLS,
        settings.bots,
        settings.join_by_name,
        vars(Mailmap.from_file(settings.mailmap)),
    )
    return hashlib.sha256(repr((sizes, sorted(map(tuple, db.execute(mapped))), rules)).encode()).hexdigest()


def resolve_members(db: Database, settings: Settings) -> None:
    """Attach new and remapped signatures to members, or make new members, in the caller's transaction."""
    mailmap, bots = Mailmap.from_file(settings.mailmap), Bots(settings.bots)
    tools = Bots(THANKED_TOOLS)
    rows = db.execute(
        sa.select(t.signatures, t.signed_in.label("signed_in")).order_by(t.signatures.c.id)
    ).all()
    verdicts: dict[tuple[Identity, Identity], tuple[Identity, bool]] = {}
    resolved, people = {}, []
    for row in rows:
        raw, mapped = written = (
            Identity(row.raw_name, row.raw_email),
            Identity(row.mapped_name, row.mapped_email),
        )
        if written not in verdicts:
            identity = mailmap.find(raw) or mailmap.apply(mapped)
            verdicts[written] = identity, identity in bots or raw in bots
        (identity, is_bot), is_mention = verdicts[written], row.signed_in == "trailer"
        is_bot = is_bot or (is_mention and identity in tools)
        resolved[row.id] = identity, is_bot
        if not is_bot and not is_nobody(identity):
            former = row.user_id or row.former_user_id
            kept = row.user_id if identity == (row.name, row.email) else None
            if row.split_from_id:  # a person's split outlives any change to a mailmap
                kept = former
            people.append(Signature(row.id, identity, row.signed_in == "commit", kept, former, is_mention))

    member_of = {signature.id: signature.member_id for signature in people}
    if None in member_of.values():
        groups = group_signatures(people, _colleagues(db), by_name=settings.join_by_name)
        new_ids = iter(create_members(db, sum(group.member_id is None for group in groups)))
        for group in groups:
            member_of |= dict.fromkeys((s.id for s in group.signatures), group.member_id or next(new_ids))

    changed = []
    for row in rows:
        (identity, is_bot), member_id = resolved[row.id], member_of.get(row.id)
        former = row.user_id if row.user_id not in (None, member_id) else row.former_user_id
        values = (*identity, is_bot, member_id, None if former == member_id else former)
        if values != (row.name, row.email, row.is_bot, row.user_id, row.former_user_id):
            changed.append((row.id, *values))
    if changed:
        db.execute(db.update_rows(t.signatures, _RESOLVED, changed))


def create_members(db: Database, count: int) -> list[int]:
    """Add members with no name yet, and return their ids in order."""
    insert = db.insert_rows(t.members, ("email",), [("",)] * count, is_active=True, hide_badges=False)
    return sorted(db.execute(insert.returning(t.members.c.id)).scalars())


def _colleagues(db: Database) -> dict[int, list[set[int]]]:
    """For each signature in a file, list the committers' signatures of each library that it is named for."""
    committers: defaultdict[int, set[int]] = defaultdict(set)
    for signature_id, repository_id in db.execute(sa.select(*t.signatures.c["id", "repository_id"])):
        committers[repository_id].add(signature_id)

    shipped = t.library_versions
    credited = sa.select(t.credits.c.signature_id, shipped.c.repository_id).select_from(
        t.credits.join(shipped)
    )
    named_for = {
        (signature_id, repository_id) for signature_id, repository_id in db.execute(credited.distinct())
    }
    libraries = sa.select(*t.libraries.c["key", "name"], shipped.c.repository_id).select_from(
        t.libraries.join(shipped)
    )
    homes = {fold(word): home for *words, home in db.execute(libraries.distinct()) for word in words}
    submitted = sa.select(t.review_submitters.c.commitauthor_id, t.reviews.c.submission)
    for signature_id, submission in db.execute(submitted.select_from(t.review_submitters.join(t.reviews))):
        if home := homes.get(fold(submission.partition("(")[0])):
            named_for.add((signature_id, home))

    colleagues = defaultdict(list)
    for signature_id, repository_id in sorted(named_for):
        colleagues[signature_id].append(committers[repository_id])
    return colleagues
