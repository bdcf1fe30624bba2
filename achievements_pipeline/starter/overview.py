"""A quick look at the repositories, to know which rules are worth the full reading."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from posixpath import normpath

from achievements_pipeline.errors import PipelineError
from achievements_pipeline.names import Identity, fold
from achievements_pipeline.readers.git.history import remote_of
from achievements_pipeline.readers.git.log import split_fields
from achievements_pipeline.readers.git.parallel import in_parallel
from achievements_pipeline.readers.git.program import GitError
from achievements_pipeline.readers.git.repository import Repository
from achievements_pipeline.readers.git.survey import Survey
from achievements_pipeline.readers.identity.mentions import parse_mentions
from achievements_pipeline.readers.identity.parser import tidy_identity
from achievements_pipeline.rules.declared.matcher import trailers_in

_LOG = (
    "log",
    "--stdin",
    "-z",
    "--format=%ct%n%an%n%ae%n%B",
    "--encoding=UTF-8",
    "--no-show-signature",
    "--no-notes",
)
_CREDIT = re.compile(r"[\w -]+[ -](?:by|to|from)|reviewers?|reporters?|testers?")
WEBLATE_SUBJECT = r"(?:Translated|\w+ translation) using Weblate|Translations update from"
"""How its commits start, and its pull requests once they are squashed."""
_FROM_WEBLATE = re.compile(WEBLATE_SUBJECT)
_TREES = 8
_LATELY = 3 * 365 * 86_400
"""In seconds before the last commit."""
_NO_NAMES = ("", "repo", "repository", "src", "source", "code", "project", "main", "checkout", "work")
_BESIDE_A_TITLE = re.compile(r"<[^>]*>|&\w+sp;|\[?!\[.*")
"""Markup, and the row of badges that may end the line."""
_PARTS = re.compile("android|api|app|cli|client|core|desktop|docs|framework|ios|plugins|sdk|server|web")
"""A repository of this name is known by its owner's."""


@dataclass
class Overview:
    """What stands out."""

    authors: Counter[Identity] = field(default_factory=Counter)
    trailers: Counter[str] = field(default_factory=Counter)
    """How many lines name someone under each key that may give credit."""
    paths: set[bytes] = field(default_factory=set)
    """The files of today, and of some releases."""
    recent_trailers: set[str] = field(default_factory=set)
    uses_weblate: bool = False
    todays_paths: set[bytes] = field(default_factory=set)


def overview_of(survey: Survey) -> Overview:
    """Read every message, and no diff."""
    roots, total = {project.root.location for project in survey.projects}, Overview()
    filled = [repository for repository in survey.repositories.values() if repository.tips]
    for _, found in in_parallel(lambda each: _glance(each, is_root=each.location in roots), filled):
        if not isinstance(found, GitError):  # the full reading will say what is wrong
            total.authors += found.authors
            total.trailers += found.trailers
            total.paths |= found.paths
            total.recent_trailers |= found.recent_trailers
            total.uses_weblate |= found.uses_weblate
            total.todays_paths |= found.todays_paths
    if not total.authors:
        raise PipelineError("There is no commit to read; name a repository that has a history.")
    return total


def _glance(repository: Repository, *, is_root: bool) -> Overview:
    found, git, newest = Overview(), repository.git, 0
    with git.stream(*_LOG, lines=repository.tips) as chunks:
        for entry in chain.from_iterable(split_fields(chunks)):
            seconds, name, email, message = entry.decode(errors="replace").split("\n", 3)
            at = int(seconds) if seconds.isdecimal() else 0
            newest = newest or at
            found.uses_weblate |= bool(_FROM_WEBLATE.match(message))
            found.authors[tidy_identity(name, email)] += 1
            credits = ((key, value) for key, value in trailers_in(message) if _CREDIT.fullmatch(key))
            found.trailers.update(keys := [key for key, value in credits if parse_mentions(value)])
            found.recent_trailers.update(keys if at > newest - _LATELY else ())
    releases = repository.releases[:: len(repository.releases) // _TREES + 1] if is_root else ()
    for commit in {repository.tips[0], *(release.commit for release in releases)}:
        paths = git.run("ls-tree", "-r", "-z", "--name-only", "--full-tree", commit).split(b"\0")
        found.paths.update(paths)
        found.todays_paths.update(paths if commit == repository.tips[0] else ())
    return found


def own_spelling(repository: Repository) -> str:
    """Spell a repository's name as its README mostly does, outside code, tables and markup."""
    text = _readme(repository)
    prose = re.sub(r"(?ms)^```.*?^```|^\|.*?$|<[^>]*>", "", text)
    *_, owner, remote = ("", *remote_of(repository).split("/"))
    names = (repository.name, remote)
    heading = re.search(r"(?ms)^# +([^\n]+)|<h1\b[^>]*>(.*?)</h1>", text)
    title = " ".join(_BESIDE_A_TITLE.sub("", heading[1] or heading[2]).split()) if heading else ""
    if re.fullmatch(r"\w[\w.+-]{0,29}", title) and any(each and fold(each) in fold(title) for each in names):
        return title
    if remote and fold(title) in (fold(f"{each} {remote}") for each in (owner, owner.partition("-")[0])):
        return title
    for described in re.findall(r"(?m)^[ *_]*(\w[\w.+-]*(?: [\w.+-]+){1,2}?)[*_]* is ", prose):
        if described == title or fold(described).replace(" ", "") == fold(remote or repository.name):
            return str(described)
    if _PARTS.fullmatch(remote.lower()):
        if title and fold(owner).startswith(fold(title)):
            return title
        return " ".join(_as_spelt(each, prose) or each for each in (owner, remote))
    for name in names:
        if name.lower() not in _NO_NAMES and (spelt := _as_spelt(name, prose)):
            return spelt
    # A clone's folder may be called anything.
    if repository.name not in _NO_NAMES:
        return repository.name
    short = re.fullmatch(r"(\w[\w.+ -]{0,29}?)\W*", title)
    return short[1] if short else remote or repository.name


def _readme(repository: Repository) -> str:
    """Look where a forge does. In a monorepo it is often a link to a package's, and so holds only a path."""

    def read(names: Iterable[str]) -> str:
        found = repository.git.objects(f"{tip}:{name}" for tip in repository.tips[:1] for name in names)
        return b"\n".join(found.values()).decode(errors="replace")

    for folder in ("", ".github/", "docs/"):
        if text := read(f"{folder}README{end}" for end in ("", ".md", ".rst", ".adoc", ".txt")):
            is_a_link = re.fullmatch(r"[\w./-]+", text) and ".." not in (path := normpath(folder + text))
            return read([path]) if is_a_link else text
    return ""


def _as_spelt(name: str, prose: str) -> str | None:
    word = "[ _-]".join(map(re.escape, re.split("[_-]", name)))
    found = re.findall(rf"(?i)(?<![\w/.@`$-])(?<!\$ ){word}(?![\w/@`-]|\.\w)", prose)
    return str(Counter(found).most_common(1)[0][0]) if found else None
