"""`achievements alert`."""

import click

from achievements_pipeline.alerts import send_alert
from achievements_pipeline.cli.output import say
from achievements_pipeline.cli.session import current_settings
from achievements_pipeline.errors import PipelineError, UsageError
from achievements_pipeline.text import counted


@click.command()
def alert() -> None:
    """Send a trial alert to each address in the setting alerts."""
    settings = current_settings()
    if not settings.alerts:
        raise UsageError("There is no address to alert; list Apprise addresses in the setting alerts.")
    if failures := send_alert(settings, "a trial alert", "Alerts reach you here. Nothing is wrong."):
        raise PipelineError(" ".join(each.rpartition(";")[0] + "." for each in failures))
    say(f"Sent a trial alert to {counted(len(settings.alerts), 'address', 'addresses')}.")
