"""Reads the files in which a project lists its people. Only checksums of what they say are stored."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import sqlalchemy as sa

from achievements_pipeline.decoding import decode_stored
from achievements_pipeline.names import address, full_name, login_key
from achievements_pipeline.readers.identity.clues import checksum
from achievements_pipeline.readers.identity.mailmap import Mailmap
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database

_LISTS = tuple(f"{name}{end}" for name in ("AUTHORS", "CONTRIBUTORS") for end in ("", ".txt", ".md", ".rst"))
_ALL_CONTRIBUTORS, _CITATION = ".all-contributorsrc", "CITATION.cff"
FILES = (*_LISTS, _ALL_CONTRIBUTORS, _CITATION)
_LINE = re.compile(r"[\s*+-]*\[?(?P<name>[^<>()\[\]@#:,]{3,100})(?P<rest>[<(\]@].{0,500})")
_ADDRESS = re.compile(r"<([^<>\s]+@[^<>\s]+)>")
_LOGIN = re.compile(r"(?:(?<![\w.+-])@|github\.com/)([A-Za-z0-9][\w-]{0,38})(?![\w/.@-]*\w)")
_FEW_NAMESAKES, _SHARE_OF_NAMESAKES = 2, 0.01


class Listed(NamedTuple):
    """One entry."""

    name: str | None
    accounts: frozenset[str]
    """Its addresses and logins."""
    has_namesake: bool = False


def _entry(name: object, addresses: Iterable[object], logins: Iterable[object]) -> Listed:
    accounts = [address(each) for each in addresses if isinstance(each, str)]
    accounts += [login_key("github.com", each) for each in logins if isinstance(each, str)]
    return Listed(full_name(name[:200]) if isinstance(name, str) else None, frozenset(filter(None, accounts)))


def _lines(text: str) -> Iterator[Listed]:
    for found in filter(None, map(_LINE.fullmatch, text.splitlines())):
        if "," not in found["rest"].partition(">")[2]:  # which would start the next person
            yield _entry(found["name"], _ADDRESS.findall(found["rest"]), _LOGIN.findall(found["rest"])[:1])


def _records(document: Any, key: str) -> list[dict[str, Any]]:
    listed = document.get(key) if isinstance(document, dict) else None
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []


def _parse(path: str, text: str) -> list[Listed]:
    """A file that is broken lists no one."""
    if path == _ALL_CONTRIBUTORS:
        with suppress(ValueError, RecursionError):
            return [
                _entry(each.get("name"), (), [each.get("login")])
                for each in _records(json.loads(text), "contributors")
            ]
    elif path == _CITATION:
        import yaml  # few projects have this file

        with suppress(yaml.YAMLError, ValueError, RecursionError):
            authors = _records(yaml.load(text, yaml.BaseLoader), "authors")
            parts = (
                [each.get(key, "") for key in ("given-names", "name-particle", "family-names")]
                for each in authors
            )
            names = (" ".join(part for part in own if isinstance(part, str)) for own in parts)
            return [
                _entry(name, [each.get("email")], [each.get("alias")])
                for name, each in zip(names, authors, strict=True)
            ]
    else:
        return list(_lines(text))
    return []


def _with_namesakes(entries: Iterable[Listed]) -> list[Listed]:
    """A name that stands twice is two people's, unless so many do that a script has listed every address."""
    listed = [each for each in dict.fromkeys(entries) if each.accounts]
    twice = {name for name, count in Counter(each.name for each in listed).items() if name and count > 1}
    if len(twice) > max(_FEW_NAMESAKES, len(listed) * _SHARE_OF_NAMESAKES):
        return listed
    return [each._replace(has_namesake=each.name in twice) for each in listed]


def listed_people(files: Mapping[str, bytes], mailmap: Mailmap) -> list[Listed]:
    """List the entries of these files, by path, and the namesakes whom the mailmap keeps apart."""
    found = [
        each
        for path, content in files.items()
        for each in _with_namesakes(_parse(path, decode_stored(content)))
    ]
    given = (
        proper for used, proper in mailmap.entries.items() if proper.email.lower() not in ("", used.email)
    )
    mapped = _with_namesakes(_entry(name, [email], ()) for name, email in given)
    return [*found, *(each for each in mapped if each.has_namesake)]


def store_listed(db: Database, repository_id: int, entries: Iterable[Listed]) -> None:
    """Make a repository's stored entries these."""
    columns, row = ("name", "accounts", "has_namesake"), t.listed_people.c
    due = {
        (name and checksum(name), " ".join(sorted(str(checksum(each)) for each in accounts)), has_namesake)
        for name, accounts, has_namesake in entries
        if name or len(accounts) > 1
    }
    its_own = row.repository_id == repository_id
    if due != set(map(tuple, db.execute(sa.select(*row[columns]).where(its_own)))):
        db.execute(t.listed_people.delete().where(its_own))
        db.execute(db.insert_rows(t.listed_people, columns, list(due), repository_id=repository_id))
