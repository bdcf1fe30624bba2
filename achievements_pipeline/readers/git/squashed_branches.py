"""Finds the commits of a counted branch that a commit on the default branch has squashed."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from achievements_pipeline.names import Identity
from achievements_pipeline.readers.git.log import Commit, Judge, parse_log, spool_log, stream_commits
from achievements_pipeline.readers.git.repository import Repository

_MOST_SQUASHED = 1_000


def _who(person: Identity) -> str:
    return person.email.lower() or person.name


class _Aside(NamedTuple):
    sha: str
    tree: str
    parents: list[str]


class SquashedBranches:
    """A squash has the files of the branch's last commit, or lists the subjects of its commits."""

    def __init__(self, repository: Repository, judge: Judge | None) -> None:
        self._judge = judge
        self._git, self._tips = repository.git, list(dict.fromkeys(repository.branch_tips))
        self._taken: set[str] = set()

    @cached_property
    def _aside(self) -> dict[str, _Aside]:
        """The commits that only the other branches have, the newest first."""
        lines = [*self._tips[1:], f"^{self._tips[0]}"]
        listing = self._git.run("rev-list", "--stdin", "--format=%H %T %P", lines=lines).decode().splitlines()
        rows = (line.split() for line in listing if not line.startswith("commit "))
        return {sha: _Aside(sha, tree, parents) for sha, tree, *parents in rows}

    @cached_property
    def _commits(self) -> dict[str, Commit]:
        return {each.sha: each for each in stream_commits(self._git, self._tips[1:], self._tips[:1])}

    def resolved(self, commits: Sequence[Commit]) -> list[Commit]:
        """Return these commits, newest first. A squash among them is a merge, and names what it brings."""
        suspects = [each for each in commits if each.may_be_a_squash and not each.squashed]
        if not (self._tips[1:] and suspects and self._aside):
            return list(commits)
        objects = self._git.objects(each.sha for each in suspects if each.sha not in self._aside)
        found = {
            each.sha: self._as_squash(each, objects[each.sha].decode(errors="replace"))
            for each in reversed(suspects)
            if each.sha in objects
        }
        return [found.get(each.sha, each) for each in commits]

    def _as_squash(self, commit: Commit, text: str) -> Commit:
        tree, listed = (
            text.split(maxsplit=2)[1],
            {line[2:] for line in text.splitlines() if line.startswith("* ")},
        )
        last = self._by_tree.get(tree)
        brought = (
            self._ancestors(last)
            if last
            else [sha for title in listed for sha in self._by_title.get(title, ())]
        )
        people = {_who(each) for each in (commit.author, *commit.coauthors)}
        shas = [
            each.sha
            for each in (self._commits[sha] for sha in brought if sha not in self._taken)
            if each.authored_at and commit.authored_at and each.authored_at < commit.authored_at
            if last or _who(each.author) in people
        ]
        if not 0 < len(shas) <= _MOST_SQUASHED:
            return commit
        self._taken.update(shas)
        with spool_log(self._git, shas) as log:
            brings = tuple(parse_log([log.read()], self._judge))
        credited = {_who(person) for each in brings for person in (each.author, *each.coauthors)}
        return commit._replace(
            brings=brings,
            coauthors=tuple(each for each in commit.coauthors if _who(each) not in credited),
            is_merge=True,
            match=commit.match._replace(of_authors=()),
        )

    @cached_property
    def _by_tree(self) -> Mapping[str, str]:
        return {each.tree: each.sha for each in reversed(self._aside.values())}

    @cached_property
    def _by_title(self) -> Mapping[str, list[str]]:
        titles: dict[str, list[str]] = {}
        for each in self._commits.values():
            titles.setdefault(each.title, []).append(each.sha)
        return titles

    def _ancestors(self, sha: str) -> list[str]:
        found = {sha}
        for each in self._aside.values():
            if each.sha in found:
                found.update(each.parents)
        return [each for each in reversed(self._aside) if each in found]
