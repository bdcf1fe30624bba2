"""Weighs one word that two people have, as a name, a login or a part of an address."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from achievements_pipeline.names import (
    ANYONES_WORDS,
    address,
    fold,
    forge_login,
    full_name,
    handle,
    is_named_after,
    login_in,
)
from achievements_pipeline.people.evidence.accounts import hold_on, word_in
from achievements_pipeline.people.evidence.holders import Holders
from achievements_pipeline.people.evidence.weights import ENOUGH_TO_SUGGEST, Evidence
from achievements_pipeline.people.person import Person
from achievements_pipeline.people.rarity import Rarity, rarity, rarity_of_name
from achievements_pipeline.people.spellings import nearness
from achievements_pipeline.people.traits import WORDS, Role, organisation, private_domain
from achievements_pipeline.readers.identity.name_distance import Similarity

_BY_RARITY = (3, 7, 10)
_LESS_FOR = {Role.STEM: 3, Role.SHORT_NAME: 2, Role.DOMAIN: 1}
_MAY_BE_A_FIRMS = ({Role.DOMAIN}, {Role.PULLED}, {Role.DOMAIN, Role.PULLED})
_LONG_LOGIN, _ALIKE = 7, 3


def of_word(holders: Holders, word: str, one: Person, other: Person) -> Evidence | None:
    """Weigh it in the roles in which it says most, if it says anything."""
    mine, theirs = one.traits[word].keys(), other.traits[word].keys()
    is_of_both_names = Role.SHORT_NAME in mine & theirs and {Role.SHORT_NAME} in (mine, theirs)
    if is_of_both_names and nearness(one.full_names, other.full_names) == Similarity.RELATIVES:
        return None  # Josef's login would fit Jochen too
    roles = _word_roles(mine, theirs, have_names=bool(one.full_names and other.full_names))
    return max((_in_roles(holders, word, two, one, other) for two in roles), default=None)


def _word_roles(*roles: Iterable[Role], have_names: bool) -> Iterator[Sequence[Role]]:
    mine, theirs = ([role for role in WORDS if role in each] for each in map(set, roles))
    of_names = {Role.FULL_NAME, Role.SHORT_NAME, Role.STEM}
    for two in product(mine, theirs):
        if Role.SURNAME in two and {Role.NAME, Role.LOGIN}.isdisjoint(two):
            continue
        if Role.GUESSED_NAME in two and Role.FULL_NAME not in two:
            continue
        is_a_numbered_login = not have_names and two.count(Role.STEM) == 1
        if (is_a_numbered_login or not of_names.issuperset(two)) and set(two) not in _MAY_BE_A_FIRMS:
            yield two


def _for_two_addresses(word: str, one: Person, other: Person) -> int:
    """At their own domains, people name an address after the service or the project that it is for."""
    emails = [each.traits[word][Role.LOCAL_PART].identity.email for each in (one, other)]
    mine, theirs = map(organisation, emails)
    is_one_account_on_two_hosts = mine and mine == theirs and len(set(map(private_domain, emails))) > 1
    if is_one_account_on_two_hosts:
        return 2
    is_theirs = any(is_named_after(f"{word}@", s.identity.name) for s in (*one.signatures, *other.signatures))
    return -7 if mine and theirs and not is_theirs else -1


def _is_an_aside(word: str, person: Person) -> bool:
    """Two full names with the same word in brackets are mostly colleagues'."""
    name, email = person.traits[word][Role.LOGIN].identity
    return bool(full_name(name)) and handle(forge_login(email)) != word


def _in_roles(holders: Holders, word: str, roles: Sequence[Role], one: Person, other: Person) -> Evidence:
    names = [
        each.traits[word][role].identity.name
        for each, role in zip((one, other), roles, strict=True)
        if role == Role.NAME
    ]
    # "A. Vale" and "Jean-Luc" are no rarer for being run together.
    parts = [
        fold(name).split()
        for name in names
        if name.istitle() and name.isascii() and Role.FULL_NAME not in roles
    ]
    if all(role == Role.LOGIN for role in roles) and all(_is_an_aside(word, each) for each in (one, other)):
        return Evidence(0, "")
    rare = min([rarity(word), *(rarity_of_name(each) for each in parts if len(each) > 1)])
    weight = _BY_RARITY[rare] - sum(_LESS_FOR.get(role, 0) for role in roles)
    if Role.SURNAME in roles and rare < Rarity.RARE:
        return Evidence(0, "")
    if Role.FULL_NAME in roles:
        weight = max(weight, ENOUGH_TO_SUGGEST)
    elif any(word in name.split() for each in (one, other) for name in each.full_names):
        weight -= 1  # their relatives and namesakes have it too
    if set(roles) == {Role.SHORT_NAME, Role.NAME}:  # unless millions share the surname
        weight += len(word) >= _LONG_LOGIN or rarity(word[1:]) > Rarity.COMMON
    is_their_domain = set(roles) == {Role.NAME} and word in "".join(one.domains | other.domains)
    weight += is_their_domain or not (one.has_address and other.has_address)
    if set(roles) == {Role.STEM, Role.NAME} and rare == Rarity.RARE:
        # A login gets digits if it is taken, and is cut if it is long.
        weight += 3 if len(word) > _LONG_LOGIN else 1
    if set(roles) == {Role.LOCAL_PART}:
        weight += _for_two_addresses(word, one, other)
    if all(
        role == Role.LOGIN or (role == Role.NAME and each.traits[word][role].identity.name.islower())
        for each, role in zip((one, other), roles, strict=True)
    ):
        weight += 2  # a given name would mostly have a capital
    for person, role in zip((one, other), roles, strict=True):
        if role == Role.PULLED:
            accounts = (
                each for each, own in person.traits.items() if each.startswith("@") and Role.PULLED in own
            )
            own = (each for each in accounts if word_in(each) == word)
            weight = min([weight, *(hold_on(holders, each, person) for each in own)])
    if holders.is_disputed(word, one, other):
        weight -= 4
    return Evidence(weight, f"the same name or login ({word})")


def name_with_mailbox(one: Person, other: Person) -> Iterator[Evidence]:
    """Weigh that both sign as `owl <ada@…>`. Two words that are nothing alike are as rare as a full name."""
    mine, theirs = (
        {
            (name, local)
            for each in person.signatures
            if not full_name(each.identity.name) and address(each.identity.email)
            if (name := handle(each.identity.name)) and (local := handle(login_in(each.identity.email)))
            if local not in ANYONES_WORDS and name[:_ALIKE] not in local and local[:_ALIKE] not in name
        }
        for person in (one, other)
    )
    if both := mine & theirs:
        yield Evidence(4, "the same name ({}) with the same start of an address ({})".format(*min(both)))
