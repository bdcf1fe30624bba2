"""Remembers what the pages were last made from, so that only those of the people who changed are made again.

It holds ids, numbers and digests, and no one's name. Without it, all pages are made.
"""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

_TABLES = """
    CREATE TABLE IF NOT EXISTS header (value TEXT);
    CREATE TABLE IF NOT EXISTS made (name TEXT PRIMARY KEY, digest TEXT, files TEXT, stamp INT, summary TEXT);
    CREATE TABLE IF NOT EXISTS part (
        member INT, period TEXT, is_first INT, work TEXT, PRIMARY KEY (member, period)) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS part_in ON part (period, is_first);
"""
Stamp = Callable[[Iterable[str]], int | None]
"""Sums up some files as they are on disk. None if one is missing."""


def digest(*values: object) -> str:
    """Return what changes with any of these."""
    return hashlib.blake2b(repr(values).encode(), digest_size=12).hexdigest()


class Made(NamedTuple):
    """The files of one member or period."""

    files: list[str]
    summary: Any


class PageCache:
    """A SQLite file, which takes nothing in until `commit`."""

    def __init__(self, path: Path, stamp: Stamp) -> None:
        self._stamp = stamp
        self._db = sqlite3.connect(path)
        try:
            self._db.executescript(_TABLES)
        except sqlite3.DatabaseError:
            self._db.close()
            path.unlink()
            self._db = sqlite3.connect(path)
            self._db.executescript(_TABLES)
        self.header: Any = json.loads(*self._db.execute("SELECT value FROM header").fetchone() or ["null"])
        self.changed_periods: set[str] = set()
        self._new: list[str] = []

    def close(self) -> None:
        """Drop what was not committed."""
        self._db.close()

    def clear(self) -> None:
        """Forget all."""
        for table in ("made", "part"):
            self._db.execute(f"DELETE FROM {table}")

    def intact(self, name: str, made_from: str) -> Made | None:
        """Return what was made from just this, unless one of its files has been touched since."""
        own = "SELECT files, stamp, summary FROM made WHERE name = ? AND digest = ?"
        for files, stamp, summary in self._db.execute(own, (name, made_from)):
            if self._stamp(files.split()) == stamp:
                return Made(files.split(), json.loads(summary))
        return None

    def note(self, name: str, made_from: str, made: Made) -> None:
        """Take what has just been made."""
        row = (name, made_from, " ".join(made.files), json.dumps(made.summary))
        self._db.execute("REPLACE INTO made VALUES (?, ?, ?, NULL, ?)", row)
        self._new.append(name)

    def set_parts(self, member_id: int, parts: Mapping[str, tuple[bool, Sequence[object]]]) -> None:
        """Take, by period, whether a member was new in it and what they did."""
        due = {(period, is_first, json.dumps(work)) for period, (is_first, work) in parts.items()}
        had = set(self._db.execute("SELECT period, is_first, work FROM part WHERE member = ?", (member_id,)))
        self._db.executemany(
            "DELETE FROM part WHERE member = ? AND period = ?", [(member_id, row[0]) for row in had - due]
        )
        self._db.executemany("INSERT INTO part VALUES (?, ?, ?, ?)", [(member_id, *row) for row in due - had])
        self.changed_periods.update(period for period, _, _ in had ^ due)

    def keep_only(self, members: Iterable[int]) -> None:
        """Forget all other members."""
        known = {n for (n,) in self._db.execute("SELECT CAST(name AS INT) FROM made WHERE name + 0 > 0")}
        for member_id in known.difference(members):
            self.set_parts(member_id, {})
            self._db.execute("DELETE FROM made WHERE name = ?", (str(member_id),))

    def sizes(self) -> dict[str, tuple[int, int]]:
        """Count each period's people, and its first-timers."""
        counts = "SELECT period, count(*), sum(is_first) FROM part GROUP BY period"
        return {period: (people, new) for period, people, new in self._db.execute(counts)}

    def parts(self, period: str) -> Iterator[tuple[int, bool, Any]]:
        """Yield what `set_parts` took for one period."""
        own = "SELECT member, is_first, work FROM part WHERE period = ?"
        return ((n, bool(first), json.loads(work)) for n, first, work in self._db.execute(own, (period,)))

    def commit(self, header: object) -> None:
        """Keep it all, now that the files are in their folder."""
        for name in self._new:
            [(files,)] = self._db.execute("SELECT files FROM made WHERE name = ?", (name,))
            self._db.execute("UPDATE made SET stamp = ? WHERE name = ?", (self._stamp(files.split()), name))
        self._db.execute("DELETE FROM header")
        self._db.execute("INSERT INTO header VALUES (?)", (json.dumps(header),))
        self._db.commit()
