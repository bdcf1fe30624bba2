"""Finds the people in a CSV file's cell, as it is typed or pasted from a page."""

import html
import re

from achievements_pipeline.names import Identity, full_name
from achievements_pipeline.text import printable
from achievements_pipeline.upstream.identity.parsing import parse_people

_BREAK = re.compile(r"</?(?:br|p|li|div|ul|ol|td)(?:\s[^<>]*)?/?>", re.IGNORECASE)
_MARKUP = re.compile(
    r"</?(?:a|b|i|u|em|strong|span|font|small|sup|code)(?:\s+[\w-]+\s*=[^<>]*)?>|\*\*|^[-*•] ",
    re.IGNORECASE | re.MULTILINE,
)
_STRUCK_THROUGH = re.compile(r"<(s|del|strike)>.*?</\1>", re.IGNORECASE | re.DOTALL)
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_ENTITY = re.compile(r"&#?\w+;")
_OUTSIDE_BRACKETS = r"(?![^<>()]*[>)])"
_SLASH = re.compile(rf"(?:\s[/+|]\s|(?<=\w\w)/(?=\w+\.? \w)){_OUTSIDE_BRACKETS}")
_BETWEEN = re.compile(rf"(?:[;&]|(?<!\S)and(?!\S)){_OUTSIDE_BRACKETS}")
_SURNAME_FIRST = re.compile(r"((?:[a-z]{2,3} ){0,2}[^\s,<>@]+), ([^\s,<>@]+(?: \w\.?)*)")


def plain_cell(typed: str) -> str:
    """Return a cell as one line without markup, with a semicolon wherever two people were parted."""
    text = _LINK.sub(r"\1", _MARKUP.sub("", _BREAK.sub("\n", _STRUCK_THROUGH.sub("", typed))))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    lines = list(filter(None, map(printable, text.splitlines())))
    is_wrapped_name = len(lines) == 2 and all(line.istitle() and " " not in line for line in lines)
    joined = re.sub(r"; (?=[<(])", " ", (" " if is_wrapped_name else "; ").join(lines))
    return _SLASH.sub("; ", joined)


def people_in(cell: str) -> list[Identity]:
    """List the people in a plain cell. `Vale, Ada` is one, unless the cell lists others by a single name."""
    parts = [part.strip() for part in _BETWEEN.split(cell)]
    turned = [_given_name_first(part) for part in parts]
    is_by_surname = turned != parts and all(" " in part for part in turned if part)
    return parse_people("; ".join(turned) if is_by_surname else cell)


def _given_name_first(part: str) -> str:
    found = _SURNAME_FIRST.fullmatch(part)
    if (
        found
        and not (found[1].islower() or found[2].islower())
        and full_name(turned := f"{found[2]} {found[1]}")
    ):
        return part if re.fullmatch(r"[JS]r\.?|I[IV]I?", found[2]) else turned
    return part
