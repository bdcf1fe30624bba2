"""Opens the named repositories and their submodules, in parallel, and notes those that cannot be read."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from achievements_pipeline.errors import PipelineError
from achievements_pipeline.locations import canonical_location, public_address, repository_name
from achievements_pipeline.readers.git.parallel import in_parallel
from achievements_pipeline.readers.git.program import GitError
from achievements_pipeline.readers.git.repository import Repository, open_repository
from achievements_pipeline.readers.git.submodules import Submodule, locate, parse_gitmodules, resolve_url
from achievements_pipeline.settings import Settings
from achievements_pipeline.text import counted, first_few, printable, without_secrets

SUBMODULE_CURE = "in a clone, run `git submodule update --init`, and else check your access to it"


def unreadable_warning(failures: dict[str, str]) -> list[str]:
    """Sum up, in at most one warning, the repositories that could not be read and why."""
    if not failures:
        return []
    by_reason: dict[str, list[str]] = {}
    for name, reason in sorted(failures.items()):
        by_reason.setdefault(reason, []).append(name)
    listed = first_few((f"{first_few(names, 20)} ({reason})" for reason, names in by_reason.items()), 20)
    return [
        f"Cannot read {counted(len(failures), 'repository', 'repositories')}: {listed}. Earlier imports stay."
    ]


@dataclass
class Project:
    """A named repository, with its submodules."""

    root: Repository
    submodules_at: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each tagged commit, the location of the submodule at each path."""
    left_out: Sequence[str] = ()
    """The branches with recent work that does not count, and that look like lines of development."""


class Wanted(NamedTuple):
    """A repository that was named, or that a named one has as a submodule."""

    parent: str = ""
    path: str = ""
    """Where the parent has it."""
    is_current: bool = True
    """False for a submodule that the parent's default branch no longer has."""
    problem: str = ""
    """Why it cannot be opened."""


@dataclass
class Survey:
    """The repositories of one run."""

    projects: list[Project] = field(default_factory=list)
    repositories: dict[str, Repository] = field(default_factory=dict)
    """All that could be opened, by location."""
    unreadable: dict[str, str] = field(default_factory=dict)
    skipped: set[str] = field(default_factory=set)
    wanted: dict[str, Wanted] = field(default_factory=dict)
    """All that should be read, by location."""

    @property
    def warnings(self) -> list[str]:
        """What a person should know of the repositories themselves."""
        found = unreadable_warning(self.unreadable)
        if missing := [each.path for each in self.wanted.values() if each.path and each.problem]:
            found = [" ".join([*found, f"Work in {first_few(missing)} is not read; {SUBMODULE_CURE}."])]
        if shallow := sorted(r.name for r in self.repositories.values() if r.is_shallow):
            found.append(
                f"Shallow, so history is missing: {first_few(shallow, 20)}. Use `git fetch --unshallow`."
            )
        for root in (project.root for project in self.projects):
            if root.tips and not root.branch_tips:
                found.append(
                    f"{root.name} has no branch, so only its releases were read; fetch its branches."
                )
            if root.tags and not root.releases:
                found.append(
                    f"{root.name} has {counted(len(root.tags), 'tag')}, such as {root.tags[-1][:60]}, and no "
                    "release; set release_tags to a pattern that fits them."
                )
        for project in (project for project in self.projects if project.left_out):
            name = project.left_out[0]
            found.append(
                f"{project.root.name} has recent work on {first_few(project.left_out)}, which does not "
                f'count; set branches = ["{name}"] to count it, or ["!{name}"] to hear no more of it.'
            )
        if self.skipped:
            listed = first_few(sorted(self.skipped), 20)
            found.append(f"Skipped {counted(len(self.skipped), 'submodule')} from elsewhere: {listed}.")
        return found


