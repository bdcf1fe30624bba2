"""Whether a declared source's evidence is that of today's rule. Until it is, no grant is stale."""

from achievements_pipeline.engine.sources.evidence import Source
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.store.checkpoints import checkpoints_of
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.releases import with_unknown_releases
from achievements_pipeline.text import first_few


def reading_failure(db: Database, source: Source) -> str:
    """Return what went wrong when the source's rule was last applied, if anything did."""
    checkpoints = checkpoints_of(db, source.slug, source.rule) if source.rule else {}
    return next(
        (checkpoint.error for checkpoint in checkpoints.values() if checkpoint and checkpoint.error), ""
    )


def unreadiness(db: Database, source: Source) -> str:
    """Say why the evidence may lack work that the rule covers, or nothing."""
    checkpoints = checkpoints_of(db, source.slug, source.rule) if source.rule else {}
    unread = [
        location for location, checkpoint in checkpoints.items() if not (checkpoint and checkpoint.is_whole)
    ]
    if source.per == "release":
        unread += with_unknown_releases(db)
    if not unread:
        return ""
    return reading_failure(db, source) or (
        f"Today's rule has not seen all of {first_few(unread)}; run `achievements release` where that "
        "can be read whole, or `achievements forget` it."
    )


def doubts(db: Database, source: Source) -> list[str]:
    """Word what a person should know of a source that has just been swept."""
    if unready := unreadiness(db, source):
        return [f"{source.slug}: {unready}"]
    try:
        return source.doubts(db)
    except PipelineError as error:
        return [f"{source.slug}: {error}"]
