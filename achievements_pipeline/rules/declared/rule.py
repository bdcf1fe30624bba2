"""A declared achievement's rule: which work earns a grant."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from achievements_pipeline.locations import canonical_location, is_called
from achievements_pipeline.settings import anchored, anchored_repository


@dataclass(frozen=True)
class Rule:
    """The keys of a declaration that say what counts. `kind` is its `from`."""

    kind: str
    per: str = ""
    repositories: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    subject: str = ""
    trailers: tuple[str, ...] = ()
    file: str = ""
    sql: str = ""
    folder: Path = Path()
    """What `file`, `repositories` and `archives` are relative to."""
    most_languages: int = field(default=0, repr=False)
    own_languages: Mapping[str, tuple[str, ...]] = field(default_factory=dict, repr=False, compare=False)
    """By an author's name, the only languages by which they earn."""
    # No change of these calls for another reading, so they are no part of the digest.
    archives: tuple[str, ...] = field(default=(), repr=False)
    forges: tuple[str, ...] = field(default=(), repr=False)
    labels: tuple[str, ...] = field(default=(), repr=False)
    types: tuple[str, ...] = field(default=(), repr=False)
    skip_committers: bool = field(default=False, repr=False)

    @property
    def has_locations(self) -> bool:
        """Whether its work comes from archives or forges."""
        return self.kind in ("lists", *FORGE_KINDS)

    @property
    def locations(self) -> list[str]:
        """The locations of the archives or forges that it names."""
        named = (anchored_repository(each, self.folder) for each in (*self.archives, *self.forges))
        return list(dict.fromkeys(each.rstrip("/") for each in named))

    @property
    def is_every_commit(self) -> bool:
        """Whether the stored commits alone tell what counts."""
        narrowing = (self.paths, self.subject, self.most_languages, self.own_languages)
        return self.kind == "commits" and not any(narrowing)

    @property
    def judges_commits(self) -> bool:
        """Whether it needs a look at each commit's files or message."""
        return self.kind in COMMIT_KINDS and not self.is_every_commit

    @property
    def path(self) -> Path:
        """Where `file` is."""
        return Path(anchored(self.file, self.folder))

    @property
    def digest(self) -> str:
        """Changes when the work must be read again. `per` only groups it, and so is no part of this."""
        # The history is read repository by repository, so there a change of them spares the others.
        named = () if self.judges_commits else self.repositories
        spelt = repr(replace(self, per="", repositories=named, folder=Path()))
        spelt += f"{self.most_languages or ''}{self.own_languages or ''}"
        return hashlib.sha256(spelt.encode()).hexdigest()

    def covers(self, location: str) -> bool:
        """Tell whether work in this repository counts."""
        return not self.repositories or any(self.means(typed, location) for typed in self.repositories)

    def means(self, typed: str, location: str) -> bool:
        """Tell whether one of `repositories` stands for this repository."""
        as_path = canonical_location(anchored_repository(typed, self.folder))
        return is_called(location, typed) or location == as_path


COMMIT_KINDS = ("commits", "trailers")
"""The kinds whose work is a commit, and has the commit's key."""

FORGE_KINDS = ("pull-requests", "reviews", "issues")


def what_counts(rule: Rule | None) -> str:
    """Name what one grant stands for. A threshold means the same under two rules only if this is the same."""
    return f"{rule.kind} per {rule.per}" if rule and rule.per else rule.kind if rule else "built-in"
