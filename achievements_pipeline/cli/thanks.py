"""`achievements thanks`."""

from datetime import datetime

import click

from achievements_pipeline.cli.output import print_json, warn
from achievements_pipeline.cli.session import current_settings, database, day_options, json_option
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.views import thanks as thanking
from achievements_pipeline.views.release_notes import release_notes


@click.command()
@click.argument("release", metavar="[RELEASE | unreleased]", required=False)
@day_options
@json_option
def thanks(release: str | None, since: datetime | None, until: datetime | None, as_json: bool) -> None:
    """Print Markdown for release notes: who contributed and how, who is new, and the ranks earned.

    RELEASE is a tag, by default the newest. Where two repositories have that tag, give NAME:TAG.
    """
    settings = current_settings()
    with database(settings) as db:
        found = thanking.thanks(
            db, Registry.of(settings), release, since and since.date(), until and until.date()
        )
    for gap in found.gaps:
        warn(gap)
    if as_json:
        print_json(found)
    else:
        click.echo(release_notes(found), nl=False)
