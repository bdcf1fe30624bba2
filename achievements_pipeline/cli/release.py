"""`achievements release`."""

import click

from achievements_pipeline import api
from achievements_pipeline.cli.jobs import print_sweep, run_sweep
from achievements_pipeline.cli.output import say
from achievements_pipeline.cli.session import by_option, current_settings
from achievements_pipeline.pages.site import Site
from achievements_pipeline.queries.first_look import LEADING, first_look
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.text import counted

_FEW = 3
_FILE = click.Path(exists=True, dir_okay=False, resolve_path=True)


@click.command()
@click.option(
    "--repo",
    "repositories",
    multiple=True,
    metavar="PATH_OR_URL",
    help="Read this one instead of the settings'. Repeatable.",
)
@click.option("--reviews", type=_FILE, metavar="CSV", help="A file of formal reviews.")
@click.option("--posts", type=_FILE, metavar="CSV", help="A file of news posts.")
@by_option
def release(repositories: tuple[str, ...], actor: str, **files: str | None) -> None:
    """Read the repositories and files, add the grants that they support, and award badges.

    It only ever adds, so it is safe to run unattended, and to run again.
    """
    settings = current_settings()
    run_release(settings, actor, {"repositories": repositories, **files})
    with api.open_database(settings) as db:
        if db.host.manages_people and db.count(t.jobs, t.jobs.c.name == "release_tasks") == 1:
            _print_first_look(db, settings)
    if not settings.achievements and (repositories or settings.repositories):
        say("These are the built-in achievements; `achievements init PATH_OR_URL` writes ones that fit.")


def run_release(settings: Settings, actor: str, options: dict[str, object]) -> None:
    """Run the release job and print what it did."""
    run = run_sweep(api.release, settings, actor=actor, **options)
    print_sweep(run)
    for site in run.results(Site):
        say(f"Pages: {site.front_page}")
    run.raise_if_failed()


def _print_first_look(db: Database, settings: Settings) -> None:
    found = first_look(db, settings)
    lines = [
        f"{each.keep.name} and {each.other.name} may be one person: "
        f"`achievements members merge {each.keep.id} {each.other.id}`"
        for each in found.duplicates[:_FEW]
    ]
    if more := len(found.duplicates[_FEW:]):
        lines.append(f"So may {counted(more, 'more pair')}: `achievements members suggest`")
    lines += [
        f'{name} signs with no name: `achievements members rename "{name}" NAME`'
        for name in found.nameless[:1]
    ]
    if lines:
        say(f"Worth a look, among the first {LEADING} of each badge:")
    for line in lines:
        say(f"- {line}")
