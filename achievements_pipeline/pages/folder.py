"""Updates the site's folder, which may also hold other people's files. A manifest lists ours.

The folder may be published at any moment, so drafts are never written in it or beside it.
"""

import errno
import filecmp
import os
import re
import shutil
import tempfile
import zlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import groupby
from pathlib import Path

from achievements_pipeline.errors import PipelineError

MANIFEST = ".achievements-manifest"
Content = bytes | Iterator[bytes] | None
"""That of a file: whole, in pieces where it grows with the community, or None where it stays as it is."""
File = tuple[str, Content]
CACHE = "pages-cache.db"
LOCK = ".achievements-lock"
_SUBFOLDERS = (
    *("assets", "awards", "badges", "cards", "credentials", "emblems"),
    *("issuer", "members", "previews", "releases", "work", "years"),
)
# Anyone can edit the manifest, so only the kinds of name that some version writes are believed.
_OUR_NAME = re.compile(
    r"(?:index|members|releases|trends)\.html|data\.json|ranks\.atom|assets/[a-z]+\.(?:css|js|svg|png)"
    r"|awards/[a-z0-9_-]+\.html|(?:credentials|issuer)/[a-z0-9_-]+\.json|(?:emblems|previews)/[a-z0-9_-]+\.(?:svg|png)"
    r"|badges/[a-z0-9_-]+\.html|cards/(?:-?\d+|[b-v]{16})\.svg|members/(?:-?\d+|[b-v]{16})\.html"
    r"|(?:releases|work|years)/[a-z0-9_-][a-z0-9._-]*\.html"
)


class Folder:
    """The site's folder. Files go by their relative names, with forward slashes."""

    def __init__(self, path: Path, drafts: Path, cache: Path) -> None:
        self.path, self._drafts, self.cache = path, drafts, cache

    def stamp(self, names: Iterable[str]) -> int | None:
        """Return what changes when any of these files does, or None if one is missing."""
        try:
            states = [os.lstat(f"{self.path}/{name}") for name in names]
        except OSError:
            return None
        return zlib.crc32(repr([(each.st_size, each.st_mtime_ns) for each in states]).encode())

    def fill(self, made: Iterable[tuple[str, Content]]) -> None:
        """Make these our only files. Nothing that visitors see changes until all are safely on disk."""
        unclaimed, taken = self._survey()
        changed: list[str] = []
        new: list[str] = []

        for name in _SUBFOLDERS:
            (self.path / name).mkdir(exist_ok=True)
            (self._drafts / name).mkdir()
        for name, content in made:
            if name in taken:
                raise self._in_the_way(name)
            if name not in unclaimed:
                new.append(name)
            is_there = unclaimed.pop(name, False)
            if content is not None and self._draft_if_changed(name, content, is_there=is_there):
                changed.append(name)
        self._require_room(changed)
        # New files are listed before they appear, so a killed run leaves none that the next disowns.
        if new:
            self._write_manifest([*self._listed(), *new])
        for name in changed:
            self._publish(name)
        if unclaimed:
            self._remove([name for name, is_there in unclaimed.items() if is_there])
            self._write_manifest([name for name in self._listed() if name not in unclaimed])

    def _survey(self) -> tuple[dict[str, bool], set[str]]:
        """Return whether each file that the manifest lists is there, and the names that others have taken."""
        if (manifest := self.path / MANIFEST).is_symlink() or (manifest.exists() and not manifest.is_file()):
            raise self._in_the_way(MANIFEST)
        ours, taken = dict.fromkeys(self._listed(), False), set()
        for name, is_plain in self._entries():
            if is_plain and name in ours:
                ours[name] = True
            else:
                taken.add(name)
        return ours, taken

    def _entries(self) -> Iterator[tuple[str, bool]]:
        """Yield each name in the folder and our subfolders, and whether it is a plain file."""
        for entry in list(os.scandir(self.path)):
            yield entry.name, entry.is_file(follow_symlinks=False)
            if entry.name in _SUBFOLDERS:
                # Through a link, we would write outside the folder.
                if not entry.is_dir(follow_symlinks=False):
                    raise self._in_the_way(entry.name)
                with os.scandir(entry) as inner:
                    yield from ((f"{entry.name}/{e.name}", e.is_file(follow_symlinks=False)) for e in inner)

    def _listed(self) -> Iterator[str]:
        with (
            suppress(FileNotFoundError),
            (self.path / MANIFEST).open(encoding="utf-8", errors="replace") as lines,
        ):
            yield from filter(_OUR_NAME.fullmatch, (line.removesuffix("\n") for line in lines))

    def _write_manifest(self, names: Collection[str]) -> None:
        self._draft(MANIFEST, (f"{name}\n".encode() for name, _ in groupby(sorted(names))))
        self._publish(MANIFEST)

    def _read(self, name: str) -> bytes:
        return (self.path / name).read_bytes()

    def _require_room(self, changed: Collection[str]) -> None:
        """Fail on a read-only subfolder or a full disk before the first file is swapped."""
        for folder in {name.rpartition("/")[0] for name in changed}:
            if not os.access(self.path / folder, os.W_OK):
                raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        if self.path.stat().st_dev == self._drafts.stat().st_dev:
            return
        growth = sum((self._drafts / name).stat().st_size for name in changed)
        growth -= sum(old.stat().st_size for name in changed if (old := self.path / name).exists())
        if growth > shutil.disk_usage(self.path).free:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def _draft_if_changed(self, name: str, content: bytes | Iterator[bytes], *, is_there: bool) -> bool:
        if isinstance(content, bytes) and is_there and content == self._read(name):
            return False
        self._draft(name, content)
        if isinstance(content, bytes) or not is_there:
            return True
        filecmp.clear_cache()
        return not filecmp.cmp(self._drafts / name, self.path / name, shallow=False)

    def _draft(self, name: str, content: bytes | Iterator[bytes]) -> None:
        with open(f"{self._drafts}/{name}", "wb") as draft:  # noqa: PTH123 - a Path is slow to build
            draft.writelines([content] if isinstance(content, bytes) else content)

    def _publish(self, name: str) -> None:
        try:
            os.replace(f"{self._drafts}/{name}", f"{self.path}/{name}")  # noqa: PTH105
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
            content, target = (self._drafts / name).read_bytes(), self.path / name
            if (
                name == MANIFEST and target.exists()
            ):  # were it gone for a moment, a kill would disown the site
                with target.open("r+b") as manifest:
                    manifest.write(content)
                    manifest.truncate()
            else:
                _copy_whole(content, target)

    def _remove(self, names: Collection[str]) -> None:
        for name in names:
            (self.path / name).unlink(missing_ok=True)

    def _in_the_way(self, name: str) -> PipelineError:
        return PipelineError(
            f"{self.path / name} is in the way of the pages and is not one of theirs; "
            "move it, or choose another folder."
        )


