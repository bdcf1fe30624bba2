"""Lists a history's commits, and in the same walk finds the first release that holds each."""

import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from achievements_pipeline.readers.git.log import split_fields
from achievements_pipeline.readers.git.program import Git
from achievements_pipeline.store.tables import UNRELEASED

Portion = dict[str, int | None]
"""Some commits, the newest first, each with the id of its first release if that is worked out."""
_ID_WIDTH = 19


class Pin(NamedTuple):
    """A commit that a release holds, with all its ancestors."""

    version_id: int
    sha: str

    def __str__(self) -> str:
        return f"{self.version_id} {self.sha}"


def walk(git: Git, starts: Iterable[str], without: Iterable[str], *options: str) -> Iterator[list[str]]:
    """Yield the words of each line of `git rev-list`."""
    lines = [*starts, *(f"^{sha}" for sha in without)]
    with git.stream("rev-list", "--ignore-missing", "--stdin", *options, lines=lines) as chunks:
        for line in chain.from_iterable(split_fields(chunk.replace(b"\n", b"\0") for chunk in chunks)):
            yield line.decode().split()


def first_releases(
    git: Git, tips: Sequence[str], pins: Sequence[Pin], without: Iterable[str] = ()
) -> Iterator[tuple[str, int]]:
    """Yield each commit that the tips reach, the newest first, with the first of the pins to reach it.

    Git lists no commit before its children, so each hands the earliest release that it has seen to its
    parents, and only the commits that still wait for their turn are in memory.
    """
    versions, none = [*(pin.version_id for pin in pins), UNRELEASED], len(pins)
    waiting, reached = {pin.sha: n for n, pin in reversed(list(enumerate(pins)))}, set(tips)
    for sha, *parents in walk(git, [*tips, *waiting], without, "--date-order", "--parents"):
        first = waiting.pop(sha, none)
        for parent in parents:
            if first < waiting.get(parent, none):
                waiting[parent] = first
        if sha in reached:
            reached.remove(sha)
            reached.update(parents)
            yield sha, versions[first]


class Listing:
    """The commits to read. They wait in a temporary file, in lines of one length."""

    def __init__(
        self, git: Git, tips: Sequence[str], known_tips: Sequence[str], pins: Sequence[Pin] | None
    ) -> None:
        self.pins = pins
        """Those from which the releases were worked out, if they were."""
        self._width = len(tips[0]) + _ID_WIDTH
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        found: Iterable[tuple[str, object]] = (
            ((sha, "") for [sha] in walk(git, tips, known_tips, "--date-order"))
            if pins is None
            else first_releases(git, tips, pins)
        )
        try:
            self._file.writelines(f"{sha}{version:>{_ID_WIDTH}}".encode() for sha, version in found)
        except BaseException:
            self._file.close()
            raise

    def portions(self, size: int) -> Iterator[Portion]:
        """Yield the oldest first: of two copies, the one that is stored first names the work."""
        with self._file as file:
            for end in range(file.seek(0, os.SEEK_END), 0, -size * self._width) or [0]:
                start = file.seek(max(end - size * self._width, 0))
                text = file.read(end - start).decode()
                lines = (text[at : at + self._width] for at in range(0, len(text), self._width))
                yield {
                    line[:-_ID_WIDTH]: None if self.pins is None else int(line[-_ID_WIDTH:]) for line in lines
                }
