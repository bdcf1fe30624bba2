"""Decides which signatures stay with their member when mailmaps, rules or new evidence say otherwise."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from achievements_pipeline.upstream.identity.grouping import Group
from achievements_pipeline.upstream.identity.kinship import Kinship, kinship


@dataclass(frozen=True)
class Homes:
    """Where the signatures are, and what holds them there."""

    member_of: Mapping[int, int]
    changed: Collection[int]
    """The signatures whose identity a mailmap or a rule has just changed."""
    renamed: Collection[int]
    """Those of them that had another full name."""
    tied: Collection[int]
    """The signatures that a person merged, split or told apart. They stay."""
    split: Collection[int]
    """Those of them that a person split off."""
    guarded: Collection[int]
    """The members who are hidden, renamed or barred from a rank. They move whole, or not at all."""


Parts = dict[Group, Group]
"""A member's signatures, by the group that they would be in if all were read afresh."""


def parts_of_members(afresh: Iterable[Group], member_of: Mapping[int, int]) -> dict[int, Parts]:
    """Divide each member's signatures, the part with the most work first."""
    found: defaultdict[int, Parts] = defaultdict(dict)
    for group in afresh:
        for each in group.signatures:
            if member_id := member_of.get(each.id):
                found[member_id].setdefault(group, Group(member_id)).signatures.append(each)
    return {
        member_id: dict(sorted(parts.items(), key=lambda part: -part[1].uses))
        for member_id, parts in found.items()
    }


def free_to_move(members: Mapping[int, Parts], homes: Homes) -> set[int]:
    """Return the signatures that are to look for their member again."""
    free: set[int] = set()
    for member_id, parts in members.items():
        main, *others = parts.values()
        own = {each.id for part in parts.values() for each in part.signatures}
        loose = {n for part in parts.values() for n in _loosened(part, homes)}
        free |= {n for group, part in parts.items() if part is not main for n in _slips(part, group, homes)}
        if member_id in homes.guarded:
            free |= loose if loose == own and not others else set()
            continue
        free |= loose
        first, *later = parts
        for group, part in zip(later, others, strict=True):
            ids = [each.id for each in part.signatures]
            if _are_two_people(first, group) and not any(n in homes.tied for n in ids):
                free.update(ids)
    return free


def _slips(part: Group, group: Group, homes: Homes) -> list[int]:
    """No decision was about a commit that a mailmap now gives to the owner of the address that it has."""
    others = (each for each in group.signatures if homes.member_of.get(each.id) not in (None, part.member_id))
    theirs = {(each.written or each.identity).email.lower() for each in others}
    return [
        each.id
        for each in part.signatures
        if each.id in homes.changed
        and each.id not in homes.split
        and each.written
        and each.written.email.lower() in theirs
    ]


def _loosened(part: Group, homes: Homes) -> list[int]:
    """A new name takes along all that still goes by the old one."""
    ids = [each.id for each in part.signatures]
    if any(n in homes.renamed for n in ids) and not any(n in homes.tied for n in ids):
        return ids
    return [n for n in ids if n in homes.changed and n not in homes.tied]


def _are_two_people(one: Group, other: Group) -> bool:
    """Nothing joins these any more, and their names say that nothing should have."""
    nearness = [kinship(mine, theirs) for mine in one.full_names for theirs in other.full_names]
    return (
        one.has_committer
        and other.has_committer
        and max(nearness, default=Kinship.VARIANTS) < Kinship.VARIANTS
    )


def found_to_be_one(members: Mapping[int, Parts], homes: Homes, free: Collection[int]) -> list[list[int]]:
    """List the sets of members of whom a change has just shown that they are one person."""
    meeting: defaultdict[Group, list[int]] = defaultdict(list)
    for member_id, parts in members.items():
        for place, (group, part) in enumerate(parts.items()):
            if place == 0 or any(
                each.id in homes.changed and each.id not in free for each in part.signatures
            ):
                meeting[group].append(member_id)
    return [
        met
        for group, met in meeting.items()
        if len(met) > 1 and any(each.id in homes.changed for each in group.signatures)
    ]
