"""Weighs what means nothing by itself, and adds to a likeness between two people."""

from collections.abc import Iterator
from datetime import timedelta

from achievements_pipeline.names import handle
from achievements_pipeline.people.evidence.weights import Evidence
from achievements_pipeline.people.person import (
    OVERLAP,
    Person,
    given_name_of_both,
    nearness_in_time,
    pause_between,
)
from achievements_pipeline.people.rarity import Rarity, rarity, rarity_of_name
from achievements_pipeline.people.spellings import any_starts_with_initials, are_initials, are_two_names

_TWO_DAYS = timedelta(2)


def circumstances(one: Person, other: Person, *, have_met: bool) -> Iterator[Evidence]:
    """Together these are too little to join two who share a given name.

    Two who have met in a commit or a pull request are near in time in any case.
    """
    are_colleagues = are_two_names(one.full_names, other.full_names)
    domains = set() if are_colleagues else one.domains & other.domains
    if domains:
        yield Evidence(1, f"the same domain ({min(domains)})")
    if when := nearness_in_time(one, other):
        is_seamless = abs(pause_between(one, other)) < OVERLAP and not (domains or have_met or are_colleagues)
        yield Evidence(1 + is_seamless, when)
    if not have_met:
        yield from _change_of_address(one, other)
    if _has_other_initials(one, other) or _has_other_initials(other, one):
        yield Evidence(-3, "")
    if word := _initials_of(one, other) or _initials_of(other, one):
        yield Evidence(2, f"the initials ({word})")
    if one.is_busy and other.is_busy and not (have_met or are_colleagues):
        yield from _both_regular(one, other)


def _both_regular(one: Person, other: Person) -> Iterator[Evidence]:
    """Few people are, so it adds to a likeness, but not where both spell out their names."""
    reason = "both are regular contributors"
    if not (one.full_names and other.full_names):
        yield Evidence(1, reason, may_join=_share_a_login(one, other) or not _share_a_given_name(one, other))
    elif any_starts_with_initials(*one.full_names, *other.full_names):
        yield Evidence(1, reason, may_join=False)


def shared_branch(one: Person, other: Person) -> Iterator[Evidence]:
    """Weigh that one made a commit on top of the other's.

    Colleagues do that too, so it joins two who share only a given name if one has a computer that was never
    told their address, and each went on from the other.
    """
    ways = one.follows(other) + other.follows(one)
    if ways and not (one.full_names and other.full_names):
        have_addresses = one.has_address and other.has_address
        yield Evidence(
            2 * ways + (-1 if have_addresses else 3),
            "one goes on from the other's commit, in the same time zone",
            may_join=not _share_a_given_name(one, other) or (ways == 2 and not have_addresses),
        )


def _change_of_address(one: Person, other: Person) -> Iterator[Evidence]:
    """Weigh that one name goes on under another address at once. At a sprint, so may a namesake."""
    names = set() if one.full_names or other.full_names else one.names & other.names
    if names and abs(pause_between(one, other)) < _TWO_DAYS:
        yield Evidence(2, "within two days", may_join=_share_a_login(one, other))


def _share_a_login(one: Person, other: Person) -> bool:
    """Tell whether one goes by the other's login, which a forge gives to only one of all namesakes."""
    return any(
        handle(login) in named.names
        for owner, named in ((one, other), (other, one))
        for login in owner.logins
    )


def _share_a_given_name(one: Person, other: Person) -> bool:
    """Tell whether one goes by no more than that, and two people may well both have it."""
    words = (given_name_of_both(one, other) or "").split()
    rarest = Rarity.UNCOMMON if one.has_address and other.has_address else Rarity.COMMON
    return bool(words and words[-1][1:]) and rarity_of_name(words) <= rarest


def _initials_of(named: Person, person: Person) -> str | None:
    words = () if person.full_names else (each for each in person.names if rarity(each) != Rarity.COMMON)
    return min(
        (word for word in words for name in named.full_names if are_initials(word, name)), default=None
    )


def _has_other_initials(person: Person, named: Person) -> bool:
    """Tell whether someone goes by a name such as "Ada H", and the other has a surname such as Vale."""
    initials = {name[-1] for name in person.names if name[-2:-1] == " "}
    theirs = {word[0] for name in named.names for word in name.split()}
    return bool(initials and named.full_names and not person.full_names) and initials.isdisjoint(theirs)
