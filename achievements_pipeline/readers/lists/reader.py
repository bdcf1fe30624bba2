"""Reads what is new in each archive that a rule names."""

import re
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from achievements_pipeline.readers import Progress
from achievements_pipeline.readers.bookmarks import ReadError, start_reading
from achievements_pipeline.readers.git.program import GitError
from achievements_pipeline.readers.inputs import Inputs
from achievements_pipeline.readers.lists.archive import KIND, Archive
from achievements_pipeline.readers.lists.folders import read_path
from achievements_pipeline.readers.lists.inbox import epochs_in, read_epoch, read_remote_epoch
from achievements_pipeline.readers.lists.repair import repair_senders
from achievements_pipeline.rules.declared.rule import Rule
from achievements_pipeline.settings import Settings, is_remote
from achievements_pipeline.store.database import Database

_TO_CLONE = re.compile(r"(?!https?://).*|.*\.git|(?!.*/list/).*/\d+")


def archives_of(rules: Iterable[Rule]) -> list[str]:
    """List the archives that these rules name, each once."""
    return list(dict.fromkeys(at for rule in rules if rule.kind == KIND for at in rule.locations))


def import_lists(db: Database, locations: Iterable[str], settings: Settings, progress: Progress) -> list[str]:
    """Store the new messages, and return the warnings. An archive's fault goes into its row."""
    warnings: list[str] = []
    repair_senders(db)
    for location in locations:
        with start_reading(db, [KIND], location, warnings) as reading:
            archive = Archive(reading, settings, progress)
            try:
                _read(archive, location)
            except (ReadError, GitError, OSError) as error:
                has_moved_on = reading.has_moved_on
                archive.write()
                reading.has_moved_on = has_moved_on
                raise _worded(error) from None
            archive.write()
    return warnings


def _read(archive: Archive, location: str) -> None:
    settings = archive.settings
    if not is_remote(location):
        for epoch in (epochs := epochs_in(Path(location))):
            read_epoch(archive, epoch, epoch.name)
        if not epochs:
            read_path(archive, Path(location))
    elif _TO_CLONE.fullmatch(location):
        read_remote_epoch(archive, location, "the inbox")
    else:
        # Requests is slow to import, and most archives are on disk.
        from achievements_pipeline.readers.lists.hosted import read_hosted
        from achievements_pipeline.readers.web import Web

        with closing(Web(settings, archive.progress)) as web:
            read_hosted(archive, web, location)


def _worded(error: Exception) -> ReadError:
    if isinstance(error, OSError):
        return ReadError(f"{error.strerror or error} ({error.filename}); check archives")
    return error if isinstance(error, ReadError) else ReadError(str(error))


def read(db: Database, inputs: Inputs, progress: Progress) -> list[str]:
    """One row for each message that a person wrote, in each archive that has it."""
    return import_lists(db, archives_of(inputs.rules(KIND).values()), inputs.settings, progress)
