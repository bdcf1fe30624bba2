"""One repository, opened for reading: its branch tips and its releases."""

import hashlib
import re
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import NamedTuple

from achievements_pipeline.locations import canonical_location, repository_name
from achievements_pipeline.settings import Settings, is_remote
from achievements_pipeline.text import printable
from achievements_pipeline.upstream.git.log import timestamp
from achievements_pipeline.upstream.git.mirror import mirror_folder, update_mirror
from achievements_pipeline.upstream.git.program import Git, GitError

_MAIN_BRANCHES = ("main", "master", "develop")
_REF_FIELDS = (
    "%(refname) %(HEAD) %(objecttype)%(*objecttype) %(objectname) %(*objectname) %(creatordate:unix)"
)
_REF_FORMAT = _REF_FIELDS.replace(" ", "%00")


class Release(NamedTuple):
    """A tag that marks a release."""

    name: str
    commit: str
    tagged_on: date | None


@dataclass(frozen=True)
class Repository:
    """A repository as it stood when it was opened."""

    location: str
    """What it is known by from run to run: its path or URL, without a password or `.git`."""
    git: Git
    tips: tuple[str, ...]
    """The commits of the branches that count, the default branch's first."""
    releases: tuple[Release, ...]
    """From the lowest version number up."""
    tagged: tuple[str, ...]
    """The commits of all tags, betas too."""
    is_shallow: bool
    refs_digest: str
    tags: tuple[str, ...] = ()
    """The names of all tags, in the order of `tagged`."""

    @property
    def name(self) -> str:
        """The last part of its location."""
        return repository_name(self.location)


def open_repository(
    address: str, settings: Settings, folder: Path | None = None, *, fetch: bool = True
) -> Repository:
    """Open a path, or refresh and open a URL's mirror. `folder` overrides where it is read from.

    Without `fetch`, a mirror that exists is taken as it is.
    """
    if folder is None and is_remote(address):
        folder = mirror_folder(address, settings.home / "mirrors")
        if fetch or not folder.is_dir():
            update_mirror(address, folder.parent, settings.fetch_timeout_seconds)
    git = Git(folder or Path(address))
    if not git.folder.is_dir():
        raise GitError("no such folder")
    is_shallow, is_bare = _kind(git)
    listing = git.run(
        "for-each-ref", f"--format={_REF_FORMAT}", "refs/heads", "refs/remotes/origin", "refs/tags"
    )

    commits, releases, checked_out = {}, [], None
    for line in listing.splitlines():
        raw_name, is_head, kind, target, peeled, seconds = line.split(b"\0")
        if not kind.endswith(b"commit"):
            continue
        ref = printable(raw_name.decode(errors="replace"))
        commits[ref] = (peeled or target).decode()
        if is_head == b"*":
            checked_out = commits[ref]
        tag = ref.removeprefix("refs/tags/")
        if tag != ref and settings.release_tags.fullmatch(tag):
            tagged_at = timestamp(seconds)
            releases.append(Release(tag, commits[ref], tagged_at and tagged_at.date()))
    return Repository(
        canonical_location(address),
        git,
        _tips(git, commits, checked_out, is_bare=is_bare),
        tuple(sorted(releases, key=_version_order)),
        tuple(commit for ref, commit in commits.items() if ref.startswith("refs/tags/")),
        is_shallow,
        hashlib.sha256(bytes([is_shallow]) + listing).hexdigest(),
        tuple(ref.removeprefix("refs/tags/") for ref in commits if ref.startswith("refs/tags/")),
    )


def _kind(git: Git) -> tuple[bool, bool]:
    """Tell whether the repository is shallow, and whether it is bare."""
    # What is plainly a bare repository is not asked, because a superproject may have hundreds.
    if git.folder.suffix == ".git" and (git.folder / "HEAD").is_file() and not (git.folder / ".git").exists():
        return (git.folder / "shallow").exists(), True
    is_shallow, is_bare = git.run("rev-parse", "--is-shallow-repository", "--is-bare-repository").split()
    return is_shallow == b"true", is_bare == b"true"


def _version_order(release: Release) -> tuple[list[int], str]:
    return [int(number) for number in re.findall(r"\d{1,18}", release.name)], release.name


def _tips(git: Git, commits: dict[str, str], checked_out: str | None, *, is_bare: bool) -> tuple[str, ...]:
    """Choose the default branch, main, master and develop. Never all: that takes in pull requests."""

    def branch(name: str) -> str | None:
        return commits.get(f"refs/heads/{name}") or commits.get(f"refs/remotes/origin/{name}")

    main, master, develop = map(branch, _MAIN_BRANCHES)
    if is_bare:
        default = checked_out
    elif "refs/remotes/origin/HEAD" in commits:
        # In a working clone, what is checked out may be anyone's unfinished work.
        remote_head = git.run("rev-parse", "--symbolic-full-name", "refs/remotes/origin/HEAD").decode(
            errors="replace"
        )
        default = branch(remote_head.strip().removeprefix("refs/remotes/origin/"))
    else:
        default = main or master or checked_out
    tips = tuple(dict.fromkeys(tip for tip in (default, main, master, develop) if tip))
    if not tips and commits:
        raise GitError("it has no default branch, and no main, master or develop")
    return tips
