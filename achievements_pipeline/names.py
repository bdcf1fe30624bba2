"""What a name or an address says about who someone is. Pure functions: no git, no database."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii

_ASIDE = re.compile(r"\([^()]*\)|\"[^\"]*\"")
_NOREPLY = re.compile(r"(?:(\d+)\+)?([a-z0-9_-]+)@users\.noreply\.github\.com")
_ADDRESS = re.compile(r"[^@\s{}<>]+@[\w-]+(?:\.[\w-]+)+")
_PLACEHOLDER_ADDRESS = re.compile(
    r"(?:root|nobody|none|null|unknown|user|no-?reply|no[_-]?(?:e?mail|author)|devnull|you|your[._-]?(?:e?mail|name))@.*"
    r"|(?:e?mail|me|test|admin|git|address|(?:(?:an)?other|author|user|full)?[._-]?(?:name|e?mail)|author)"
    r"@(?:example|e?mail|domain|test|address)\.\w+|git@git(?:hub|lab)\.com"
    r"|(?:first(?:name)?[._]last(?:name)?|j(?:ohn|ane)[._]?doe|name[._]surname)@example\.\w+"
    r"|(?:username|[_-]+)@users\.noreply\.github\.com"
    r"|.*[@.](?:localhost|localdomain|invalid)|(?:\d+\+)?ghost@users\.noreply\.github\.com|ghost[\w-]*@example\.com"
    r"|(?:ubuntu|debian|centos|fedora|vagrant|ec2-user|azureuser|pi|admin)@.*\.(?:internal|local|lan)"
    r"|foo@(?:bar|foo)\.\w+|no-?reply[+-][^@]*@.*|deleted[\w+-]*@.*"
)
_PLACEHOLDER_NAME = re.compile(
    r"|unknown(?:(?: \w+)? (?:author|user|tagger|contributor|committer)(?: ii+)?)?"
    r"|nobody|none|null|root|admin|administrator|user|anon|anonymous"
    r"|foo(?: bar)?|developer|test(?: user)?|ubuntu|vagrant|no (?:author|name)|name lost"
    r"|mystery (?:person|user|author)|oem configuration(?: temporary user)?|temporary user"
    r"|your name|john doe|jane doe|first last|name surname"
    r"|(?:(?:an)?other |author |co ?author |full |user ?|first ?name last ?)?name|co ?author|author|e ?mail"
    r"|(?:\w+ )?weblate user \d+|system privileged account|0+ admin"
    r"|deleted (?:user|account)(?: \d+)?|ghost(?: user)?|anonymous (?:user|contributor|coward|translator)"
    r"|(?:debian|ubuntu|linux|ec2 default|default|cloud|git|live session|\w+ (?:dev|com|io)) user"
    r"|(?:git|system|site) admin|system administrator|administra[dt](?:or|eur)|user email|[0-9a-f]{32,64}"
)
_NO_PART_OF_A_NAME = re.compile(
    r"^--[\w-]+$|^author: +|^[\w-]+\\(?=\w)|\\(?=\W)"
    r"| (?:on|at) (?:github|gitlab|hackerone)$| \((?-i:[a-z]+)(?: [^ ()]+){2,}\)",
    re.IGNORECASE,
)
_EAST_ASIAN = re.compile("([\u3040-\u9fff\uac00-\ud7af\U00020000-\U0003ffff]+)")
_RELAYED = re.compile(r"['\"]?(\S.*?)['\"]? \(?via \S.*|(\S+ .*?) Via \S.*")
_SPELT_OUT = str.maketrans(
    {
        "ä": "ae",
        "ö": "oe",
        "ü": "ue",
        "ø": "oe",
        "å": "aa",
        "đ": "dj",
        "Đ": "Dj",
        "Ä": "Ae",
        "Ö": "Oe",
        "Ü": "Ue",
        "Ø": "Oe",
        "Å": "Aa",
    }
)
_OBFUSCATED = (
    (re.compile(r"\s*[-\[(]\s*at\s*[-\])]\s*| at ", re.IGNORECASE), "@"),
    (re.compile(r"\s*[-\[(]\s*dot\s*[-\])]\s*| dot | \. ", re.IGNORECASE), "."),
    (re.compile(r"\s*[-\[(]\s*underscore\s*[-\])]\s*", re.IGNORECASE), "_"),
)
_SCRAMBLED = re.compile(r"(?=.*(?:\||@.*@))[\w|.+=-]*@[\w@|.-]+")
_SCRAMBLING = str.maketrans("asn.ilf", "@@@@|||")
_OF_AN_ACCOUNT = ".noreply.alt"
_NO_LETTERS = bytes(code for code in range(128) if not chr(code).isalnum())
_GENERATIONS = frozenset({"jr", "sr", "ii", "iii", "iv"})
ANYONES_WORDS = frozenset(
    """mail email info contact hello github gitlab code devel admin work public opensource patches commits
    noreply team list post kernel linux debian spam webmaster office support master test user
    git dev oss foo weblate crowdin transifex bitbucket codeberg sourceforge launchpad
    devnull nobody unknown""".split()  # noqa: SIM905
)
"""An address that starts with one of these says nothing of whose it is."""


class Identity(NamedTuple):
    """A name and an address as one commit or file gives them. Either may be empty."""

    name: str
    email: str = ""

    def __str__(self) -> str:
        return f"{self.name} <{self.email}>".strip() if self.email else self.name


@lru_cache(maxsize=1 << 13)
def fold(text: str) -> str:
    """Reduce text to lower-case ASCII words, without accents or punctuation."""
    plain = re.sub(r"['`]", "", anyascii(text).lower())
    return " ".join(re.findall(r"[a-z0-9]+", plain))


@lru_cache(maxsize=1 << 13)
def fold_name(name: str) -> str:
    """Fold a name, but keep Chinese, Japanese and Korean as written: many of their names sound alike."""
    parts = _EAST_ASIAN.split(unicodedata.normalize("NFKC", name))
    return " ".join(filter(None, (part if n % 2 else fold(part) for n, part in enumerate(parts))))


def may_hold(text: str, words: Iterable[str]) -> bool:
    """Tell, without the cost of folding it, whether a text could hold any of these folded words."""
    if not text.isascii() or "," in text or "(" in text or '"' in text:  # folding may rearrange these
        return True
    return any(map(text.encode().lower().translate(None, _NO_LETTERS).decode().__contains__, words))


def tidied(name: str) -> str:
    """Drop a Windows domain, escapes, options, outer quotes or brackets, and "on github" after a login."""
    name = _NO_PART_OF_A_NAME.sub("", name)
    return name[1:-1] if re.fullmatch(r"“[^“”]+”|\([^()]+\)", name) else name


@lru_cache(maxsize=1 << 12)
def words_of(name: str) -> tuple[str, ...]:
    """Return the words of a name, given name first. A placeholder or an address has none."""
    name = _ASIDE.sub(" ", tidied(name))
    if _PLACEHOLDER_NAME.fullmatch(fold(name)) or re.search(r"\S@\S", name) or address_as_name(name):
        return ()
    family, comma, given = name.partition(",")
    if comma and fold(given) not in _GENERATIONS:
        name = f"{given} {family}"
    words = fold_name(name).split()
    # Folding splits "jean-luc" and "dev_42", which are still one word.
    return tuple(words) if len(name.split()) > 1 else ("".join(words),)


@lru_cache(maxsize=1 << 13)
def full_name(name: str) -> str | None:
    """Return what spellings of one full name share, or None if the name is too short to join on."""
    words = words_of(name)
    if sum(len(word) > 1 for word in words) < 2 or len(words[-1]) == 1:
        return None
    return " ".join([words[0], *(word for word in words[1:] if len(word) > 1)])


def spelt_out(name: str) -> str:
    """Write Müller as Mueller, and Đurić as Djurić."""
    return name if name.isascii() else name.translate(_SPELT_OUT)


def full_names(name: str) -> list[str]:
    """List the full name and, where it differs, the same with its umlauts spelt out."""
    return list(filter(None, dict.fromkeys(map(full_name, (name, spelt_out(name))))))


@lru_cache(maxsize=1 << 13)
def initial_and_surname(name: str) -> str | None:
    """Return "j roe" for "Jane Roe" and "J. Roe": a hint of who is meant, and never proof."""
    words = [word for word in words_of(name) if word not in _GENERATIONS]
    return f"{words[0][0]} {words[-1]}" if len(words) > 1 and len(words[-1]) > 1 else None


def given_and_initial(name: str) -> str | None:
    """Return "jane r" for "Jane Roe"."""
    words = (full_name(name) or "").split()
    return f"{words[0]} {words[-1][0]}" if words else None


@lru_cache(maxsize=1 << 13)
def handle(name: str) -> str | None:
    """Return the name run together as a login would be, or None for a placeholder."""
    return "".join(words_of(name)) or None


@lru_cache(maxsize=1 << 13)
def address(email: str) -> str | None:
    """Return the address in lower case, or None if it is malformed or a placeholder that many share."""
    lowered = email.lower()
    return lowered if _ADDRESS.fullmatch(lowered) and not _PLACEHOLDER_ADDRESS.fullmatch(lowered) else None


def unobfuscated(email: str) -> str:
    """Return `ada@x.test` for `ada [at] x [dot] test`."""
    for spelling, character in _OBFUSCATED if " " in email or "@" not in email else ():
        email = spelling.sub(character, email)
    return email


def address_as_name(name: str) -> str | None:
    """Return the address that stands where a name should, even if it is obfuscated."""
    return address(unobfuscated(name) if "at" in name.lower() else name)


def _address_in(email: str) -> str | None:
    """People also give git an obfuscated address, or put their full name or "mailto:" before it."""
    return address(re.sub(r"^(?:\S+ ){2,}|^mailto:", "", unobfuscated(email)))


def is_scrambled(email: str) -> bool:
    """Tell whether an archive has put @ or | for some letters of an address, which no one can undo."""
    return bool(_SCRAMBLED.fullmatch(email))


def scrambled(email: str) -> str:
    """Return what is left of an address in such an archive, under any of its ways to scramble."""
    return email.lower().translate(_SCRAMBLING)


def account_address(server: str, login: str, number: int | None = None) -> str:
    """Spell a forge's account as an address. Only on GitHub is it a real one."""
    host = re.sub(r"[^a-z0-9.]+", "-", server.lower().rpartition("://")[2]).strip("-.")
    domain = "users.noreply.github.com" if host == "github.com" else f"{host}{_OF_AN_ACCOUNT}"
    return f"{'' if number is None else f'{number}+'}{login.lower()}@{domain}"


