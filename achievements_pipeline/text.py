"""Makes other people's text safe to store and show, and words our own messages."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

ERASED = "[erased]"
"""Stands in a note for the name or the address of a member who was erased."""

# Control characters, the marks that reverse the direction of text, and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
# A password may hold a slash. But in `host:8080/list/dev@x`, a port is followed by the address of a list.
_A_LIST = r"[^/\s@]*:\d{1,5}/(?:[^\s@]*/)?list/"
_URL_CREDENTIALS = re.compile(
    rf"(?<=://)(?!{_A_LIST})[^/\s]*:\S*@|(?<=http://)[^/\s]+@|(?<=https://)[^/\s]+@"
)
_PASSWORD_PARAMETER = re.compile(r"(?i)(password=)[^&\s]+")
_VALUE = r"""[^&#\s'"<>)\]]"""
_SECRET = (
    r"(?:[\w.%-]{0,40}(?:token|secret|passw(?:or)?d|signature|credentials?|(?:api|access|auth|private)[_-]?key)"
    rf"|pwd|pass|sig|auth|authorization|jwt|j?session(?:_?id)?)={_VALUE}*|(?:key|code)={_VALUE}{{16,}}"
)
# A parameter goes with one of the marks around it, so that the rest is still a URL.
_SECRET_PARAMETERS = re.compile(rf"(?i)(?<=[?#])(?:(?:{_SECRET})&)+|(?:&amp;|[&;])(?:{_SECRET})")
_LAST_SECRET_PARAMETER = re.compile(rf"(?i)[?#](?:{_SECRET})|(?<=\.git)\?{_VALUE}+(?:&{_VALUE}*)*")
_TOKEN = re.compile(r"(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-)(?=[\w-]{0,99}[A-Z\d])[\w-]{20,}")
_MAY_HOLD_A_SECRET = re.compile(r"://|=|\.git\?|gh[pousr]_|github_pat_|glpat-|xox[abprs]-")


def printable(text: str) -> str:
    """Return the text as one line that cannot drive a terminal, with its accents composed."""
    return " ".join(unicodedata.normalize("NFC", _UNPRINTABLE.sub(" ", _COLOUR_CODE.sub("", text))).split())


def without_secrets(text: str) -> str:
    """Drop the passwords and tokens from any URLs in the text, and a forge's tokens wherever they are."""
    if not _MAY_HOLD_A_SECRET.search(text):
        return text
    text = _LAST_SECRET_PARAMETER.sub("", _SECRET_PARAMETERS.sub("", _URL_CREDENTIALS.sub("", text)))
    return _TOKEN.sub("***", _PASSWORD_PARAMETER.sub(r"\1***", text))


def counted(number: int, singular: str, plural: str | None = None) -> str:
    """Word a quantity: "1 grant", "2,400 grants"."""
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def first_few(items: Iterable[str], most: int = 5) -> str:
    """List the first items and count the others, so that a message stays one line."""
    listed = list(items)
    rest = f" and {len(listed) - most:,} more" if len(listed) > most else ""
    return ", ".join(listed[:most]) + rest


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Return a clause that offers the closest known word, or nothing."""
    close = difflib.get_close_matches(word, list(known), n=1)
    return f" (did you mean {close[0]}?)" if close else ""


def as_lines(message: str) -> str:
    """Make a message of several lines printable. They are indented, so that none passes for a message."""
    return "\n  ".join(map(printable, message.split("\n")))
