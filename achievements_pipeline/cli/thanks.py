"""`achievements thanks`."""

import json
from datetime import datetime
from pathlib import Path

import click

from achievements_pipeline import api
from achievements_pipeline.cli.output import as_json_text, print_json, warn
from achievements_pipeline.cli.session import current_settings, day_options, json_option
from achievements_pipeline.errors import UsageError
from achievements_pipeline.queries.release_notes import release_notes, short_notes


@click.command()
@click.argument("release", metavar="[RELEASE | A..B | unreleased]", required=False)
@day_options
@click.option("--short", is_flag=True, help="Print one paragraph, with each name once.")
@click.option("--mention", is_flag=True, help="Add @login where it is known, so that the forge tells them.")
@click.option(
    "--template",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Fill in this Jinja template with the fields of --json.",
)
@json_option
def thanks(
    release: str | None,
    since: datetime | None,
    until: datetime | None,
    short: bool,
    mention: bool,
    template: Path | None,
    as_json: bool,
) -> None:
    """Print Markdown for release notes: who contributed and how, who is new, and the ranks earned.

    RELEASE is a tag, by default the newest. Where two repositories have that tag, give NAME:TAG.
    A..B takes the releases after A, up to B, as one.
    """
    if short + bool(template) + as_json > 1:
        raise UsageError("Give only one of --short, --template and --json.")
    settings = current_settings()
    found = api.thanks(settings, release, since=since and since.date(), until=until and until.date())
    for gap in found.gaps:
        warn(gap)
    if as_json:
        print_json(found)
    elif template:
        from achievements_pipeline.queries.thanks_template import filled_template  # Jinja is slow to import

        click.echo(
            filled_template(template, json.loads(as_json_text(found)), settings.encoding, warn), nl=False
        )
    else:
        click.echo((short_notes if short else release_notes)(found, mention=mention), nl=False)
