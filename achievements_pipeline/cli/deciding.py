"""What the commands that make a person's decision share."""

from collections.abc import Iterator
from contextlib import contextmanager

from achievements_pipeline.cli.output import warn
from achievements_pipeline.cli.session import current_settings, database
from achievements_pipeline.engine.following import follow_programme
from achievements_pipeline.engine.journal.origin import Origin
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.report.site import write_site
from achievements_pipeline.rules.building import programme_of
from achievements_pipeline.store.database import Database
from achievements_pipeline.tuning.rehearsal import rehearsal


@contextmanager
def deciding(*, writes: bool = True, is_urgent: bool = False, on_a_copy: bool = False) -> Iterator[Database]:
    """Open the database for a person's decision under today's settings, and then refresh the pages.

    Pages that cannot be written are a warning, because a script that tried again might decide twice. Where
    the decision `is_urgent`, as a request for privacy is, they are an error. A preview that writes nothing
    may make its change `on_a_copy`.
    """
    settings = current_settings()
    with database(settings, writable=writes) as db:
        if not writes:
            with rehearsal(db, settings, to_change=on_a_copy) as (foreseen, _):
                yield foreseen
            return
        follow_programme(db, programme_of(settings), Origin())
        yield db
        try:
            if settings.report_dir:
                write_site(db, settings.report_dir, settings)
        except (PipelineError, OSError) as error:
            if is_urgent:
                raise
            warn(f"The change is saved, but the pages were not refreshed: {error}")
