"""Tells operators, through Apprise. An address holds secrets, so nothing here repeats one."""

import logging
import re
from urllib.parse import unquote

from achievements_pipeline.settings import Settings
from achievements_pipeline.text import printable, without_secrets

_SHORTEST_SECRET = 4


def send_alert(settings: Settings, subject: str, body: str) -> list[str]:
    """Send to every address. Return a warning for each that did not take it."""
    title = printable(f"{settings.community_name}: {subject}")
    failures = (_send(address, title, without_secrets(body)) for address in settings.alerts)
    return [
        f"No alert was sent to address {n} of the setting alerts: {why}; check it with `achievements alert`."
        for n, why in enumerate(failures, 1)
        if why
    ]


class _Reasons(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.heard: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.heard.append(record.getMessage())


def _send(address: str, title: str, body: str) -> str:
    """Return why it failed, or nothing."""
    import apprise  # slow to import, and seldom needed

    logger, reasons = logging.getLogger("apprise"), _Reasons()
    before, logger.propagate = logger.propagate, False  # its messages may quote the address
    logger.addHandler(reasons)
    try:
        service = apprise.Apprise()
        if not service.add(address):
            return "Apprise does not understand it"
        if service.notify(body, title, apprise.NotifyType.WARNING, apprise.NotifyFormat.TEXT):
            return ""
    finally:
        logger.removeHandler(reasons)
        logger.propagate = before
    parts = {part for form in (address, unquote(address)) for part in re.split(r"[:/@?&=,#]+", form)[1:]}
    said = printable(reasons.heard[0]) if reasons.heard else "it gave no reason"
    for part in sorted(parts, key=len, reverse=True):
        said = said.replace(part, "***") if len(part) >= _SHORTEST_SECRET else said
    return without_secrets(said)[:200].rstrip(".")
