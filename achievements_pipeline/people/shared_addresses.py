"""Finds the addresses that several people use. Such an address joins none of them to another."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from achievements_pipeline.names import (
    Identity,
    Key,
    address,
    fold,
    forge_login,
    full_name,
    handle,
    is_named_after,
    login_in,
    words_of,
)
from achievements_pipeline.people.signature import Signature
from achievements_pipeline.readers.identity.name_distance import Similarity, similarity

_COLLECTIVE = frozenset(
    """team teams dev devs devel developers list lists discuss staff office pair pairs lab group shared crew
    maintainers engineering support security patches commits info contact""".split()  # noqa: SIM905
)
_CROWD = 3
"""So many strangers on one address are not one person's nicknames."""
_MOST_COMPARED = 30
_STRAY = 2
"""So few commits under a name are a slip, such as a patch that was applied by hand."""
_ESTABLISHED = 5


@dataclass(eq=False)
class _User:
    """The spellings of one name on one address."""

    names: list[str] = field(default_factory=list)
    signatures: list[Signature] = field(default_factory=list)

    @property
    def uses(self) -> int:
        return sum(signature.uses for signature in self.signatures)

    def similarity(self, other: "_User") -> Similarity:
        return max(similarity(mine, theirs) for mine in self.names for theirs in other.names)


def borrowers(signatures: Iterable[Signature]) -> set[int]:
    """Find those that a job made of one person's name, and the address of whoever set it up or started it."""
    on_address = defaultdict[str, list[Signature]](list)
    for each in signatures:
        if not each.is_mention and (email := address(each.identity.email)):
            on_address[email].append(each)
    found = set[int]()
    for email, holders in on_address.items():
        if len(holders) <= _CROWD or not handle(owner := _owner_of(email)):
            continue
        is_signed_so = any(handle(each.identity.name) == handle(owner) for each in holders)
        others = [
            each
            for each in holders
            if handle(each.identity.name) not in (None, handle(owner))
            and not is_named_after(owner, each.identity.name)
        ]
        if is_signed_so and len({words_of(each.identity.name)[0] for each in others}) >= _CROWD:
            found.update(each.id for each in others)
    return found


def _owner_of(email: str) -> str:
    """Return the name of its domain, or its login. A job spells that without the account's number."""
    login, _, domain = email.partition("@")
    if domain == "users.noreply.github.com":
        return "" if "+" in login else login
    return domain.partition(".")[0]


def without_borrowed_addresses(signatures: Sequence[Signature]) -> list[Signature]:
    """Leave the `borrowers` only their names, since their address is evidence of someone else."""
    ids = borrowers(signatures)
    return [
        replace(each, identity=Identity(each.identity.name)) if each.id in ids else each
        for each in signatures
    ]


