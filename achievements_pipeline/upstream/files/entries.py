"""Reads a CSV file of dated work with authors: posts, talks, translations."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from achievements_pipeline.csvfile import read_csv
from achievements_pipeline.names import Identity, fold, is_nobody
from achievements_pipeline.settings import DateOrder
from achievements_pipeline.text import first_few
from achievements_pipeline.upstream.files.dates import read_dates
from achievements_pipeline.upstream.identity.parsing import parse_people

_REQUIRED = {
    "author": ("authors", "speaker", "speakers", "member", "who"),
    "title": ("headline",),
    "date": ("published", "published at", "publish date"),
}
_OPTIONAL = {"url": ("link",)}


class Entry(NamedTuple):
    """One row."""

    key: str
    title: str
    url: str
    date: datetime
    people: Sequence[Identity] = ()
    line: int = 0


def _key(title: str, date: datetime) -> str:
    # The checksum keeps apart titles that differ only in symbols, such as "C" and "C++".
    checksum = hashlib.sha256(title.casefold().encode()).hexdigest()[:6]
    return "-".join([f"{date:%Y-%m-%d}", *fold(title)[:60].split(), checksum])


def read_entries(path: Path, order: DateOrder | None) -> list[Entry]:
    """Read every row, or raise for the first that is wrong."""
    records = read_csv(path, _REQUIRED, _OPTIONAL)
    entries = []
    for record, date in zip(records, read_dates(records, "date", order), strict=True):
        people, title = parse_people(record.required("author")), record.required("title")
        entries.append(Entry(_key(title, date), title, record["url"], date, people, record.line))
    return entries


def with_kept_keys(entries: Sequence[Entry], stored: Iterable[Entry]) -> list[Entry]:
    """Let a row keep its key, and so its grant, when its title or date is corrected and its URL is not."""
    before = {_key(entry.title, entry.date): entry for entry in stored}
    urls = {entry.key: entry.url for entry in entries}
    sharing = Counter(url for key, url in urls.items() if key not in before)
    renamed = {old.url: old.key for key, old in before.items() if key not in urls and sharing[old.url] == 1}
    kept = {key: old.key for key, old in before.items()}
    return [e._replace(key=kept.get(e.key) or (e.url and renamed.get(e.url)) or e.key) for e in entries]


def nobody_warning(path: Path, entries: Iterable[Entry]) -> list[str]:
    """Word the rows that name no person."""
    lines = [str(entry.line) for entry in entries if all(map(is_nobody, entry.people))]
    return [f"{path}, line {first_few(lines)}: the author is no person, so no one earns."] if lines else []
