"""Reads stored signatures, and says who each names under today's mailmaps and bot list."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

import sqlalchemy as sa

from achievements_pipeline.boost.credits import colleagues_of
from achievements_pipeline.names import Identity, address, behind_relay, full_name, is_nobody
from achievements_pipeline.people.bots import (
    THANKED_TOOLS,
    Bots,
    is_a_bare_assistant,
    is_called_a_bot,
    is_named_for,
)
from achievements_pipeline.people.records import load_records
from achievements_pipeline.people.signature import Signature, aliases_in
from achievements_pipeline.readers.identity.mailmaps import Mailmaps, Verdict
from achievements_pipeline.readers.identity.signatures import Signatures
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, Row


@dataclass(frozen=True)
class ResolvedAliases:
    """The signatures, by id."""

    rows: dict[int, Row]
    signatures: dict[int, Signature]
    bots: set[int]
    no_ones: set[int]
    """Those that earn for no one: bots, placeholders, and those that a mailmap gives to an erased member."""
    colleagues: dict[int, list[set[int]]]


def resolve_aliases(
    db: Database, settings: Settings, mailmaps: Mailmaps, ids: Collection[int] | None
) -> ResolvedAliases:
    """Judge these signatures, or all. Nothing is written."""
    stored = sa.select(t.signatures, t.signed_in.label("signed_in")).order_by(t.signatures.c.id)
    rows = {row.id: row for row in db.execute(stored.where(db.among(t.signatures.c.id, ids)))}
    written = {n: Identity(row.raw_name, row.raw_email) for n, row in rows.items()}
    mailmaps.judge_among({(rows[n].repository_id, raw) for n, raw in written.items()})
    bots, tools, erasures = Bots(settings.bots), Bots(THANKED_TOOLS), Signatures(db, settings)
    records, resolved = (
        load_records(db, rows, ids),
        ResolvedAliases(rows, {}, set(), set(), colleagues_of(db, rows)),
    )

    is_a_bot = cache(bots.__contains__)
    named = (
        who
        for who in set(written.values())
        if who.name[:1].isupper() and not (is_called_a_bot(who) or is_a_bot(who))
    )
    personal = {address(who.email) for who in named} - {None}

    @cache
    def is_bot(raw: Identity, identity: Identity, is_mention: bool) -> bool:
        is_listed = (
            is_a_bot(identity)
            or is_a_bot(raw)
            or (is_mention and (identity in tools or is_a_bare_assistant(identity)))
        )
        is_listed |= is_called_a_bot(identity) and address(raw.email) not in personal
        return is_listed and not (bots.spares(identity) or bots.spares(raw))

    for n, row in rows.items():
        raw, is_mention = behind_relay(written[n]), row.signed_in in t.MENTIONED_IN
        verdict = mailmaps.verdict(row.repository_id, written[n], Identity(row.mapped_name, row.mapped_email))
        if verdict.identity != raw and erasures.is_erased(verdict.identity, by_name=False):
            verdict = Verdict(raw, None)
            resolved.no_ones.add(n)
        identity = verdict.identity
        is_the_projects = is_named_for(identity, records[n].project)
        if (is_the_projects and not bots.spares(identity)) or is_bot(raw, identity, is_mention):
            resolved.bots.add(n)
        if n in resolved.bots or is_nobody(identity):
            resolved.no_ones.add(n)
        resolved.signatures[n] = Signature(
            *(n, identity, row.signed_in == "commit"),
            is_mention=is_mention,
            uses=records[n].uses,
            record=records[n],
            written=None if raw == identity else raw,
            mailmap=verdict.mailmap,
            repository=row.repository_id,
            aliases=aliases_in(row.aliases),
        )
    _add_bots_other_names(resolved, bots)
    return resolved


def _add_bots_other_names(resolved: ResolvedAliases, bots: Bots) -> None:
    """A mere login is a bot's too, on an address that a bot mostly uses."""
    lead: Counter[str | None] = Counter()
    for n, each in resolved.signatures.items():
        lead[address(each.identity.email)] += each.uses if n in resolved.bots else -each.uses
    for n, each in resolved.signatures.items():
        email = address(each.identity.email)
        is_a_login = each.identity.name.islower() and not full_name(each.identity.name)
        if email and lead[email] > 0 and is_a_login and not bots.spares(each.identity):
            resolved.bots.add(n)
            resolved.no_ones.add(n)
