"""What is asked of a forge, and the one shape in which each answers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple, Protocol

NO_WORK = re.compile(r"(?:.*(?:/|::))?(?:duplicate|won.?t ?(?:fix|do)|not planned|invalid)", re.IGNORECASE)
"""The usual labels, for a forge that keeps no reason for closing an issue."""

Bookmark = dict[str, Any]
"""How far one project's pull requests, or its issues, have been read. Only its client understands it."""


class Account(NamedTuple):
    """Someone on a forge."""

    number: int
    login: str
    name: str = ""
    email: str = ""


class Project(NamedTuple):
    """A repository on a forge."""

    number: int
    """Outlives a rename."""
    path: str
    """Its owner and its name."""
    facts: dict[str, Any]


class Item(NamedTuple):
    """A pull request or an issue."""

    number: int
    title: str
    link: str
    author: Account | None
    """None once the account is deleted, and for an item that was migrated from elsewhere."""
    earned_at: datetime | None
    """When it was merged or, for an issue, opened. None if it earns its author nothing."""
    labels: tuple[str, ...]
    reviews: Sequence[tuple[Account | None, datetime]] = ()
    """Those that were submitted."""


class Client(Protocol):
    """One forge."""

    server: str

    def projects(self, path: str) -> list[Project]:
        """Return the project at this path, or all public ones of an owner."""

    def items(self, project: Project, kinds: Sequence[str], bookmark: Bookmark) -> Iterator[list[Item]]:
        """Yield pages of what has changed. Each time, the bookmark is already past the page."""

    def has_fewer(self, project: Project, kinds: Sequence[str], count: int) -> bool:
        """Tell whether the project now has fewer pull requests, or issues, than so many."""

    def authors(self, project: Project, shas: Sequence[str]) -> Iterable[Account | None]:
        """Return the account to which the forge gives each commit."""
