"""Finds each release's line, and the folder of each package."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache, partial

from achievements_pipeline.names import fold
from achievements_pipeline.readers.git.repository import Release, Repository
from achievements_pipeline.rules.lines import is_plain, is_spelt_as_a_package, lines_of, prefix_of

_NO_PACKAGES = frozenset(
    """test tests __tests__ testdata fixtures doc docs example examples playground node_modules vendor
    .github""".split()  # noqa: SIM905
)


def _folders(repository: Repository, commit: str) -> list[str]:
    listing = repository.git.run("ls-tree", "-r", "-d", "-z", "--name-only", "--full-tree", commit)
    return [each for each in listing.decode(errors="replace").split("\0") if each and each.isprintable()]


def _folder_of(package: str, project: str, folders: Sequence[str]) -> str | None:
    """Take the shallowest that is called as the package is, or as it is without its scope or the project."""
    own = fold(package.rpartition("/")[2])
    for name in (fold(package), own, own.removeprefix(f"{fold(project)} ")):
        fitting = [
            each
            for each in folders
            if name in (fold(each), fold(each.rpartition("/")[2]))
            and _NO_PACKAGES.isdisjoint(each.split("/")[:-1])
        ]
        if fitting:
            return min(fitting, key=lambda each: (each.count("/"), each))
    return None


def packages_of(root: Repository, given: Mapping[str, Sequence[str]] | None = None) -> dict[str, list[str]]:
    """Return each package's folders, by the prefix of its tags. `given` has those that the settings name."""
    by_prefix: defaultdict[str, list[Release]] = defaultdict(list)
    for release in root.releases:
        by_prefix[prefix_of(release.name)].append(release)
    named = {
        fold(package): [each.strip("/").removeprefix("./") for each in own]
        for package, own in (given or {}).items()
    }
    folders: dict[str, list[str]] = {}
    folders_in = lru_cache(maxsize=8)(partial(_folders, root))
    for prefix, releases in by_prefix.items():
        if fold(prefix) in named:
            folders[prefix] = [each for each in named[fold(prefix)] if each not in ("", ".")]
        elif len(by_prefix) > 1 and not is_plain(prefix, root.name):
            # A package may have moved between its first release and its last.
            trees = map(folders_in, {releases[0].commit, releases[-1].commit})
            if found := set(filter(None, (_folder_of(prefix, root.name, each) for each in trees))):
                folders[prefix] = sorted(found)
    return folders


def by_package(root: Repository, given: Mapping[str, Sequence[str]]) -> list[list[Release]]:
    """Group the tags that share a commit with another by package. Those of no package go together."""
    tags_on = Counter(release.commit for release in root.releases)
    sharing = [release for release in root.releases if tags_on[release.commit] > 1]
    spelt = {prefix_of(each.name) for each in sharing if is_spelt_as_a_package(each.name)}
    others = {prefix_of(each.name) for each in sharing} - spelt
    is_in_doubt = any(not is_plain(prefix, root.name) for prefix in others)
    packages = {*spelt, *(packages_of(root, given) if is_in_doubt else ())}
    groups: defaultdict[str, list[Release]] = defaultdict(list)
    for release in sharing:
        prefix = prefix_of(release.name)
        groups[prefix if prefix in packages and not is_plain(prefix, root.name) else ""].append(release)
    return list(groups.values())


def lines_and_folders(
    root: Repository, dates: Mapping[str, date | None], given: Mapping[str, Sequence[str]]
) -> dict[str, tuple[str, str]]:
    """Return, by tag, its line and its folders."""
    folders = packages_of(root, given)
    lines = lines_of(dates, root.name, folders)
    return {tag: (line, "\n".join(folders.get(line, ()))) for tag, line in lines.items()}
