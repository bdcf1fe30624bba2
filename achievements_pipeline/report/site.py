"""Writes the static site."""

from dataclasses import dataclass
from pathlib import Path

from achievements_pipeline.settings import Settings
from achievements_pipeline.store.database import Database


@dataclass(frozen=True)
class Site:
    """A site that was written."""

    front_page: Path
    members: int


def write_site(db: Database, folder: Path, settings: Settings) -> Site:
    return Site(folder / "index.html", 0)
