"""Reads a CSV file of dated work with authors: posts, talks, translations."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from achievements_pipeline.csvfile import Record, read_csv, read_each
from achievements_pipeline.decoding import Warn
from achievements_pipeline.names import Identity, fold, is_nobody
from achievements_pipeline.readers.files.dates import date_reader
from achievements_pipeline.readers.identity.cells import is_doubtful, people_in, plain_cell
from achievements_pipeline.readers.identity.erased import Erased
from achievements_pipeline.settings import Settings
from achievements_pipeline.text import first_few
from achievements_pipeline.titles import tidy_title
from achievements_pipeline.weblinks import work_link

_REQUIRED = {
    "author": ("authors", "speaker", "speakers", "presenter", "presenters", "member", "who"),
    "title": ("headline", "talk", "session"),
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
    title = tidy_title(title)
    # The checksum keeps apart titles that differ only in symbols, such as "C" and "C++".
    checksum = hashlib.sha256(title.casefold().encode()).hexdigest()[:6]
    return "-".join([f"{date:%Y-%m-%d}", *fold(title)[:60].split(), checksum])


def _link(url: str) -> str:
    """What is no web address is never shown, and still tells its row from the others."""
    return work_link(url) if url.lower().startswith(("http://", "https://")) else tidy_title(url)


def without_erased(entry: Entry, erased: Erased) -> Entry:
    """Take erased people out of a row's title and link, and out of the key that is made of the title."""
    title = erased.text(entry.title)
    key = entry.key if title == entry.title else _key(title, entry.date)
    return entry._replace(key=key, title=title, url=erased.link(entry.url))


def read_entries(path: Path, settings: Settings, warn: Warn) -> list[Entry]:
    """Read every row, or raise for all that are wrong."""
    records = read_csv(path, _REQUIRED, _OPTIONAL, encoding=settings.encoding, warn=warn, with_faulty=True)
    date_of = date_reader(records, "date", settings.date_order)

    def read(record: Record) -> Entry:
        _, title, date = record.required("author"), record.required("title"), date_of(record)
        people = people_in(plain_cell(record.typed["author"]))
        return Entry(_key(title, date), tidy_title(title), _link(record["url"]), date, people, record.line)

    entries = read_each(records, read)
    warn_of_doubtful(records, "author", warn)
    return entries


def warn_of_doubtful(records: Sequence[Record], column: str, warn: Warn) -> None:
    """Name the rows whose people could be read in another way."""
    if lines := [str(record.line) for record in records if is_doubtful(plain_cell(record.typed[column]))]:
        warn(
            f"{records[0].path}, line {first_few(lines)}: a comma may stand inside a name, and was read as "
            "parting two people; write given names first, and put semicolons between people."
        )


def with_kept_keys(entries: Sequence[Entry], stored: Iterable[Entry], erased: Erased) -> list[Entry]:
    """Let a row keep its key, and so its grant, when its title or date is corrected and its URL is not."""
    entries = [without_erased(entry, erased) for entry in entries]
    before = {_key(erased.text(tidy_title(entry.title)), entry.date): entry for entry in stored}
    urls = {entry.key: entry.url for entry in entries}
    sharing = Counter(url for key, url in urls.items() if key not in before)
    renamed = {old.url: old.key for key, old in before.items() if key not in urls and sharing[old.url] == 1}
    keys = {key: before[key].key if key in before else url and renamed.get(url) for key, url in urls.items()}
    taken = set(keys.values())
    for own in (key for key, kept in list(keys.items()) if not kept):
        # A row that took over this key may still hold it when the first comes back.
        keys[own] = next(key for n in count(1) if (key := f"{own}-{n}" if n > 1 else own) not in taken)
    return [entry._replace(key=keys[entry.key] or entry.key) for entry in entries]


def nobody_warning(path: Path, entries: Iterable[Entry]) -> list[str]:
    """Word the rows that name no person."""
    lines = [str(entry.line) for entry in entries if all(map(is_nobody, entry.people))]
    return [f"{path}, line {first_few(lines)}: the author is no person, so no one earns."] if lines else []
