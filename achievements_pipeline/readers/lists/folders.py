"""Reads archives on disk: mbox files, Maildirs, and folders of either."""

import os
import time
from contextlib import suppress
from pathlib import Path

from achievements_pipeline.readers.bookmarks import ReadError
from achievements_pipeline.readers.lists.archive import Archive
from achievements_pipeline.readers.lists.mbox import (
    MAX_HEADER_BYTES,
    MAX_MESSAGE_BYTES,
    NotMailError,
    header_of,
    too_large,
    too_long,
)

_MAILDIR = ("new", "cur")  # in the order in which a message moves
_SLACK_NS = 2 * 10**9  # a file system's clock is coarse


def read_path(archive: Archive, path: Path) -> None:
    """Read what is new. A file that is refused does not keep the others from being read."""
    if not path.is_dir():
        return _read_mbox(archive, path, path.name)
    refused, has_mail = [], False
    for top, folders, names in os.walk(path, onerror=_raise):
        folder = Path(top)
        if {*_MAILDIR} <= {*folders} or ("cur" in folders and not names):
            has_mail = True
            _read_maildir(archive, folder, str(folder.relative_to(path)))
            folders[:] = set(folders) - {*_MAILDIR, "tmp"}
        folders[:] = sorted(name for name in folders if name != ".git")
        for file in filter(Path.is_file, (folder / name for name in sorted(names))):
            try:
                with suppress(NotMailError):  # such as an index, or a README
                    _read_mbox(archive, file, str(file.relative_to(path)))
                    has_mail = True
            except ReadError as error:
                refused.append(error)
    if refused or not has_mail:
        raise (
            refused[0] if refused else ReadError("it holds no mbox, Maildir or public-inbox; check the path")
        )
    return None


def _raise(error: OSError) -> None:
    raise error


def _read_mbox(archive: Archive, path: Path, part: str) -> None:
    state = path.stat()
    stamp = [state.st_size, state.st_mtime_ns]
    if archive.bookmarks.get(part, {}).get("stamp") != stamp:
        with path.open("rb") as file:
            archive.take_mbox(file, part, part)
        archive.bookmarks[part]["stamp"] = stamp


def _read_maildir(archive: Archive, folder: Path, part: str) -> None:
    """A message that is delivered, moved or restored gets a new ctime, so no list of names is needed."""
    began, since = time.time_ns(), archive.bookmarks.get(part, 0) - _SLACK_NS
    for entries in (os.scandir(folder / name) for name in _MAILDIR if (folder / name).is_dir()):
        with entries:
            for entry in entries:
                with suppress(FileNotFoundError):  # it has just moved
                    if (
                        entry.is_file()
                        and not entry.name.startswith(".")
                        and entry.stat().st_ctime_ns >= since
                    ):
                        _read_message(archive, Path(entry))
    archive.bookmarks[part] = began


def _read_message(archive: Archive, path: Path) -> None:
    if path.stat().st_size > MAX_MESSAGE_BYTES:
        return archive.warn(too_large(str(path)))
    with path.open("rb") as file:
        header = header_of(file.read(MAX_HEADER_BYTES))
    return archive.warn(too_long(str(path))) if header is None else archive.take(header)
