"""Who the members are, and which one a person means by an id, an address or a name."""

import difflib
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

import sqlalchemy as sa

from achievements_pipeline.errors import PipelineError, UsageError
from achievements_pipeline.names import fold_name, full_name, login_in, may_hold
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.text import first_few, printable


def require_standalone(db: Database) -> None:
    """Refuse the site's database."""
    if not db.host.manages_people:
        raise PipelineError("On the site's database the site's admin owns people; make the change there.")


def has_identity(db: Database) -> sa.ColumnElement[bool]:
    """Return the condition for members to whom the bot list and the mailmaps have left an identity."""
    return (
        sa.exists().where(t.signatures.c.user_id == t.members.c.id) if db.host.manages_people else sa.true()
    )


def is_public(db: Database) -> sa.ColumnElement[bool]:
    """Return the condition for the members whom a page, a card or a leaderboard may show."""
    return t.members.c.is_active & ~_is_hidden(db) & has_identity(db)


def _is_hidden(db: Database) -> sa.ColumnElement[bool]:
    if not db.hidden:
        return t.members.c.hide_badges
    return t.members.c.hide_badges | db.among(t.members.c.id, set().union(*hidden_by_setting(db).values()))


def hidden_by_setting(db: Database) -> dict[str, set[int]]:
    """Return all whom each entry of the setting fits."""
    directory = _directory_for(db, db.hidden)
    return {typed: directory.fitting_lastingly(typed, every=True) for typed in db.hidden}


def members_fitting(db: Database, typed: str, *, every: bool = False) -> set[int]:
    """Return the members whom a text in a file fits best, or `every` one who goes by it."""
    return _directory_for(db, [typed]).fitting_lastingly(typed, every=every)


def _directory_for(db: Database, texts: Iterable[str]) -> "Directory":
    few = db.among(t.members.c.id, _candidates(db, texts))
    return Directory(db, _read(db, few, t.members.c.hide_badges))


@dataclass(frozen=True)
class Member:
    """A person who can earn badges."""

    id: int
    name: str
    email: str
    is_active: bool
    is_hidden: bool

    def __str__(self) -> str:
        return f"{self.name} (member {self.id})"


def load_members(db: Database, ids: Collection[int] | None = None) -> dict[int, Member]:
    """Read these members, or all, by id."""
    return _read(db, db.among(t.members.c.id, ids), _is_hidden(db))


def public_members(db: Database, ids: Collection[int] | None = None) -> dict[int, Member]:
    """Read those of these members, or of all, who may be shown."""
    return _read(db, db.among(t.members.c.id, ids) & is_public(db), sa.false())


def _read(db: Database, which: sa.ColumnElement[bool], hidden: sa.ColumnElement[bool]) -> dict[int, Member]:
    rows = sa.select(*t.members.c["id", "display_name", "email", "is_active"], hidden).where(which)
    return {
        member_id: Member(
            member_id, printable(name or "") or f"Member {member_id}", email, is_active, is_hidden
        )
        for member_id, name, email, is_active, is_hidden in db.execute(rows).all()
    }


def _candidates(db: Database, typed: Iterable[str]) -> set[int]:
    """List the few members whom any of these texts could fit as a name or an address."""
    forms = (
        form
        for text in typed
        for form in (fold_name(text), full_name(text), fold_name(text.rpartition("<")[2].partition("@")[0]))
    )
    words, signed = {form.split()[-1] for form in forms if form}, t.signatures.c
    known = (
        t.members.c["id", "display_name", "email"],
        signed["user_id", "name", "raw_name", "email", "raw_email"],
    )
    rows = (row for columns in known for row in db.execute(sa.select(*columns)).all())
    return {n for n, *texts in rows if n and may_hold(" ".join(filter(None, texts)), words)}


def find_member(db: Database, typed: str) -> Member:
    """Do as `Directory.find` does, for one text, without folding everyone's name."""
    if typed.isdecimal() and len(typed) < 10 and (found := load_members(db, [int(typed)])):
        return found[int(typed)]
    few = Directory(db, load_members(db, _candidates(db, [printable(typed)])))
    return (few if few.fitting(typed) else Directory(db)).find(typed)


