"""What the commands share: their settings, their database and their common options."""

import getpass
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import click

from achievements_pipeline.settings import Settings, load_settings
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.session import open_for
from achievements_pipeline.text import printable, without_secrets

Command = Callable[..., Any]


def config_file() -> Path | None:
    """Return the file that `--config` names."""
    named: Path | None = click.get_current_context().find_root().obj
    return named


def current_settings() -> Settings:
    """Load the settings for this call."""
    return load_settings(config_file())


def database(settings: Settings | None = None, *, writable: bool = False) -> AbstractContextManager[Database]:
    """Open the database of these settings, or of this call's."""
    return open_for(settings or current_settings(), writable=writable)


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container may run under an id that has no name
        return ""


def _as_line(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    if value is not None and param.name == "note" and not printable(value):
        raise click.BadParameter("say why, in a few words.")
    return value and without_secrets(printable(value))


by_option = click.option(
    "--by",
    "actor",
    default=_login_name,
    callback=_as_line,
    metavar="NAME",
    help="Who does this.  [default: your login]",
)
dry_run_option = click.option("--dry-run", is_flag=True, help="Say what would change, and write nothing.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
source_option = click.option(
    "--source", "sources", multiple=True, metavar="SLUG", help="Only this source. Repeatable."
)


def note_option(*, required: bool = True) -> Callable[[Command], Command]:
    """Return the option for the reason that is recorded with a decision."""
    return click.option(
        "--note", required=required, callback=_as_line, help="Why. It is recorded, and never published."
    )


DAY = click.DateTime(["%Y-%m-%d", "%Y/%m/%d", "%d %b %Y", "%d %B %Y"])


def day_options(command: Command) -> Command:
    """Add `--since` and `--until`."""
    since = click.option("--since", type=DAY, metavar="YYYY-MM-DD", help="From this day on, in UTC.")
    until = click.option("--until", type=DAY, metavar="YYYY-MM-DD", help="Up to and including this day.")
    return since(until(command))
