"""Lists a member's identities, and why each is theirs."""

from collections import defaultdict
from dataclasses import dataclass, replace

import sqlalchemy as sa

from achievements_pipeline.names import Identity, Key, behind_relay
from achievements_pipeline.people.directory import Member, require_standalone
from achievements_pipeline.people.groups import group_signatures
from achievements_pipeline.people.links import links_between
from achievements_pipeline.people.records import load_records
from achievements_pipeline.people.signature import Signature, aliases_in
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database

_WEIGHED = "evidence"
_FOUND_IN = {
    **{"commit": "commits", "trailer": "trailers", "tag": "tags"},
    **{"metadata": "metadata", "csv": "a file", "grant": "a grant"},
    **{"list": "a list", "account": "a forge", "owners": "CODEOWNERS"},
}


@dataclass(frozen=True)
class KnownAs:
    """One name and address as it was written, which is what `split` takes."""

    identity: str
    uses: int
    """Commits, credits in metadata, mentions, and work on lists and forges."""
    found_in: tuple[str, ...]
    reason: str


def attached_signatures(db: Database) -> list[Signature]:
    """Read the signatures that have a member, as the last release judged them."""
    stored = sa.select(t.signatures, t.signed_in.label("signed_in")).where(
        t.signatures.c.user_id.is_not(None)
    )
    rows = {row.id: row for row in db.execute(stored.order_by(t.signatures.c.id))}
    found, records = [], load_records(db, rows, None)
    for row in rows.values():
        identity, raw = Identity(row.name, row.email), Identity(row.raw_name, row.raw_email)
        is_mapped = identity != behind_relay(raw)
        found.append(
            Signature(
                *(row.id, identity, row.signed_in == "commit", row.user_id),
                is_mention=row.signed_in in t.MENTIONED_IN,
                uses=records[row.id].uses,
                record=records[row.id],
                written=behind_relay(raw) if is_mapped else None,
                mailmap=row.repository_id or 0 if is_mapped else None,
                repository=row.repository_id,
                aliases=aliases_in(row.aliases),
            )
        )
    return found


def identities_of(db: Database, member: Member, *, by_name: bool) -> list[KnownAs]:
    """List them from the most used on, each with what links it to one that stands above it."""
    require_standalone(db)
    signed = t.signatures.c
    with db.snapshot():
        everyone = attached_signatures(db)
        rows = sa.select(*signed["id", "raw_name", "raw_email"], t.signed_in).where(
            signed.user_id == member.id
        )
        written = {n: (Identity(name, email), place) for n, name, email, place in db.execute(rows)}
        notes = db.execute(sa.select(t.member_events.c.note).where(t.member_events.c.user_id == member.id))
        was_merged = any(note.startswith("merged with") for note in notes.scalars())
    alike: defaultdict[Identity, list[Signature]] = defaultdict(list)
    for each in everyone:
        if each.id in written:
            alike[written[each.id][0]].append(each)
    linked_by: defaultdict[Identity, dict[Key, None]] = defaultdict(dict)
    for first, other, key in links_between(everyone, by_name=by_name):
        if first.id in written and other.id in written:
            for each in (first, other):
                linked_by[written[each.id][0]][key] = None

    afresh = group_signatures([replace(each, member_id=None) for each in everyone], {}, by_name=by_name)
    for match in (match for group in afresh for match in group.matches):
        if match.one.id in written and match.other.id in written:
            for each in (match.one, match.other):
                linked_by[written[each.id][0]][Key(_WEIGHED, match.reason)] = None

    waiting = sorted(alike, key=lambda who: (-sum(each.uses for each in alike[who]), who))
    listed: dict[Identity, str] = {}
    while waiting:
        linked = (
            (who, key, it)
            for who in waiting
            for key in linked_by[who]
            for it in listed
            if key in linked_by[it]
        )
        who, shared, above = next(linked, (waiting[0], None, None))
        waiting.remove(who)
        if shared and shared.kind == _WEIGHED:
            listed[who] = f"one person with {above}: {shared.value}"
        elif shared:
            listed[who] = (
                f"the same {'name and address' if shared.kind == 'identity' else shared.kind} as {above}"
            )
        else:
            listed[who] = _unlinked(alike[who], was_merged=was_merged) if listed else "the most used"
    return [
        KnownAs(
            str(who),
            sum(each.uses for each in alike[who]),
            tuple(
                dict.fromkeys(_FOUND_IN.get(at, at) for _, at in (written[each.id] for each in alike[who]))
            ),
            "; ".join(
                [*dict.fromkeys(f"a mailmap gives {s.identity}" for s in alike[who] if s.written), reason]
            ),
        )
        for who, reason in listed.items()
    ]


def _unlinked(signatures: list[Signature], *, was_merged: bool) -> str:
    if was_merged:
        return "a person merged them"
    if not any(each.is_committer or each.is_mention for each in signatures):
        return "the one committer of its library with that initial and last name"
    return "it joined under an earlier mailmap or setting, and a decision about the member keeps it"
