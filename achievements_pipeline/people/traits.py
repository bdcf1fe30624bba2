"""The words and accounts by which signatures with no name or address in common may be one person."""

import re
import string
from collections.abc import Iterator
from enum import StrEnum
from functools import cache, lru_cache
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from achievements_pipeline.names import (
    ANYONES_WORDS,
    Identity,
    account_of,
    address,
    address_as_name,
    fold,
    fold_name,
    forge_login,
    full_name,
    full_names,
    handle,
    initial_and_surname,
    is_named_after,
    login_in,
    login_key,
    spelling_of,
    words_of,
)
from achievements_pipeline.people.signature import Signature
from achievements_pipeline.readers.identity.clues import MERGED, checksum
from achievements_pipeline.titles import GAP

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

_ANYONES_HOST = re.compile(
    r"(?:.*\.)?(?:g?mail|googlemail|hotmail|outlook|live|msn|yahoo|ymail|aol|noreply|proton\w*|pm|gmx|web|icloud|me|mac"
    r"|qq|163|126|foxmail|yandex|naver|posteo|fastmail|mailbox|riseup|disroot|tutanota|tuta|duck|free|sourceforge|sf"
    r"|example)\.[a-z.]+"
)
_MADE_UP = re.compile(r"(\w[\w.-]*)@([\w-]+)(?:\.\(none\)|\.local|\.localdomain)?")
_FOR_A_USE = re.compile(r"(?:me|git|github|gitlab|code|commits|oss|opensource)[-._@]")
_NUMBERED_NAME = re.compile(r"([a-z]{3,}[._][a-z]{3,})[._]?\d+")
_BEFORE_INITIALS = re.compile(r"(\w{3,}) (\w\. ?\w)\.?")
_SECOND_ACCOUNT = re.compile(r"[-_](?:guest|work|dev|git|weblate)$")
_SHORTEST_WORD, _SHORT_SURNAME = 3, 6
_CUT_TO = (5, 8)


class Role(StrEnum):
    """What a trait is to its holder. The values are the words of a reason."""

    NAME = "name"
    """One that is no full name."""
    LOGIN = "login"
    LOCAL_PART = "start of the address"
    DOMAIN = "domain"
    FULL_NAME = "full name"
    """Run together."""
    GUESSED_NAME = "guessed full name"
    """The same, as read from `Ada <ajmarwick@x.test>` or `ada.marwick92@x.test`."""
    SHORT_NAME = "initial and last name"
    SURNAME = "surname"
    STEM = "stem"
    """The start of that, or a login without the digits at its end."""
    ACCOUNT = "account"
    """A login with its forge."""
    PULLED = "pull requests"
    """A login, with or without its forge, from which their pull requests came."""
    OWN = "own"
    """The checksum of their address, account or full name."""
    CLAIMED = "claimed"
    """The same of someone else's, from a clue."""
    SPELLING = "spelling"
    """What two spellings of one name may share."""
    OWN_DOMAIN = "own domain"
    """One at which their address is named after its use, as only the domain's owner would have it."""
    MACHINE = "machine"
    """The account and the computer of which git makes up an address."""


class Trait(NamedTuple):
    """Two signatures are compared only if they have a trait with the same value."""

    value: str
    role: Role


WORDS = (
    Role.NAME,
    Role.LOGIN,
    Role.FULL_NAME,
    Role.PULLED,
    Role.LOCAL_PART,
    Role.DOMAIN,
    Role.GUESSED_NAME,
    Role.SHORT_NAME,
    Role.SURNAME,
    Role.STEM,
)
"""The roles of a single word, from the most telling."""


def _together(text: str) -> str:
    return fold_name(text).replace(" ", "")


def private_domain(email: str) -> str | None:
    """Return an address's domain, unless anyone can have an address there."""
    domain = email.lower().rpartition("@")[2]
    return domain if address(email) and not _ANYONES_HOST.fullmatch(domain) else None