class Sharing:
    """Parts the holders of an address or an account into those who are one person."""

    def __init__(self, signatures: Iterable[Signature]) -> None:
        self._named: defaultdict[str | None, list[Signature]] = defaultdict(list)
        for each in signatures:
            if each.identity.email and not each.is_mention:
                self._named[full_name(each.identity.name)].append(each)

    def _addresses(self, name: str) -> Counter[str]:
        used = Counter[str]()
        for each in self._named[name]:
            used[each.identity.email.lower()] += max(each.uses, 1)
        return used

    def people(self, key: Key, holders: Sequence[Signature]) -> list[Sequence[Signature]]:
        """Return the holders as one list, or as one for each person where several use the key."""
        if all(each.identity == holders[0].identity for each in holders):
            return [holders]
        own = [each for each in holders if not each.is_mention] or holders
        users = _users(own)
        logins = Counter[str]()
        for each in own:
            if not full_name(each.identity.name) and (login := handle(each.identity.name)):
                logins[login] += max(each.uses, 1)
        if not users:
            return _by_login(holders) if len(logins) > 1 and _are_two_logins(key, own) else [holders]
        if len(users) == 1:
            slip = users[0].signatures if self._is_slip_on_a_login(key, users[0], logins) else []
            return [part for part in ([each for each in holders if each not in slip], slip) if part]
        is_shared = (is_collective(key) and not _is_at_own_domain(key, users)) or _is_crowd(users)
        owner = max(users, key=lambda user: (self._is_named_after(key, user, users), user.uses))
        apart = [u for u in users if is_shared or (u is not owner and self._is_apart(key, u, owner))]
        places = {name: user for user in apart for name in user.names}
        parts: defaultdict[object, list[Signature]] = defaultdict(list)
        for each in holders:
            nameless = handle(each.identity.name) or each.id if is_shared else None
            parts[places.get(full_name(each.identity.name) or "", nameless)].append(each)
        return list(parts.values())

    def _is_apart(self, key: Key, user: _User, owner: _User) -> bool:
        """Tell another person on the owner's address from a nickname, or a name from before a change."""
        if self._is_login_of(user, owner) or self._is_login_of(owner, user):
            return False
        elsewhere = self._uses_elsewhere(user, owner)
        is_anyones = self._uses_elsewhere(owner, user) and not self._is_named_after(key, owner, (user, owner))
        if user.similarity(owner) == Similarity.STRANGERS:
            return bool(elsewhere or (is_anyones and user.uses > max(_STRAY, owner.uses / 10)))
        if forge_login(user.signatures[0].identity.email):
            return False  # a forge writes whatever name its account has at the time
        if user.names[0].split()[0] == owner.names[0].split()[0] and self._common_addresses(user, owner) > 1:
            return False  # one given name with two surnames, each also on the other's address
        may_be_a_nickname = user.names[0][0] == owner.names[0][0] and elsewhere < _ESTABLISHED
        return bool(elsewhere and not may_be_a_nickname and (is_anyones or _is_slip(user.uses, elsewhere)))

    def _is_login_of(self, alias: _User, user: _User) -> bool:
        """Tell whether one name, run together, is the login that the other mostly works under."""
        used = sum((self._addresses(name) for name in user.names), Counter[str]())
        logins = {
            handle(forge_login(email))
            for email, uses in used.items()
            if 2 * uses > used.total() >= _ESTABLISHED
        }
        return not logins.isdisjoint(map(handle, alias.names)) and logins.isdisjoint(map(handle, user.names))

    def _is_slip_on_a_login(self, key: Key, user: _User, logins: Counter[str]) -> bool:
        """Tell whether an established name has strayed onto an established login that is nothing like it."""
        if logins.total() < _ESTABLISHED or not _is_slip(user.uses, logins.total()):
            return False
        elsewhere = self._uses_elsewhere(user, _User())
        is_alike = any(
            is_named_after(text, name) for text in (login_in(key.value), *logins) for name in user.names
        )
        return elsewhere >= _ESTABLISHED and _is_slip(user.uses, elsewhere) and not is_alike

    def _common_addresses(self, *users: _User) -> int:
        one, other = ({email for name in user.names for email in self._addresses(name)} for user in users)
        return len(one & other)

    def _uses_elsewhere(self, user: _User, other: _User) -> int:
        """Count a user's work under addresses of their own, which the other has at most slipped into."""
        mine, theirs = (
            sum((self._addresses(name) for name in u.names), Counter[str]()) for u in (user, other)
        )
        elsewhere = mine.keys() - {each.identity.email.lower() for each in user.signatures}
        return sum(
            mine[email] for email in elsewhere if not theirs[email] or _is_slip(theirs[email], mine[email])
        )

    @staticmethod
    def _is_named_after(key: Key, user: _User, users: Iterable[_User]) -> bool:
        """Tell whether the address holds a word that only this user has in their name."""
        common = {
            word for other in users if other is not user for name in other.names for word in name.split()
        }
        words = {word for name in user.names for word in name.split()} - common
        return any(is_named_after(key.value, word) for word in words)


def _is_slip(uses: int, among: int) -> bool:
    return uses < among and uses <= max(_STRAY, among / 10)


def _are_two_logins(key: Key, signatures: Iterable[Signature]) -> bool:
    """Under a mailbox that someone uses without a tag, the tags are theirs."""
    if key.kind == "mailbox":
        emails = {each.identity.email.lower() for each in signatures}
        if len(emails) > 1 and key.value not in emails:
            return True
    return is_collective(Key("address", key.value))


def _by_login(signatures: Iterable[Signature]) -> list[Sequence[Signature]]:
    parts: defaultdict[object, list[Signature]] = defaultdict(list)
    for each in signatures:
        parts[handle(each.identity.name) or each.id].append(each)
    return list(parts.values())


def _users(signatures: Iterable[Signature]) -> list[_User]:
    by_name: Mapping[str, list[Signature]] = defaultdict(list)
    for each in signatures:
        if name := full_name(each.identity.name):
            by_name[name].append(each)
    users: list[_User] = []
    for name, named in by_name.items():
        user = _User([name], named)
        for alike in [u for u in users[:_MOST_COMPARED] if u.similarity(user) == Similarity.VARIANTS]:
            users.remove(alike)
            user = _User(alike.names + user.names, alike.signatures + user.signatures)
        users.append(user)
    return users


def is_collective(key: Key) -> bool:
    """Tell whether two names on it are surely two people: `team@`, or `acme+ada@` and `acme+bo@`."""
    return key.kind == "mailbox" or not _COLLECTIVE.isdisjoint(fold(login_in(key.value)).split())


def _is_at_own_domain(key: Key, users: Iterable[_User]) -> bool:
    """Tell whether it is one person's after all, as `contact@ottilie.example` is."""
    local, _, domain = key.value.partition("@")
    label = domain.partition(".")[0].replace("-", "")
    names = (name.split() for user in users for name in user.names)
    return local in ("contact", "info") and any(label in (words[0], "".join(words)) for words in names)


def _is_crowd(users: Sequence[_User]) -> bool:
    words = Counter(word for user in users for word in {w for name in user.names for w in name.split()})
    loners = [user for user in users if all(words[w] == 1 for name in user.names for w in name.split())]
    return len(loners) >= _CROWD or len(users) > 2 * _CROWD
