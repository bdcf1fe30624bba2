"""Writes the static site: reads the hall of fame, renders it, and updates the folder."""

import ctypes
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from achievements_pipeline.pages.folder import reserved
from achievements_pipeline.pages.gate import require_fit
from achievements_pipeline.rules.trends import Trends
from achievements_pipeline.settings import Settings
from achievements_pipeline.store.database import Database


@dataclass(frozen=True)
class Site:
    """A site that was written."""

    front_page: Path
    members: int
    says_where_to_contribute: bool = True
    trends: Trends = field(default=Trends(()))


def write_site(db: Database, folder: Path, settings: Settings) -> Site:
    """Bring the site in the folder up to date with the database."""
    from achievements_pipeline.pages.update import update  # most runs write no pages and need no Jinja2

    _give_back_memory()
    if not folder.exists():  # so that a refusal leaves no empty folder to be published
        with db.snapshot():
            require_fit(db, settings)
    # Reading under the lock keeps a slow run from bringing back a member whom a later run left out.
    with reserved(folder, settings.home) as site, db.snapshot():
        require_fit(db, settings)
        members, contribute_url, trends = update(db, site, settings)
    return Site(folder / "index.html", members, bool(contribute_url), trends)


def _give_back_memory() -> None:
    """glibc keeps what SQLite freed in the steps before, and Python's own objects cannot use that."""
    with suppress(AttributeError, OSError, TypeError):  # any other C library
        ctypes.CDLL(None).malloc_trim(0)
