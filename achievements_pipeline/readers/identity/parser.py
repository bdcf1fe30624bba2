"""Parses people as commits, metadata and CSV files write them."""

import re
from functools import lru_cache

from achievements_pipeline.decoding import decoded, without_mojibake
from achievements_pipeline.names import Identity, fold, full_name, is_named_after, unobfuscated
from achievements_pipeline.text import printable, without_secrets

MAX_NAME_LENGTH = 200
_MAX_LIST_LENGTH = 10_000

_BARE_ADDRESS = re.compile(r"[^\s()@]+@[^\s()@.]+\.[^\s()@]+")
# Text in <…>, (…) or "…" is matched first, so that a comma inside it separates nothing.
_SEPARATOR = re.compile(
    r"""<[^<>]*>|\([^()]*\)|"[^"]*"|(?P<between>[;&]|,(?!\s*(?:[js]r|ii|iii|iv)\b)|(?<!\S)and(?!\S))""",
    re.IGNORECASE,
)
_ASIDE = re.compile(r" ?\([^()]*\)?")
_PAIRED = re.compile(r" (?:and|[&+/]) ")
_PARTNERS = re.compile(r",? (?:and|[&+/]) |, ")
_STRUCK_THROUGH = re.compile(r"~~.*?~~")
_LEAD_IN = re.compile(r"^(?:(?:now|currently|originally) )?(?:maintained|written) by ", re.IGNORECASE)
_ET_AL = re.compile(r"\s+et\.? al\.?$", re.IGNORECASE)
_NO_ONE = re.compile(
    r"|tb[adc]|n a|none|needed|et al|etc|(?:many |and )?others|various\b.*|.*\b(?:team|contributors)"
)


def tidy_identity(name: str, email: str) -> Identity:
    """Make a name and an address safe to store and show. A mailed patch may have left the name encoded."""
    name = without_mojibake(decoded(name[:_MAX_LIST_LENGTH]))
    return Identity(_shortened(printable(name)), _shortened(printable(email)))


def _shortened(text: str) -> str:
    return without_secrets(text[:_MAX_LIST_LENGTH])[:MAX_NAME_LENGTH].rstrip()


def parse_identity(text: str) -> Identity:
    """Parse `Name <address>`, a name, or an address. The closing bracket may be missing."""
    name, bracket, email = printable(without_mojibake(text[:_MAX_LIST_LENGTH])).partition("<")
    last_word = re.split(r"[ (]", name.removesuffix(")"))[-1]
    if not bracket and _BARE_ADDRESS.fullmatch(last_word):
        name, email = name.rpartition(last_word)[0].removesuffix("("), last_word
    name = name.strip()
    if re.fullmatch(r'"[^"]*"', name):
        name = name[1:-1]
    return tidy_identity(name, email.partition(">")[0])


def _pieces(text: str) -> list[str]:
    """Split a list of people, and keep `Vale, Ada <ada@x.test>` in one piece."""
    pieces: list[str] = []
    for part in _SEPARATOR.sub(_marked, text).split("\n"):
        is_one = re.fullmatch(r"[^\s,<\0]+\0 [^,<\0]+<[^<>]*>?", part.strip())
        pieces += [part.replace("\0", ",")] if is_one else part.split("\0")
    return pieces


def _marked(found: re.Match[str]) -> str:
    """Put NUL for a comma and a line end for a surer separator. Printable text has neither."""
    return found[0] if not found["between"] else "\0" if found[0] == "," else "\n"


def parse_people(text: str) -> list[Identity]:
    """List the people in free text such as `A, B <b -at- x.test>, and others`, each once."""
    pieces = _pieces(printable(_STRUCK_THROUGH.sub("", without_mojibake(text[:_MAX_LIST_LENGTH]))))
    if len(text) > _MAX_LIST_LENGTH:
        del pieces[-2:]  # half a name would become a member, and "Roe, III" is cut into two
    people = []
    for piece in pieces:
        name, email = parse_identity(_LEAD_IN.sub("", piece.strip()))
        # A full stop after a word ends the sentence; after an initial or "Jr" it belongs to the name.
        name = re.sub(r"(?<=\w{3})\.$", "", _ET_AL.sub("", name))
        if email or not _NO_ONE.fullmatch(fold(name)):
            people.append(Identity(name, unobfuscated(email)))
    return list(dict.fromkeys(people))


@lru_cache(maxsize=1 << 14)
def partners(identity: Identity) -> tuple[Identity, ...]:
    """Part `Ada Vale and Bo Lund <ada@x.test>` into its people. The address goes to the one whose it is."""
    name = _ASIDE.sub("", identity.name)
    names = _PARTNERS.split(name.strip()) if _PAIRED.search(name) else []
    if not (names and all(map(full_name, names))):
        return (identity,)
    owners = [name for name in names if is_named_after(identity.email, name)]
    is_one_persons = len(owners) == 1 and "+" not in identity.email
    return tuple(
        Identity(name, identity.email if is_one_persons and name in owners else "") for name in names
    )
