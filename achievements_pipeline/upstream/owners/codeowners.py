"""Parses a `CODEOWNERS` file, in GitHub's syntax or in GitLab's, whose sections may have default owners."""

import re

FILES = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS", ".gitea/CODEOWNERS")
"""In the order in which forges look. The first that exists is the only one that counts."""

_SECTION = re.compile(r"\^?\[(?P<name>[^\]]+)\](?:\[\d+\])?(?P<owners>(?:\s.*)?)")
_ENTRY = re.compile(r"(?P<pattern>(?:\\.|\S)+)(?P<owners>.*)")
# Neither a team, as in @lantern/docs, nor a role, as in @@maintainer.
_PERSON = re.compile(r"@[\w][\w.-]{0,99}|[^@\s/]+@[\w-]+(?:\.[\w-]+)+")


def parse_codeowners(text: str) -> set[tuple[str, str]]:
    """Return each pattern with each of its people, as `@login` or an address, in lower case."""
    entries: dict[tuple[str, str], list[str]] = {}
    section, defaults = "", list[str]()
    for line in map(str.strip, text.removeprefix("\ufeff").splitlines()):
        if found := _SECTION.fullmatch(line):
            section, defaults = found["name"].lower(), _words(found["owners"])
        elif not line.startswith(("#", "!")) and (found := _ENTRY.fullmatch(line)):
            entries[section, found["pattern"]] = _words(found["owners"]) or defaults  # the last one holds
    return {
        (pattern, owner)
        for (_, pattern), owners in entries.items()
        for owner in filter(_PERSON.fullmatch, owners)
    }


def _words(owners: str) -> list[str]:
    return re.split(r"(?:^|\s)#", owners.lower())[0].replace(",", " ").split()
