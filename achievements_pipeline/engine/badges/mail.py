"""Tells a member of a new rank. `grant --notify` is the only caller: nothing done in bulk sends mail."""

import smtplib
import ssl
from collections.abc import Sequence
from email.errors import MessageError
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import formatdate, make_msgid

from achievements_pipeline.engine.directory import Member
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.names import address
from achievements_pipeline.rules.catalogue import Achievement
from achievements_pipeline.rules.ranks import Change
from achievements_pipeline.settings import Settings
from achievements_pipeline.text import printable

_TIMEOUT_SECONDS = 20


def _message(
    settings: Settings, member: Member, achievement: Achievement, gains: Sequence[Change]
) -> EmailMessage:
    highest = {gain.tier.badge_id: gain.tier for gain in sorted(gains, key=lambda gain: gain.tier.height)}
    earned = " and ".join(f"{highest[b.id].rank} {b.title}" for b in achievement.badges if b.id in highest)
    message = EmailMessage()
    message["From"] = settings.mail_from
    message["To"] = Address(member.name, addr_spec=member.email)
    message["Subject"] = printable(f"You earned the {earned} badge")
    message["Date"] = formatdate()
    message["Message-ID"] = make_msgid(domain="achievements.invalid")
    message.set_content(
        f"Hello {member.name},\n\nYou have earned the {earned} badge, for {achievement.name}.\n\n"
        f"Thank you for your work.\n{settings.community_name}\n"
    )
    return message


def notify(settings: Settings, member: Member, achievement: Achievement, gains: Sequence[Change]) -> None:
    """Send one mail about these new ranks, or say why it could not be sent."""
    if not address(member.email) or "noreply" in member.email:
        raise PipelineError(f"{member} has no address that takes mail")
    try:
        message = _message(settings, member, achievement, gains)
        server = (settings.smtp_host, settings.smtp_port)
        with (
            smtplib.SMTP_SSL(*server, timeout=_TIMEOUT_SECONDS, context=ssl.create_default_context())
            if settings.smtp_security == "tls"
            else smtplib.SMTP(*server, timeout=_TIMEOUT_SECONDS)
        ) as smtp:
            if settings.smtp_security == "starttls":
                smtp.starttls(context=ssl.create_default_context())
            if settings.smtp_user:
                smtp.login(settings.smtp_user, settings.smtp_password)
            smtp.send_message(message, to_addrs=[member.email])
    except (OSError, ValueError, MessageError) as error:
        raise PipelineError(
            f"{settings.smtp_host}:{settings.smtp_port} gave {printable(str(error))}"
        ) from None
