"""`achievements forget`."""

from contextlib import suppress
from pathlib import Path

import click

from achievements_pipeline.cli.decisions import deciding
from achievements_pipeline.cli.output import print_table, say
from achievements_pipeline.cli.session import database
from achievements_pipeline.decisions.forget import forget_location, imported_rows
from achievements_pipeline.errors import OutdatedError, PipelineError
from achievements_pipeline.settings import anchored_repository
from achievements_pipeline.text import counted


@click.command()
@click.argument("location", metavar="[PATH_OR_URL]", required=False)
def forget(location: str | None) -> None:
    """Drop what was read from a repository, a CSV file, an archive or a forge that is no longer wanted.

    No grant is removed until you reconcile. With no argument, list all that was read.
    """
    # Only listing needs a database of today's format: to forget, we write, and so migrate.
    with suppress(*[OutdatedError] * bool(location)), database() as db:
        if not db.host.reads_inputs:
            raise PipelineError("This is the site's database, whose upstream tables the site owns.")
        if location is None:
            print_table(("Read from", "Rows"), imported_rows(db).items())
            return
    with deciding() as decider:
        rows = forget_location(decider.db, anchored_repository(location or "", Path.cwd()))
    if rows:
        say(f"Forgot {counted(rows, 'row')}. Their grants stay until you run `achievements reconcile`.")
    else:
        say("That repository has moved, and its rows with it, so there is nothing to forget.")
