"""Says who wrote a message, if a person did, and when."""

import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.parser import HeaderParser
from email.utils import parsedate_to_datetime
from functools import partial

from achievements_pipeline.decoding import decode_stored, decoded
from achievements_pipeline.names import Identity, behind_relay, fold_name, full_name
from achievements_pipeline.readers.lists.obscured import obscured_address
from achievements_pipeline.readers.lists.senders import parse_recipients, parse_sender
from achievements_pipeline.readers.work import Work
from achievements_pipeline.text import printable
from achievements_pipeline.titles import GAP, tidy_title

Fields = Mapping[str, str]

_PARSER = HeaderParser()
_FIRST_YEAR, _A_FAST_CLOCK = 1980, timedelta(1)
_LONGEST_KEY = 300
_ID = re.compile(r"<[^<>]+>")
_ENVELOPE_DATE = re.compile(r"[A-Z][a-z]{2} [A-Z][a-z]{2} +\d+ \d.*")
# An archiver's spelling of an address, which in other titles would be prose.
_SPELT_ADDRESS = r"[\w.+-]+%s(?:[\w-]+\.)+(?:com|org|net|edu|gov|info|name|test|(?!py|js|rb|sh|md)[a-z]{2})\b"

_TOOLS_HEADERS = frozenset(
    """x-autoreply x-autorespond x-failed-recipients x-github-reason x-gitlab-project x-gitea-reason
    x-forgejo-reason x-bugzilla-reason x-bugzilla-product x-jira-fingerprint x-gerrit-messagetype
    x-trac-project x-redmine-host x-jenkins-job x-cron-env x-git-refname x-svn-commit-revision
    x-phabricator-sent-this-message x-launchpad-bug""".split()  # noqa: SIM905
)
_OF_THE_LIST = ("list-post", "x-mailing-list", "x-beenthere")
_BEHIND_THE_LIST = ("x-original-from", "x-mailfrom", "x-original-sender", "reply-to", "cc")
_FIELDS = (
    *("from", "date", "subject", "message-id", "list-id", "auto-submitted", "precedence", "return-path"),
    *("content-type", *_OF_THE_LIST, *_BEHIND_THE_LIST, *sorted(_TOOLS_HEADERS)),
)
# Most of a header tells of its way, and would take most of the parser's time.
_USED = re.compile(rf"\n(?:(?<=^\n)From |(?i:{'|'.join(_FIELDS)}):).*(?:\n[ \t].*)*".encode())
_MACHINE_MADE = re.compile(r"multipart/(?:report|digest)", re.IGNORECASE)
_TOOLS_ADDRESS = re.compile(
    r"(?:mailer[-_]?daemon|postmaster|daemon|mailman|majordomo|listserv|sympa|no[-_.]?reply|do[-_.]?not[-_.]?reply"
    r"|notifications?|bugzilla(?:-daemon)?|jira|trac|jenkins|buildbot|cron|(?:anti)?virus\w*|amavis\w*"
    r"|owner-[^@]+|[^@]+[-+](?:request|owner|bounces|admin|daemon|noreply)|[^@]+\+(?:help|managers|confirm\w*))"
    r"(?:\+[^@]*)?@",
    re.IGNORECASE,
)
# Pipermail keeps no other header. It drops "Re:" too, so a digest is told by its sender, and not here.
_AUTOMATIC_SUBJECT = re.compile(
    r"(?:\[[^\]]*\] ?)*+(?:out of (?:the )?office\b|auto(?:matic|mated)?[ -]?(?:reply|response)\b(?: ?:|$)"
    r"|auto:|automatische antwort|abwesenheitsnotiz|réponse automatique|undeliver(?:able|ed)\b|returned mail"
    r"|failure notice|mail delivery (?:failed|failure)|delivery (?:status notification|failure)|cron <"
    r"|build failed in jenkins)"
)
_SCANNERS_SUBJECT = re.compile(
    r"\bvirus\w* (?:was )?(?:found|detected|alert|warning)|(?:found|detected|quarantined) (?:a )?virus"
)


def fields_of(header: bytes) -> Fields:
    """Return the fields that we use, by their names in lower case. An mbox's separator has the empty name."""
    used = b"".join(_USED.findall(b"\n" + header.removeprefix(b"\xef\xbb\xbf")))[1:]
    message = _PARSER.parsestr(decode_stored(used))
    fields = {name.lower(): value for name, value in reversed(list(message.raw_items()))}
    return fields | {"": message.get_unixfrom() or ""}


