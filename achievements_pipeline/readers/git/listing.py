"""Lists a history's commits, and in the same walk finds the releases that thank for each."""

import os
import tempfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, reduce
from itertools import chain, takewhile
from operator import or_
from typing import NamedTuple

from achievements_pipeline.readers.git.log import split_fields
from achievements_pipeline.readers.git.program import Git
from achievements_pipeline.store.tables import UNRELEASED

Versions = tuple[int | None, str | None]
"""A commit's `version_id` and `later_versions`."""
Portion = dict[str, Versions]
"""Some commits, the newest first, each with its releases if those are worked out."""
_ID_WIDTH = 9
_PATHS_LOG = (
    *("log", "--ignore-missing", "--stdin", "-z", "--format=%x00%H", "--name-only", "--no-renames"),
    *("--full-history", "--root", "--no-show-signature", "--no-relative", "--no-notes", "--no-follow"),
)


class Pin(NamedTuple):
    """A commit that a release holds, with all its ancestors."""

    version_id: int
    sha: str
    line: str
    """Equal for the releases of one line."""
    previous: int | None
    """The id of the release that it follows."""
    is_main: bool
    folders: tuple[str, ...] | None
    """Those that it keeps to, if it is a package's."""

    def __str__(self) -> str:
        return f"{self.version_id} {self.sha} {zlib.crc32(repr(self[2:]).encode())}"


def as_stored(ids: Sequence[int]) -> Versions:
    """Spell the ids of a commit's releases, the first one first."""
    return ids[0], " ".join(map(str, ids[1:])) or None


def walk(git: Git, starts: Iterable[str], without: Iterable[str], *options: str) -> Iterator[list[str]]:
    """Yield the words of each line of `git rev-list`."""
    lines = [*starts, *(f"^{sha}" for sha in without)]
    with git.stream("rev-list", "--ignore-missing", "--stdin", *options, lines=lines) as chunks:
        for line in chain.from_iterable(split_fields(chunk.replace(b"\n", b"\0") for chunk in chunks)):
            yield line.decode().split()


def _bits(pins: Sequence[Pin], fits: Callable[[Pin], object]) -> int:
    return sum(1 << n for n, pin in enumerate(pins) if fits(pin))


def _in_packages(git: Git, pins: Sequence[Pin], without: Sequence[str]) -> dict[str, int]:
    """Return, for each commit that changes a package, the bits of that package's pins."""
    bits = defaultdict[bytes, int](int)
    for n, pin in enumerate(pins):
        for folder in pin.folders or ():
            bits[f"{folder}/".encode()] |= 1 << n
    lines = [*(pin.sha for pin in pins if pin.folders), *(f"^{sha}" for sha in without), "--"]
    found: dict[str, int] = {}
    with git.stream(
        *_PATHS_LOG, lines=[*lines, *(f":(literal){folder.decode()}" for folder in bits)]
    ) as chunks:
        fields = chain.from_iterable(split_fields(chunks))
        next(fields, None)
        for sha in fields:
            paths = [path.removeprefix(b"\n") for path in takewhile(bool, fields)]
            own = (its for folder, its in bits.items() if any(path.startswith(folder) for path in paths))
            found[sha.decode()] = reduce(or_, own, 0)
    return found


def releases_of(
    git: Git, tips: Sequence[str], pins: Sequence[Pin], without: Sequence[str] = ()
) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Yield each commit that the tips reach, newest first, with the ids of the releases that thank for it.

    A release thanks for what it holds, unless its previous release does, or an earlier one in its line that
    it descends from. What no release of the main line holds is also unreleased.

    Each pin is a bit. Git lists no commit before its children, so each hands its bits to its parents, and
    only the commits that still wait for their turn are in memory.
    """
    at: defaultdict[str, list[int]] = defaultdict(list)
    followers, lines = defaultdict[int | None, int](int), defaultdict[str, int](int)
    for n, pin in enumerate(pins):
        at[pin.sha].append(n)
        followers[pin.previous] |= 1 << n
        lines[pin.line] |= 1 << n
    of_the_whole, main = _bits(pins, lambda pin: pin.folders is None), _bits(pins, lambda pin: pin.is_main)
    in_packages = _in_packages(git, pins, without) if any(pin.folders for pin in pins) else {}

    @cache
    def ids(thanking: int, is_unreleased: bool) -> tuple[int, ...]:
        own = (pin.version_id for n, pin in enumerate(pins) if thanking >> n & 1)
        return (*own, *[UNRELEASED] * (is_unreleased or not thanking))

    waiting: dict[str, tuple[int, int]] = {}
    reached = set(tips)
    for sha, *parents in walk(git, [*tips, *at], without, "--date-order", "--parents"):
        holding, covered = state = waiting.pop(sha, (0, 0))
        if sha in at:
            holding |= sum(1 << n for n in at[sha])
            for n in at[sha]:
                later = lines[pins[n].line] >> n + 1 << n + 1
                covered |= followers[pins[n].version_id] | holding & later
            state = holding, covered
        for parent in parents:
            other = waiting.setdefault(parent, state)
            if other is not state:
                waiting[parent] = holding | other[0], covered | other[1]
        if sha in reached:
            reached.remove(sha)
            reached.update(parents)
            thanking = holding & ~covered & (of_the_whole | in_packages.get(sha, 0))
            yield sha, ids(thanking, bool(main) and not holding & main)


class Listing:
    """The commits to read. They wait in a temporary file, in lines of one length."""

    def __init__(
        self, git: Git, tips: Sequence[str], known_tips: Sequence[str], pins: Sequence[Pin] | None
    ) -> None:
        self.pins = pins
        """Those from which the releases were worked out, if they were."""
        self._width = len(tips[0]) + _ID_WIDTH
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        found = (
            ((sha, ()) for [sha] in walk(git, tips, known_tips, "--date-order"))
            if pins is None
            else releases_of(git, tips, pins)
        )
        numbered: dict[tuple[int, ...], int] = {}
        try:
            for sha, ids in found:
                self._file.write(f"{sha}{numbered.setdefault(ids, len(numbered)):>{_ID_WIDTH}}".encode())
        except BaseException:
            self._file.close()
            raise
        self._versions = [as_stored(ids) if ids else (None, None) for ids in numbered]

    def portions(self, size: int) -> Iterator[Portion]:
        """Yield the oldest first: of two copies, the one that is stored first names the work."""
        with self._file as file:
            for end in range(file.seek(0, os.SEEK_END), 0, -size * self._width) or [0]:
                start = file.seek(max(end - size * self._width, 0))
                text = file.read(end - start).decode()
                lines = (text[at : at + self._width] for at in range(0, len(text), self._width))
                yield {line[:-_ID_WIDTH]: self._versions[int(line[-_ID_WIDTH:])] for line in lines}
