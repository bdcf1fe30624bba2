"""Decides which member each new signature belongs to. It attaches, and never joins two members."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from achievements_pipeline.names import full_name, full_names, initial_and_surname
from achievements_pipeline.upstream.identity.linking import links_between
from achievements_pipeline.upstream.identity.signature import Signature


@dataclass(eq=False)
class Group:
    """Signatures that are one person, and their member if they have one yet."""

    member_id: int | None
    signatures: list[Signature] = field(default_factory=list)

    @property
    def full_names(self) -> set[str]:
        """The full names among them, but for any that could be two people's."""
        names = (each.identity.name for each in self.signatures)
        return {
            full
            for name in names
            if not all(map(full_name, name.partition(",")[::2]))
            for full in full_names(name)
        }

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
    def __init__(self, signatures: Iterable[Signature]) -> None:
        self.of: dict[int, Group] = {}
        self.of_member: dict[int, Group] = {}
        for signature in signatures:
            group = Group(None) if signature.member_id is None else self.member(signature.member_id)
            group.signatures.append(signature)
            self.of[signature.id] = group

    def member(self, member_id: int) -> Group:
        return self.of_member.setdefault(member_id, Group(member_id))

    def all(self) -> list[Group]:
        return list(dict.fromkeys(self.of.values()))

    def join(self, one: Group, other: Group) -> None:
        if one is other or (one.member_id and other.member_id):
            return
        kept, dropped = sorted((one, other), key=lambda g: (g.member_id is None, -len(g.signatures)))
        kept.signatures += dropped.signatures
        self.of.update((signature.id, kept) for signature in dropped.signatures)


def group_signatures(
    signatures: Sequence[Signature], colleagues: Mapping[int, Iterable[Iterable[int]]], *, by_name: bool
) -> list[Group]:
    """Group signatures into people.

    `colleagues` gives, for a signature in a file, the committers' signatures of each library it is named for.
    """
    groups = _Groups(signatures)
    for first, other, _ in links_between(signatures, by_name=by_name):
        two = groups.of[first.id], groups.of[other.id]
        # A trailer with one person's name and another's address must not make one of the two.
        if not (first.is_mention or other.is_mention) or any(group.is_only_mentioned for group in two):
            groups.join(*two)

    # A mailmap that only respells someone must not make a new member of them.
    for signature in sorted(signatures, key=lambda s: -s.uses):
        if signature.former_member_id and groups.of[signature.id].member_id is None:
            former = groups.member(signature.former_member_id)
            if not _is_someone_else(groups.of[signature.id], former):
                groups.join(groups.of[signature.id], former)

    # Decided before any is joined, so that no match leans on another.
    by_id = {signature.id: signature for signature in signatures}
    unmatched = [group for group in groups.all() if not group.has_committer]
    for group, committers in [(g, _by_initial(g, colleagues, by_id, groups)) for g in unmatched]:
        if len(committers) == 1:
            groups.join(group, groups.of[committers[0].id])
    return groups.all()


def _is_someone_else(group: Group, member: Group) -> bool:
    """Tell whether the member goes by other full names, as when a mailmap parts two who shared an address."""
    mine, theirs = group.full_names, member.full_names
    return bool(mine and theirs and mine.isdisjoint(theirs))


def _by_initial(
    group: Group,
    colleagues: Mapping[int, Iterable[Iterable[int]]],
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
