"""Weighs what two people have in common by how rare it is, as record linkage does.

The weights add up. Enough evidence joins the two, and less suggests that.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from achievements_pipeline.names import fold, full_name, handle, is_named_after, login_in, login_key, words_of
from achievements_pipeline.people.circumstances import Evidence, circumstances, shared_branch
from achievements_pipeline.people.person import (
    LONG_BRANCH,
    LONG_PAUSE,
    ONE_AFTER_THE_OTHER,
    Person,
    given_name_of_both,
    nearness_in_time,
    pause_between,
)
from achievements_pipeline.people.rarity import Rarity, rarity, rarity_of_name
from achievements_pipeline.people.records import LISTED
from achievements_pipeline.people.signature import Signature, most_used_first
from achievements_pipeline.people.spellings import are_two_names, nearness, spelling_weight
from achievements_pipeline.people.traits import WORDS, Role, private_domain
from achievements_pipeline.readers.identity.clues import FOLLOWS, MERGED, OWN, SIGNED
from achievements_pipeline.readers.identity.name_distance import Similarity

ENOUGH_TO_JOIN, ENOUGH_TO_SUGGEST = 10, 7
_BY_RARITY = (3, 7, 10)
_LESS_FOR = {Role.STEM: 3, Role.SHORT_NAME: 2, Role.DOMAIN: 1}
_MAY_BE_A_FIRMS = ({Role.DOMAIN}, {Role.PULLED}, {Role.DOMAIN, Role.PULLED})
_CROWD = 24
"""A trait that more people than this have is no evidence."""
_SEVERAL, _FAR_MORE, _NEARLY_ALL, _LONG_LOGIN = 3, 10, 0.8, 7


class Match(NamedTuple):
    """Two people who may be one, with a signature of each."""

    one: Signature
    other: Signature
    weight: int
    reason: str
    is_a_new_surname: bool = False


class _Weighing:
    def __init__(self, people: Iterable[Person], *, by_name: bool) -> None:
        self._by_name = by_name
        self.holders: defaultdict[str, list[Person]] = defaultdict(list)
        for person in people:
            for value in person.traits:
                self.holders[value].append(person)

    def match(self, one: Person, other: Person) -> Match | None:
        shared = sorted(one.traits.keys() & other.traits.keys())
        employers = {
            word for domain in one.domains & other.domains for word in domain.replace("-", "").split(".")
        }
        shared = [
            value
            for value in shared
            if len(self.holders[value]) <= _CROWD and _word_in(value) not in employers
        ]
        found = sorted(
            ((each, value) for value in shared for each in self._of(value, one, other)), reverse=True
        )
        if shared and (login := self._login_under_two_surnames(one, other)):
            reason = f"the same given name, and pull requests from the login {login}; {ONE_AFTER_THE_OTHER}"
            return Match(one.signatures[0], other.signatures[0], ENOUGH_TO_JOIN, reason, True)
        if not found:
            return None
        (best, value), *others = found
        # A second word that is spelt from the same name says little more.
        more = [
            each
            for each, second in others
            if each.weight >= ENOUGH_TO_SUGGEST and _word_in(second) != _word_in(value)
        ][:1]
        names = (
            each
            for each in shared
            if each != value and all(Role.NAME in p.traits[each] for p in (one, other))
        )
        more = more or [Evidence(0, f"the same name ({each})") for each in names][:1]
        besides = [
            *(each._replace(weight=2) for each in more),
            *circumstances(one, other, have_met=value[0] in "#@"),
            *(self._encounters(shared, one, other) if self._by_name else ()),
        ]
        weight = best.weight + sum(each.weight for each in besides if each.may_join)
        if weight < ENOUGH_TO_JOIN:
            weight = min(best.weight + sum(each.weight for each in besides), ENOUGH_TO_JOIN - 1)
        if are_two_names(one.full_names, other.full_names):
            is_related = nearness(one.full_names, other.full_names) != Similarity.STRANGERS
            weight = min(weight - (3 if is_related else 4), ENOUGH_TO_JOIN - 1)
        if one.github_ids and other.github_ids and one.github_ids.isdisjoint(other.github_ids):
            weight -= 3
        reasons = dict.fromkeys(each.reason for each in (best, *besides) if each.weight > 0)
        mine, theirs = (min(each.traits[value].values(), key=most_used_first) for each in (one, other))
        return Match(mine, theirs, weight, "; ".join(reasons))

    def _login_under_two_surnames(self, one: Person, other: Person) -> str | None:
        """Find a login of their own that someone has kept through a change of surname."""
        given = {name.split()[0] for name in one.full_names} & {name.split()[0] for name in other.full_names}
        if not (given and self._by_name and -LONG_BRANCH < pause_between(one, other) < LONG_PAUSE):
            return None
        own = (
            login
            for login in one.pulled_from & other.pulled_from
            if min(each.commits_with(MERGED, login) for each in (one, other)) >= _SEVERAL
            if {one, other}.issuperset(self.holders.get(login_key("github.com", login), ()))
            if one.could_have(login) or other.could_have(login) or login[:3] in {each[:3] for each in given}
        )
        return min(own, default=None) if are_two_names(one.full_names, other.full_names) else None

    def _encounters(self, shared: Sequence[str], one: Person, other: Person) -> Iterator[Evidence]:
        if not (self._has_met_a_namesake(one, other) or self._has_met_a_namesake(other, one)):
            yield from shared_branch(one, other)
        if name := given_name_of_both(one, other):
            logins = (each for each in shared if len(self.holders[each]) <= _SEVERAL)
            logins = (each for each in logins if _word_in(each) != name.replace(" ", ""))
            if any(Role.PULLED in person.traits[each] for each in logins for person in (one, other)):
                yield Evidence(4, f"the given name ({name})")

    def _has_met_a_namesake(self, person: Person, named: Person) -> bool:
        """Tell whether someone with no full name has also shared a branch with a third, who has another."""
        claims = () if person.full_names else (each for each in person.traits if each.startswith("#"))
        return any(
            third.follows(person) or person.follows(third)
            for value in claims
            for third in self.holders[value]
            if are_two_names(named.full_names, third.full_names)
        )

    def _of(self, value: str, one: Person, other: Person) -> Iterator[Evidence]:
        roles = one.traits[value].keys(), other.traits[value].keys()
        if value.startswith("@"):
            yield self._of_account(value, one, other)
        elif value.startswith("#"):
            for claimer, owner in ((one, other), (other, one)):
                if Role.CLAIMED in claimer.traits[value] and Role.OWN in owner.traits[value]:
                    yield from self._of_claim(value, claimer, owner)
        elif Role.MACHINE in roles[0] and Role.MACHINE in roles[1]:
            yield from self._of_machine(value, one, other)
        elif Role.OWN_DOMAIN in roles[0] and Role.OWN_DOMAIN in roles[1]:
            if self._by_name and not self._is_disputed(value, one, other):
                yield Evidence(ENOUGH_TO_JOIN - 2, "addresses such as git@ or me@, at one domain")
        elif Role.SPELLING in roles[0] and Role.SPELLING in roles[1]:
            yield from self._of_spelling(value, one, other)
        elif found := [self._of_word(value, two, one, other) for two in self._word_roles(*roles)]:
            yield max(found)

    def _word_roles(self, *roles: Iterable[Role]) -> Iterator[Sequence[Role]]:
        mine, theirs = ([role for role in WORDS if role in each] for each in map(set, roles))
        of_names = {Role.FULL_NAME, Role.SHORT_NAME, Role.STEM}
        for two in product(mine, theirs):
            if Role.SURNAME in two and {Role.NAME, Role.LOGIN}.isdisjoint(two):
                continue
            if not of_names.issuperset(two) and set(two) not in _MAY_BE_A_FIRMS:
                yield two

    def _of_word(self, word: str, roles: Sequence[Role], one: Person, other: Person) -> Evidence:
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
            domains = (
                private_domain(each.traits[word][Role.LOCAL_PART].identity.email) for each in (one, other)
            )
            is_theirs = any(
                is_named_after(f"{word}@", s.identity.name) for s in (*one.signatures, *other.signatures)
            )
            # At their own domains, people name an address after the service or the project that it is for.
            weight -= 7 if all(domains) and not is_theirs else 1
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
                own = (each for each in accounts if _word_in(each) == word)
                weight = min([weight, *(self._hold_on(each, person) for each in own)])
        if self._is_disputed(word, one, other):
            weight -= 4
        if not self._by_name:
            weight = min(weight, ENOUGH_TO_SUGGEST)
        return Evidence(weight, f"the same name or login ({word})")

    def _is_disputed(self, value: str, one: Person, other: Person) -> bool:
        """Tell whether the one with no full name could as well be a third person, who has another."""
        named = one.full_names or other.full_names
        thirds = [each for each in self.holders[value] if each not in (one, other) and each.full_names]
        if one.full_names and other.full_names:
            return False
        # A login that only brought a third person's work says little against two who go by it.
        only_pulled = [each for each in self.holders[value] if each.traits[value].keys() == {Role.PULLED}]
        if one not in only_pulled and other not in only_pulled:
            thirds = [each for each in thirds if each not in only_pulled]
        if named:
            return any(are_two_names(named, each.full_names) for each in thirds)
        return any(are_two_names(a.full_names, b.full_names) for a, b in combinations(thirds, 2))

    def _of_account(self, account: str, one: Person, other: Person) -> Evidence:
        has_it = all(Role.ACCOUNT in each.traits[account] for each in (one, other))
        reason = "the same login ({})" if has_it else "pull requests from the login {}"
        return Evidence(
            min(self._hold_on(account, each) for each in (one, other)), reason.format(_login_in(account))
        )

    def _hold_on(self, account: str, person: Person) -> int:
        """Weigh that an account is theirs. A firm's, or a maintainer's, has others' pull requests too."""
        login, holders = _login_in(account), self.holders[account]
        pulled = Counter(
            {
                each: each.commits_with(MERGED, login)
                for each in holders
                if Role.PULLED in each.traits[account]
            }
        )
        share = pulled[person] / max(person.commits_with(MERGED), 1)
        is_usual = share >= 1 - _NEARLY_ALL
        if Role.ACCOUNT in person.traits[account]:
            return ENOUGH_TO_JOIN
        is_like_theirs = person.could_have(login)
        if not is_like_theirs and any(map(person.could_have, person.pulled_from | person.github_logins)):
            return 3  # they have a login of their own
        named_so = (each for each in self.holders.get(handle(login) or "", ()) if each.could_have(login))
        if not is_like_theirs and any(
            nearness(person.full_names, each.full_names) == Similarity.STRANGERS for each in named_so
        ):
            return 3
        if is_usual and pulled[person] > pulled.total() * 2 / 3:
            return ENOUGH_TO_JOIN
        is_shared = (
            not is_usual
            or len(pulled) > _SEVERAL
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
            and sum(bool(each.full_names) for each in holders) <= 1
            and not (busier and person.has_address)
        )
        return min(pulled[person] + (5 if is_private else 2), 9)

    def _of_claim(self, value: str, claimer: Person, owner: Person) -> Iterator[Evidence]:
        key = value[1:]
        if sum(Role.OWN in each.traits[value] for each in self.holders[value]) > 1:
            return
        if claimer.commits_with(LISTED, key):
            yield Evidence(ENOUGH_TO_JOIN, "the project lists them as one person")
        if claimer.commits_with(OWN, key):
            yield Evidence(ENOUGH_TO_JOIN + 1, "one co-wrote or signed the other's commit, under a like name")
        if claimer.commits_with(FOLLOWS, key) and (name := given_name_of_both(claimer, owner)):
            is_common = rarity_of_name(name.split()) == Rarity.COMMON
            weight = 2 + (not (claimer.has_address and owner.has_address)) if is_common else 6
            yield Evidence(weight, f"the given name ({name})")
        if signed := claimer.commits_with(SIGNED, key):
            signing = claimer.traits[value][Role.CLAIMED]
            others = sum(bool(each.commits_with(SIGNED, key)) for each in self.holders[value])
            if signed > signing.uses / 2 and others < _SEVERAL:
                yield Evidence(min(3 + signed, 11 - others), "one signs off the other's commits, alone")

    def _of_spelling(self, value: str, one: Person, other: Person) -> Iterator[Evidence]:
        names = [each.traits[value][Role.SPELLING].identity.name for each in (one, other)]
        if " at " in value:
            yield from self._of_workplace(value, one, other)
            return
        mine, theirs = (full_name(name) or " ".join(words_of(name)) for name in names)
        if mine == theirs and full_name(names[0]):  # a list, a decision or a setting has kept them apart
            yield Evidence(ENOUGH_TO_SUGGEST - 2, f"the same full name ({mine})")
        elif weight := spelling_weight(mine, theirs):
            shared = set(mine.split()) & set(theirs.split())
            rarest = max(map(rarity, shared), default=Rarity.COMMON)
            weight += rarest - (len(shared) == 1 and rarest == Rarity.COMMON and weight == ENOUGH_TO_SUGGEST)
            kind = "first initial and last name" if value[1] == " " else "two names"
            yield Evidence(weight if self._by_name else min(weight, 7), f"the same {kind} ({value})")

    def _of_machine(self, value: str, one: Person, other: Person) -> Iterator[Evidence]:
        """A computer that is not named after its user may have a name that thousands have."""
        user, _, host = value.partition(" on ")
        if self._by_name and user in host and user != host and not self._is_disputed(value, one, other):
            yield Evidence(ENOUGH_TO_JOIN - 1, f"the same computer ({value})")

    def _of_workplace(self, value: str, one: Person, other: Person) -> Iterator[Evidence]:
        word, reason = value.split()[0], f"the same name and domain ({value})"
        if bool(one.full_names) != bool(other.full_names):
            name = (
                min((one, other), key=lambda each: len(each.full_names))
                .traits[value][Role.SPELLING]
                .identity.name
            )
            if word in (fold(name) or word) and not self._is_disputed(value, one, other):
                yield Evidence(ENOUGH_TO_SUGGEST - 1, reason)
        elif (
            len(self.holders[value]) == 2
            and all(any(name.split()[0] == word for name in each.full_names) for each in (one, other))
            and are_two_names(one.full_names, other.full_names)
            and rarity(word) != Rarity.COMMON
            and _differ_after_a_dot(*(each.traits[value][Role.SPELLING] for each in (one, other)))
            and nearness_in_time(one, other) == ONE_AFTER_THE_OTHER
        ):
            yield Evidence(ENOUGH_TO_JOIN, reason)  # their two surnames take much of that away again


def _differ_after_a_dot(one: Signature, other: Signature) -> bool:
    """As do the addresses that a workplace gives someone before and after a change of surname."""
    mine, theirs = (login_in(each.identity.email).rpartition(".")[0] for each in (one, other))
    return mine == theirs != ""


def _word_in(value: str) -> str:
    return re.sub(r"[\W_]", "", _login_in(value)) if value.startswith("@") else value


def _login_in(account: str) -> str:
    return account[1:].partition(" ")[0]


def matches_between(
    people: Iterable[Person], *, by_name: bool, of: Container[Person] | None = None
) -> list[Match]:
    """List the pairs that are at least worth a look, the surest first. With `of`, each has one of those."""
    weighing = _Weighing(people, by_name=by_name)
    sharing = (own for own in weighing.holders.values() if 1 < len(own) <= _CROWD)
    pairs = dict.fromkeys(
        (one, other)
        for own in sharing
        for one, other in combinations(own, 2)
        if of is None or one in of or other in of
    )
    matches = filter(None, (weighing.match(*pair) for pair in pairs))
    return sorted(
        (each for each in matches if each.weight >= ENOUGH_TO_SUGGEST),
        key=lambda each: (-each.weight, sorted(map(most_used_first, each[:2]))),
    )
