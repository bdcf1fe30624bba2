"""Weighs what two people have in common by how rare it is, as record linkage does.

The weights add up. Enough evidence joins the two, and less suggests that.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple

from achievements_pipeline.names import address, fold, full_name, handle, is_named_after, keys, words_of
from achievements_pipeline.people.rarity import Rarity, rarity
from achievements_pipeline.people.records import LISTED
from achievements_pipeline.people.signature import Signature, most_used_first
from achievements_pipeline.people.traits import WORDS, Role, private_domain, traits_of
from achievements_pipeline.readers.identity.clues import MERGED, OWN, SIGNED
from achievements_pipeline.readers.identity.name_distance import Similarity, closeness, similarity

ENOUGH_TO_JOIN, ENOUGH_TO_SUGGEST = 10, 7
_BY_RARITY = (3, 7, 10)
_LESS_FOR = {Role.STEM: 3, Role.SHORT_NAME: 2, Role.DOMAIN: 1}
_CROWD = 24
"""A trait that more people than this have is no evidence."""
_OVERLAP, _LONG_PAUSE = timedelta(30), timedelta(365)
_TWO_NAMES = re.compile(r"\w \w+(?:,| and| &| \+) \w+ \w")
_ONE_AFTER_THE_OTHER = "one starts when the other stops"
_INITIALS = re.compile(r".|[^aeiouy].(?<![aeiouy])")
_SEVERAL, _NEARLY_ALL, _LONG_LOGIN = 3, 0.8, 7


class Evidence(NamedTuple):
    """One reason to take two people for one."""

    weight: int
    reason: str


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
        """Their full names."""
        return set(filter(None, (full_name(each.identity.name) for each in self.signatures)))

    @cached_property
    def domains(self) -> set[str]:
        """Those of their addresses at which not just anyone has one."""
        return set(filter(None, (private_domain(each.identity.email) for each in self.signatures)))

    @cached_property
    def has_address(self) -> bool:
        """Without one, nothing says that they are not someone else of their name."""
        return any(address(each.identity.email) for each in self.signatures)

    @cached_property
    def github_ids(self) -> set[str]:
        """The numbers of their accounts."""
        own = (key for each in self.signatures for key in keys(each.identity, by_name=False))
        return {key.value for key in own if key.kind == "GitHub id"}

    @cached_property
    def period(self) -> tuple[date, date] | None:
        """The days of their first and last work."""
        days = [day for each in self.signatures for day in (each.record.first, each.record.last) if day]
        return (min(days), max(days)) if days else None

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

    def commits_with(self, kind: str, value: str | None = None) -> int:
        """Count their commits that give a clue, or any clue of its kind."""
        clues = (clue for each in self.signatures for clue in each.record.clues)
        return sum(count for its_kind, its, count in clues if its_kind == kind and value in (None, its))


class Match(NamedTuple):
    """Two people who may be one, with a signature of each."""

    one: Signature
    other: Signature
    weight: int
    reason: str


def nearness(mine: Iterable[str], theirs: Iterable[str]) -> Similarity | None:
    """Compare two people's full names, if both have any."""
    return max((similarity(*two) for two in product(mine, theirs)), default=None)


def are_two_names(mine: Iterable[str], theirs: Iterable[str]) -> bool:
    """Tell whether two people's full names cannot be spellings of one."""
    pairs = list(product(mine, theirs))
    return bool(pairs) and not any(_spelling_weight(*two) for two in pairs)


def _however_transliterated(name: str) -> str:
    """Make one of Mueller and Muller, and of Yuriy, Yurii and Yury."""
    name = re.sub(r"(?<=\w{3})(?:i[ijy]|y[ijy]|y)\b|(?<=\w{3}e)[jy]\b", "i", name)
    return re.sub("(?<=[aou])e| ", "", name.replace("ks", "x"))


