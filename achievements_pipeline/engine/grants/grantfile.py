"""Reads a CSV file of manual grants."""

from pathlib import Path

from achievements_pipeline.csvfile import read_csv
from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.directory import Directory
from achievements_pipeline.engine.grants.by_hand import ManualGrant, require_active
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.store.database import Database

_COLUMNS = {
    "member": ("email", "address", "user", "name"),
    "achievement": ("slug", "badge"),
    "note": ("notes", "reason"),
}


def read_grants(db: Database, path: Path) -> list[ManualGrant]:
    """Check every row before anything is written. The first bad one is named by its line."""
    directory, catalogue = Directory(db), load_catalogue(db)
    grants = []
    for record in read_csv(path, _COLUMNS):
        member, slug, note = map(record.required, _COLUMNS)
        try:
            grants.append(
                ManualGrant(require_active(directory.find(member)), catalogue.achievement(slug), note)
            )
        except PipelineError as error:
            raise record.error(str(error)) from None
    return grants
