"""Parses `git log`: who wrote each commit, when, and whether it changed documentation."""

import re
import zlib
from collections.abc import Callable, Container, Generator, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from itertools import chain, islice, takewhile
from types import MappingProxyType
from typing import IO, NamedTuple

from achievements_pipeline.boost.catalogue import is_documentation
from achievements_pipeline.decoding import decode_stored
from achievements_pipeline.names import Identity
from achievements_pipeline.readers.git.program import Git
from achievements_pipeline.readers.git.squashes import squashed_authors
from achievements_pipeline.readers.identity.clues import Clue, clues_of
from achievements_pipeline.readers.identity.parser import parse_identity, partners, tidy_identity
from achievements_pipeline.rules.declared.matcher import Match
from achievements_pipeline.titles import subject_of, tidy_title

# NUL is the one byte that no name, message or path can hold, and an empty field opens each commit.
# Raw dates, because no other kind is valid under a time zone such as +51800.
LOG_FORMAT = "%x00%H%x00%P%x00%at %ct %ad%x00%an%x00%ae%x00%cn%x00%ce%x00%B"
# The last five undo whatever the user's own git configuration would change.
_LOG = (
    *("log", "--ignore-missing", "--stdin", "-z", "--no-renames", "--date=raw", f"--format={LOG_FORMAT}"),
    *("--root", "--encoding=UTF-8", "--no-show-signature", "--no-relative", "--no-notes"),
)
# As for git, a line that starts with a space goes on from the last, here unless that ends in an address.
_VALUE = rb"[ \t]*:((?:[^\r\n>]{0,500}\r?\n[ \t]++(?![\w-]{1,40}:)){0,3}[^\r\n]*)"
_COAUTHOR = re.compile(rb"^co-authored-by" + _VALUE, re.IGNORECASE | re.MULTILINE)
_PICKED = re.compile(
    rb"^[(\[]?(?:cherry[ -]?picked|back-?ported) from (?:commit )?([0-9a-f]{7,64})(?:\b[^\n]*[)\]])?\.?\s*$",
    re.IGNORECASE | re.MULTILINE,
)
_SIGN_OFF = re.compile(rb"\nSigned-off-by: *([^<\n]*?) *<([^>\n]+)>")
_PULL_REQUEST = re.compile(rb"Merge pull request #\d+ from ([A-Za-z0-9][\w-]{0,38})[/:]")
_NONE: Mapping[Identity, str] = MappingProxyType({})
_NO_MATCH = Match()
A_SLOW_CLOCK, A_FAST_CLOCK = timedelta(3 * 365), timedelta(365)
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
    clues: tuple[Clue, ...] = ()
    squashed: Mapping[Identity, str] = _NONE
    """For each co-author whom a squash brought, the sha of their own commit."""
    pairs: tuple[Identity, ...] = ()
    """As they were written, the identities that name several of its people."""
    title: str = ""
    match: Match = _NO_MATCH
    committed_at: datetime | None = None
    """Only where that is years from the author time, which a wrong clock may have given."""
    merged: tuple[str, str] | None = None
    """For the merge of a pull request, the login that it came from and the sha of its last commit."""
    may_be_a_squash: bool = False
    brings: tuple["Commit", ...] = ()
    """The commits of another counted branch that it squashes."""
    committer: Identity = Identity("")
    zone: bytes = b""
    """The author's time zone."""
    parent: str | None = None
    """If it has just one."""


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


@lru_cache(maxsize=1 << 13)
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


def _has_other_signers(message: bytes, name: bytes, email: bytes) -> bool:
    """Tell quickly whether it is signed off, and not by its author."""
    return b"\nSigned-off-by:" in message and b"\nSigned-off-by: %s <%s>" % (name, email) not in message


def _clues(author: Identity, others: Sequence[Identity], message: bytes) -> tuple[Clue, ...]:
    signers = [_author(*signer) for signer in _SIGN_OFF.findall(message)]
    return clues_of(author, others, [] if author in signers else list(dict.fromkeys(signers)))


def _far_off(authored: bytes, committed: bytes) -> datetime | None:
    if authored[:3] == committed[:3] and len(authored) == len(committed):
        return None
    one, other = timestamp(authored), timestamp(committed)
    return other if one and other and not -A_FAST_CLOCK < other - one < A_SLOW_CLOCK else None


def parse_log(
    chunks: Iterable[bytes], judge: Judge | None = None, cut_off: Container[str] = ()
) -> Iterator[Commit]:
    """Parse the output of `git log -z --name-only` in LOG_FORMAT, however it is cut into chunks.

    `cut_off` has the commits whose parents a shallow clone lacks. Git shows them as adding every file.
    """
    fields = chain.from_iterable(split_fields(chunks))
    next(fields, None)
    while len(header := tuple(islice(fields, 8))) == 8:
        sha, parents, times, name, email, committer, committers_email, message = header
        paths = list(takewhile(bool, fields))
        if sha.decode() in cut_off:
            paths = []
        elif paths:
            paths[0] = paths[0].removeprefix(b"\n")
        lowered, is_merge = message.lower(), b" " in parents
        sources = squashed_authors(message) if b"Squashed" in message else {}
        written = (_author(name, email), *(coauthors(message) if b"co-authored" in lowered else ()), *sources)
        author, *others = partners(written[0]) if len(written) == 1 else chain(*map(partners, written))
        picked = _PICKED.search(message) if b"ed from" in lowered else None
        pulled = _PULL_REQUEST.match(message) if is_merge else None
        authored, committed, local_time = times.split(b" ", 2)
        yield Commit(
            sha.decode(),
            author,
            tuple(dict.fromkeys(others)) if others else (),
            timestamp(authored),
            is_merge,
            sum(map(is_documentation, paths)),
            zlib.crc32(message.partition(b"\n")[0]),
            picked[1].decode().lower() if picked else None,
            _clues(author, others, message) if others or _has_other_signers(message, name, email) else (),
            {who: at for each, at in sources.items() if at for who in partners(each) if who != author}
            if sources
            else _NONE,
            tuple(each for each in written if partners(each) != (each,)) if others else (),
            tidy_title(subject_of(decode_stored(message.lstrip(b"\n").partition(b"\n\n")[0]))),
            judge(decode_stored(message), paths, is_merge) if judge else _NO_MATCH,
            _far_off(authored, committed),
            (pulled[1].decode().lower(), parents.split()[1].decode()) if pulled else None,
            not is_merge and bool(others or b"\n* " in message),
            (),
            _author(committer, committers_email),
            local_time[-5:],
            None if is_merge else parents.decode() or None,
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
