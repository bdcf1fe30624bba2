"""Reads what one repository has to tell since its last complete read. It needs no database."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from achievements_pipeline.locations import canonical_location
from achievements_pipeline.rules.declared.rule import Rule
from achievements_pipeline.settings import is_remote
from achievements_pipeline.upstream.git.judging import Judge
from achievements_pipeline.upstream.git.log import Commit, read_commits
from achievements_pipeline.upstream.git.program import GitError
from achievements_pipeline.upstream.git.repository import Repository
from achievements_pipeline.upstream.identity.mailmap import Mailmap


@dataclass(frozen=True)
class History:
    """What git says of a repository."""

    repository: Repository
    commits: list[Commit]
    """Those that the last complete read did not reach."""
    judged: list[Commit]
    """The same, or all where a rule is new."""
    judge: Judge
    reachable: set[str] | None
    """Every sha that counts today, or None where that cannot be told or was not needed."""
    on_branches: set[str]
    """Those that a branch of this clone reaches, where there are new commits to compare with stored ones."""
    mailmap: Mailmap
    remote: str
    """The URL that a repository on disk was cloned from, if any."""


def mailmap_of(repository: Repository, encoding: str) -> Mailmap:
    """Read the `.mailmap` of the default branch."""
    files = repository.git.objects(f"{tip}:.mailmap" for tip in repository.tips[:1])
    return Mailmap.from_repository(b"".join(files.values()), repository.name, encoding)


def read_history(
    repository: Repository,
    known_tips: Collection[str],
    rules: Mapping[str, Rule],
    *,
    whole: bool,
    compare: bool,
    encoding: str,
) -> History:
    """Read the new commits, and judge those or, in the same pass, the `whole` history."""
    git, tips = repository.git, repository.tips
    if not tips:
        raise GitError("it has no commits any more")

    def shas(*options: str, of: Iterable[str] = tips, without: Iterable[str] = ()) -> set[str]:
        lines = [*of, *(f"^{tip}" for tip in without)]
        return set(git.run("rev-list", "--ignore-missing", "--stdin", *options, lines=lines).decode().split())

    cut_off = shas("--max-parents=0") if repository.is_shallow else set()
    judge = Judge(rules, cut_off)
    commits = judged = read_commits(git, tips, () if whole else known_tips, judge.watch if rules else None)
    if whole and known_tips:
        new = shas(without=known_tips)
        commits = [commit for commit in judged if commit.sha in new]
    if cut_off:  # git shows a commit whose parents were cut off as adding every file
        commits = [c._replace(docs_files_changed=0) if c.sha in cut_off else c for c in commits]
    reachable = shas() if compare and repository.is_whole else None
    on_branches = shas(of=repository.branch_tips or tips) if compare and commits else set()
    mailmap = mailmap_of(repository, encoding)
    return History(repository, commits, judged, judge, reachable, on_branches, mailmap, remote_of(repository))


def remote_of(repository: Repository) -> str:
    """Return the address that it was cloned from, if that is no path."""
    url = repository.git.run("config", "--local", "--default=", "--get", "remote.origin.url").decode(
        errors="replace"
    )
    return canonical_location(url.partition("?")[0]) if is_remote(url) and not url.startswith("file:") else ""
