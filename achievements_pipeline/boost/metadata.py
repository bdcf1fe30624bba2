"""Parses a repository's `meta/libraries.json`."""

import json
from typing import NamedTuple

from achievements_pipeline.names import Identity
from achievements_pipeline.readers.identity.parser import MAX_NAME_LENGTH, parse_people
from achievements_pipeline.text import printable, without_secrets

METADATA_PATH = "meta/libraries.json"


class Library(NamedTuple):
    """One entry of the file."""

    key: str
    name: str
    authors: tuple[Identity, ...]
    maintainers: tuple[Identity, ...]


def _text(value: object) -> str:
    return without_secrets(printable(value))[:MAX_NAME_LENGTH] if isinstance(value, str) else ""


def _people(value: object) -> tuple[Identity, ...]:
    texts = value if isinstance(value, list) else [value]
    return tuple(
        dict.fromkeys(person for text in texts if isinstance(text, str) for person in parse_people(text))
    )


def parse_metadata(content: bytes) -> list[Library] | None:
    """List the file's libraries, or return None if it is broken: not JSON, or an entry has no key."""
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        return None
    entries = document if isinstance(document, list) else [document]
    if not entries or not all(isinstance(entry, dict) and _text(entry.get("key")) for entry in entries):
        return None
    return [
        Library(
            _text(entry["key"]),
            _text(entry.get("name")) or _text(entry["key"]),
            _people(entry.get("authors")),
            _people(entry.get("maintainers")),
        )
        for entry in entries
    ]