def mailbox(email: str) -> str:
    """Return an address without its +tag. In GitHub's, what follows the + is the account."""
    return email if _NOREPLY.fullmatch(email) else re.sub(r"(?<=.)\+[^@]*(?=@)", "", email)


def login_in(email: str) -> str:
    """Return the part of an address that its owner chose, in lower case."""
    if email.endswith(_OF_AN_ACCOUNT):
        return email.partition("@")[0].rpartition("+")[2]
    noreply = _NOREPLY.fullmatch(email.lower())
    return noreply[2] if noreply else mailbox(email.lower()).partition("@")[0]


def forge_login(email: str) -> str:
    """Return the login in a forge's no-reply address or account. Any other address has none."""
    login, _, domain = email.lower().rpartition("@")
    if "noreply" not in domain.split("."):
        return ""
    return (
        re.sub(r"^\d+-", "", login) if "gitlab" in domain and "+" not in login else login.rpartition("+")[2]
    )


def login_key(host: str, login: str) -> str:
    """Spell a login so that it equals no other forge's."""
    return f"@{login.lower()} on {host}"


def account_of(email: str) -> str | None:
    """Return the `login_key` of a forge's no-reply address or account."""
    host = re.sub(r"^(?:users\.)?noreply\.|\.noreply\.alt$", "", email.lower().rpartition("@")[2])
    return login_key(host, login) if (login := forge_login(email)) and address(email) else None