def _spelling_weight(one: str, other: str) -> int:
    these, those = one.split(), other.split()
    if sorted(these) == sorted(those) or _however_transliterated(one) == _however_transliterated(other):
        return 9
    if these[2:] and these[:-1] == those[:-1] and these[-1][0] == those[-1][0] in (these[-1], those[-1]):
        return 8
    near, has_the_surname = similarity(one, other), these[-1] == those[-1]
    if near == Similarity.VARIANTS:
        return 7 if these[0] == those[0] or has_the_surname else 5
    if near == Similarity.LOOKALIKES:
        return 5
    is_a_nickname = these[0][0] == those[0][0] and (
        any(_INITIALS.fullmatch(each[0]) for each in (these, those))
        or closeness(these[0], those[0]) >= (0.5 if these[0][:2] == those[0][:2] else 0.6)
    )
    return 5 if has_the_surname and is_a_nickname else 0


class _Weighing:
    def __init__(self, people: Sequence[Person], *, by_name: bool) -> None:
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
            *self._circumstances(one, other, have_met=value[0] in "#@"),
        ]
        weight = best.weight + sum(each.weight for each in besides)
        if are_two_names(one.full_names, other.full_names):
            is_related = nearness(one.full_names, other.full_names) != Similarity.STRANGERS
            weight = min(weight - (3 if is_related else 4), ENOUGH_TO_JOIN - 1)
        if one.github_ids and other.github_ids and one.github_ids.isdisjoint(other.github_ids):
            weight -= 3
        reasons = dict.fromkeys(each.reason for each in (best, *besides) if each.weight > 0)
        mine, theirs = (min(each.traits[value].values(), key=most_used_first) for each in (one, other))
        return Match(mine, theirs, weight, "; ".join(reasons))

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
        elif Role.SPELLING in roles[0] and Role.SPELLING in roles[1]:
            yield from self._of_spelling(value, one, other)
        elif words := self._word_roles(*roles):
            yield self._of_word(value, words, one, other)

    def _word_roles(self, *roles: Iterable[Role]) -> list[Role]:
        mine, theirs = ([role for role in WORDS if role in each] for each in map(set, roles))
        of_names = {Role.FULL_NAME, Role.SHORT_NAME, Role.STEM}
        for two in product(mine, theirs):
            if Role.SURNAME in two and {Role.NAME, Role.LOGIN}.isdisjoint(two):
                continue
            if not of_names.issuperset(two) and set(two) not in ({Role.DOMAIN}, {Role.PULLED}):
                return list(two)
        return []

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
        rare = min([rarity(word), *(_rarity_of(each) for each in parts if len(each) > 1)])
        weight = _BY_RARITY[rare] - sum(_LESS_FOR.get(role, 0) for role in roles)
        if Role.SURNAME in roles and rare < Rarity.RARE:
            return Evidence(0, "")
        if Role.FULL_NAME in roles:
            weight = max(weight, ENOUGH_TO_SUGGEST)
        elif any(word in name.split() for each in (one, other) for name in each.full_names):
            weight -= 1  # their relatives and namesakes have it too
        if set(roles) == {Role.SHORT_NAME, Role.NAME} and len(word) >= _LONG_LOGIN:
            weight += 1  # the surnames that millions share are short
        if set(roles) == {Role.NAME}:
            weight += any(word in "".join(each.domains) or not each.has_address for each in (one, other))
        if set(roles) == {Role.STEM, Role.NAME} and rare == Rarity.RARE:
            weight += 1  # a forge adds digits to a login that is taken
        if set(roles) == {Role.LOCAL_PART}:
            domains = (
                private_domain(each.traits[word][Role.LOCAL_PART].identity.email) for each in (one, other)
            )
            is_theirs = any(
                is_named_after(f"{word}@", s.identity.name) for s in (*one.signatures, *other.signatures)
            )
            # At their own domains, people name an address after the service or the project that it is for.
            weight -= 6 if all(domains) and not is_theirs else 1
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
        if not any(each.traits[value].keys() == {Role.PULLED} for each in (one, other)):
            thirds = [
                each for each in thirds if each.traits[value].keys() != {Role.PULLED}
            ]  # it only brought their work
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
        pulled = {
            each: each.commits_with(MERGED, login) for each in holders if Role.PULLED in each.traits[account]
        }
        share = pulled.get(person, 0) / max(person.commits_with(MERGED), 1)
        is_usual = share >= 1 - _NEARLY_ALL
        if Role.ACCOUNT in person.traits[account]:
            return ENOUGH_TO_JOIN
        is_like_theirs = person.could_have(login)
        if not is_like_theirs and any(map(person.could_have, person.pulled_from)):
            return 3  # they have a login of their own
        if is_usual and pulled[person] > sum(pulled.values()) * 2 / 3:
            return ENOUGH_TO_JOIN
        is_shared = (
            not is_usual
            or len(pulled) > _SEVERAL
            or any(are_two_names(one.full_names, other.full_names) for one, other in combinations(pulled, 2))
        )
        if is_like_theirs or is_shared:
            return ENOUGH_TO_JOIN if is_like_theirs else 3
        return min(2 + pulled[person], 9 if share > _NEARLY_ALL else 6)

    def _of_claim(self, value: str, claimer: Person, owner: Person) -> Iterator[Evidence]:
        key = value[1:]
        if sum(Role.OWN in each.traits[value] for each in self.holders[value]) > 1:
            return
        if claimer.commits_with(LISTED, key):
            yield Evidence(ENOUGH_TO_JOIN, "the project lists them as one person")
        if claimer.commits_with(OWN, key):
            yield Evidence(ENOUGH_TO_JOIN + 1, "one co-wrote or signed the other's commit, under a like name")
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
        elif weight := _spelling_weight(mine, theirs):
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
            and nearness_in_time(one, other) == _ONE_AFTER_THE_OTHER
        ):
            yield Evidence(ENOUGH_TO_JOIN, reason)  # their two surnames take much of that away again

    def _circumstances(self, one: Person, other: Person, *, have_met: bool) -> Iterator[Evidence]:
        """These mean nothing by themselves, and together too little to join two who share a given name.

        Two who have met in a commit or a pull request are near in time in any case.
        """
        domains = set() if are_two_names(one.full_names, other.full_names) else one.domains & other.domains
        if domains:
            yield Evidence(1, f"the same domain ({min(domains)})")
        if when := nearness_in_time(one, other):
            yield Evidence(2 if abs(_pause(one, other)) < _OVERLAP and not (domains or have_met) else 1, when)


