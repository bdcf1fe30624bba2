"""Parses people as commits, metadata and CSV files write them."""

import re
import unicodedata

from achievements_pipeline.names import Identity, fold
from achievements_pipeline.text import printable

MAX_NAME_LENGTH = 200
_MAX_LIST_LENGTH = 2_000

_SPELT_OUT = (
    (re.compile(r"\s*[-\[(]\s*at\s*[-\])]\s*| at ", re.IGNORECASE), "@"),
    (re.compile(r"\s*[-\[(]\s*dot\s*[-\])]\s*| dot ", re.IGNORECASE), "."),
    (re.compile(r"\s*[-\[(]\s*underscore\s*[-\])]\s*", re.IGNORECASE), "_"),
)
# Text in <…>, (…) or "…" is matched first, so that a comma inside it separates nothing.
_SEPARATOR = re.compile(
    r"""<[^<>]*>|\([^()]*\)|"[^"]*"|(?P<between>[;&]|,(?!\s*(?:[js]r|ii|iii|iv)\b)|(?<!\S)and(?!\S))""",
    re.IGNORECASE,
)
_STRUCK_THROUGH = re.compile(r"~~.*?~~")
_LEAD_IN = re.compile(r"^(?:(?:now|currently|originally) )?(?:maintained|written) by ", re.IGNORECASE)
_ET_AL = re.compile(r"\s+et\.? al\.?$", re.IGNORECASE)
_NO_ONE = re.compile(
    r"|tb[adc]|n a|none|needed|et al|etc|(?:many |and )?others|various\b.*|.*\b(?:team|contributors)"
)


def tidy_identity(name: str, email: str) -> Identity:
    """Make a name and an address safe to store and show."""
    return Identity(
        unicodedata.normalize("NFC", printable(name))[:MAX_NAME_LENGTH], printable(email)[:MAX_NAME_LENGTH]
    )


def parse_identity(text: str) -> Identity:
    """Parse `Name <address>`, a name, or an address. The closing bracket may be missing."""
    name, bracket, email = printable(text[:_MAX_LIST_LENGTH]).partition("<")
    if not bracket and (bare := re.fullmatch(r"(.*?)\(?([^\s()@]+@[^\s()@]+\.[^\s()@]+)\)?", name[:400])):
        name, email = bare.groups()
    name = name.strip()
    if re.fullmatch(r'"[^"]*"', name):
        name = name[1:-1]
    return tidy_identity(name, email.partition(">")[0])


def _unobfuscated(email: str) -> str:
    for spelling, character in _SPELT_OUT:
        if " " in email or "@" not in email:
            email = spelling.sub(character, email)
    return email


def _pieces(text: str) -> list[str]:
    """Split a list of people, and keep `Vale, Ada <ada@x.test>` in one piece."""
    if re.fullmatch(r"[^\s,<&;]+, [^,<&;]+<[^<>]*>?", text) and " and " not in text:
        return [text]
    return _SEPARATOR.sub(lambda found: "\n" if found["between"] else found[0], text).split("\n")


def parse_people(text: str) -> list[Identity]:
    """List the people in free text such as `A, B <b -at- x.test>, and others`, each once."""
    people = []
    for piece in _pieces(printable(_STRUCK_THROUGH.sub("", text[:_MAX_LIST_LENGTH]))):
        name, email = parse_identity(_LEAD_IN.sub("", piece.strip()))
        # A full stop after a word ends the sentence; after an initial or "Jr" it belongs to the name.
        name = re.sub(r"(?<=\w{3})\.$", "", _ET_AL.sub("", name))
        if email or not _NO_ONE.fullmatch(fold(name)):
            people.append(Identity(name, _unobfuscated(email)))
    return list(dict.fromkeys(people))
