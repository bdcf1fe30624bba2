"""Takes an erased member's names and addresses out of what people wrote in notes, titles and the log."""

import re
from collections.abc import Callable, Collection
from typing import Any

import sqlalchemy as sa
from anyascii import anyascii

from achievements_pipeline.decisions.grants.transfer import change_key
from achievements_pipeline.names import (
    Identity,
    address,
    behind_relay,
    full_name,
    handle,
    login_in,
    spelt_out,
)
from achievements_pipeline.readers.files.entries import Entry, without_erased
from achievements_pipeline.readers.identity.clues import MERGED
from achievements_pipeline.readers.identity.erased import Erased
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.contributions import labels_in, stored_labels
from achievements_pipeline.store.database import Database
from achievements_pipeline.text import ERASED

_ACTORS = tuple(
    table.c.actor for table in (t.badge_events, t.grant_events, t.member_events, t.run_details, t.jobs)
)
_NOTES = (
    *t.grants.c["grant_notes", "invalidation_notes"],
    *(t.awards.c.revocation_notes, t.badge_events.c.note, t.grant_events.c.note),
    *(t.run_details.c.refusal, t.sync_runs.c.error, t.readings.c.error, t.checkpoints.c.error),
    *(t.bookmarks.c.error, t.repositories.c.libraries_warnings, t.steps.c.error, t.steps.c.warnings),
)
_SHORTEST_WORD = 3


def scrub_work(db: Database, erased: Erased) -> None:
    """Make the stored work of others what it would be if it were read now."""
    work = t.contributions.c
    logins = db.execute(sa.select(t.clues.c.value).where(t.clues.c.kind == MERGED).distinct()).scalars()
    db.execute(t.clues.delete().where(db.among(t.clues.c.value, list(filter(erased.has_login, logins)))))
    _rewrite(db, t.libraries.c.name, erased.text)
    _scrub_rows(db, erased, work.kind == "file", *work["key", "title", "link", "done_at"])
    _scrub_rows(db, erased, sa.true(), *t.posts.c["slug", "title", "external_url", "publish_at"])
    _rewrite(db, work.title, erased.text, work.kind != "tags")
    of_forges = work.location.is_not(None)
    _rewrite(db, work.labels, lambda text: stored_labels(map(erased.label, labels_in(text))), of_forges)
    for old, new in _rewrite(db, work.key, erased.text, work.kind == "owners"):
        change_key(db, old, new)


def _scrub_rows(
    db: Database, erased: Erased, which: sa.ColumnElement[bool], *columns: sa.Column[Any]
) -> None:
    """A file's row has its title in its key, and so has its grant."""
    table = columns[0].table
    for row_id, *values in db.execute(sa.select(table.c.id, *columns).where(which)).all():
        was = Entry(*values)
        if (now := without_erased(was, erased)) != was:
            db.execute(db.update_rows(table, [each.name for each in columns[:3]], [(row_id, *now[:3])]))
            if now.key != was.key:
                change_key(db, was.key, now.key)


def scrub_notes(
    db: Database, forms: Collection[Identity], remaining: Collection[Identity], erased: Erased
) -> None:
    """Replace their names and addresses, and each part of a name that no remaining member has too."""
    people = [behind_relay(form) for form in forms]
    whole = {who.name for who in people if full_name(who.name)} | {
        who.email for who in people if address(who.email)
    }
    whole -= {who.email for who in remaining}
    taken = {
        word.casefold() for who in remaining for word in (*re.findall(r"\w+", who.name), login_in(who.email))
    }
    words = {word for who in people if handle(who.name) for word in re.findall(r"[\w'-]+", who.name)}
    words = {word for word in words if len(word) >= _SHORTEST_WORD and word.casefold() not in taken}
    logins = {login_in(who.email) for who in people if address(who.email)} | {who.name for who in people}
    logins = {login for login in logins if handle(login) and login.casefold() not in taken}
    tagged = (
        rf"{re.escape(login)}\+[^@\s]*@{re.escape(host)}"
        for login, _, host in (each.partition("@") for each in whole)
        if host
    )
    surely = "|".join([*tagged, _any_of(whole | {login for login in logins if _is_no_word(login, words)})])
    # In a note, "Will" may be a name, and "will" is not.
    cased = _any_of(words | {word.upper() for word in words})
    _replace(db, _NOTES, f"(?i:{surely})|{cased}|(?i:(?:@|(?<=by ))(?:{_any_of(logins)}))", erased)
    _replace(db, _ACTORS, f"(?i:{surely}|{_any_of(words | logins)})", erased)


def _is_no_word(login: str, words: Collection[str]) -> bool:
    """Tell a login such as `avale`, or a name in another script, from one that prose may use."""
    is_built = any(
        word.lower() in login.lower() and word.lower() != login.lower() for word in _spellings(words)
    )
    return is_built or not login.isascii()


def _spellings(texts: Collection[str]) -> set[str]:
    return {form for text in texts for form in (text, anyascii(text), spelt_out(text)) if form}


def _any_of(texts: Collection[str]) -> str:
    return "|".join(map(re.escape, sorted(_spellings(texts), key=len, reverse=True))) or "(?!)"


def _replace(db: Database, columns: Collection[sa.Column[str]], choices: str, erased: Erased) -> None:
    theirs = re.compile(rf"(?<![A-Za-z0-9])(?:{choices})(?![A-Za-z0-9])")
    for column in columns:
        _rewrite(db, column, lambda text: erased.text(theirs.sub(ERASED, text)))


def _rewrite(
    db: Database, column: sa.Column[str], change: Callable[[str], str], *which: sa.ColumnElement[bool]
) -> list[tuple[str, str]]:
    """Change a column's texts, and list each that changed with what it is now."""
    texts = db.execute(sa.select(column).where(column != "", *which).distinct()).scalars()
    if changed := [(text, now) for text in texts if (now := change(text)) != text]:
        listed = db.inline({"was": sa.Text(), "now": sa.Text()}, changed)
        db.execute(column.table.update().where(column == listed.c.was, *which).values({column: listed.c.now}))
    return changed