@cache
def _public_suffixes() -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList  # slow to import

    return PublicSuffixList()


def organisation(email: str) -> str | None:
    """Return an address's private domain without its hosts and departments: x.ac.uk for cs.x.ac.uk."""
    domain = private_domain(email)
    return _public_suffixes().privatesuffix(domain) if domain and domain.count(".") > 1 else domain


def first_account(login: str) -> str:
    """Return "owl" for "owl-work"."""
    return _SECOND_ACCOUNT.sub("", login)


def name_in_address(who: Identity) -> str | None:
    """Return "ada vale" for `ada.vale@x.test`, if the name beside it is Ada, avale or ada.vale."""
    words = fold(login_in(who.email)).split()
    if len(words) != 2 or words[1] in ANYONES_WORDS or not (words[1].isalpha() and words[1][_SHORTEST_WORD:]):
        return None
    given, surname = words
    is_spelt_out = "." in who.name and fold(who.name) == f"{given} {surname}"
    return f"{given} {surname}" if is_spelt_out or fold(who.name) in (given, given[0] + surname) else None


def spelt_name(who: Identity) -> str:
    """Return their full name or, failing that, the one in their address, or "A J Vale" for "Vale A.J."."""
    if full_name(who.name):
        return who.name
    if surname_first := _BEFORE_INITIALS.fullmatch(who.name):
        return f"{surname_first[2]} {surname_first[1]}"
    return (not forge_login(who.email) and name_in_address(who)) or who.name


def _words(who: Identity) -> Iterator[tuple[str | None, Role]]:
    name, email = who.name, who.email or address_as_name(who.name) or ""
    for first, *middle, last in map(str.split, full_names(name) or filter(None, [name_in_address(who)])):
        yield from (
            (each, Role.FULL_NAME) for each in (first + last, "".join([first, *middle, last]), last + first)
        )
        yield (short := first[0] + last), Role.SHORT_NAME
        if forge_login(email) and not full_name(name):
            continue  # in a login, a firm's name often stands where a surname would
        yield last if last[_SHORT_SURNAME:] else None, Role.SURNAME
        surnames = "".join([*middle, last])
        yield surnames[: _CUT_TO[-1]] if surnames[_CUT_TO[-1] :] else None, Role.STEM
        yield from ((short[:length], Role.STEM) for length in _CUT_TO if short[length:])
        if last[_SHORT_SURNAME:]:  # a short one, with an initial after it, is too many people's login
            yield last + first[0], Role.SHORT_NAME
            yield (last + first)[: _CUT_TO[-1]], Role.STEM
            yield last[: _CUT_TO[-1] - 1] + first[0], Role.STEM
    if not full_name(name):
        yield handle(name), Role.LOGIN if name.startswith("@") else Role.NAME
        if first_account(name) != name:
            yield handle(first_account(name)), Role.NAME
        if name.isalpha() and name.islower() and name[_SHORT_SURNAME + 1 :]:  # perhaps after an initial
            yield fold(name[1:]), Role.STEM
        if handle(name) and re.search(r'[("]', name):  # as a whole, with its aside
            yield _together(name), Role.NAME
    # As in `Ada "owl" Vale`, `Ada Vale (owl)` and `Ada / owl`.
    for aside in re.findall(r'[("\[]@?([^\s()"\[\]]+)[)"\]]|(?<= [/|] )(\S+)$', name):
        yield _together("".join(aside)), Role.LOGIN
    if login := forge_login(email):
        yield _together(login), Role.LOGIN
        if start := re.match(r"(?:\d+\+)?([A-Za-z][a-z]+)(?:[A-Z][a-z]|-)", email):  # as in QuillowenHart
            yield start[1].lower(), Role.STEM
    elif "@" not in email:
        yield handle(email), Role.LOCAL_PART
    elif handle(local := login_in(email)):
        yield _together(local), Role.LOCAL_PART
        if not full_name(name) and local[_SHORT_SURNAME:] and local[0] == fold(name)[:1]:
            yield _together(name + local[2:]), Role.GUESSED_NAME
        if not full_name(name) and (numbered := _NUMBERED_NAME.fullmatch(local)):
            yield _together(numbered[1]), Role.GUESSED_NAME
        # If only the start is named after them, the domain is an employer's.
        if (domain := organisation(email)) and (
            not is_named_after(email, name) or is_named_after(domain, name)
        ):
            own, _, ending = domain.partition(".")
            yield from ((_together(each), Role.DOMAIN) for each in (own, own + ending))


