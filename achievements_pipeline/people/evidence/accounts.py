"""Weighs that a forge's account is someone's own."""

import re
from collections import Counter
from itertools import combinations

from achievements_pipeline.names import handle, login_key
from achievements_pipeline.people.evidence.holders import Holders
from achievements_pipeline.people.evidence.weights import ENOUGH_TO_JOIN, SEVERAL, Evidence
from achievements_pipeline.people.person import LONG_BRANCH, LONG_PAUSE, Person, pause_between
from achievements_pipeline.people.spellings import are_two_names, nearness
from achievements_pipeline.people.traits import Role
from achievements_pipeline.readers.identity.clues import MERGED
from achievements_pipeline.readers.identity.name_distance import Similarity

_FAR_MORE, _NEARLY_ALL = 10, 0.8


def of_account(holders: Holders, account: str, one: Person, other: Person) -> Evidence:
    """Weigh a forge's account that both have, or from which their pull requests came."""
    has_it = all(Role.ACCOUNT in each.traits[account] for each in (one, other))
    reason = "the same login ({})" if has_it else "pull requests from the login {}"
    return Evidence(
        min(hold_on(holders, account, each) for each in (one, other)), reason.format(_login_in(account))
    )


def hold_on(holders: Holders, account: str, person: Person) -> int:
    """Weigh that an account is theirs. A firm's, or a maintainer's, has others' pull requests too."""
    login, its = _login_in(account), holders[account]
    pulled = Counter(
        {each: each.commits_with(MERGED, login) for each in its if Role.PULLED in each.traits[account]}
    )
    share = pulled[person] / max(person.commits_with(MERGED), 1)
    is_usual = share >= 1 - _NEARLY_ALL
    if Role.ACCOUNT in person.traits[account]:
        return ENOUGH_TO_JOIN
    is_like_theirs = person.could_have(login)
    if not is_like_theirs and any(map(person.could_have, person.pulled_from | person.logins)):
        return 3  # they have a login of their own
    named_so = (each for each in holders.get(handle(login) or "", ()) if each.could_have(login))
    if not is_like_theirs and any(
        nearness(person.full_names, each.full_names) == Similarity.STRANGERS for each in named_so
    ):
        return 3
    if is_usual and pulled[person] > pulled.total() * 2 / 3:
        return ENOUGH_TO_JOIN
    is_shared = (
        not is_usual
        or len(pulled) > SEVERAL
        or any(are_two_names(one.full_names, other.full_names) for one, other in combinations(pulled, 2))
    )
    busier = [each for each, count in pulled.items() if count > _FAR_MORE * pulled[person]]
    is_a_relatives = any(are_two_names(each.full_names, person.full_names) for each in busier)
    if is_like_theirs or is_shared:
        return ENOUGH_TO_JOIN if is_like_theirs and not is_a_relatives else 3
    if share <= _NEARLY_ALL:
        return min(2 + pulled[person], 6)
    is_private = (
        len(pulled) <= 2
        and sum(bool(each.full_names) for each in its) <= 1
        and not (busier and person.has_address)
    )
    return min(pulled[person] + (5 if is_private else 2), 9)


def login_under_two_surnames(holders: Holders, one: Person, other: Person) -> str | None:
    """Find a login of their own that someone has kept through a change of surname."""
    given = {name.split()[0] for name in one.full_names} & {name.split()[0] for name in other.full_names}
    if not (given and -LONG_BRANCH < pause_between(one, other) < LONG_PAUSE):
        return None
    own = (
        login
        for login in one.pulled_from & other.pulled_from
        if min(each.commits_with(MERGED, login) for each in (one, other)) >= SEVERAL
        if {one, other}.issuperset(holders.get(login_key("github.com", login), ()))
        if one.could_have(login) or other.could_have(login) or login[:3] in {each[:3] for each in given}
    )
    return min(own, default=None) if are_two_names(one.full_names, other.full_names) else None


def word_in(value: str) -> str:
    """Return an account's login as the word that it is, or any other value as it is."""
    return re.sub(r"[\W_]", "", _login_in(value)) if value.startswith("@") else value


def _login_in(account: str) -> str:
    return account[1:].partition(" ")[0]
