"""Takes the messages of one archive, however it is stored, and writes them a batch at a time."""

import io
import re
import zlib
from collections.abc import Callable
from typing import Any

from achievements_pipeline.names import Identity
from achievements_pipeline.readers import Progress
from achievements_pipeline.readers.bookmarks import Reading
from achievements_pipeline.readers.identity.signatures import Signatures
from achievements_pipeline.readers.lists.mbox import Mbox
from achievements_pipeline.readers.lists.messages import fields_of, message_key, parse_message
from achievements_pipeline.readers.lists.obscured import obscured_address
from achievements_pipeline.readers.work import Work
from achievements_pipeline.settings import Settings

KIND = "lists"
_AT_ONCE = 10_000
_MOST_WARNINGS = 20


class Archive:
    """A bookmark that is set after a message was taken is stored along with it."""

    def __init__(self, reading: Reading, settings: Settings, progress: Progress) -> None:
        self.reading, self.settings, self.progress = reading, settings, progress
        self.bookmarks: dict[str, Any] = reading.bookmarks
        self.name = re.split(r"@|%40|\.(?:mbox|txt|git)", reading.location.rpartition("/")[2].lower())[0]
        self._new: dict[str, Work] = {}
        self._deleted: set[str] = set()
        self._spellings: dict[str, str] = {}
        self._taken = 0

    def warn(self, message: str) -> None:
        """Warn, but not without end."""
        if len(self.reading.warnings) < _MOST_WARNINGS:
            self.reading.warnings.append(message)

    def take(self, header: bytes, link: Callable[[str], str] | None = None) -> None:
        """Take a message. `link` gives its address from its key."""
        if self._taken and not self._taken % _AT_ONCE:
            self.write()
            self.progress(f"Read {self._taken:,} messages of {self.reading.location}")
        self._taken += 1
        key = message_key(fields := fields_of(header))
        if key not in self._new and (work := parse_message(fields, key, self.name)):
            self._new[key] = work._replace(link=link(key)) if link else work
            if found := obscured_address(fields.get("from", "")):
                self._spellings[key] = "".join(found)

    def delete(self, header: bytes) -> None:
        """Take a message back."""
        self._new.pop(key := message_key(fields_of(header)), None)
        self._deleted.add(key)

    def take_mbox(
        self, file: io.BufferedIOBase, part: str, called: str, link: Callable[[str], str] | None = None
    ) -> None:
        """Take a file's messages from the last that was read, or all if it has been rewritten since."""
        mbox, bookmark = Mbox(file, called), self.bookmarks.setdefault(part, {})
        start = last[0] if (last := bookmark.get("last")) and mbox.has_at(*last) else 0
        for text, offset in mbox.headers(start, self.warn):
            self.take(text, link)
            bookmark["last"] = offset, len(text), zlib.crc32(text)

    def write(self) -> None:
        """Store what was taken. A message that another archive has too keeps the sender that it has there."""
        reading, new = self.reading, self._new
        with reading.step():
            reading.store(KIND, (), {}, replacing=self._deleted)
            known = reading.signers(KIND, new)
            for key in (key for key, location, _ in known if location == reading.location):
                new.pop(key, None)
            ids = self._sign() if new else {}
            senders = {n: who for who, n in ids.items()}
            new |= {
                key: new[key]._replace(who=senders[n]) for key, _, n in known if key in new and n in senders
            }
            reading.store(KIND, new.values(), ids)
        self._new, self._deleted, self._spellings = {}, set(), {}

    def _sign(self) -> dict[Identity, int]:
        """Return the senders' signatures. A member may have been erased under their obscured address."""
        signatures = Signatures(self.reading.db, self.settings)
        erased = {each for each in {*self._spellings.values()} if signatures.was_erased_as(Identity(each))}
        for key in (key for key, each in self._spellings.items() if each in erased):
            self._new.pop(key, None)
        return signatures.add((work.who for work in self._new.values()), "list")
