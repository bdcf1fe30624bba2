"""Lists members who may be one person. Nothing is merged here."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import log

import sqlalchemy as sa

from achievements_pipeline.names import Identity, Key, fold_name, given_and_initial, is_named_after, keys
from achievements_pipeline.people.assignment import parts_of_members
from achievements_pipeline.people.directory import Member, load_members, require_standalone
from achievements_pipeline.people.evidence.matches import matches_between
from achievements_pipeline.people.groups import group_signatures
from achievements_pipeline.people.identities import attached_signatures
from achievements_pipeline.people.links import links_between
from achievements_pipeline.people.members import kept_apart
from achievements_pipeline.people.neighbours import neighbours
from achievements_pipeline.people.person import Person, nearness_in_time
from achievements_pipeline.people.rarity import Rarity, rarity
from achievements_pipeline.people.shared_addresses import is_collective, without_borrowed_addresses
from achievements_pipeline.people.signature import Signature
from achievements_pipeline.people.spellings import THREE_INITIALS, are_initials, are_two_names
from achievements_pipeline.people.traits import first_account
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database

_CROWD, _SOME_WORK, _SHORTEST_LOGIN = 8, 3, 6
Found = tuple[int, int, bool, str]
"""Two members, whether they are certainly one, and why they may be."""


@dataclass(frozen=True)
class Suggestion:
    """Two members, the one with more grants first."""

    keep: Member
    other: Member
    reason: str
    is_certain: bool
    """They would have been one member, had their identities arrived together."""


def suggest_merges(db: Database, *, by_name: bool, of: Collection[int] | None = None) -> list[Suggestion]:
    """List each pair with its best reason, from the one that would change the leaderboards most.

    With `of`, list only the pairs that have one of those members, which is quicker.
    """
    require_standalone(db)
    with db.snapshot():
        members, signatures, boards, apart = (
            load_members(db),
            attached_signatures(db),
            _Boards(db),
            kept_apart(db),
        )
        chosen = sa.select(*t.members.c["id", "chosen_name"]).where(t.members.c.chosen_name.is_not(None))
        names = db.mapping(chosen)
        near = signatures
        if of is not None:
            ids = neighbours(db, (each.id for each in signatures if each.member_id in of), ())
            near = [each for each in signatures if each.id in ids]
        renamed = [Signature(0, Identity(name), False, member_id) for member_id, name in names.items()]
    own: defaultdict[int | None, list[Signature]] = defaultdict(list)
    for each in (*without_borrowed_addresses(signatures), *renamed):
        own[each.member_id].append(each)
    people = {member_id: Person(theirs) for member_id, theirs in own.items()}
    compared = {each.member_id: people[each.member_id] for each in (*near, *renamed)}
    wanted = None if of is None else {people[n] for n in of if n in people}
    matches = matches_between(compared.values(), by_name=True, of=wanted)
    found = [
        *_linked(near, by_name=by_name),
        *_sharing(compared),
        *_abbreviating(people),
        *((each.one.member_id or 0, each.other.member_id or 0, False, each.reason) for each in matches),
    ]

    best: dict[frozenset[int], Suggestion] = {}
    for one, two, is_certain, reason in sorted(found, key=lambda each: not each[2]):
        if (
            (pair := frozenset((one, two))) not in apart
            and pair not in best
            and (of is None or not pair.isdisjoint(of))
        ):
            keep, other = sorted(pair, key=lambda n: (-boards.grants[n], n))
            best[pair] = Suggestion(members[keep], members[other], reason, is_certain)
    return sorted(
        best.values(),
        key=lambda s: (
            -boards.upheaval(s.keep.id, s.other.id),
            -boards.grants[s.other.id],
            s.keep.id,
            s.other.id,
        ),
    )


def _shared(key: Key) -> str:
    return f"the same {key.kind} ({key.value})"


def _linked(signatures: Sequence[Signature], *, by_name: bool) -> Iterator[Found]:
    """What someone else typed is never certain, and nor is a link to the lesser part of a member."""
    signed = [each for each in signatures if not each.is_mention]
    pairs = [
        (first.member_id, other.member_id, key)
        for first, other, key in links_between(signed, by_name=by_name)
        if first.member_id and other.member_id and first.member_id != other.member_id
    ]
    if not pairs:
        return
    afresh = group_signatures([replace(s, member_id=None) for s in signed], {}, by_name=by_name)
    parts = parts_of_members(afresh, {each.id: each.member_id or 0 for each in signed})
    main = {member_id: next(iter(own)) for member_id, own in parts.items()}
    for one, two, key in pairs:
        yield one, two, main[one] is main[two], _shared(key)


def _sharing(people: Mapping[int | None, Person]) -> Iterator[Found]:
    """Pair those who use one address or full name, unless their names say that they are two."""
    holders: defaultdict[Key, dict[int, Person]] = defaultdict(dict)
    for member_id, person in people.items():
        for key in (key for each in person.signatures for key in keys(each.identity, by_name=True)[1:]):
            holders[key][member_id or 0] = person
    for key, sharing in holders.items():
        for (one, this), (other, that) in combinations(sharing.items(), 2) if len(sharing) <= _CROWD else ():
            are_listed_apart = this.namesakes and that.namesakes
            is_theirs = (
                this.full_names and that.full_names and not are_two_names(this.full_names, that.full_names)
            )
            if not are_listed_apart and (
                is_theirs
                or not (is_collective(key) or len(sharing) > 2 or (this.full_names and that.full_names))
            ):
                yield one, other, False, _shared(key)


def _abbreviating(people: Mapping[int | None, Person]) -> Iterator[Found]:
    """Pair a part of a name, or initials, with the one member whom they fit, of those at work at that time.

    A rare login from a converted history may be far older than its owner's commits under a full name.
    """
    named = defaultdict[str, list[tuple[int, Person]]](list)
    for member_id, person in people.items():
        initials = {word[0] for name in person.spelt_names for word in (name, name.split()[-1])}
        for initial in initials if member_id else ():
            named[initial].append((member_id or 0, person))
    for member_id, person in people.items():
        if not (member_id and (word := _only_name(person))):
            continue
        is_telling = not person.has_address and len(word) > THREE_INITIALS and rarity(word) != Rarity.COMMON
        fitting = [
            (n, other, when)
            for n, other in (named[word[0]] if is_telling or person.uses >= _SOME_WORK else ())
            if any(
                _abbreviates(word, name) if other.uses > 1 else _is_made_of(word, name)
                for name in other.spelt_names
            )
            if (when := nearness_in_time(person, other)) or is_telling
        ]
        fitting = [each for each in fitting if each[2]] or fitting
        if len(fitting) == 1 and _is_likely(word, person, fitting[0][1]):
            [(n, _, when)] = fitting
            reasons = filter(None, (f"a part of the name, or its initials ({word})", when))
            yield member_id, n, False, "; ".join(reasons)


def _only_name(person: Person) -> str | None:
    if person.spelt_names:
        return None
    names = (each.identity.name.partition("@")[0] for each in person.signatures)
    word, *others = {fold_name(first_account(name)) for name in names}
    return None if others or len(word.partition(" ")[0]) < 2 else word


def _abbreviates(word: str, name: str) -> bool:
    first, *_, last = name.split()
    return word in (first, given_and_initial(name)) or (
        (are_initials(word, name) or word == last or _is_made_of(word, name))
        and rarity(word) != Rarity.COMMON
    )


def _is_made_of(word: str, name: str) -> bool:
    """Tell whether a login is the starts of both names in either order, or one of them with initials."""
    first, *_, last = name.split()
    return len(word) >= _SHORTEST_LOGIN and (
        (word[0] == first[0] and word[2:] == last)
        or word == last + first[0]
        or (word == first + last[0] and rarity(first) != Rarity.COMMON)
        or any(
            one.startswith(word[:n]) and other.startswith(word[n:])
            for one, other in ((first, last), (last, first))
            for n in range(2, len(word) - 1)
        )
    )


def _is_likely(word: str, person: Person, other: Person) -> bool:
    """A bare given name with an address of its own is mostly someone else's."""
    surnames = {name.split()[-1] for name in other.spelt_names}
    is_more_than_a_given_name = all(word != name.split()[0] for name in other.spelt_names)
    is_seldom_chance = len(word) >= _SHORTEST_LOGIN or (person.is_busy and other.is_busy)
    return (
        not person.has_address
        or (is_more_than_a_given_name and is_seldom_chance)
        or any(is_named_after(each.identity.email, name) for each in person.signatures for name in surnames)
    )


class _Boards:
    """Every member's count on every leaderboard."""

    def __init__(self, db: Database) -> None:
        pair = t.grants.c["achievement_id", "user_id"]
        self.grants: Counter[int] = Counter()
        self._counts: defaultdict[int, Counter[int]] = defaultdict(Counter)
        for achievement_id, member_id, count in db.execute(sa.select(*pair, sa.func.count()).group_by(*pair)):
            self._counts[achievement_id][member_id] = count
            self.grants[member_id] += count
        self._sorted = {board: sorted(counts.values()) for board, counts in self._counts.items()}

    def upheaval(self, one: int, other: int) -> float:
        """Add up the places that a merge would change. A step at the nth place weighs 1/n."""
        total = 0.0
        for board, counts in self._counts.items():
            if counts[one] and counts[other]:
                ranked, two = self._sorted[board], (counts[one], counts[other])
                lower, higher, merged = (
                    len(ranked) - bisect_right(ranked, n) + 1 for n in (*sorted(two), sum(two))
                )
                total += log(higher / merged) + log((len(ranked) + 1) / lower)
        return total