def _copy_whole(content: bytes, target: Path) -> None:
    """Bring a file from another file system. Where that can be done, it has no name until it is whole."""
    with ExitStack() as stack:
        folder = os.open(target.parent, os.O_RDONLY)
        stack.callback(os.close, folder)
        try:
            unnamed = os.open(target.parent, getattr(os, "O_TMPFILE", 0) | os.O_WRONLY, 0o666)
        except OSError:
            target.write_bytes(content)
            return
        file = stack.enter_context(os.fdopen(unnamed, "wb"))
        file.write(content)
        file.flush()
        target.unlink(missing_ok=True)
        os.link(f"/proc/self/fd/{unnamed}", target.name, dst_dir_fd=folder)


@contextmanager
def _drafts_in(home: Path) -> Iterator[tuple[Path, Path]]:
    """Give an empty folder for drafts and the place of the cache, and clear away a killed run's drafts."""
    from filelock import FileLock  # slow to import

    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(home / "drafts.lock"))
            shutil.rmtree(drafts := home / "drafts", ignore_errors=True)
            drafts.mkdir()
            (cache := home / CACHE).open("a").close()
        except OSError:  # writing pages needs no right to write anything else
            drafts = Path(tempfile.mkdtemp())
            cache = drafts / CACHE
        stack.callback(shutil.rmtree, drafts, ignore_errors=True)
        yield drafts, cache


@contextmanager
def reserved(path: Path, home: Path) -> Iterator[Folder]:
    """Create the folder if need be, wait until no other run writes to it, and keep them out."""
    from filelock import FileLock  # slow to import

    try:
        path.mkdir(parents=True, exist_ok=True)
        with FileLock(path / LOCK), _drafts_in(home) as scratch:
            yield Folder(path, *scratch)
    except OSError as error:
        raise PipelineError(
            f"Cannot write the pages to {path} ({error.strerror or error}); "
            "mend that and run again, or choose another folder."
        ) from error
