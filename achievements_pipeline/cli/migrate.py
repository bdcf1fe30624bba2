"""`achievements migrate`."""

import click

from achievements_pipeline.cli.output import say
from achievements_pipeline.cli.session import database
from achievements_pipeline.store import migrations


@click.command()
def migrate() -> None:
    """Bring the database to this release's format, all or nothing, and do nothing else.

    Any command that writes does this first. Run it yourself where those have a role that may not.
    """
    newest = migrations.REVISIONS[-1]
    with database(writable=True) as db:
        if db.format_found is None:
            say(f"Set up the database {db.name}, in format {newest}.")
        elif db.format_found == newest:
            say(f"The database {db.name} has format {newest} already.")
        else:
            say(f"Brought the database {db.name} from format {db.format_found} to {newest}.")
