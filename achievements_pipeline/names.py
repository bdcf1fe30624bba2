"""What a name or an address says about who someone is. Pure functions: no git, no database."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii

_ASIDE = re.compile(r"\([^()]*\)|\"[^\"]*\"")
_NOREPLY = re.compile(r"(?:(\d+)\+)?([a-z0-9_-]+)@users\.noreply\.github\.com")
_ADDRESS = re.compile(r"[^@\s{}<>]+@[\w-]+(?:\.[\w-]+)+")
_PLACEHOLDER_ADDRESS = re.compile(
    r"(?:root|nobody|none|null|unknown|user|no-?reply|no-?e?mail|devnull|you|your[._-]?(?:e?mail|name))@.*"
    r"|(?:e?mail|me|name|test|admin|git)@(?:example|email|domain|test)\.\w+|git@git(?:hub|lab)\.com"
    r"|.*[@.](?:localhost|localdomain|invalid)"
)
_PLACEHOLDER_NAME = re.compile(
    r"|unknown(?: author| user)?|nobody|none|null|root|admin|administrator|user|anonymous|ubuntu|vagrant"
    r"|no (?:author|name)|your name|john doe|jane doe|first last|system administrator"
    r"|(?:debian|ubuntu|ec2 default|default|cloud|git|live session) user"
)
_EAST_ASIAN = re.compile("([\u3040-\u9fff\uac00-\ud7af\U00020000-\U0003ffff]+)")
_GENERATIONS = frozenset({"jr", "sr", "ii", "iii", "iv"})


class Identity(NamedTuple):
    """A name and an address as one commit or file gives them. Either may be empty."""

    name: str
    email: str = ""

    def __str__(self) -> str:
        return f"{self.name} <{self.email}>".strip() if self.email else self.name


@lru_cache(maxsize=1 << 15)
def fold(text: str) -> str:
    """Reduce text to lower-case ASCII words, without accents or punctuation."""
    plain = re.sub(r"['`]", "", anyascii(text).lower())
    return " ".join(re.findall(r"[a-z0-9]+", plain))


@lru_cache(maxsize=1 << 15)
def fold_name(name: str) -> str:
    """Fold a name, but keep Chinese, Japanese and Korean as written: many of their names sound alike."""
    parts = _EAST_ASIAN.split(unicodedata.normalize("NFKC", name))
    return " ".join(filter(None, (part if n % 2 else fold(part) for n, part in enumerate(parts))))


def _words(name: str) -> list[str]:
    """Return the words of a name, given name first. A placeholder or an address has none."""
    name = _ASIDE.sub(" ", name)
    if _PLACEHOLDER_NAME.fullmatch(fold(name)) or re.search(r"\S@\S", name):
        return []
    family, comma, given = name.partition(",")
    if comma and fold(given) not in _GENERATIONS:
        name = f"{given} {family}"
    words = fold_name(name).split()
    # Folding splits "jean-luc" and "dev_42", which are still one word.
    return words if len(name.split()) > 1 else ["".join(words)]


@lru_cache(maxsize=1 << 15)
def full_name(name: str) -> str | None:
    """Return what spellings of one full name share, or None if the name is too short to join on."""
    words = _words(name)
    if len(words) < 2 or len(words[0]) == 1 or len(words[-1]) == 1:
        return None
    return " ".join(word for word in words if len(word) > 1)


@lru_cache(maxsize=1 << 15)
def initial_and_surname(name: str) -> str | None:
    """Return "j roe" for "Jane Roe" and "J. Roe": a hint of who is meant, and never proof."""
    words = [word for word in _words(name) if word not in _GENERATIONS]
    return f"{words[0][0]} {words[-1]}" if len(words) > 1 and len(words[-1]) > 1 else None


def handle(name: str) -> str | None:
    """Return the name run together as a login would be, or None for a placeholder."""
    return "".join(_words(name)) or None


@lru_cache(maxsize=1 << 15)
def address(email: str) -> str | None:
    """Return the address in lower case, or None if it is malformed or a placeholder that many share."""
    lowered = email.lower()
    return lowered if _ADDRESS.fullmatch(lowered) and not _PLACEHOLDER_ADDRESS.fullmatch(lowered) else None


def is_nobody(identity: Identity) -> bool:
    """Tell whether neither the name nor the address points at a person."""
    return not (handle(identity.name) or address(identity.name) or address(identity.email))


class Key(NamedTuple):
    """Something that, shared by two identities, makes them one member."""

    kind: str
    value: str


KEY_KINDS = ("identity", "address", "GitHub id", "GitHub login", "full name")
"""From the strongest to the weakest."""


def keys(identity: Identity, *, by_name: bool) -> list[Key]:
    """List the keys of an identity."""
    found = [Key("identity", f"{fold_name(identity.name)} <{identity.email.lower()}>")]
    if email := address(identity.email):
        found.append(Key("address", email))
        if noreply := _NOREPLY.fullmatch(email):
            if noreply[1]:
                found.append(Key("GitHub id", noreply[1]))
            found.append(Key("GitHub login", noreply[2]))
    if by_name and (name := full_name(identity.name)):
        found.append(Key("full name", name))
    return found


def likenesses(identity: Identity) -> list[Key]:
    """List what, shared by two members, is worth a person's look but joins nothing."""
    found = []
    if name := full_name(identity.name):
        found += [Key("full name", name), Key("first two names", " ".join(name.split()[:2]))]
    if short := initial_and_surname(identity.name):
        found.append(Key("first initial and last name", short))
    noreply = _NOREPLY.fullmatch(identity.email.lower())
    logins = [handle(identity.name), noreply and handle(noreply[2])]
    # A short handle is usually a first name, which many people share.
    return found + [Key("name or login", login) for login in logins if login and len(login) > 6]
