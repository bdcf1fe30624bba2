"""`achievements thanks`."""

import json
from datetime import datetime
from pathlib import Path

import click

from achievements_pipeline import api
from achievements_pipeline.cli.output import as_json_text, print_json, warn
from achievements_pipeline.cli.session import current_settings, day_options, json_option
from achievements_pipeline.errors import UsageError
from achievements_pipeline.queries.addresses import award_page, badge_slug, load_addresses
from achievements_pipeline.queries.release_notes import AwardPage, release_notes, short_notes
from achievements_pipeline.settings import Settings
from achievements_pipeline.weblinks import folder_link


@click.command()
@click.argument("release", metavar="[RELEASE | A..B | unreleased]", required=False)
@day_options
@click.option("--short", is_flag=True, help="Print one paragraph, with each name once.")
@click.option("--mention", is_flag=True, help="Add @login where it is known, so that the forge tells them.")
@click.option("--link", is_flag=True, help="Link each new rank to its page.")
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
    link: bool,
    template: Path | None,
    as_json: bool,
) -> None:
    """Print Markdown for release notes: who contributed and how, who is new, and the ranks earned.

    RELEASE is a tag, by default the newest. Where two repositories have that tag, give NAME:TAG.
    A..B takes the releases after A, up to B, as one.
    """
    if short + link + bool(template) + as_json > 1:
        raise UsageError("Give only one of --short, --link, --template and --json.")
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
    elif short:
        click.echo(short_notes(found, mention=mention), nl=False)
    else:
        click.echo(
            release_notes(found, mention=mention, page_of=_award_pages(settings) if link else None), nl=False
        )


def _award_pages(settings: Settings) -> AwardPage:
    if not (url := folder_link(settings.report_url)):
        raise UsageError("--link needs the setting report_url, which says where the pages are; set it.")
    with api.open_database(settings) as db:
        addresses = load_addresses(db)
    return lambda member_id, label: url + award_page(addresses.of(member_id), badge_slug(label))
