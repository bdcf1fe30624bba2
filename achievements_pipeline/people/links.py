"""Lists the reasons for which two signatures are one person, the strongest first."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from achievements_pipeline.names import (
    KEY_KINDS,
    Identity,
    Key,
    full_name,
    is_named_after,
    is_scrambled,
    keys,
    scrambled,
)
from achievements_pipeline.people.shared_addresses import Sharing, borrowers
from achievements_pipeline.people.signature import Signature
from achievements_pipeline.readers.identity.name_distance import Similarity, similarity


class Link(NamedTuple):
    """Two signatures, and what they share."""

    first: Signature
    other: Signature
    key: Key


def links_between(signatures: Sequence[Signature], *, by_name: bool) -> list[Link]:
    """Link each signature to the first that shares a key with it. Those with a member come first."""
    keys_of = cache(lambda identity: keys(identity, by_name=by_name))
    lost = {scrambled(each.identity.email) for each in signatures if is_scrambled(each.identity.email)}
    holders: defaultdict[Key, list[Signature]] = defaultdict(list)
    borrowing = borrowers(signatures)
    for signature in sorted(signatures, key=lambda s: (s.is_mention, s.member_id is None)):
        own = keys_of(signature.identity)
        if signature.id in borrowing:
            own = [key for key in own if key.kind in ("identity", "full name")]
        if signature.aliases:
            aliased = (key for each in signature.aliases for key in keys_of(Identity("", each))[1:])
            own = list(dict.fromkeys([*own, *aliased]))
        if (email := signature.identity.email) and lost and scrambled(email) in lost:
            own = [*own, Key("scrambled address", scrambled(email))]
        for key in own:
            holders[key].append(signature)
    sharing, links = Sharing(signatures), []
    shared = (key for key, own in holders.items() if len(own) > 1)
    for key in sorted(shared, key=lambda key: KEY_KINDS.index(key.kind)):
        if key.kind == "full name" and _is_a_pair(holders[key][0].identity.name, holders):
            continue
        if key.kind == "full name":
            people = _namesakes(holders[key])
        else:
            people = [holders[key]] if key.kind == "identity" else sharing.people(key, holders[key])
        for first, *others in people:
            links += [Link(first, other, key) for other in others if not _are_two_accounts(first, other, key)]
    links += _former_names(signatures, holders, by_name=by_name)
    return sorted(links, key=lambda link: link.other.is_mention)


def _namesakes(holders: Sequence[Signature]) -> list[Sequence[Signature]]:
    """Part the holders of a name where the project lists several people by it. The rest may be either."""
    parts: defaultdict[int | None, list[Signature]] = defaultdict(list)
    for each in holders:
        parts[each.record.namesake].append(each)
    return list(parts.values()) if len(parts.keys() - {None}) > 1 else [holders]


def _are_two_accounts(one: Signature, other: Signature, key: Key) -> bool:
    """A login that one account has given up may be another's now."""
    if (one.aliases is None and other.aliases is None) or key.kind not in (
        "GitHub login",
        "mailbox",
        "address",
    ):
        return False
    ids = [each.identity.email.partition("+")[0] for each in (one, other) if "noreply" in each.identity.email]
    is_on_one_forge = len({each.identity.email.rpartition("@")[2] for each in (one, other)}) == 1
    return is_on_one_forge and len(set(filter(str.isdecimal, ids))) == 2


def _is_a_pair(name: str, known: Container[Key]) -> bool:
    """`Ada and Bo`, or `Ada Vale, Bo Lund`, on each one's address must not join the two."""
    halves = [Key("full name", full_name(half) or "") for half in name.split(",")]
    return " and " in name or " & " in name or (len(halves) > 1 and all(half in known for half in halves))


def _former_names(
    signatures: Sequence[Signature], holders: Mapping[Key, list[Signature]], *, by_name: bool
) -> Iterator[Link]:
    """Whoever still goes by a name that a mailmap has replaced is the person who was renamed."""
    addresses_of: defaultdict[str | None, set[str]] = defaultdict(set)
    for name, email in (each.written or each.identity for each in signatures):
        addresses_of[full_name(name)].add(email.lower())
    renamed: defaultdict[Key, dict[str, Signature]] = defaultdict(dict)
    for each in (each for each in signatures if each.written):
        was, now = each.written or each.identity, full_name(each.identity.name)
        if not (old := full_name(was.name)) or old == now:
            continue
        if now and addresses_of[now] and similarity(old, now) == Similarity.STRANGERS:
            # The line may instead give one person what was committed under another's name.
            is_theirs = was.email.lower() in addresses_of[now] or is_named_after(was.email, now)
            if (is_theirs and not is_named_after(was.email, old)) or _is_passed_over(
                each, holders.get(Key("full name", old), ())
            ):
                continue
        for key in keys(was, by_name=by_name):
            renamed[key].setdefault(now or each.identity.name, each)
    for key, by_new_name in renamed.items():
        if len(by_new_name) == 1:
            [each] = by_new_name.values()
            for other in holders.get(key, ()):
                # A mailmap that names both has told them apart.
                if other.mailmap != each.mailmap and _could_be(other.identity, each.written or each.identity):
                    yield Link(each, other, Key(f"former {key.kind}", key.value))


def _is_passed_over(renamed: Signature, namesakes: Iterable[Signature]) -> bool:
    """Tell whether the mailmap leaves the old name to a committer who is in its own care."""
    return any(each.is_committer and renamed.mailmap in (0, each.repository) for each in namesakes)


def _could_be(one: Identity, other: Identity) -> bool:
    mine, theirs = full_name(one.name), full_name(other.name)
    return not (mine and theirs) or similarity(mine, theirs) >= Similarity.LOOKALIKES
