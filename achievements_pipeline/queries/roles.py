"""Finds who has done enough for a role, who is close, and which of its holders have lapsed."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.errors import UsageError
from achievements_pipeline.people.directory import Directory, has_identity, load_members
from achievements_pipeline.queries.earned import dated_work
from achievements_pipeline.queries.profiles import logins_of
from achievements_pipeline.rules.roles import Role
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.contributions import of_kind
from achievements_pipeline.store.database import Database
from achievements_pipeline.text import first_few, printable


@dataclass(frozen=True)
class Candidate:
    """A member, with the counts that decide."""

    id: int
    name: str
    counts: Mapping[str, int]
    is_holder: bool
    is_hidden: bool


@dataclass(frozen=True)
class RoleList:
    """One role on one day."""

    role: str
    takes: str
    since: date | None
    on: date
    qualified: tuple[Candidate, ...]
    close: tuple[Candidate, ...]
    lapsed: tuple[Candidate, ...]


@dataclass(frozen=True)
class RoleStanding:
    """Where one member stands on one role."""

    role: str
    takes: str
    since: date | None
    standing: str
    """`qualified`, `close` or `short`, or for a holder `qualified` or `lapsed`."""
    counts: Mapping[str, int]


def _counts(
    db: Database, registry: Registry, name: str, role: Role, on: date, members: Collection[int] | None = None
) -> defaultdict[int, dict[str, int]]:
    found: defaultdict[int, dict[str, int]] = defaultdict(lambda: dict.fromkeys(role.slugs, 0))
    catalogue, since = load_catalogue(db), role.first_day(on)
    for slug in role.slugs:
        try:
            achievement = catalogue.achievement(slug)
        except UsageError as error:
            raise UsageError(f"The role {printable(name)}: {error}") from None
        for select in dated_work(db, registry, achievement, members):
            work = select.subquery().c
            in_time = work.date.between(since, on) if since else work.date.is_(None) | (work.date <= on)
            counts = sa.select(work.member_id, sa.func.count(work.key.distinct())).where(in_time)
            with db.scanning():
                for member_id, count in db.execute(counts.group_by(work.member_id)):
                    found[member_id][slug] += count
    return found


def _holders(db: Database, role: Role) -> tuple[set[int], list[str]]:
    """Return them, and a line on each who fits no member or several."""
    if isinstance(role.holders, str):
        return _owners(db)
    if not role.holders:
        return set(), []
    directory, found, doubts = Directory(db), set[int](), []
    for typed in role.holders:
        fits = directory.fitting_lastingly(typed, every=False)
        if not fits and typed.startswith("@"):
            logins = logins_of(db, directory.members)
            fits = {n for n, login in logins.items() if login.lower() == typed[1:].lower()}
        if len(fits) == 1:
            found |= fits
        else:
            several = first_few(str(directory.members[n]) for n in sorted(fits))
            doubts.append(f'"{printable(typed)}" fits {several or "no member"}; give their address or @login')
    return found, doubts


def _owners(db: Database) -> tuple[set[int], list[str]]:
    signed, found = t.signatures.c, set[int]()
    if db.host.manages_people:
        owning = (
            sa.select(signed.user_id)
            .join(t.contributions)
            .where(of_kind("owners"), signed.user_id.is_not(None))
        )
        found.update(db.execute(owning).scalars())
    if not found:
        return set(), [
            'no CODEOWNERS file was read; declare an achievement with from = "owners", and release'
        ]
    known = sa.select(signed.user_id).where(db.among(signed.user_id, found), t.signed_in != "owners")
    strangers = load_members(db, found - set(db.execute(known).scalars())).values()
    return found, [f"the owner {each} fits no contributor; merge the two" for each in strangers]


def role_list(db: Database, registry: Registry, name: str, role: Role, on: date) -> RoleList:
    """Hidden members are listed too, since they still have a vote."""
    with db.snapshot():
        holders, doubts = _holders(db, role)
        if doubts:
            raise UsageError("\n".join(f"The role {printable(name)}: {each}." for each in doubts))
        counts = _counts(db, registry.within(db), name, role, on)
        people = set(
            db.execute(sa.select(t.members.c.id).where(t.members.c.is_active, has_identity(db))).scalars()
        )
        listed = holders | {n for n in people & counts.keys() if role.standing(counts[n]) != "short"}
        members = load_members(db, listed).values()
    lists: dict[str, list[Candidate]] = {"qualified": [], "close": [], "lapsed": []}
    for each in sorted(members, key=lambda each: (-sum(counts[each.id].values()), each.name, each.id)):
        candidate = Candidate(each.id, each.name, counts[each.id], each.id in holders, each.is_hidden)
        lists[_standing(role, candidate.counts, is_holder=candidate.is_holder)].append(candidate)
    return RoleList(name, role.takes, role.first_day(on), on, *map(tuple, lists.values()))


def _standing(role: Role, counts: Mapping[str, int], *, is_holder: bool) -> str:
    standing = role.standing(counts)
    return "lapsed" if is_holder and standing != "qualified" else standing


def standing_on(
    db: Database, registry: Registry, name: str, role: Role, member_id: int, on: date
) -> RoleStanding:
    """Say where one member stands."""
    with db.snapshot():
        counts = _counts(db, registry.within(db), name, role, on, [member_id])[member_id]
        standing = _standing(role, counts, is_holder=member_id in _holders(db, role)[0])
    return RoleStanding(name, role.takes, role.first_day(on), standing, counts)
