"""Signatures that are known to be one person, and what they tell of that person together."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from functools import cached_property

from achievements_pipeline.names import (
    address,
    fold_name,
    forge_login,
    full_name,
    given_and_initial,
    handle,
    is_named_after,
    keys,
    spelling_of,
    tidied,
    words_of,
)
from achievements_pipeline.people.signature import Signature, most_used_first
from achievements_pipeline.people.traits import Role, name_in_address, organisation, traits_of
from achievements_pipeline.readers.identity.clues import FOLLOWS, MERGED, checksum

OVERLAP, LONG_PAUSE = timedelta(30), timedelta(365)
LONG_BRANCH = timedelta(90)
"""For so long, commits under an earlier name may still arrive."""
ONE_AFTER_THE_OTHER = "one starts when the other stops"
_MUCH_WORK = 10
_TWO_NAMES = re.compile(r"\w \w+(?:,| and| &| \+) \w+ \w")


class Person:
    """Signatures that are one person. What others typed counts only where there is nothing else."""

    def __init__(self, signatures: Iterable[Signature]) -> None:
        listed = sorted(signatures, key=most_used_first)
        own = [each for each in listed if not each.is_mention] or listed
        self.signatures = [each for each in own if not _TWO_NAMES.search(each.identity.name)] or own

    @cached_property
    def traits(self) -> dict[str, dict[Role, Signature]]:
        """For each value and role, the most used signature that has it."""
        traits: dict[str, dict[Role, Signature]] = {}
        for each in (each for each in self.signatures if not _TWO_NAMES.search(each.identity.name)):
            for value, role in traits_of(each):
                traits.setdefault(value, {}).setdefault(role, each)
        return traits

    @cached_property
    def full_names(self) -> set[str]:
        """Their full names or, where a mailmap leaves them none, those that it replaced."""
        given = {full_name(each.identity.name) for each in self.signatures}
        replaced = (full_name(each.written.name) for each in self.signatures if each.written)
        return set(filter(None, given)) or set(filter(None, replaced))

    @cached_property
    def spelt_names(self) -> set[str]:
        """Their full names or, if they have none, those in their addresses."""
        in_addresses = (name_in_address(each.identity) for each in self.signatures)
        return self.full_names or set(filter(None, in_addresses))

    @cached_property
    def names(self) -> set[str]:
        """All their names, folded."""
        names = (tidied(each.identity.name) for each in self.signatures if handle(each.identity.name))
        return {" ".join(words_of(name)) if " " in name else fold_name(name) for name in names}

    @cached_property
    def domains(self) -> set[str]:
        """Those of their addresses at which not just anyone has one."""
        return set(filter(None, (organisation(each.identity.email) for each in self.signatures)))

    @cached_property
    def has_address(self) -> bool:
        """Without one, nothing says that they are not someone else of their name."""
        return any(address(each.identity.email) for each in self.signatures)

    @cached_property
    def github_ids(self) -> set[str]:
        """The numbers of their accounts."""
        own = (key for each in self.signatures for key in keys(each.identity, by_name=False))
        return {key.value for key in own if key.kind == "GitHub id"}

    @property
    def logins(self) -> set[str]:
        """Those in their no-reply addresses."""
        return set(filter(None, (forge_login(each.identity.email) for each in self.signatures)))

    @cached_property
    def period(self) -> tuple[date, date] | None:
        """The days of their first and last work."""
        days = [day for each in self.signatures for day in (each.record.first, each.record.last) if day]
        return (min(days), max(days)) if days else None

    @cached_property
    def uses(self) -> int:
        """How often their signatures were used."""
        return sum(each.uses for each in self.signatures)

    @property
    def is_busy(self) -> bool:
        """Few people are, so a likeness between two of them is seldom chance."""
        return self.uses >= _MUCH_WORK

    @property
    def namesakes(self) -> set[int]:
        """Which they are, where a list has several people of their name."""
        return set(filter(None, (each.record.namesake for each in self.signatures)))

    @property
    def pulled_from(self) -> set[str]:
        """The logins from which any of their pull requests came."""
        return {login for each in self.signatures for kind, login, _ in each.record.clues if kind == MERGED}

    def could_have(self, login: str) -> bool:
        """Tell whether a login is spelt like one of their names or addresses, but for its domain."""
        roles = self.traits.get(handle(login) or "", {}).keys() - {Role.PULLED, Role.DOMAIN}
        return bool(roles) or any(is_named_after(f"{login}@", each.identity.name) for each in self.signatures)

    def follows(self, other: "Person") -> bool:
        """Tell whether they made a commit on top of one of the other's."""
        spellings = (spelling_of(each.written or each.identity) for each in other.signatures)
        return any(self.commits_with(FOLLOWS, str(checksum(each))) for each in spellings)

    def commits_with(self, kind: str, value: str | None = None) -> int:
        """Count their commits that give a clue, or any clue of its kind."""
        clues = (clue for each in self.signatures for clue in each.record.clues)
        return sum(count for its_kind, its, count in clues if its_kind == kind and value in (None, its))


def given_name_of_both(one: Person, other: Person) -> str | None:
    """Return what is all of one's name and the start of the other's, such as "ada" or "ada v"."""
    fitting = (
        short
        for nameless, named in ((one, other), (other, one))
        if not nameless.full_names
        for short in nameless.names
        for long in named.names
        if f"{long} ".startswith(f"{short} ") or short == given_and_initial(long)
    )
    return min(fitting, default=None)


def pause_between(one: Person, other: Person) -> timedelta:
    """Return the time from the earlier one's last work to the later one's first."""
    if not (one.period and other.period):
        return LONG_PAUSE
    earlier, later = sorted((one.period, other.period))
    return later[0] - earlier[1]


def nearness_in_time(one: Person, other: Person) -> str | None:
    """Say how near two people's work is in time, unless over a year parts it."""
    if (pause := pause_between(one, other)) >= LONG_PAUSE:
        return None
    return ONE_AFTER_THE_OTHER if pause > -OVERLAP else "both were at work at the same time"
