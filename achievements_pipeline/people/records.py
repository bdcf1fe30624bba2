"""Reads what the history and the project's own lists tell of each signature."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

import sqlalchemy as sa

from achievements_pipeline.locations import repository_name
from achievements_pipeline.names import Identity, account_of, address, full_name
from achievements_pipeline.people.signature import Record
from achievements_pipeline.readers.identity.clues import checksum
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, Row

LISTED = "listed"
"""The kind of clue that a list of people gives: it has this name, address or login beside theirs."""
NO_USE = ("tags", "owners", "file")
"""The kinds of contribution that say nothing of how someone usually signs."""


def known_by(who: Identity) -> Iterator[int]:
    """Yield the checksums of an identity's address and login."""
    return map(checksum, filter(None, (address(who.email), account_of(who.email))))


class Lists:
    """The entries of all lists of people."""

    def __init__(self, db: Database) -> None:
        self._with: defaultdict[int, list[tuple[int | None, list[int], bool]]] = defaultdict(list)
        for name, accounts, has_namesake in db.execute(
            sa.select(*t.listed_people.c["name", "accounts", "has_namesake"])
        ):
            own = list(map(int, accounts.split()))
            for each in own:
                self._with[each].append((name, own, has_namesake))

    def about(self, forms: Iterable[Identity]) -> tuple[set[int], int | None]:
        """Return all that stands beside these identities, and which of several namesakes they are."""
        beside, namesakes = set[int](), set[int]()
        for who in forms if self._with else ():
            for name, accounts, has_namesake in (
                entry for key in known_by(who) for entry in self._with.get(key, ())
            ):
                beside.update(accounts, [name] if name and not has_namesake else ())
                if has_namesake and name == checksum(full_name(who.name) or ""):
                    namesakes.add(accounts[0])
        return beside, min(namesakes, default=None)


def stored_clues(db: Database, ids: Collection[int] | None) -> defaultdict[int, list[tuple[str, str, int]]]:
    """Return, by signature, each kind and value with the number of commits that give it."""
    by = t.clues.c["signature_id", "kind", "value"]
    found = defaultdict(list)
    for n, *clue in db.execute(sa.select(*by, sa.func.count()).where(db.among(by[0], ids)).group_by(*by)):
        found[n].append(tuple(clue))
    return found


def load_records(db: Database, rows: Mapping[int, Row], ids: Collection[int] | None) -> dict[int, Record]:
    """Return the record of each of these signatures' rows. `ids` lists them, or is None for all."""
    row, credit = t.contributions.c, t.credits.c.signature_id
    work = sa.select(row.signature_id, sa.func.count(), sa.func.min(row.done_at), sa.func.max(row.done_at))
    work = work.where(row.kind.not_in(NO_USE), db.among(row.signature_id, ids)).group_by(row.signature_id)
    used = {n: rest for n, *rest in db.execute(work)}
    credits = db.mapping(sa.select(credit, sa.func.count()).where(db.among(credit, ids)).group_by(credit))
    clues, lists, records = stored_clues(db, ids), Lists(db), {}
    locations = db.mapping(sa.select(*t.repositories.c["id", "location"]))
    projects = {n: repository_name(location).lower() for n, location in locations.items()}
    for n, each in rows.items():
        uses, first, last = used.get(n, (0, None, None))
        forms = {Identity(each.raw_name, each.raw_email), Identity(each.mapped_name, each.mapped_email)}
        beside, namesake = lists.about(forms)
        own = (*sorted(clues.get(n, ())), *((LISTED, str(key), 1) for key in sorted(beside)))
        project = projects.get(each.repository_id, "")
        records[n] = Record(uses + credits.get(n, 0), first, last, own, namesake, project)
    return records
