"""Every mailmap that is known: the settings' own, and each repository's as it was last read."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from achievements_pipeline.names import Identity, address, behind_relay, full_name
from achievements_pipeline.readers.identity.mailmap import Entry, Mailmap
from achievements_pipeline.readers.identity.name_distance import Similarity, similarity
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database

_COLUMNS = ("used_name", "used_email", "name", "email")
OF_THE_SETTINGS = 0


def stored_mailmaps(db: Database, repository_id: int | None = None) -> dict[int, Mailmap]:
    """Read the repositories' mailmaps, or one's, by the repository's id."""
    column = t.mailmap_entries.c
    rows = sa.select(column.repository_id, *column[_COLUMNS]).order_by(column.id)
    entries: defaultdict[int, list[Entry]] = defaultdict(list)
    for holder, *parts in db.execute(
        rows.where(db.among(column.repository_id, [repository_id] if repository_id else None))
    ):
        entries[holder].append((Identity(*parts[:2]), Identity(*parts[2:])))
    return {holder: Mailmap.of(entries[holder]) for holder in sorted(entries)}


def store_mailmap(db: Database, repository_id: int, entries: dict[Identity, Identity]) -> None:
    """Make a repository's stored entries these."""
    if entries != stored_mailmaps(db, repository_id).get(repository_id, Mailmap()).entries:
        db.execute(t.mailmap_entries.delete().where(t.mailmap_entries.c.repository_id == repository_id))
        rows = [(*used, *proper) for used, proper in entries.items()]
        db.execute(db.insert_rows(t.mailmap_entries, _COLUMNS, rows, repository_id=repository_id))


class Verdict(NamedTuple):
    """Who a signature is, and the mailmap that gives their name, if one does."""

    identity: Identity
    mailmap: int | None


class Mailmaps:
    """The settings' mailmap has the last word, and a signature's own repository comes before the others."""

    def __init__(self, db: Database, settings: Settings) -> None:
        self._last = Mailmap.from_file(settings.mailmap, settings.encoding)
        self._of = stored_mailmaps(db)
        self._signed: Collection[tuple[int | None, Identity]] = ()
        self._addresses: Collection[str] = ()
        self._speaking_of: defaultdict[str, dict[int, None]] = defaultdict(dict)
        for holder, mailmap in self._of.items():
            for used in mailmap.entries:
                self._speaking_of[used.email][holder] = None

    def possible_forms(self, raw: Identity, mapped: Identity) -> set[Identity]:
        """List all that a verdict could make of a signature, whichever other signatures there are."""
        holders = self._speaking_of.get(raw.email.lower(), ())
        forms = {raw, mapped, *(self._of[holder].apply(raw) for holder in holders)}
        return forms.union([self._last.apply(form) for form in forms])

    def judge_among(self, signed: Collection[tuple[int | None, Identity]]) -> None:
        """Take the signatures that are to be judged, as they were written, each with its repository."""
        self._signed, self._addresses = signed, {identity.email.lower() for _, identity in signed}

    def verdict(self, repository_id: int | None, raw: Identity, mapped: Identity) -> Verdict:
        """Judge a signature, given what its own repository's mailmap made of it."""
        has_own = repository_id in self._of and self._of[repository_id].entry_for(raw)
        holder, entry = repository_id if has_own or mapped != raw else self._other_holder(raw), None
        if holder in self._of and (entry := self._of[holder].entry_for(raw)):
            mapped = self._of[holder].apply(raw)
        named_by = holder if (entry and entry[1].name) or mapped.name != raw.name else None
        for form in (raw, mapped):
            if last := self._last.entry_for(form):
                return Verdict(
                    behind_relay(self._last.apply(form)), OF_THE_SETTINGS if last[1].name else named_by
                )
        return Verdict(behind_relay(mapped), named_by)

    def _other_holder(self, raw: Identity) -> int | None:
        """Find another repository's word on this person. One that changes the name comes first."""
        holders = self._speaking_of.get(raw.email.lower(), ()) if address(raw.email) else ()
        fitting = [holder for holder in holders if self._reaches(holder, raw)]
        return min(fitting, key=lambda holder: self._of[holder].apply(raw).name == raw.name, default=None)

    def _reaches(self, holder: int, raw: Identity) -> bool:
        """A repository cannot hand a stranger's work elsewhere to one of its own people, by address alone."""
        if not (entry := self._of[holder].entry_for(raw)):
            return False
        used, proper = entry
        old, new = full_name(raw.name), full_name(proper.name)
        is_anothers = proper.email.lower() in self._addresses and proper.email.lower() != used.email
        is_stranger = old and new and similarity(old, new) == Similarity.STRANGERS
        return bool(used.name or (holder, raw) in self._signed or not (is_anothers and is_stranger))
