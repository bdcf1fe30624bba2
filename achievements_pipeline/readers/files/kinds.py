"""The kinds of CSV file that a release reads. Each has a setting, an option and an asset of its name."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import sqlalchemy as sa

from achievements_pipeline.boost.reviews import forget_reviews, import_reviews
from achievements_pipeline.readers.files.posts import forget_posts, import_posts
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.inputs import KIND_OF_FILE, Input, expect_inputs, note_read


@dataclass(frozen=True)
class FileKind:
    """All that the rest of the code needs to know of one kind of file."""

    description: str
    table: sa.Table
    """Its column `file` says which file a row came from."""
    dated_by: sa.ColumnElement[object] | None
    load: Callable[[Database, Path, Settings], list[str]]
    """Makes the stored rows equal to a file, and returns the warnings."""
    forget: Callable[[Database, str], None]


FILE_KINDS = {
    "reviews": FileKind(
        "One row for each formal review of a library, with its submitters.",
        t.reviews,
        None,
        import_reviews,
        forget_reviews,
    ),
    "posts": FileKind(
        "One row for each news post and author.", t.posts, t.posts.c.publish_at, import_posts, forget_posts
    ),
}


def expect_file(db: Database, name: str, path: Path | None) -> None:
    """Note which file of this kind a run is to read, if any."""
    expect_inputs(db, KIND_OF_FILE[name], [Input(KIND_OF_FILE[name], str(path))] if path else [])


def import_file(db: Database, name: str, path: Path, settings: Settings) -> list[str]:
    """Read a file of this kind, and return the warnings."""
    warnings = FILE_KINDS[name].load(db, path, settings)
    note_read(db, KIND_OF_FILE[name], [str(path)])
    return warnings
