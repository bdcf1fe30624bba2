"""`achievements init`."""

import shlex
from pathlib import Path

import click

from achievements_pipeline.cli.output import print_table, say, tell, warn
from achievements_pipeline.cli.session import config_file
from achievements_pipeline.errors import UsageError
from achievements_pipeline.rules.catalogue import RANKS
from achievements_pipeline.settings import DEFAULT_FILE, settings_file
from achievements_pipeline.starter.job import HOSTS, job_file, package_address
from achievements_pipeline.starter.proposal import Proposal, propose
from achievements_pipeline.starter.settings_file import settings_text
from achievements_pipeline.text import counted


@click.command()
@click.argument("repositories", metavar="PATH_OR_URL...", nargs=-1)
@click.option("--force", is_flag=True, help="Replace the settings file if there is one.")
@click.option(
    "--ci",
    "host",
    type=click.Choice(list(HOSTS), case_sensitive=False),
    help="Also write the job that publishes the pages from this host.",
)
def init(repositories: tuple[str, ...], force: bool, host: str | None) -> None:
    """Read the repositories, and write a settings file with the achievements that fit them.

    It prints who would hold what, and touches no database. --ci alone writes only the job.
    """
    file = settings_file(config_file()) or DEFAULT_FILE.absolute()
    if not (repositories or (host and file.exists())):
        raise UsageError("Name a repository, as in `achievements init .`.")
    if host and file.name != DEFAULT_FILE.name:
        raise UsageError(
            f"The job looks for {DEFAULT_FILE.name} at the top of your project; call the settings so."
        )
    package = package_address() if host else ""
    job = job_file(host, file.parent, package, force=force) if host else None
    if repositories:
        _write_settings(repositories, file, force=force)
    if host and job:
        path, text = job
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(errors="surrogateescape"))
        if not package:
            warn(f"This program was installed from a folder that is on no server; set PACKAGE in {path}.")
        say(f"Wrote the job to {path}. Commit and push both files, and switch it on under {HOSTS[host][2]}.")


def _write_settings(repositories: tuple[str, ...], file: Path, *, force: bool) -> None:
    if file.exists() and not force:
        raise UsageError(f"{file} exists; pass --force to replace it, or --config FILE to write another.")
    proposal = propose(list(repositories), file, tell)
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("w" if force else "x", encoding="utf-8") as written:
        written.write(settings_text(proposal))
    for warning in proposal.warnings:
        warn(warning)
    _print_holders(proposal)
    found = (
        f"{counted(len(proposal.earners), 'achievement')} and {counted(len(proposal.releases), 'release')}"
    )
    config = f" --config {shlex.quote(str(file))}" if config_file() else ""
    say(f"Found {found}, and wrote {file}.")
    if proposal.unread_forges:
        say("It also has achievements for work on the forge, commented out.")
    say(f"Edit it as you like, then run `achievements{config} release`.")


def _print_holders(proposal: Proposal) -> None:
    rows = []
    for slug, earning in proposal.earners.items():
        table = proposal.values["achievements"][slug]
        rungs = [f"{earning.reaching(threshold):,} at {threshold:,}" for threshold in table["ranks"]]
        rows.append((table["title"], *rungs, *[""] * (len(RANKS) - len(rungs)), ", ".join(earning.leaders)))
    say("So many members would hold each rank, at so many pieces of work:")
    print_table(("Badge", *RANKS, "Led by"), rows)
