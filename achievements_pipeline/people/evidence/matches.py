"""Adds up the evidence for each two people who have a trait in common."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from achievements_pipeline.names import fold, full_name, login_in, words_of
from achievements_pipeline.people.evidence.accounts import login_under_two_surnames, of_account, word_in
from achievements_pipeline.people.evidence.circumstances import circumstances, shared_branch
from achievements_pipeline.people.evidence.holders import Holders
from achievements_pipeline.people.evidence.weights import ENOUGH_TO_JOIN, ENOUGH_TO_SUGGEST, SEVERAL, Evidence
from achievements_pipeline.people.evidence.words import name_with_mailbox, of_word
from achievements_pipeline.people.person import (
    LONG_BRANCH,
    ONE_AFTER_THE_OTHER,
    OVERLAP,
    Person,
    given_name_of_both,
    pause_between,
)
from achievements_pipeline.people.rarity import Rarity, rarity, rarity_of_name
from achievements_pipeline.people.records import LISTED
from achievements_pipeline.people.signature import Signature, most_used_first
from achievements_pipeline.people.spellings import (
    any_starts_with_initials,
    are_two_names,
    may_be_two_names,
    nearness,
    spelling_weight,
)
from achievements_pipeline.people.traits import Role, spelt_name
from achievements_pipeline.readers.identity.clues import FOLLOWS, OWN, SIGNED, STARTED
from achievements_pipeline.readers.identity.name_distance import Similarity, closeness
from achievements_pipeline.titles import GAP

_CROWD = 24
"""A trait that more people than this have is no evidence."""
_SHORT_SURNAME = 4
_ONE_LETTER_MORE = 0.95
_MISSPELT = (3, 5, ENOUGH_TO_SUGGEST)
"""The weight of two names that differ by so little, by the rarity of their rarest word."""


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
        self.holders = Holders(people)

    def match(self, one: Person, other: Person) -> Match | None:
        shared = sorted(one.traits.keys() & other.traits.keys())
        employers = _employers(one, other)
        shared = [
            value
            for value in shared
            if len(self.holders[value]) <= _CROWD and word_in(value) not in employers
        ]
        found = sorted(
            ((each, value) for value in shared for each in self._of(value, one, other)), reverse=True
        )
        if shared and self._by_name and (login := login_under_two_surnames(self.holders, one, other)):
            reason = f"the same given name, and pull requests from the login {login}; {ONE_AFTER_THE_OTHER}"
            return Match(one.signatures[0], other.signatures[0], ENOUGH_TO_JOIN, reason, True)
        if not found:
            return None
        (best, value), *others = found
        # A second word that is spelt from the same name says little more.
        more = [
            each
            for each, second in others
            if each.weight >= ENOUGH_TO_SUGGEST and word_in(second) != word_in(value)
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
            *(name_with_mailbox(one, other) if self._by_name else ()),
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

    def _encounters(self, shared: Sequence[str], one: Person, other: Person) -> Iterator[Evidence]:
        if not (self.holders.has_met_a_namesake(one, other) or self.holders.has_met_a_namesake(other, one)):
            yield from shared_branch(one, other)
        if name := given_name_of_both(one, other):
            logins = (each for each in shared if len(self.holders[each]) <= SEVERAL)
            logins = (each for each in logins if word_in(each) != name.replace(" ", ""))
            if any(
                Role.PULLED in one.traits[each].keys() | other.traits[each].keys()
                or ((found := of_word(self.holders, each, one, other)) and found.weight >= ENOUGH_TO_SUGGEST)
                for each in logins
            ):
                yield Evidence(4, f"the given name ({name})")

    def _of(self, value: str, one: Person, other: Person) -> Iterator[Evidence]:
        roles = one.traits[value].keys(), other.traits[value].keys()
        if value.startswith("@"):
            yield of_account(self.holders, value, one, other)
        elif value.startswith("#"):
            for claimer, owner in ((one, other), (other, one)):
                if Role.CLAIMED in claimer.traits[value] and Role.OWN in owner.traits[value]:
                    yield from self._of_claim(value, claimer, owner)
        elif Role.MACHINE in roles[0] and Role.MACHINE in roles[1]:
            yield from self._of_machine(value, one, other)
        elif Role.OWN_DOMAIN in roles[0] and Role.OWN_DOMAIN in roles[1]:
            if self._by_name and not self.holders.is_disputed(value, one, other):
                yield Evidence(ENOUGH_TO_JOIN - 2, "addresses such as git@ or me@, at one domain")
        elif Role.SPELLING in roles[0] and Role.SPELLING in roles[1]:
            yield from self._of_spelling(value, one, other)
        elif found := of_word(self.holders, value, one, other):
            yield found if self._by_name else found._replace(weight=min(found.weight, ENOUGH_TO_SUGGEST))

    def _of_claim(self, value: str, claimer: Person, owner: Person) -> Iterator[Evidence]:
        key = value[1:]
        if sum(Role.OWN in each.traits[value] for each in self.holders[value]) > 1:
            return
        if claimer.commits_with(LISTED, key):
            yield Evidence(ENOUGH_TO_JOIN, "the project lists them as one person")
        if claimer.commits_with(OWN, key) and not are_two_names(claimer.full_names, owner.full_names):
            is_in_doubt = may_be_two_names(claimer.full_names, owner.full_names)
            weight = ENOUGH_TO_SUGGEST - 1 if is_in_doubt else ENOUGH_TO_JOIN + 1
            yield Evidence(weight, "one co-wrote or signed the other's commit, under a like name")
        if claimer.commits_with(FOLLOWS, key) and (name := given_name_of_both(claimer, owner)):
            is_common = rarity_of_name(name.split()) == Rarity.COMMON
            weight = 2 + (not (claimer.has_address and owner.has_address)) if is_common else 6
            yield Evidence(weight, f"the given name ({name})")
        if (started := claimer.commits_with(STARTED, key)) > claimer.commits_with(STARTED) / 2:
            weight = min(3 + started, ENOUGH_TO_JOIN - 1)
            yield Evidence(weight, "a CI job signs with the login, right after the other's commits")
        if signed := claimer.commits_with(SIGNED, key):
            signing = claimer.traits[value][Role.CLAIMED]
            others = sum(bool(each.commits_with(SIGNED, key)) for each in self.holders[value])
            if signed > signing.uses / 2 and others < SEVERAL:
                yield Evidence(min(3 + signed, 11 - others), "one signs off the other's commits, alone")

    def _of_spelling(self, value: str, one: Person, other: Person) -> Iterator[Evidence]:
        names = [spelt_name(each.traits[value][Role.SPELLING].identity) for each in (one, other)]
        if " at " in value:
            yield from self._of_workplace(value, one, other)
            return
        mine, theirs = (full_name(name) or " ".join(words_of(name)) for name in names)
        if mine == theirs and one.full_names and other.full_names:  # something has kept them apart
            yield Evidence(ENOUGH_TO_SUGGEST - 2, f"the same full name ({mine})")
        elif value.endswith(GAP):
            if closeness(mine, theirs) >= _ONE_LETTER_MORE:
                rarest = max(map(rarity, (*mine.split(), *theirs.split())))
                yield Evidence(_MISSPELT[rarest], f"nearly the same name ({value})")
        elif weight := spelling_weight(mine, theirs):
            weight = _by_rarity(weight, mine, theirs)
            kind = "first initial and last name" if value[1] == " " else "two names"
            yield Evidence(weight if self._by_name else min(weight, 7), f"the same {kind} ({value})")

    def _of_machine(self, value: str, one: Person, other: Person) -> Iterator[Evidence]:
        """A computer that is not named after its user may have a name that thousands have."""
        user, _, host = value.partition(" on ")
        if (
            self._by_name
            and user in host
            and user != host
            and not self.holders.is_disputed(value, one, other)
        ):
            yield Evidence(ENOUGH_TO_JOIN - 1, f"the same computer ({value})")

    def _of_workplace(self, value: str, one: Person, other: Person) -> Iterator[Evidence]:
        word, reason = value.split()[0], f"the same name and domain ({value})"
        if bool(one.full_names) != bool(other.full_names):
            name = (
                min((one, other), key=lambda each: len(each.full_names))
                .traits[value][Role.SPELLING]
                .identity.name
            )
            words = fold(name).split() or [word]
            is_a_name_of_its_own = len(words) == 2  # as with ada-hart
            if word in words and not (is_a_name_of_its_own or self.holders.is_disputed(value, one, other)):
                yield Evidence(ENOUGH_TO_SUGGEST - 1, reason)
        elif (
            len(self.holders[value]) == 2
            and all(any(name.split()[0] == word for name in each.full_names) for each in (one, other))
            and are_two_names(one.full_names, other.full_names)
            and rarity(word) != Rarity.COMMON
            and _differ_after_a_dot(*(each.traits[value][Role.SPELLING] for each in (one, other)))
            and -OVERLAP < pause_between(one, other) < LONG_BRANCH
        ):
            yield Evidence(ENOUGH_TO_JOIN, reason)  # their two surnames take much of that away again


def _by_rarity(weight: int, one: str, other: str) -> int:
    """Adjust the weight of two spellings by what they share. A short surname is common somewhere."""
    shared = set(one.split()) & set(other.split())
    rarest = max(map(rarity, shared), default=Rarity.COMMON)
    is_one_common_word = len(shared) == 1 and (rarest == Rarity.COMMON or len(min(shared)) <= _SHORT_SURNAME)
    if not is_one_common_word or weight >= ENOUGH_TO_JOIN - 1:
        return weight + rarest
    return min(weight - (not any_starts_with_initials(one, other)), ENOUGH_TO_SUGGEST - 1)


def _employers(one: Person, other: Person) -> set[str]:
    """Return the words of the domains that both use, but for those that are named after them."""
    words = {word for domain in one.domains & other.domains for word in domain.replace("-", "").split(".")}
    own = one.full_names | other.full_names | (one.names & other.names)
    return words - {name.replace(" ", "") for name in own}


def _differ_after_a_dot(one: Signature, other: Signature) -> bool:
    """As do the addresses that a workplace gives someone before and after a change of surname."""
    mine, theirs = (login_in(each.identity.email).rpartition(".")[0] for each in (one, other))
    return mine == theirs != ""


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
