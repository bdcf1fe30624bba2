"""Parses `.gitmodules`, and decides where a submodule's URL may lead."""

import posixpath
import re
from typing import NamedTuple

_SECTION = re.compile(r'\s*\[\s*(?:submodule\s+"((?:[^"\\]|\\.)*)"|[^\]]*)\s*\]', re.IGNORECASE)
_SETTING = re.compile(r'\s*(path|url)\s*=((?:"(?:[^"\\]|\\.)*"|\\.|[^"#;\\])*)', re.IGNORECASE)
_PLAIN_URL = re.compile(r"\.\.?/[\w.+@ /-]*")
_HOST_AND_PATH = re.compile(r"([a-zA-Z][\w+.-]*://[^/]*/|[^/]{2,}:/?|/)(.*)")


class Submodule(NamedTuple):
    """One section of the file. All three are untrusted text."""

    name: str
    path: str
    url: str


def _unquoted(value: str) -> str:
    return re.sub(r'\\(.)|"', lambda found: found[1] or "", value)


def parse_gitmodules(content: bytes) -> list[Submodule]:
    """List the submodules that have both a path and a URL."""
    sections: dict[str, dict[str, str]] = {}
    values: dict[str, str] = {}
    for line in content.decode("utf-8-sig", errors="replace").split("\n"):
        if section := _SECTION.match(line):
            values = {} if section[1] is None else sections.setdefault(_unquoted(section[1]), {})
        elif setting := _SETTING.match(line):
            values[setting[1].lower()] = _unquoted(setting[2].strip())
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
