"""Reads what one repository has to tell since its last complete read, in batches. It needs no database."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import IO, NamedTuple

from achievements_pipeline.locations import canonical_location
from achievements_pipeline.readers.git.graph_clues import Found, clues_in
from achievements_pipeline.readers.git.listing import Listing, Pin, Portion
from achievements_pipeline.readers.git.log import Commit, parse_log, spool_log
from achievements_pipeline.readers.git.program import GitError
from achievements_pipeline.readers.git.repository import Repository
from achievements_pipeline.readers.git.squashed_branches import SquashedBranches
from achievements_pipeline.readers.identity.mailmap import Mailmap
from achievements_pipeline.readers.identity.people_files import FILES, Listed, listed_people
from achievements_pipeline.rules.declared.matcher import Matcher
from achievements_pipeline.settings import Settings, is_remote

COMMITS_AT_ONCE = 5_000


class Batch(NamedTuple):
    """Some commits, the newest first."""

    commits: list[Commit]
    versions: Portion
    clues: list[Found]


@dataclass(frozen=True, eq=False)
class History:
    """What git says of a repository."""

    repository: Repository
    known_tips: Sequence[str]
    """They reach every stored commit. Empty where that is not known."""
    is_all: bool
    """Whether every commit is to be read, and not only what the known tips do not reach."""
    listing: Listing
    cut_off: set[str]
    """The commits whose parents a shallow clone lacks."""
    matcher: Matcher
    mailmap: Mailmap
    listed: Sequence[Listed]
    """The people whom its own files list."""
    remote: str
    """The URL that a repository on disk was cloned from, if any."""
    counts_copies: bool

    def portions(self) -> Iterator[Portion]:
        """Yield the commits to read, a batch at a time: at least one, which may be empty."""
        return self.listing.portions(COMMITS_AT_ONCE)

    def log_of(self, portion: Portion) -> IO[bytes] | None:
        """Have git diff a batch. Any thread may do this."""
        return spool_log(self.repository.git, portion) if portion else None

    def batches(self, logs: Iterable[tuple[Portion, IO[bytes] | GitError | None]]) -> Iterator[Batch]:
        """Parse what git gave."""
        judge = self.matcher.match if self.matcher.rules else None
        squashes = None if self.counts_copies else SquashedBranches(self.repository, judge)
        for portion, log in logs:
            if isinstance(log, GitError):
                raise log
            if log:
                with log:
                    commits = list(parse_log(_chunks(log), judge, self.cut_off))
                commits = squashes.resolved(commits) if squashes else commits
                yield Batch(commits, portion, clues_in(commits, self.repository.git))


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: file.read(1 << 16), b"")


def mailmap_of(repository: Repository, encoding: str) -> Mailmap:
    """Read the `.mailmap` of the default branch."""
    return people_of(repository, encoding, ())[0]


def people_of(
    repository: Repository, encoding: str, paths: Sequence[str] = FILES
) -> tuple[Mailmap, list[Listed]]:
    """Read that, and the files there which list the project's people."""
    names = (f"{tip}:{path}" for tip in repository.tips[:1] for path in (".mailmap", *paths))
    files = {name.partition(":")[2]: content for name, content in repository.git.objects(names).items()}
    mailmap = Mailmap.from_repository(files.pop(".mailmap", b""), repository.name, encoding)
    return mailmap, listed_people(files, mailmap) if paths else []


def open_history(
    repository: Repository,
    known_tips: Sequence[str],
    matcher: Matcher,
    *,
    pins: Sequence[Pin] | None,
    whole: bool,
    settings: Settings,
) -> History:
    """List the new commits or, where a rule is new, the `whole` history. A first read gives `pins`."""
    git, tips = repository.git, repository.tips
    if not tips:
        raise GitError("it has no commits any more")
    roots = git.run("rev-list", "--max-parents=0", "--stdin", lines=tips) if repository.is_shallow else b""
    cut_off, is_all = set(roots.decode().split()), whole or not known_tips
    facts = (matcher, *people_of(repository, settings.encoding), remote_of(repository), settings.count_copies)
    listing = Listing(git, tips, () if is_all else known_tips, pins if is_all and not cut_off else None)
    return History(repository, known_tips, is_all, listing, cut_off, *facts)


def remote_of(repository: Repository) -> str:
    """Return the address that it was cloned from, if that is no path."""
    url = repository.git.run("config", "--local", "--default=", "--get", "remote.origin.url").decode(
        errors="replace"
    )
    return canonical_location(url.partition("?")[0]) if is_remote(url) and not url.startswith("file:") else ""
