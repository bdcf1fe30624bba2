"""`achievements release`."""

from pathlib import Path

import click

from achievements_pipeline.cli.output import say
from achievements_pipeline.cli.running import print_sweep, run_job
from achievements_pipeline.cli.session import by_option, current_settings, database
from achievements_pipeline.engine.sources import chosen_sources
from achievements_pipeline.errors import PipelineError, UsageError
from achievements_pipeline.report.site import Site
from achievements_pipeline.settings import Settings, anchored_repository
from achievements_pipeline.text import without_secrets
from achievements_pipeline.upstream import SITE_READS_NOTHING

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
def release(repositories: tuple[str, ...], reviews: str | None, posts: str | None, actor: str) -> None:
    """Read the repositories and files, add the grants that they support, and award badges.

    It only ever adds, so it is safe to run unattended, and to run again.
    """
    settings = current_settings()
    is_given_input = bool(repositories or reviews or posts)
    if is_given_input:
        _refuse_site(settings)
    with database(settings, writable=True) as db:
        if not (db.is_site or is_given_input or settings.names_input):
            raise UsageError(
                "There is nothing to read; pass --repo, or list repositories in achievements.toml."
            )
    located = [anchored_repository(location, Path.cwd()) for location in repositories]
    if any(without_secrets(location) != location for location in located):
        # Dagster records a run's options, and does not record the settings.
        settings, located = settings.model_copy(update={"repositories": tuple(located)}), []
    run_release(settings, actor, {"repositories": located, "reviews": reviews or "", "posts": posts or ""})


def _refuse_site(settings: Settings) -> None:
    """Refuse before a writable session would create our tables there."""
    try:
        with database(settings) as db:
            is_site = db.is_site
    except PipelineError:
        return  # there is no database yet, or the writable session will say what is wrong with it
    if is_site:
        raise UsageError(SITE_READS_NOTHING)


def run_release(settings: Settings, actor: str, options: dict[str, object]) -> None:
    """Run the release job and print what it did."""
    sources = [source.slug for source in chosen_sources((), settings.skip_sources)]
    run = run_job(
        "release_tasks", settings, {"resources": {"release": {"config": options}}}, actor, sources=sources
    )
    print_sweep(run)
    for site in run.results(Site):
        say(f"Pages: {site.front_page}")
    run.raise_if_failed()
