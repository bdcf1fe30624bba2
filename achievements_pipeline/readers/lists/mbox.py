"""Finds the headers in an mbox, in flat memory. The standard library takes any "From " for a message."""

import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from achievements_pipeline.readers.bookmarks import ReadError

MAX_HEADER_BYTES = 256_000
MAX_MESSAGE_BYTES = 100_000_000
MAX_FILE_BYTES = 10_000_000_000
"""Packed or unpacked."""
MAX_PACKING = 200
"""How many times its packed size a file may be. Mail is about five."""

_CHUNK = 1 << 20
_LONGEST_SEPARATOR = 1500
# An address may hold spaces, and be folded. What tells a separator is a time, and then a header.
_SEPARATOR = re.compile(
    rb"\nFrom (?:[^\n]{0,500}\n(?![!-9;-~]+:|\r?\n))??[^\n]{0,500}?\d:\d\d[^\n]{0,100}(?=\n[!-9;-~]{1,100}:)"
)
_OF_A_PATCH = re.compile(rb"\nFrom [0-9a-f]{40,64} Mon Sep 17 00:00:00 2001")
"""`git format-patch` writes this. Among other separators, it was pasted into a message."""
_HEADER_END = re.compile(rb"\n\r?\n")
_BEFORE_THE_FIRST = b"\xef\xbb\xbf\r\n\t "


class Header(NamedTuple):
    """A message's header, with its separator line where it has one."""

    text: bytes
    offset: int = 0
    """Where the message starts."""


class NotMailError(ReadError):
    """A file is no mbox."""


def header_of(message: bytes) -> bytes | None:
    """Return the header of a message or of its start, or None if it is over the limit."""
    if end := _HEADER_END.search(message, 0, MAX_HEADER_BYTES):
        return message[: end.start() + 1]
    return message if len(message) < MAX_HEADER_BYTES else None


def too_large(called: str) -> str:
    """Word the refusal of a message."""
    return f"{called} is left out: it is over the limit of {MAX_MESSAGE_BYTES:,} bytes."


def too_long(called: str) -> str:
    """Word the refusal of a message's header."""
    return f"{called} is left out: its header is over the limit of {MAX_HEADER_BYTES:,} bytes."


class Mbox:
    """An open file, which may be gzipped."""

    def __init__(self, file: io.BufferedIOBase, called: str) -> None:
        self._packed, self._called = file, called
        if file.seek(0, io.SEEK_END) > MAX_FILE_BYTES:
            raise self._too_large()
        file.seek(0)
        is_packed = file.read(2) == b"\x1f\x8b"
        file.seek(0)
        self._file = gzip.GzipFile(fileobj=file, mode="rb") if is_packed else file

    def has_at(self, offset: int, length: int, checksum: int) -> bool:
        """Tell whether a header is still where it was, so that all before it was read already."""
        with self._unpacking():
            self._file.seek(offset)
            return zlib.crc32(self._file.read(length)) == checksum

    def headers(self, start: int, warn: Callable[[str], None]) -> Iterator[Header]:
        """Yield the header of each message from this offset on."""
        with self._unpacking():
            self._file.seek(start)
            last = None
            for offset, text in self._starts(start):
                if last and offset - last[0] > MAX_MESSAGE_BYTES:
                    warn(too_large(f"The message at byte {last[0]:,} of {self._called}"))
                elif last and last[1] is None:
                    warn(too_long(f"The message at byte {last[0]:,} of {self._called}"))
                elif last and last[1]:
                    yield Header(last[1], last[0])
                last = offset, text

    def _starts(self, start: int) -> Iterator[tuple[int, bytes | None]]:
        """Yield where each message starts, with its header, and then where the file ends."""
        first = self._read()
        held = first.lstrip(_BEFORE_THE_FIRST)
        base, held = start + len(first) - len(held) - 1, b"\n" + held
        if held[1:] and not _SEPARATOR.match(held):
            raise NotMailError(
                f'{self._called} is no mbox: it does not start with "From ", a sender and a date'
            )
        is_of_patches = _OF_A_PATCH.match(held)
        while True:
            more = self._read()
            held += more
            # Whatever starts before this is followed by all of its header.
            safe = max(len(held) - MAX_HEADER_BYTES - _LONGEST_SEPARATOR, 0) if more else len(held)
            for found in _SEPARATOR.finditer(held):
                if (at := found.start()) >= safe:
                    break
                if _OF_A_PATCH.match(held, at) and not is_of_patches:
                    continue
                end = _HEADER_END.search(held, at + 1, at + MAX_HEADER_BYTES)
                text = held[at + 1 : end.start() + 1] if end else header_of(held[at + 1 :])
                yield base + at + 1, text
            base, held = base + safe, held[safe:]
            if not more:
                yield base, b""
                return

    def _read(self) -> bytes:
        chunk = self._file.read(_CHUNK)
        if self._file.tell() > MAX_FILE_BYTES:
            raise self._too_large()
        if self._file.tell() > MAX_PACKING * self._packed.tell() + 10 * _CHUNK:
            raise ReadError(f"{self._called} unpacks to over the limit of {MAX_PACKING} times its size")
        return chunk

    def _too_large(self) -> ReadError:
        return ReadError(f"{self._called} is over the limit of {MAX_FILE_BYTES:,} bytes; split it")

    @contextmanager
    def _unpacking(self) -> Iterator[None]:
        try:
            yield
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise ReadError(f"{self._called} is damaged ({error}); get it again") from None
