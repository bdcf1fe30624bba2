"""Stores signatures: identities exactly as commits and files give them, so later rules reach old work."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

import sqlalchemy as sa

from achievements_pipeline.names import Identity, Key, address, behind_relay, keys
from achievements_pipeline.readers.identity.erased import Erased, digest_of
from achievements_pipeline.readers.identity.mailmap import Mailmap
from achievements_pipeline.readers.identity.name_filter import PART, keys_in_text
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.changes import note_changes
from achievements_pipeline.store.database import Database
from achievements_pipeline.text import printable

UPSTREAM_LOCK = "upstream"
"""Held by whatever writes the upstream tables."""


def key_digests(identity: Identity, *, by_name: bool) -> set[str]:
    """Return the digests by which an erased member is recognised, with no name or address kept."""
    return set(map(digest_of, keys(behind_relay(identity), by_name=by_name)))


def _garbled(identity: Identity) -> list[Identity]:
    """List how an older reader may have stored a name that is now restored. Decisions on those still hold."""
    if identity.name.isascii():
        return []
    names = (identity.name.encode().decode(encoding, "replace") for encoding in ("latin-1", "cp1252"))
    return [Identity(printable(name), identity.email) for name in names]


class Signatures:
    """Gives ids to signatures, and none to an erased member's."""

    def __init__(self, db: Database, settings: Settings) -> None:
        self._db = db
        self._by_name = settings.join_by_name
        self._mailmap = Mailmap.from_file(settings.mailmap, settings.encoding)
        self._erased = set(db.execute(sa.select(t.erased_keys.c.digest)).scalars())
        self.erased = Erased(self._erased)

    def is_erased(self, identity: Identity, *, by_name: bool = True) -> bool:
        """Tell whether the identity would have been part of a member who was erased."""
        if not self._erased:
            return False
        forms = {identity, self._mailmap.apply(identity)}
        # An erased name keeps out namesakes, but not one who is known to be someone else by their address.
        by_name &= self._by_name and not any(address(form.email) in self._known_addresses for form in forms)
        return self.was_erased_as(identity) or any(
            self._erased & key_digests(form, by_name=by_name) for form in forms
        )

    def was_erased_as(self, identity: Identity) -> bool:
        """Tell whether just this name and address were erased, whomever today's rules see behind them."""
        forms = (identity, *_garbled(identity))
        return any(digest_of(keys(form, by_name=False)[0]) in self._erased for form in forms)

    def learn_from(self, mailmap: Mailmap) -> dict[Identity, Identity]:
        """Keep out what a mailmap says that an erased member is now called, and return its other entries."""
        if not self._erased:
            return mailmap.entries
        kept, today = {}, []
        for used, proper in mailmap.entries.items():
            # With a name, the entry may be the very one that gives someone else their commit on that address.
            known_by = keys(used, by_name=False)[0] if used.name else Key("address", used.email)
            if digest_of(known_by) in self._erased:
                today.append(Identity(proper.name, proper.email or used.email))
            elif not any(
                self.is_erased(Identity(who.name, who.email or used.email)) for who in (used, proper)
            ):
                kept[used] = proper
        digests = {d for who in today for d in key_digests(who, by_name=self._by_name)} - self._erased
        if digests:
            digests |= {digest_of(key) for who in today for key in keys_in_text(who) if key.kind != PART}
            digests -= self._erased
            self._db.execute(
                self._db.insert_rows(t.erased_keys, ("digest",), [(d,) for d in sorted(digests)])
            )
            self._erased |= digests
            self.erased = Erased(self._erased)
            # Their work under that name is stored already, and only a person may erase it.
            emails = [who.email.lower() for who in today]
            known = sa.select(t.signatures.c.user_id).where(sa.func.lower(t.signatures.c.email).in_(emails))
            self._db.execute(t.members.update().where(t.members.c.id.in_(known)).values(hide_badges=True))
        return kept

    @cached_property
    def _known_addresses(self) -> set[str]:
        emails = sa.select(t.signatures.c.email).where(t.signatures.c.user_id.is_not(None)).distinct()
        return {email.lower() for email in self._db.execute(emails).scalars()}

    def add(
        self,
        identities: Iterable[Identity],
        signed_in: str,
        repository_id: int | None = None,
        mailmap: Mailmap | None = None,
    ) -> dict[Identity, int]:
        """Add the new identities, apply the repository's mailmap to all of its own, and return their ids."""
        return self.signer(signed_in, repository_id, mailmap)(identities)

    def signer(
        self, signed_in: str, repository_id: int | None = None, mailmap: Mailmap | None = None
    ) -> Callable[[Iterable[Identity]], dict[Identity, int]]:
        """Return a function that does the same for each of many batches, and reads the stored ones once."""
        db, column = self._db, t.signatures.c
        mailmap = mailmap or Mailmap()
        self.learn_from(self._mailmap)
        self.learn_from(mailmap)

        def mapped(raw: Identity) -> Identity:
            proper = mailmap.apply(raw)
            return Identity("") if proper != raw and self.is_erased(proper, by_name=False) else proper

        own = sa.select(*column["id", "raw_name", "raw_email", "mapped_name", "mapped_email"]).where(
            t.signed_in == signed_in, column.repository_id == repository_id
        )
        ids, remapped = {}, []
        for signature_id, raw_name, raw_email, *was in db.execute(own):
            ids[raw := Identity(raw_name, raw_email)] = signature_id
            if mapped(raw) != tuple(was):
                remapped.append((signature_id, *mapped(raw)))
        if remapped:
            db.execute(db.update_rows(t.signatures, ("mapped_name", "mapped_email"), remapped))
            note_changes(db, [signature_id for signature_id, *_ in remapped])

        def add(identities: Iterable[Identity]) -> dict[Identity, int]:
            new = [
                (*raw, *mapped(raw), *mapped(raw))
                for raw in dict.fromkeys(identities)
                if raw not in ids and not self.is_erased(raw) and not self.is_erased(mailmap.apply(raw))
            ]
            if new:
                names = ("raw_name", "raw_email", "mapped_name", "mapped_email", "name", "email")
                insert = db.insert_rows(
                    t.signatures,
                    names,
                    new,
                    repository_id=repository_id,
                    is_bot=False,
                    **{t.signed_in.name: signed_in},
                )
                added = db.execute(insert.returning(column.id, column.raw_name, column.raw_email))
                new_ids = {Identity(name, email): signature_id for signature_id, name, email in added}
                ids.update(new_ids)
                self._keep_members(
                    {ids[old]: n for raw, n in new_ids.items() for old in _garbled(raw) if old in ids}
                )
            return ids

        return add

    def _keep_members(self, successors: Mapping[int, int]) -> None:
        """Give each new signature the member of the one that it replaces."""
        if successors:
            db, column = self._db, t.signatures.c
            members = db.mapping(sa.select(column.id, column.user_id).where(db.among(column.id, successors)))
            rows = [(new, members[old]) for old, new in successors.items()]
            db.execute(db.update_rows(t.signatures, ("user_id",), rows))