def _spellings(who: Identity) -> Iterator[str]:
    name, email = spelt_name(who), who.email
    if short := initial_and_surname(name):
        yield short
    if full := full_name(name):  # for a surname that is misspelt further on
        yield f"{full.split()[0]} {full.split()[-1][:2]}{GAP}"
    for spelt in {*full_names(name), " ".join(words_of(name))}:
        words = sorted({word for word in spelt.split()[:6] if len(word) > 1})
        yield from map(" ".join, combinations(words, 2))
    # At one workplace, a part of a name says much: an alias may have no more, or a surname may have changed.
    if domain := private_domain(email):
        local = fold(login_in(email))
        words = (full_name(name) or (fold(name) if local in ANYONES_WORDS else local)).split()
        yield from (
            f"{word} at {domain}" for word in {*words[:1], *words[-1:]} if len(word) >= _SHORTEST_WORD
        )


def _stem(word: str) -> Iterator[Trait]:
    if (
        (stem := word.rstrip(string.digits)) != word
        and len(stem) >= _SHORTEST_WORD
        and stem not in ANYONES_WORDS
    ):
        yield Trait(stem, Role.STEM)


@lru_cache(maxsize=1 << 12)
def traits_of_identity(who: Identity) -> tuple[Trait, ...]:
    """Return those that a name and an address give."""
    return tuple(_traits(who))


def _traits(who: Identity) -> Iterator[Trait]:
    for word, role in _words(who):
        if word and len(word.encode()) >= _SHORTEST_WORD and word not in ANYONES_WORDS:
            yield Trait(word, role)
            yield from _stem(word)
    yield from (Trait(each, Role.SPELLING) for each in _spellings(who))
    if account := account_of(who.email):
        yield Trait(account, Role.ACCOUNT)
    if _FOR_A_USE.match(who.email.lower()) and (domain := private_domain(who.email)):
        yield Trait(f"all of {domain}", Role.OWN_DOMAIN)
    if made_up := _MADE_UP.fullmatch(who.email.lower()):
        yield Trait(f"{made_up[1]} on {made_up[2]}", Role.MACHINE)
    for key in filter(None, (address(who.email), account, full_name(who.name))):
        yield Trait(f"#{checksum(key)}", Role.OWN)


def traits_of_clue(kind: str, value: str) -> list[Trait]:
    """Return those that a clue gives."""
    if kind == MERGED:
        word = _together(value)
        return [Trait(login_key("github.com", value), Role.PULLED), Trait(word, Role.PULLED), *_stem(word)]
    return [Trait(f"#{value}", Role.CLAIMED)]


def traits_of(signature: Signature) -> set[Trait]:
    """Return all of a signature's. A login counts if a good part of its pull requests came from there."""
    clues = signature.record.clues
    merged = sum(count for kind, _, count in clues if kind == MERGED)
    found = set(traits_of_identity(signature.identity))
    # People name an address after the project that it is for.
    project = _together(signature.record.project)
    found -= {Trait(each, Role.LOCAL_PART) for each in (project, project.rstrip(string.digits))}
    found.add(Trait(f"#{checksum(spelling_of(signature.written or signature.identity))}", Role.OWN))
    found.update(
        Trait(account, Role.ACCOUNT) for each in signature.aliases or () if (account := account_of(each))
    )
    for kind, value, count in clues:
        if kind != MERGED or count >= merged / 3:
            found.update(traits_of_clue(kind, value))
    return found
