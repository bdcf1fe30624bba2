"""The values of `from`: what each takes, what it counts, and how it reads when the community says nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from achievements_pipeline.locations import repository_name
from achievements_pipeline.rules.declared.rule import Rule
from achievements_pipeline.rules.programme import CONTRIBUTION, Unit
from achievements_pipeline.text import first_few


@dataclass(frozen=True)
class Kind:
    """One kind of declared achievement."""

    reads: tuple[str, ...]
    """The upstream assets that its evidence waits for, its reader's first."""
    unit: Unit
    how_to_earn: Callable[[Rule], str]
    reader: str = ""
    """The module of `readers` whose function `read` stores its work. Commits are read in any case."""
    takes: tuple[str, ...] = ("per",)
    """Its own keys."""
    needs: tuple[str, ...] = ()
    is_edited: bool = False
    """People edit its input by hand, so a line that is deleted stops counting at once."""
    icon: str = "git"
    """That of its asset."""
    if_empty: str = ""
    """What to check when it matches nothing, if not its keys."""


def _which_commit(rule: Rule) -> str:
    paths = first_few(path for path in rule.paths if not path.startswith("!"))
    if others := first_few(path[1:] for path in rule.paths if path.startswith("!")):
        paths += f" (other than {others})"
    clauses = [f"changes {paths}"] * bool(paths) + [f"has a subject like {rule.subject}"] * bool(rule.subject)
    return f"commit{_where(rule)} that {' and '.join(clauses)}" if clauses else f"commit{_where(rule)}"


def _where(rule: Rule) -> str:
    return f" in {first_few(map(repository_name, rule.repositories))}" if rule.repositories else ""


def _labelled(rule: Rule) -> str:
    wanted = " or ".join(label for label in rule.labels if not label.startswith("!"))
    others = " or ".join(label[1:] for label in rule.labels if label.startswith("!"))
    clauses = [f"labelled {wanted}"] * bool(wanted) + [f"not labelled {others}"] * bool(others)
    return f" that is {' and '.join(clauses)}" if clauses else ""


_OF_FORGES = ("forges", "labels", "per")
_OF_COMMITS = ("paths", "subject", "repositories", "per")

KINDS = {
    "commits": Kind(
        takes=(*_OF_COMMITS, "most_languages", "own_languages"),
        reads=("commits", "authors"),
        unit=Unit("commit", "commits"),
        how_to_earn=lambda rule: f"Write or co-write a {_which_commit(rule)}.",
    ),
    "trailers": Kind(
        takes=("trailers", *_OF_COMMITS),
        needs=("trailers",),
        reads=("commits", "authors"),
        unit=Unit("credit", "credits"),
        how_to_earn=lambda rule: (
            f"Be named under {' or '.join(rule.trailers)} in someone else's {_which_commit(rule)}."
        ),
    ),
    "tags": Kind(
        takes=("repositories", "per"),
        reads=("tags",),
        reader="git.tags",
        unit=Unit("release", "releases"),
        how_to_earn=lambda rule: f"Make the annotated tag of a release{_where(rule)}.",
        if_empty="release_tags, and that the tags are annotated",
    ),
    "file": Kind(
        takes=("file", "per"),
        needs=("file",),
        reads=("files",),
        reader="files.declared",
        is_edited=True,
        icon="csv",
        unit=CONTRIBUTION,
        how_to_earn=lambda rule: f"Be listed in {Path(rule.file).name}.",
    ),
    "owners": Kind(
        takes=("repositories", "per"),
        reads=("owners",),
        reader="owners.reader",
        is_edited=True,
        unit=Unit("area", "areas"),
        how_to_earn=lambda rule: f"Be named for a pattern in the CODEOWNERS file{_where(rule)}.",
        if_empty="that the default branch has a CODEOWNERS file, and that it names people and not only teams",
    ),
    "all-contributors": Kind(
        takes=("types", "skip_committers", "repositories", "per"),
        reads=("all_contributors", "commits"),
        reader="all_contributors",
        is_edited=True,
        unit=Unit("credit", "credits"),
        how_to_earn=lambda rule: (
            f"Be credited for {first_few(rule.types) or 'anything'} with all-contributors."
        ),
        if_empty="types, and that the default branch has an .all-contributorsrc",
    ),
    "lists": Kind(
        takes=("archives", "per"),
        needs=("archives",),
        reads=("lists",),
        reader="lists.reader",
        icon="mail",
        unit=Unit("message", "messages"),
        how_to_earn=lambda _: "Write to the mailing list.",
    ),
    "pull-requests": Kind(
        takes=_OF_FORGES,
        reads=("forges", "authors"),
        reader="forges.reader",
        icon="github",
        unit=Unit("pull request", "pull requests"),
        how_to_earn=lambda rule: f"Open a pull request{_labelled(rule)}, and see it merged.",
    ),
    "reviews": Kind(
        takes=_OF_FORGES,
        reads=("forges", "authors"),
        reader="forges.reader",
        icon="github",
        unit=Unit("review", "reviews"),
        how_to_earn=lambda rule: f"Review someone else's pull request{_labelled(rule)}.",
    ),
    "issues": Kind(
        takes=_OF_FORGES,
        reads=("forges", "authors"),
        reader="forges.reader",
        icon="github",
        unit=Unit("issue", "issues"),
        how_to_earn=lambda rule: (
            f"Open an issue{_labelled(rule)}. It does not count if closed as a duplicate or as not planned."
        ),
    ),
    "sql": Kind(
        takes=("sql", "per"),
        needs=("sql",),
        reads=("authors", "reviews", "posts"),
        unit=CONTRIBUTION,
        how_to_earn=lambda _: "Counted from the community's records.",
    ),
    "hand": Kind(takes=(), reads=(), unit=CONTRIBUTION, how_to_earn=lambda _: "Given by a maintainer."),
}

READERS = {kind.reads[0]: kind for kind in KINDS.values() if kind.reader}
"""By the name of its asset, a kind that each reader serves."""

PERS = {
    "month": Unit("month", "months"),
    "year": Unit("year", "years"),
    "release": Unit("release", "releases"),
    "repository": Unit("repository", "repositories"),
}
"""The values of `per`."""


def how_to_earn(rule: Rule) -> str:
    """Say what earns a grant, in a sentence or two."""
    merges = " Merges do not count." if rule.paths or rule.subject else ""
    return (
        KINDS[rule.kind].how_to_earn(rule) + merges + (f" Each {rule.per} counts once." if rule.per else "")
    )
