"""The entry point. It imports nothing heavy, so that `--help` and the reading commands start fast."""

import gc
import importlib
import sys
from pathlib import Path
from typing import Any, NamedTuple

import click

from achievements_pipeline.cli.signals import listen, stopping_cleanly
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.text import as_lines, did_you_mean, printable, without_secrets


class Entry(NamedTuple):
    """Where a command is, and its line in `--help`."""

    module: str
    summary: str


SECTIONS = {
    "Run the pipeline": {
        "demo": Entry("demo", "Invent a small community and run a release on it."),
        "init": Entry("init", "Write a settings file with achievements that fit a history."),
        "release": Entry("release", "Read the repositories and files, then backfill."),
        "backfill": Entry("backfill", "Add the grants that are missing, and award their badges."),
        "migrate": Entry("migrate", "Bring the database to this release's format."),
        "prune": Entry("prune", "Preview or apply the removal of Dagster's records of old runs."),
        "keygen": Entry("keygen", "Print a new key for signing credentials."),
        "alert": Entry("alert", "Send a trial alert to the addresses in the settings."),
        "ui": Entry("serve", "Start Dagster's UI, schedule and sensors on this machine."),
        "exec": Entry("serve", "Run a Dagster or Celery process with these settings."),
    },
    "Look": {
        "status": Entry("status", "Say how the last release ended, and what waits."),
        "log": Entry("log", "List what each backfill, reconcile and undo did."),
        "leaderboard": Entry("leaderboard", "List the leading members of each badge."),
        "explain": Entry("explain", "Say why a member has, or does not have, each badge."),
        "thanks": Entry("thanks", "Print the thanks for a release, as Markdown."),
        "roles": Entry("roles", "List who has done enough for a role, and who has lapsed."),
        "trends": Entry("trends", "Count who was active, was new and stayed, year by year."),
        "report": Entry("report", "Write the hall of fame as a static site."),
        "readme": Entry("readme", "Keep a wall of contributors in a README."),
    },
    "Decide": {
        "recalculate": Entry("recalculate", "Award and revoke until badges agree with counts."),
        "reconcile": Entry("reconcile", "Preview or apply the removal of grants without evidence."),
        "undo": Entry("undo", "Preview or apply the removal of all that one run added."),
        "forget": Entry("forget", "Drop what was read from a repository or file that has moved."),
        "grant": Entry("grant", "Give a grant by hand, or import a CSV file of them."),
        "invalidate": Entry("moderate", "Stop grants from counting."),
        "revalidate": Entry("moderate", "Let invalidated grants count again."),
        "revoke": Entry("moderate", "Take a badge away, until a person reinstates it."),
        "reinstate": Entry("moderate", "Undo a person's revocation."),
        "tiers": Entry("tiers", "Show, change or reset the ladders."),
        "members": Entry("members", "Merge, split, hide or erase members."),
    },
}
COMMANDS = {name: entry for section in SECTIONS.values() for name, entry in section.items()}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            ctx.fail(f"There is no command {printable(cmd_name)}{did_you_mean(cmd_name, COMMANDS)}.")
        module = importlib.import_module(f"{__package__}.{COMMANDS[cmd_name].module}")
        return next(c for c in vars(module).values() if isinstance(c, click.Command) and c.name == cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name, entry.summary) for name, entry in section.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with stopping_cleanly():
                return super().invoke(ctx)
        except PipelineError as error:
            message, status = str(error), error.exit_status
        except click.UsageError as error:
            path = (error.ctx or ctx).command_path
            message, status = f"{error.format_message()} See `{path} --help`.", error.exit_code
        except BrokenPipeError:
            raise
        except OSError as error:
            message, status = f"Cannot use {error.filename or 'a file'} ({error.strerror}); check it.", 1
        click.echo(f"Error: {without_secrets(as_lines(message))}", err=True)
        raise click.exceptions.Exit(status)


@click.group("achievements", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--config", type=Path, metavar="FILE", help="The settings file.  [default: achievements.toml]")
@click.version_option(package_name="achievements-pipeline")
@click.pass_context
def cli(ctx: click.Context, config: Path | None) -> None:
    """Turn a community's work into grants and badges, and keep them current."""
    ctx.obj = config


def main() -> None:
    """Run the command line."""
    # Imports make some hundred thousand lasting objects, which the collector would sift again and again.
    # Its rare rounds must soon reach older objects too, since each page leaves a cycle that holds its data.
    gc.set_threshold(200_000, 2, 2)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    listen()
    try:
        cli(prog_name="achievements")
    finally:
        gc.freeze()
