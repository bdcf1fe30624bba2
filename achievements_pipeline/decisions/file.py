"""Reads and writes the file. An entry that has not changed keeps its text, with any comments."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise
from pathlib import Path
from typing import Any, NamedTuple, get_args

from pydantic import ValidationError

from achievements_pipeline.decisions.entry import HIDINGS, KEY_ACTIONS, Action, Entry
from achievements_pipeline.decoding import decode_file
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.readers.identity.erased import salted
from achievements_pipeline.replacing import replace_file
from achievements_pipeline.text import did_you_mean, printable

MAX_FILE_BYTES = 20_000_000

_HEADER = """\
# What people have decided about members and their badges. Commit this file: every run carries it out.
# Commands add to it, and so may you, at its end. It is public, so write no address and no note in it.
"""
# An entry starts with the comments that stand right above its heading.
_START = re.compile(r"""(?im)^(?:[ \t]*#.*\n)*[ \t]*\[\[[ \t]*["']?decisions?["']?[ \t]*\]\]""")
_TYPED_KEYS = (
    "date",
    "member",
    "other",
    "identity",
    "name",
    "achievement",
    "work",
    "ranks",
    "thresholds",
    "public_key",
)
_NEEDS: Mapping[str, Sequence[str]] = {
    **dict.fromkeys(("rename", "hide", "show", "erase"), ("member",)),
    **dict.fromkeys(("merge", "different"), ("member", "other")),
    **dict.fromkeys(("invalidate", "revalidate"), ("member", "achievement", "work")),
    **dict.fromkeys(("revoke", "reinstate"), ("member", "achievement", "ranks")),
    **dict.fromkeys(KEY_ACTIONS, ("public_key",)),
    "split": ("member", "identity"),
    "add": ("name",),
    "grant": ("member", "achievement", "date"),
    "tiers": ("achievement", "thresholds", "date"),
    "reset": ("achievement", "date"),
}


class Listed(NamedTuple):
    """An entry as it stands in the file."""

    place: int
    """From 1. Messages give this and not the entry's text, which may name someone who is to be hidden."""
    entry: Entry
    is_typed: bool
    """A person wrote it. Its salt is made from its text, so that every run gives it the same."""
    text: str


@dataclass(frozen=True)
class DecisionsFile:
    """The file as it was read."""

    path: Path
    entries: list[Listed] = field(default_factory=list)
    head: str = _HEADER
    line_end: str = "\n"

    def write(self, entries: Sequence[Entry | Listed]) -> bool:
        """Make these the file's entries, all or nothing, and tell whether that changed it."""
        if list(entries) == self.entries:
            return False
        blocks = (each.text if isinstance(each, Listed) else _spelt(each) for each in entries)
        text = "\n\n".join(filter(None, (block.strip("\n") for block in (self.head, *blocks)))) + "\n"
        replace_file(self.path, text.replace("\n", self.line_end).encode())
        return True


def _spelt(entry: Entry) -> str:
    import tomlkit  # slow to import, and most runs write nothing

    table = tomlkit.table()
    for key, value in entry.model_dump(exclude_defaults=True).items():
        if isinstance(value, dict):
            (inline := tomlkit.inline_table()).update(value)
            value = inline
        table[key] = value
    return f"[[decision]]\n{table.as_string()}"


def read_file(path: Path) -> DecisionsFile:
    """Read every entry, or say what is wrong. A file that is not there has none."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return DecisionsFile(path)
    except OSError as error:
        raise PipelineError(f"Cannot read {path} ({error.strerror}); check the setting decisions.") from None
    if len(data) > MAX_FILE_BYTES:
        raise PipelineError(f"{path} is over the limit of {MAX_FILE_BYTES // 10**6} MB; check its path.")
    written = decode_file(data, path, "utf-8")
    text = re.sub(r"\r\n?", "\n", written)
    starts = [*(found.start() for found in _START.finditer(text)), len(text)]
    head, blocks = text[: starts[0]], [text[start:end] for start, end in pairwise(starts)]
    _parsed(path, text)
    if _parsed(path, head):
        raise PipelineError(f"{path} has a key outside any entry; start each entry with [[decision]].")
    entries = [_entry(path, place, block) for place, block in enumerate(blocks, 1)]
    return DecisionsFile(path, _listed(path, entries, blocks), head, "\r\n" if "\r\n" in written else "\n")


def _parsed(path: Path, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        is_conflict = re.search(r"(?m)^<{7} ", text)
        cure = (
            "keep the entries of both sides of the conflict" if is_conflict else "put text in straight quotes"
        )
        raise PipelineError(f"{path} is not valid TOML: {error}; {cure}.") from None


def _entry(path: Path, place: int, block: str) -> Entry:
    [table, *_], *others = _parsed(path, block).values()
    if others:
        raise _wrong(path, place, "another table follows it; start each entry with [[decision]]")
    try:
        return Entry(**{key.lower().replace("-", "_"): value for key, value in table.items()})
    except ValidationError as error:
        problem = error.errors()[0]
    key = printable(str(problem["loc"][0]))[:40]
    if key == "action":
        raise _wrong(path, place, f"action must be one of {', '.join(get_args(Action))}")
    if problem["type"] == "extra_forbidden":
        raise _wrong(path, place, f"there is no key {key}{did_you_mean(key, _TYPED_KEYS)}; take it out")
    raise _wrong(
        path, place, "write the date like 2026-01-31" if key == "date" else f"{key}: {problem['msg']}"
    )


def _listed(path: Path, entries: Sequence[Entry], blocks: Sequence[str]) -> list[Listed]:
    listed: dict[str, Listed] = {}
    salts, taken = set[str](), {entry.salt for entry in entries}
    for place, (entry, block) in enumerate(zip(entries, blocks, strict=True), 1):
        # Someone who copies an entry and puts another name in it means that name, and not the digests.
        is_typed = not entry.salt or bool(entry.member and (entry.action in HIDINGS or entry.salt in salts))
        salts.add(entry.salt)
        if is_typed:
            if lacking := [key for key in _NEEDS[entry.action] if not getattr(entry, key)]:
                raise _wrong(path, place, f"{entry.action} needs {' and '.join(lacking)}; add that")
            entry = Entry(action=entry.action, **{key: getattr(entry, key) for key in _TYPED_KEYS})
            said = entry.model_dump_json(exclude_defaults=True)
            made = (salted(str(n), said) for n in count())
            entry = entry.but(salt=next(salt for salt in made if salt not in taken))
            taken.add(entry.salt)
        if twin := listed.get(entry.key):
            raise _wrong(path, place, f"it repeats entry {twin.place}; delete it, or name its member")
        listed[entry.key] = Listed(place, entry, is_typed, block)
    return list(listed.values())


def _wrong(path: Path, place: int, cause_and_cure: str) -> PipelineError:
    return PipelineError(f"{path}, entry {place}: {cause_and_cure}.")