def parse_message(fields: Fields, key: str, list_name: str) -> Work | None:
    """Return the message as work, unless it is automatic or its sender is unknown."""
    subject = " ".join(fields.get("subject", "")[:2000].split())
    subject = subject if subject.isascii() and "=?" not in subject else printable(decoded(subject))
    who = _writer(fields, list_name)
    if not (who and any(who)) or _is_automatic(fields, subject.lower()):
        return None
    if not who.email and (named := obscured_address(who.name)):
        who = Identity("", named.address)
    title = tidy_title(_without_spelt_addresses(subject, fields.get("from", "")))
    return Work(who, key, _date(fields.get("date", ""), fields[""]), title)


def _without_spelt_addresses(subject: str, sender: str) -> str:
    """The sender's own address shows which word this archive has for the @."""
    for at in (" at ", found.at) if (found := obscured_address(sender)) else (" at ",):
        if at in subject and at.strip():
            subject = re.sub(_SPELT_ADDRESS % re.escape(at), GAP, subject)
    return subject


def message_key(fields: Fields) -> str:
    """Return the Message-ID or, failing a usable one, a digest of what tells the message from others."""
    written = "".join(fields.get("message-id", "").split())
    key = found[0] if (found := _ID.search(written)) else f"<{written.strip('<>')}>"
    if len("<>") < len(key) <= _LONGEST_KEY and key.isprintable():
        return key
    told = (" ".join(fields.get(name, "").split()) for name in ("from", "date", "subject"))
    return f"<{hashlib.sha256(repr(key if key != '<>' else list(told)).encode()).hexdigest()[:32]}>"


def _is_automatic(fields: Fields, subject: str) -> bool:
    return (
        not _TOOLS_HEADERS.isdisjoint(fields)
        or not fields.get("auto-submitted", "no").strip().lower().startswith("no")
        or fields.get("precedence", "").strip().lower() == "auto_reply"
        or fields.get("return-path", "").strip() == "<>"
        or bool(_MACHINE_MADE.match(fields.get("content-type", "")))
        or bool(
            _AUTOMATIC_SUBJECT.match(subject) or ("virus" in subject and _SCANNERS_SUBJECT.search(subject))
        )
    )


def _writer(fields: Fields, list_name: str) -> Identity | None:
    """Look behind a list that sends in its own name, as DMARC makes it do."""
    sender = parse_sender(fields.get("from", ""))
    is_the_list = partial(_is_the_list, fields, list_name)
    relayed = behind_relay(sender)
    if relayed == sender and not is_the_list(sender.email):
        return None if _TOOLS_ADDRESS.match(sender.email) else sender
    is_a_persons = full_name(sender.name) and not re.search(r"(?i)\b(?:list|team|admin\w*)\b", sender.name)
    is_named = relayed != sender or (is_a_persons and list_name not in sender.name.lower())
    for name in _BEHIND_THE_LIST:
        for each in parse_recipients(fields.get(name, "")):
            is_theirs = name.startswith("x-") or (
                each.name and fold_name(each.name) == fold_name(relayed.name)
            )
            if is_theirs and not is_the_list(each.email):
                writer = each._replace(name=each.name or (relayed.name if is_named else ""))
                return None if _TOOLS_ADDRESS.match(each.email) else writer
    if relayed != sender:
        return relayed
    return Identity(sender.name) if is_named else None


def _is_the_list(fields: Fields, list_name: str, email: str) -> bool:
    email = email.lower()
    return bool(email) and (
        email.partition("@")[0] == list_name
        or f"<{email.replace('@', '.')}>" in fields.get("list-id", "").lower()
        or any(
            email in re.split(r"[\s<>:?,]", fields[name].lower()) for name in _OF_THE_LIST if name in fields
        )
    )


def _date(written: str, envelope: str) -> datetime | None:
    """Take the sender's date or, where their clock was far off, the archive's. One with no zone is in UTC."""
    if when := _plausible(written):
        return when
    return _plausible(found[0]) if (found := _ENVELOPE_DATE.search(envelope)) else None


def _plausible(text: str) -> datetime | None:
    with suppress(ValueError, OverflowError, IndexError):
        when = parsedate_to_datetime(text[:200])
        when = when.astimezone(UTC) if when.tzinfo else when.replace(tzinfo=UTC)
        return when if when.year >= _FIRST_YEAR and when < datetime.now(UTC) + _A_FAST_CLOCK else None
    return None
