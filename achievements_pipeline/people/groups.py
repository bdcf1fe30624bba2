"""Groups signatures into people, by what they share."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from achievements_pipeline.names import full_name, initial_and_surname
from achievements_pipeline.people.evidence.matches import Match, matches_between
from achievements_pipeline.people.evidence.weights import ENOUGH_TO_JOIN
from achievements_pipeline.people.links import links_between
from achievements_pipeline.people.person import Person
from achievements_pipeline.people.shared_addresses import without_borrowed_addresses
from achievements_pipeline.people.signature import Signature, most_used_first
from achievements_pipeline.people.spellings import are_two_names, may_be_two_names

Colleagues = Mapping[int, Iterable[Iterable[int]]]
"""For a signature in a file, the committers' signatures of each library that it is named for."""


@dataclass(eq=False)
class Group:
    """Signatures that are one person."""

    signatures: list[Signature] = field(default_factory=list)
    member_ids: set[int] = field(default_factory=set)
    """The members that any of them came with."""
    matches: list[Match] = field(default_factory=list)
    """What joined those that share no name and no address."""

    @property
    def full_names(self) -> set[str]:
        """Those that they gave themselves, if they gave any."""
        own = [each for each in self.signatures if not each.is_mention] or self.signatures
        return set(filter(None, (full_name(each.identity.name) for each in own)))

    @property
    def uses(self) -> int:
        """How often they were used."""
        return sum(signature.uses for signature in self.signatures)

    @property
    def has_committer(self) -> bool:
        """Whether any of them signed a commit."""
        return any(signature.is_committer for signature in self.signatures)

    @property
    def is_only_mentioned(self) -> bool:
        """Whether all that we know of them was typed by others."""
        return all(signature.is_mention for signature in self.signatures)


class _Groups:
    def __init__(self, signatures: Iterable[Signature], apart: Collection[frozenset[int]]) -> None:
        self.of: dict[int, Group] = {}
        self._apart = apart
        of_member: dict[int, Group] = {}
        for each in signatures:
            group = (
                of_member.setdefault(each.member_id, Group([], {each.member_id}))
                if each.member_id
                else Group()
            )
            group.signatures.append(each)
            self.of[each.id] = group

    def all(self) -> list[Group]:
        return list(dict.fromkeys(self.of.values()))

    def join(self, one: Group, other: Group, *why: Match) -> None:
        pairs = (frozenset((mine, theirs)) for mine in one.member_ids for theirs in other.member_ids)
        if one is other or any(pair in self._apart for pair in pairs):
            return
        kept, dropped = sorted((one, other), key=lambda group: -len(group.signatures))
        kept.signatures += dropped.signatures
        kept.matches += [*dropped.matches, *why]
        kept.member_ids |= dropped.member_ids
        self.of.update((signature.id, kept) for signature in dropped.signatures)


def group_signatures(
    signatures: Sequence[Signature],
    colleagues: Colleagues,
    *,
    by_name: bool,
    apart: Collection[frozenset[int]] = (),
) -> list[Group]:
    """Group signatures into people, whatever their order and ids.

    Those that come with the same member stay together, and two members who are `apart` are never joined.
    """
    signatures = sorted(signatures, key=most_used_first)
    groups = _Groups(signatures, apart)
    for first, other, _ in links_between(signatures, by_name=by_name):
        two = groups.of[first.id], groups.of[other.id]
        # A trailer with one person's name and another's address must not make one of the two.
        if not (first.is_mention or other.is_mention) or any(group.is_only_mentioned for group in two):
            groups.join(*two)

    _join_by_evidence(groups, without_borrowed_addresses(signatures), by_name=by_name)

    # Decided before any is joined, so that no match leans on another.
    by_id = {signature.id: signature for signature in signatures}
    unmatched = [group for group in groups.all() if not group.has_committer]
    for group, committers in [(g, _by_initial(g, colleagues, by_id, groups)) for g in unmatched]:
        if len(committers) == 1:
            groups.join(group, groups.of[committers[0].id])
    return groups.all()


def _join_by_evidence(groups: _Groups, signatures: Iterable[Signature], *, by_name: bool) -> None:
    """Two who are joined tell more together than either did, so they are compared with the rest again."""
    by_id = {each.id: each for each in signatures}
    people: dict[Group, Person] = {}
    changed = groups.all()
    while changed:
        new = {group: Person(by_id[each.id] for each in group.signatures) for group in changed}
        people = {group: new.get(group) or people[group] for group in groups.all()}
        matches = matches_between(people.values(), by_name=by_name, of=set(new.values()))
        sizes = {group: len(group.signatures) for group in people}
        for match in sorted(matches, key=lambda each: each.one.is_mention or each.other.is_mention):
            two = groups.of[match.one.id], groups.of[match.other.id]
            is_typed = match.one.is_mention or match.other.is_mention
            if (
                match.weight >= ENOUGH_TO_JOIN
                and (not is_typed or any(group.is_only_mentioned for group in two))
                and (match.is_a_new_surname or not _are_two_people(*two))
            ):
                groups.join(*two, match)
        changed = [group for group in groups.all() if len(group.signatures) > sizes[group]]


def _are_two_people(one: Group, other: Group) -> bool:
    """Tell by their names. One in an address may be a pen name, and so only tells relatives apart."""
    if one.full_names and other.full_names:
        return are_two_names(one.full_names, other.full_names)
    mine, theirs = (Person(each.signatures).spelt_names for each in (one, other))
    surnames = {name.split()[-1] for name in mine} & {name.split()[-1] for name in theirs}
    return bool(surnames) and may_be_two_names(mine, theirs)


def _by_initial(
    group: Group,
    colleagues: Colleagues,
    by_id: Mapping[int, Signature],
    groups: _Groups,
) -> list[Signature]:
    """Find each of the group's libraries' one committer with the same first initial and last word."""
    found: dict[Group, Signature] = {}
    for written in group.signatures:
        short = initial_and_surname(written.identity.name)
        for committers in colleagues.get(written.id, ()) if short else ():
            known = (by_id[signature_id] for signature_id in committers if signature_id in by_id)
            alike = {groups.of[c.id]: c for c in known if initial_and_surname(c.identity.name) == short}
            if len(alike) == 1:
                found |= alike
    return list(found.values())