def is_named_after(email: str, name: str) -> bool:
    """Tell whether an address holds a word of the name, or the start of a long one."""
    parts = fold(login_in(email)).split()
    together = "".join(parts)
    return any(
        word in parts or (len(word) > 3 and word[:5] in together) for word in words_of(name) if len(word) > 1
    )


def behind_relay(identity: Identity) -> Identity:
    """Return Ada for `Ada Vale via Gadget <relay@x.test>`, without the relay's address."""
    if not (relayed := _RELAYED.fullmatch(identity.name)):
        return identity
    name = relayed[1] or relayed[2]
    return Identity(name, identity.email if is_named_after(identity.email, name) else "")


def is_nobody(identity: Identity) -> bool:
    """Tell whether neither the name nor the address points at a person."""
    return not (handle(identity.name) or address_as_name(identity.name) or address(identity.email))


class Key(NamedTuple):
    """Something that, shared by two identities, makes them one member."""

    kind: str
    value: str


KEY_KINDS = ("identity", "address", "GitHub id", "GitHub login", "mailbox", "scrambled address", "full name")
"""From the strongest to the weakest."""


def spelling_of(identity: Identity) -> str:
    """Return the name and the address together, whatever their letter case and accents."""
    return f"{fold_name(identity.name)} <{identity.email.lower()}>"


def keys(identity: Identity, *, by_name: bool) -> list[Key]:
    """List the keys of an identity."""
    found = [Key("identity", spelling_of(identity))]
    for email in filter(None, dict.fromkeys((_address_in(identity.email), address_as_name(identity.name)))):
        found.append(Key("address", email))
        if noreply := _NOREPLY.fullmatch(email):
            if noreply[1]:
                found.append(Key("GitHub id", noreply[1]))
            found.append(Key("GitHub login", noreply[2]))
        else:
            found.append(Key("mailbox", mailbox(email)))
    return found + [Key("full name", name) for name in (full_names(identity.name) if by_name else ())]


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
