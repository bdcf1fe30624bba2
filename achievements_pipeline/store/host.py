"""Whose database it is. Ours is the default; an application that has the same tables may be the host."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, TypeVar

import sqlalchemy as sa

from achievements_pipeline.rules.declared.parser import mistake
from achievements_pipeline.rules.programme import Programme

if TYPE_CHECKING:
    from achievements_pipeline.store.database import Database

Statement = TypeVar("Statement", bound=sa.Executable)


class Host:
    """What we do ourselves in a database of our own. Another host overrides what it does instead."""

    reads_inputs = True
    """Whether we alone fill the upstream tables, and so know what changes in them."""
    manages_people = True
    """Whether we work out who is who, and record people's decisions."""
    manages_catalogue = True
    """Whether the catalogue follows the settings."""

    def prepare(self, statement: Statement) -> Statement:
        """Return what is to be run for a statement that was written for our own tables."""
        return statement

    def require_fit(self, db: "Database", programme: Programme) -> None:
        """Refuse a declaration that this database cannot follow."""
        for slug, declaration in programme.declared.items():
            if not declaration.ranks:
                raise mistake(
                    programme.file, slug, "it needs the key ranks; add one such as ranks = [1, 5, 25]"
                )

    def ignored(self, programme: Programme) -> list[str]:
        """Word the keys of declarations that have no effect here."""
        return []

    def account_of(self, db: "Database", actor: str) -> int | None:
        """Return the member whom the host's own `*_by` columns name for an actor."""
        return None

    def homes(self, db: "Database") -> Mapping[int, tuple[str, str]]:
        """Return a name and an address for each `repository_id` that is no repository of ours."""
        return {}

    def title(self, stored: str) -> str:
        """Return a commit's title."""
        return stored

    def gaps(self, db: "Database", *, with_totals: bool) -> list[str]:
        """Say what the database cannot tell of releases and of people, a sentence each."""
        return []

    def title_gaps(self, db: "Database") -> list[str]:
        """Do the same for the titles and links of work."""
        return []

    def manual_grants_would(self, slug: str) -> str:
        """Say what a backfill makes of an achievement's grants by hand."""
        return "count as well"
