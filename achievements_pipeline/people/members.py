"""Gives each signature its member, under today's mailmaps and bot list.

A signature may thereby move to another member, so call this, and any import that does, within
`engine.invalidations.keeping_invalidations`.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

import sqlalchemy as sa

from achievements_pipeline.boost.credits import refresh_credits
from achievements_pipeline.names import Identity
from achievements_pipeline.people.aliases import ResolvedAliases, resolve_aliases
from achievements_pipeline.people.assignment import Stored, assign_members
from achievements_pipeline.people.display_names import name_members
from achievements_pipeline.people.neighbours import neighbours, store_keys
from achievements_pipeline.people.traits import traits_of_identity
from achievements_pipeline.readers.copies import find_copies
from achievements_pipeline.readers.identity.mailmap import Mailmap
from achievements_pipeline.readers.identity.mailmaps import Mailmaps
from achievements_pipeline.readers.identity.signatures import UPSTREAM_LOCK
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.changes import StepChanges, note_changes
from achievements_pipeline.store.columns import now
from achievements_pipeline.store.database import Database

_AT_ONCE = 10_000
_RESOLVED = ("name", "email", "is_bot", "is_mailmapped", "user_id", "former_user_id")


def import_members(db: Database, settings: Settings) -> None:
    """Resolve the signatures that the readers have touched, and so find the copies."""
    with db.lock(UPSTREAM_LOCK), db.transaction():
        changes = _changes(db, settings)
        if changes.is_nothing:
            return
        mailmaps, moved = Mailmaps(db, settings), list[int]()
        touched = None if changes.is_everything else changes.touched_signatures()
        for ids in _in_parts(db, touched, store_keys(db, mailmaps, touched)):
            its_moved, uses = _resolve(db, settings, mailmaps, ids)
            moved += its_moved
            name_members(db, ids, uses)
        traits_of_identity.cache_clear()  # or it would add to the peak of memory in the pages
        if moved or touched is None:
            refresh_credits(db)
        has_only_grown = not (changes.is_everything or changes.signatures) and all(
            n > changes.since.signature for n in moved
        )
        since = changes.since.contribution if has_only_grown else None
        find_copies(db, count_them=settings.count_copies, since=since)
        changes.with_its_own().keep()


def _in_parts(
    db: Database, touched: Collection[int] | None, lost_keys: Collection[int]
) -> Iterator[Collection[int] | None]:
    """Divide the signatures to resolve into parts that have no bearing on each other. None stands for all."""
    if touched is None:
        touched = db.execute(sa.select(t.signatures.c.id)).scalars().all()
        if len(touched) <= _AT_ONCE:
            yield None
            return
    waiting = sorted(touched)
    while waiting or lost_keys:
        yield (part := neighbours(db, waiting[: _AT_ONCE // 4], lost_keys))
        waiting, lost_keys = [n for n in waiting if n not in part], ()


def refresh_links(db: Database) -> None:
    """Bring every table that names members into line with the signatures."""
    refresh_credits(db)
    name_members(db)


def are_members_current(db: Database, settings: Settings) -> bool:
    """Tell whether `import_members` would do nothing."""
    return _changes(db, settings).is_nothing


def _changes(db: Database, settings: Settings) -> StepChanges:
    # Ids are never given out twice, so a table with the same count and highest id has the same rows.
    tables = (t.credits, t.mailmap_entries, t.listed_people, t.posts, t.erased_keys)
    sizes = [tuple(db.execute(sa.select(sa.func.count(), sa.func.max(each.c.id))).one()) for each in tables]
    mailmap = Mailmap.from_file(settings.mailmap, settings.encoding).entries
    return StepChanges(
        db, "members", (sizes, settings.bots, settings.join_by_name, settings.count_copies, mailmap)
    )


def _resolve(
    db: Database, settings: Settings, mailmaps: Mailmaps, ids: Collection[int] | None
) -> tuple[list[int], Counter[int]]:
    """Return the signatures that have another member now, and how often each of all was used."""
    resolved = resolve_aliases(db, settings, mailmaps, ids)
    member_of = _members(db, resolved, by_name=settings.join_by_name)
    changed, moves, moved, members = [], [], [], set[int]()
    for n, row in resolved.rows.items():
        signature = resolved.signatures[n]
        member_id = None if n in resolved.no_ones else member_of[n]
        home = row.user_id or row.former_user_id
        former = home if home not in (None, member_id) else row.former_user_id
        values = (
            *(*signature.identity, n in resolved.bots, signature.mailmap is not None),
            *(member_id, None if former == member_id else former),
        )
        if values != tuple(getattr(row, column) for column in _RESOLVED):
            changed.append((n, *values))
        if member_id != row.user_id:
            moved.append(n)
            members.update(filter(None, (row.user_id, member_id)))
            moves += [(n, home or member_id)] if home or row.is_bot else []
    if moves:
        db.execute(db.insert_rows(t.moves, ("signature_id", "user_id"), moves))
    if changed:
        db.execute(db.update_rows(t.signatures, _RESOLVED, changed))
    note_changes(db, members=members)
    return moved, Counter({n: signature.uses for n, signature in resolved.signatures.items()})


def _members(db: Database, resolved: ResolvedAliases, *, by_name: bool) -> dict[int, int]:
    """Return each person's signature's member."""
    rows, guarded = resolved.rows, _guarded_members(db)
    home = {n: member_id for n, row in rows.items() if (member_id := row.user_id or row.former_user_id)}
    # Keep a hidden member's alias even if it is now listed as a bot: it links their other aliases to them.
    people = [
        s for n, s in resolved.signatures.items() if n not in resolved.no_ones or home.get(n) in guarded
    ]
    stored = Stored(
        home,
        as_written={n: Identity(row.raw_name, row.raw_email) for n, row in rows.items()},
        changed={
            s.id
            for s in people
            if s.id in home and s.id not in resolved.no_ones
            if rows[s.id].user_id is None or s.identity != (rows[s.id].name, rows[s.id].email)
        },
        tied={n for n, row in rows.items() if row.tied_by or row.split_from_id},
        split={n for n, row in rows.items() if row.split_from_id},
        guarded=guarded,
        apart=kept_apart(db),
    )
    assigned = assign_members(people, resolved.colleagues, stored, by_name=by_name)
    hide_together(db, assigned.linked)
    for other, keep in assigned.joined.items():  # whoever is not the one is not the other either
        for column in (t.signatures.c.split_from_id, *t.different.c["user_id", "other_id"]):
            db.execute(column.table.update().where(column == other).values({column: keep}))
    new_ids = iter(create_members(db, sum(member_id is None for member_id, _ in assigned.groups)))
    found: dict[int, int] = {}
    for member_id, signatures in assigned.groups:
        found |= dict.fromkeys(signatures, member_id or next(new_ids))
    return found


def _guarded_members(db: Database) -> set[int]:
    member = t.members.c
    marked = sa.select(member.id).where(member.hide_badges | member.chosen_name.is_not(None))
    barred = sa.select(t.awards.c.user_id).where(t.awards.c.revocation_source == "manual")
    return set(db.execute(sa.union(marked, barred)).scalars())


def hide_together(db: Database, people: Iterable[Collection[int]]) -> None:
    """Of members who are one person, hide all if one is hidden, unless a person has told them apart."""
    if not (people := list(people)):
        return
    hidden = set(db.execute(sa.select(t.members.c.id).where(t.members.c.hide_badges)).scalars())
    apart = kept_apart(db)
    due = {
        other: f"hidden, because they are the same person as member {one}"
        for same in people
        for one in hidden.intersection(same)
        for other in same
        if other not in hidden and frozenset((one, other)) not in apart
    }
    if due:
        db.execute(t.members.update().where(db.among(t.members.c.id, due)).values(hide_badges=True))
        event = {"happened_at": now(), "actor": "a release"}
        db.execute(db.insert_rows(t.member_events, ("user_id", "note"), list(due.items()), **event))


def kept_apart(db: Database) -> set[frozenset[int]]:
    """List the pairs of members whom a person has split, or has said to be different."""
    pairs = [sa.select(*t.signatures.c["user_id", "split_from_id"]).where(t.signatures.c.split_from_id > 0)]
    pairs += [sa.select(*t.different.c["user_id", "other_id"])]
    return {frozenset(pair) for listed in pairs for pair in db.execute(listed)}


def create_members(db: Database, count: int) -> list[int]:
    """Add members with no name yet, and return their ids in order."""
    insert = db.insert_rows(t.members, ("email",), [("",)] * count, is_active=True, hide_badges=False)
    return sorted(db.execute(insert.returning(t.members.c.id)).scalars())
