"""Reads a sender as mail programs, lists and archivers write one."""

import re
from email.utils import getaddresses
from functools import lru_cache

from achievements_pipeline.decoding import decoded, without_mojibake
from achievements_pipeline.names import Identity, is_scrambled
from achievements_pipeline.readers.identity.parser import tidy_identity
from achievements_pipeline.readers.lists.obscured import with_plain_addresses

# `email.utils.parseaddr` misreads both of these, and says nothing.
_AT = re.compile(r"(?<=\S) (?:at|@end\|ng \|rom|@ending from|m@i{3}@g oii|m@ili@g off) (?=\S+[.@]\S)")
_NAME_LAST = re.compile(r"(?P<who>[^()]*?|.*>) ?\((?P<name>.*)\)")
_BRACKETED = re.compile(r"(?P<name>.*)<(?P<email>[^<>]*)>?")
_HONOURS = re.compile(
    r"^(?:(?:prof(?:essor)?|dr|mrs?|ms)\.? )+(?=\S+ \S)|,? (?:ph\.? ?d|m\.d)\.?$", re.IGNORECASE
)
_ASIDE = re.compile(r"(?<=\S) (?:\([^()]*\)?|\[[^\[\]]*\]|\{[^{}]*\})")
_FAMILY_FIRST = re.compile(r"([^\s,]+(?: [^\s,]+)?), ?(?![JS]r\b|I[IV])([^\s,]+(?: [^\s,]+)?)( via .*)?")


@lru_cache(maxsize=1 << 13)
def parse_sender(header: str) -> Identity:
    """Return the name, given name first, and the address. A name that is an address is none."""
    text, name = _AT.sub("@", " ".join(with_plain_addresses(header[:1000]).split())), ""
    if (found := _NAME_LAST.fullmatch(text)) and "@" in found["who"]:
        text, name = found["who"], found["name"]
    if found := _BRACKETED.match(text):
        text, name = found["email"], found["name"].strip() or name
    elif "@" not in text:
        text, name = "", name or text
    email = text.strip(" \"'")
    name = _tidy_name(decoded(name))
    if not name and is_scrambled(email):
        name = re.sub("[@|]", "?", header.split()[0]) if _AT.search(header) else ""  # what is left of a login
    return tidy_identity(name, email)


def _tidy_name(name: str) -> str:
    name = without_mojibake(name).replace("\\", "").strip(' "')
    name = name[1:-1] if name.startswith("'") and name.endswith("'") else name
    words = [word for word in _ASIDE.sub("", name).split() if "@" not in word[1:]]
    name = _HONOURS.sub("", " ".join(words).strip(' "-,'))
    if found := _FAMILY_FIRST.fullmatch(name):
        name = f"{found[2]} {found[1]}{found[3] or ''}"
    return name


def parse_recipients(header: str) -> list[Identity]:
    """List the people in a header that may name several."""
    found = getaddresses([_AT.sub("@", " ".join(header[:10_000].split()))])
    return [tidy_identity(_tidy_name(decoded(name)), email) for name, email in found if "@" in email]