def _rarity_of(parts: Sequence[str]) -> Rarity:
    has_an_initial = any(len(each) == 1 for each in parts)
    rarest = max(map(rarity, parts))
    if len(parts[-1]) == 1 and rarest == Rarity.UNCOMMON:  # as with "Ottilie V."
        return Rarity.RARE
    return max(rarest, Rarity.UNCOMMON if has_an_initial else Rarity.COMMON)


def _word_in(value: str) -> str:
    return re.sub(r"[\W_]", "", _login_in(value)) if value.startswith("@") else value


def _login_in(account: str) -> str:
    return account[1:].partition(" ")[0]


def _pause(one: Person, other: Person) -> timedelta:
    """Return the time from the earlier one's last work to the later one's first."""
    if not (one.period and other.period):
        return _LONG_PAUSE
    earlier, later = sorted((one.period, other.period))
    return later[0] - earlier[1]


def nearness_in_time(one: Person, other: Person) -> str | None:
    """Say how near two people's work is in time, unless over a year parts it."""
    if (pause := _pause(one, other)) >= _LONG_PAUSE:
        return None
    return _ONE_AFTER_THE_OTHER if pause > -_OVERLAP else "both were at work at the same time"


def matches_between(people: Sequence[Person], *, by_name: bool) -> list[Match]:
    """List the pairs that are at least worth a look, the surest first."""
    weighing = _Weighing(people, by_name=by_name)
    sharing = (own for own in weighing.holders.values() if 1 < len(own) <= _CROWD)
    pairs = dict.fromkeys(pair for own in sharing for pair in combinations(own, 2))
    matches = filter(None, (weighing.match(*pair) for pair in pairs))
    return sorted(
        (each for each in matches if each.weight >= ENOUGH_TO_SUGGEST),
        key=lambda each: (-each.weight, sorted(map(most_used_first, each[:2]))),
    )
