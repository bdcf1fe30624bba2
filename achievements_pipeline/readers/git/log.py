"""Parses `git log`: who wrote each commit, when, and whether it changed documentation."""

import re
import zlib
from collections.abc import Callable, Container, Generator, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from functools import lru_cache
from itertools import chain, islice, takewhile
from types import MappingProxyType
from typing import IO, NamedTuple

from achievements_pipeline.boost.catalogue import is_documentation
from achievements_pipeline.decoding import decode_stored
from achievements_pipeline.names import Identity, address_checksum
from achievements_pipeline.readers.git.program import Git
from achievements_pipeline.readers.git.squashes import squashed_authors
from achievements_pipeline.readers.identity.parser import parse_identity, partners, tidy_identity
from achievements_pipeline.rules.declared.matcher import Match
from achievements_pipeline.titles import subject_of, tidy_title

# NUL is the one byte that no name, message or path can hold, and an empty field opens each commit.
# %at, because %aI is not a valid date under a time zone such as +51800.
LOG_FORMAT = "%x00%H%x00%P%x00%at%x00%an%x00%ae%x00%B"
# The last five undo whatever the user's own git configuration would change.
_LOG = (
    *("log", "--ignore-missing", "--stdin", "-z", "--no-renames", f"--format={LOG_FORMAT}"),
    *("--root", "--encoding=UTF-8", "--no-show-signature", "--no-relative", "--no-notes"),
)
_COAUTHOR = re.compile(rb"^co-authored-by:([^\r\n]*)", re.IGNORECASE | re.MULTILINE)
_PICKED = re.compile(
    rb"^\(?cherry[ -]picked from (?:commit )?([0-9a-f]{7,64})(?:\b[^\n]*\))?\.?\s*$",
    re.IGNORECASE | re.MULTILINE,
)
_SIGN_OFF = re.compile(rb"^Signed-off-by:[^<\n]*<([^>\n]+)>", re.MULTILINE)
_NONE: Mapping[Identity, str] = MappingProxyType({})
_NO_MATCH = Match()
_LAST_SECOND = 253_402_214_400  # the year 9999


class Commit(NamedTuple):
    """What we keep of a commit."""

    sha: str
    author: Identity
    coauthors: tuple[Identity, ...]
    authored_at: datetime | None
    is_merge: bool
    docs_files_changed: int
    subject_checksum: int
    picked_from: str | None = None
    signed_off_as: int | None = None
    squashed: Mapping[Identity, str] = _NONE
    """For each co-author whom a squash brought, the sha of their own commit."""
    pairs: tuple[Identity, ...] = ()
    """As they were written, the identities that name several of its people."""
    title: str = ""
    match: Match = _NO_MATCH

    def sha_for(self, person: Identity) -> str:
        """Return the commit that is this person's work, so that a squash and its source count once."""
        return self.sha if person == self.author else self.squashed.get(person, self.sha)


Judge = Callable[[str, list[bytes], bool], Match]
"""Sees each commit's message and paths, which are not kept, and whether it is a merge."""


def coauthors(message: bytes) -> tuple[Identity, ...]:
    """List the people on a message's `Co-authored-by:` lines, each once. An indented line is a quotation."""
    found = (parse_identity(decode_stored(line)) for line in _COAUTHOR.findall(message))
    return tuple(dict.fromkeys(identity for identity in found if any(identity)))


def timestamp(seconds: bytes) -> datetime | None:
    """Read git's seconds since 1970, which a hand-made commit may get wrong."""
    return (
        datetime.fromtimestamp(int(seconds), UTC)
        if seconds.isdigit() and len(seconds) < 20 and int(seconds) < _LAST_SECOND
        else None
    )


@lru_cache(maxsize=1 << 15)
def _author(name: bytes, email: bytes) -> Identity:
    return tidy_identity(decode_stored(name), decode_stored(email))


def split_fields(chunks: Iterable[bytes]) -> Iterator[list[bytes]]:
    """Yield, a chunk's worth at a time, the fields that end in NUL."""
    rest: list[bytes] = []
    for chunk in chunks:
        rest.append(chunk)
        if b"\0" in chunk:
            *fields, last = b"".join(rest).split(b"\0")
            rest = [last]
            yield fields


def _signed_off_as(author: Identity, message: bytes) -> int | None:
    """A forge signs a squashed commit with its author's login, and the sign-off still says who that is."""
    signers = {decode_stored(email).lower() for email in _SIGN_OFF.findall(message)}
    return (
        address_checksum(signers.pop()) if len(signers) == 1 and author.email.lower() not in signers else None
    )


def parse_log(
    chunks: Iterable[bytes], judge: Judge | None = None, cut_off: Container[str] = ()
) -> Iterator[Commit]:
    """Parse the output of `git log -z --name-only` in LOG_FORMAT, however it is cut into chunks.

    `cut_off` has the commits whose parents a shallow clone lacks. Git shows them as adding every file.
    """
    fields = chain.from_iterable(split_fields(chunks))
    next(fields, None)
    while len(header := tuple(islice(fields, 6))) == 6:
        sha, parents, seconds, name, email, message = header
        paths = list(takewhile(bool, fields))
        if sha.decode() in cut_off:
            paths = []
        elif paths:
            paths[0] = paths[0].removeprefix(b"\n")
        sources = squashed_authors(message) if b"Squashed" in message else {}
        written = (
            _author(name, email),
            *(coauthors(message) if b"\nco-a" in b"\n" + message.lower() else ()),
            *sources,
        )
        author, *others = partners(written[0]) if len(written) == 1 else chain(*map(partners, written))
        picked = _PICKED.search(message) if b"icked from" in message else None
        yield Commit(
            sha.decode(),
            author,
            tuple(dict.fromkeys(others)) if others else (),
            timestamp(seconds),
            b" " in parents,
            sum(map(is_documentation, paths)),
            zlib.crc32(message.partition(b"\n")[0]),
            picked[1].decode().lower() if picked else None,
            None if " " in author.name else _signed_off_as(author, message),
            {person: at for each, at in sources.items() if at for person in partners(each)}
            if sources
            else _NONE,
            tuple(each for each in written if partners(each) != (each,)) if others else (),
            tidy_title(subject_of(decode_stored(message.lstrip(b"\n").partition(b"\n\n")[0]))),
            judge(decode_stored(message), paths, b" " in parents) if judge else _NO_MATCH,
        )


def spool_log(git: Git, shas: Iterable[str]) -> IO[bytes]:
    """Return, in a temporary file, the log of just these commits."""
    return git.spool(*_LOG, "--name-only", "--no-walk=unsorted", lines=shas)


def stream_commits(
    git: Git, tips: Iterable[str], known_tips: Iterable[str], *options: str
) -> Generator[Commit, None, None]:
    """Yield the commits that the tips reach and the known tips do not. Unasked, git looks at no file."""
    with git.stream(*_LOG, *options, lines=[*tips, *(f"^{tip}" for tip in known_tips)]) as chunks:
        yield from parse_log(chunks)