class Directory:
    """Finds members under every name and address that they are known by."""

    def __init__(self, db: Database, members: dict[int, Member] | None = None) -> None:
        self.members = load_members(db) if members is None else members
        self._by_address: defaultdict[str, set[int]] = defaultdict(set)
        self._by_name: defaultdict[str, set[int]] = defaultdict(set)
        self._by_alias: defaultdict[str, set[int]] = defaultdict(set)
        for member in self.members.values():
            self._by_name[fold_name(member.name)].add(member.id)
            self._add(member.id, member.name, member.email)
        signed = t.signatures.c
        addresses = (signed.email, signed.raw_email)
        theirs = db.among(signed.user_id, members)
        rows = db.execute(sa.select(signed.user_id, signed.name, *addresses).where(theirs).distinct()).all()
        for row in rows:
            if row.user_id in self.members:
                self._add(*row)
        self._emptied = (
            self.members.keys() - {row.user_id for row in rows} if db.host.manages_people else set()
        )
        # A name that a mailmap has replaced still leads to its member.
        written = sa.select(signed.user_id, signed.raw_name).where(signed.raw_name != signed.name).distinct()
        self._by_former_name: defaultdict[str, set[int]] = defaultdict(set)
        for member_id, name in db.execute(written.where(signed.user_id.is_not(None), theirs)):
            self._by_former_name[fold_name(name)].add(member_id)

    def _add(self, member_id: int, name: str, *addresses: str) -> None:
        self._by_alias[full_name(name) or fold_name(name)].add(member_id)
        for address in addresses:
            self._by_address[address.lower()].add(member_id)
            if "noreply" in address.rpartition("@")[2].lower():
                self._by_address[f"@{login_in(address)}"].add(member_id)

    def fitting(self, typed: str) -> set[int]:
        """Return the members whom the text fits as an id, else as an address, else as a name."""
        text = printable(typed)
        if text.isdecimal() and len(text) < 19 and int(text) in self.members:
            return {int(text)}
        address, name = text.rpartition("<")[2].removesuffix(">").lower(), fold_name(text)
        by_name = (
            self._by_name.get(name),
            self._by_alias.get(full_name(text) or name),
            self._by_former_name.get(name),
        )
        found = (self._by_address.get(address) if address else None, *(by_name if name else ()))
        fits = next((each for each in found if each), set[int]())
        fits = fits & self.called(text.rpartition("<")[0]) or fits
        return fits - self._emptied or fits

    def fitting_lastingly(self, typed: str, *, every: bool) -> set[int]:
        """Do the same for a text in a file. There an id fits no one, since a rebuild changes it."""
        if typed.strip().isdecimal():
            return set()
        return self.fitting(typed) | (self.called(typed) if every else set())

    def called(self, name: str) -> set[int]:
        """Return the members who have an identity with this name."""
        return self._by_alias.get(full_name(name) or fold_name(name), set()) if name.strip() else set()

    def find(self, typed: str) -> Member:
        """Return the one member that the text fits, or say why there is none."""
        text, fits = printable(typed), self.fitting(typed)
        if len(fits) == 1:
            return self.members[min(fits)]
        if fits:
            raise UsageError(f'"{text}" fits {self._listed(sorted(fits))}; give the id of the one you mean.')
        close = self._close_to(fold_name(text))
        cure = f"did you mean {self._listed(close)}?" if close else "give a member's id, address or name."
        raise UsageError(f'No member fits "{text}"; {cure}')

    def _close_to(self, folded: str) -> list[int]:
        partial = [name for name in self._by_name if len(folded) > 2 and folded in name]
        names = dict.fromkeys([*difflib.get_close_matches(folded, self._by_name, n=3, cutoff=0.75), *partial])
        return [member_id for name in names for member_id in sorted(self._by_name[name])]

    def _listed(self, ids: list[int]) -> str:
        return first_few(str(self.members[member_id]) for member_id in ids)
