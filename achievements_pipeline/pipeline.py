"""The steps of a release, in order, without Dagster. Assets, previews, `init` and tests call these.

Steps share nothing but the database, so each may run alone, again, or in another process.
"""

from pathlib import Path

from achievements_pipeline.boost.libraries import LIBRARIES
from achievements_pipeline.decisions.earlier_ranks import award_ranks
from achievements_pipeline.decisions.sync import Synced, sync_decisions
from achievements_pipeline.engine.badges.plan import Recalculation
from achievements_pipeline.engine.catch_up import catch_up, unread
from achievements_pipeline.engine.grants.backfill import backfill_source
from achievements_pipeline.engine.invalidations import find_members, keeping_invalidations
from achievements_pipeline.engine.journal.origin import Origin
from achievements_pipeline.engine.journal.read_runs import LogEntry
from achievements_pipeline.engine.sources.evidence import Source
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.people.members import import_members
from achievements_pipeline.readers import Progress
from achievements_pipeline.readers.files.kinds import FILE_KINDS, expect_file, import_file
from achievements_pipeline.readers.git.commits import import_commits
from achievements_pipeline.readers.git.releases import import_releases
from achievements_pipeline.readers.git.stored import note_repositories, stored_repositories
from achievements_pipeline.readers.identity.signatures import UPSTREAM_LOCK
from achievements_pipeline.readers.inputs import Inputs, assets_to_read, reader
from achievements_pipeline.rules.from_settings import programme_of
from achievements_pipeline.settings import Settings
from achievements_pipeline.store.database import Database


class BrokenFileError(PipelineError):
    """A CSV file's fault, which costs only the source that reads it."""


def read_libraries(db: Database, inputs: Inputs, progress: Progress) -> list[str]:
    """One row for each library in each release, with its authors and maintainers from its metadata."""
    survey, settings = inputs.survey, inputs.settings
    with db.lock(UPSTREAM_LOCK):
        stored_repositories(db, survey, settings)  # which follows those that have moved
        note_repositories(db, survey, settings)
    return survey.warnings + import_releases(db, survey, settings, LIBRARIES, progress)


def read_commits(db: Database, inputs: Inputs, progress: Progress) -> list[str]:
    """One row for each repository, commit and credited author."""
    return import_commits(db, inputs.survey, inputs.settings, progress)


def read_file(db: Database, inputs: Inputs, kind: str) -> list[str]:
    """Read the CSV file of a built-in achievement, if there is one, and give its people their members."""
    named = inputs.files.get(kind) or getattr(inputs.settings, kind)
    expect_file(db, kind, path := Path(named).resolve() if named else None)
    if not path:
        return []
    try:
        with keeping_invalidations(db):
            warnings = import_file(db, kind, path, inputs.settings)
            import_members(db, inputs.settings)
    except PipelineError as error:
        raise BrokenFileError(str(error)) from None
    return warnings


def read_all(db: Database, inputs: Inputs, progress: Progress) -> list[str]:
    """Run every step that reads, and return the warnings."""
    readers = (read_libraries, read_commits, *map(reader, assets_to_read(inputs.settings)))
    warnings = [warning for read in readers for warning in read(db, inputs, progress)]
    find_members(db, inputs.settings)
    return warnings + [warning for kind in FILE_KINDS for warning in read_file(db, inputs, kind)]


def carry_out_decisions(db: Database, settings: Settings, origin: Origin, progress: Progress) -> Synced:
    """Carry out what people have recorded, and move work to its member. No other step removes anything."""
    if db.host.reads_inputs and unread(db, programme_of(settings).rules):
        catch_up(db, settings, progress)  # first, so that an entry finds the work that it is about
    return sync_decisions(db, settings, origin)


def sweep(
    db: Database,
    settings: Settings,
    source: Source,
    origin: Origin,
    progress: Progress,
    *,
    batch_size: int = 0,
    left_to_sensor: bool = False,
    upstream_error: str = "",
    scope: str = "",
) -> LogEntry | None:
    """Add the grants that a source supports. Return its log entry, or None if it has no achievement."""
    if source.rule and unread(db, {source.slug: source.rule}):
        catch_up(db, settings, progress)
    return backfill_source(
        db,
        source,
        origin,
        batch_size=batch_size or settings.batch_size,
        left_to_sensor=left_to_sensor,
        upstream_error=upstream_error,
        scope=scope,
    )


def award_badges(db: Database, registry: Registry, origin: Origin) -> Recalculation:
    """Award the ranks of the pairs whose grants have changed. After it, `write_site` may write the pages."""
    return award_ranks(db, registry, origin)