def survey_repositories(addresses: Sequence[str], settings: Settings, *, fetch: bool = True) -> Survey:
    """Open these repositories and, at any tag or branch tip, their submodules with relative URLs."""
    survey = Survey()
    wanted: dict[str, tuple[str, Path | None]] = {}
    named = {canonical_location(address): address for address in addresses}
    for address, opened in in_parallel(lambda a: _open_root(a, settings, fetch), named.values()):
        if isinstance(opened, GitError):
            survey.unreadable[public_address(printable(address))] = str(opened)
            survey.wanted[canonical_location(address)] = Wanted(problem=str(opened))
            continue
        project, listed_at = opened
        root = project.root
        survey.repositories[root.location] = root
        survey.projects.append(project)
        survey.wanted = _submodules_of(address, root, listed_at) | survey.wanted | {root.location: Wanted()}
        located = {s: locate(address, s) for s in {s for listed in listed_at.values() for s in listed}}
        current = listed_at.get(root.tips[0], []) if root.tips else []
        survey.skipped.update(without_secrets(printable(s.url))[:200] for s in current if not located[s])
        places = {s: canonical_location(at[0]) for s, at in located.items() if at}
        wanted |= {places[s]: at for s, at in sorted(located.items()) if at}
        for commit, listed in listed_at.items():
            project.submodules_at[commit] = {s.path: places[s] for s in listed if s in places}
    if survey.unreadable and not survey.projects:
        raise PipelineError(" ".join(cannot_read(at, each) for at, each in survey.wanted.items()))

    others = [at for location, at in sorted(wanted.items()) if location not in survey.repositories]
    for (address, _), found in in_parallel(
        lambda at: open_repository(at[0], settings, at[1], fetch=fetch, is_submodule=True), others
    ):
        if isinstance(found, GitError):
            survey.unreadable[repository_name(address)] = str(found).replace(without_secrets(address), "it")
        else:
            survey.repositories[found.location] = found
    for location, each in survey.wanted.items():
        if location not in survey.repositories and not each.problem:
            reason = survey.unreadable.get(repository_name(location), "it is not checked out")
            survey.wanted[location] = each._replace(problem=reason)
    return survey


def cannot_read(location: str, wanted: Wanted) -> str:
    """Word a repository's problem, with the cure."""
    if wanted.parent:
        return (
            f"Cannot read the submodule {wanted.path} of {wanted.parent} ({wanted.problem}); "
            f"{SUBMODULE_CURE}. If it is gone for good, run `achievements forget {location}`."
        )
    cure = "" if "; " in wanted.problem else "; check the path or URL, and your access to it"
    return f"Cannot read {location} ({wanted.problem}){cure}."


def _submodules_of(
    address: str, root: Repository, listed_at: dict[str, list[Submodule]]
) -> dict[str, Wanted]:
    current = listed_at.get(root.tips[0], []) if root.tips else []
    earlier = sorted({each for listed in listed_at.values() for each in listed}.difference(current))
    parent = address.removesuffix("/.git").rstrip("/")
    return {
        canonical_location(url): Wanted(root.location, printable(each.path)[:200], each in current)
        for each in (*earlier, *current)
        if (url := resolve_url(parent, each.url))
    }


def _open_root(address: str, settings: Settings, fetch: bool) -> tuple[Project, dict[str, list[Submodule]]]:
    root = open_repository(address, settings, fetch=fetch)
    files = root.git.objects(f"{commit}:.gitmodules" for commit in (*root.tips, *root.tagged))
    parsed = {content: parse_gitmodules(content) for content in set(files.values())}
    listed_at = {name.partition(":")[0]: parsed[content] for name, content in files.items()}
    return Project(root, left_out=_left_out(root)), listed_at


def _left_out(root: Repository) -> list[str]:
    if not (others := {name: tip for name, tip in root.overlooked.items() if tip not in root.tips}):
        return []
    released = {release.commit for release in root.releases}

    def is_left_out(tip: str) -> bool:
        """A maintenance branch has releases of its own, and its next one will bring its work."""
        lines = [tip, *(f"^{each}" for each in root.branch_tips)]
        own = root.git.run("rev-list", "--stdin", lines=lines).decode().split()
        return bool(own) and released.isdisjoint(own)

    return [name for name, tip in others.items() if is_left_out(tip)]
