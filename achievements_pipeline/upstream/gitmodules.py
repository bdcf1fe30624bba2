"""Parses `.gitmodules`, and decides where a submodule's URL may lead."""

import posixpath
import re
from typing import NamedTuple

_QUOTED = r'"(?:[^"\\\n]|\\.)*"'
# No two choices start alike, and what fits none is skipped to the end of its line, so the time is linear.
_STATEMENT = re.compile(
    rf"""
      \[ submodule (?: [ \t]+ (?P<name>{_QUOTED}) | \.(?P<old_style_name>[\w.-]+) ) \]
    | (?P<key>[a-z][a-z0-9-]*) [ \t]* = (?P<value>(?:{_QUOTED}|\\.|[^"\#;\\\n])*)
    | (?P<other>\S) [^\n]*
    """,
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_VALUE_PART = re.compile(r'\\.|"|[ \t\r]+|[^\\" \t\r]+', re.DOTALL)
_ESCAPES = {"\n": "", "n": "\n", "t": "\t", "b": "\b"}
_PLAIN_URL = re.compile(r"\.\.?/[\w.+@ /-]*")
_HOST_AND_PATH = re.compile(r"([a-zA-Z][\w+.-]*://[^/]*/|[^/]{2,}:/?|/)(.*)")


class Submodule(NamedTuple):
    """One section of the file. All three are untrusted text."""

    name: str
    path: str
    url: str


def _value(written: str) -> str:
    """Resolve quotes and escapes, and drop the blanks at both ends that are not quoted."""
    parts: list[str] = []
    blanks, is_quoted = "", False
    for part in _VALUE_PART.findall(written):
        if part[0] in " \t\r" and not is_quoted:
            blanks = part if parts else ""
            continue
        is_quoted ^= part == '"'
        text = _ESCAPES.get(part[1], part[1]) if part[0] == "\\" else part.strip('"')
        parts += filter(None, (blanks, text))
        blanks = ""
    return "".join(parts)


def parse_gitmodules(content: bytes) -> list[Submodule]:
    """List the submodules that have both a path and a URL. Unlike git, go on after a broken line."""
    sections: dict[str, dict[str, str]] = {}
    values: dict[str, str] = {}
    for found in _STATEMENT.finditer(content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")):
        if found["key"]:
            values[found["key"].lower()] = _value(found["value"])
        elif found["name"]:
            values = sections.setdefault(re.sub(r"\\(.)", r"\1", found["name"][1:-1]), {})
        elif found["old_style_name"]:
            values = sections.setdefault(found["old_style_name"].lower(), {})
        elif found["other"] == "[":
            values = {}
    return [
        Submodule(name, v["path"], v["url"]) for name, v in sections.items() if v.get("path") and v.get("url")
    ]


def resolve_url(parent: str, url: str) -> str | None:
    """Return where a submodule is, or None if it is someone else's code or out of bounds.

    Only a relative URL is followed. On a server it stays on that host. On disk it stays inside the folder
    that holds the parent, so a repository cannot make us read another part of the machine.
    """
    located = _HOST_AND_PATH.fullmatch(parent)
    if not located or not _PLAIN_URL.fullmatch(url):
        return None
    host, path = located[1], located[2].rstrip("/")
    resolved = posixpath.normpath(posixpath.join(path, url))
    is_on_disk = host == "/" or host.lower().startswith("file://")
    bounds = posixpath.join(posixpath.dirname(path), "") if is_on_disk else ""
    if resolved in (".", path) or resolved.startswith(("..", "-")) or not resolved.startswith(bounds):
        return None
    return host + resolved
