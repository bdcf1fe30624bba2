"""Turns a forge's items into work, a page to a transaction."""

from collections.abc import Iterator, Sequence
from datetime import datetime

import sqlalchemy as sa

from achievements_pipeline.locations import repository_name
from achievements_pipeline.names import address
from achievements_pipeline.readers.bookmarks import Reading
from achievements_pipeline.readers.forges.accounts import identity_of, store_accounts
from achievements_pipeline.readers.forges.client import Account, Client, Item, Project
from achievements_pipeline.readers.forges.numbers import Numbers
from achievements_pipeline.readers.work import Work
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.contributions import of_kind
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.releases import homes
from achievements_pipeline.titles import tidy_title
from achievements_pipeline.weblinks import web_link

_COMMITS_AT_ONCE = 100


def store_items(reading: Reading, client: Client, project: Project, settings: Settings) -> Iterator[int]:
    """Replace the work of each item that has changed. Yield how many those are so far.

    No forge lists a deleted item as changed. Once it has fewer than we have seen, we list all of them again.
    """
    bookmark = reading.bookmarks.setdefault(str(project.number), {})
    listed = reading.bookmarks.setdefault(f"{project.number} listed", {})
    numbers, done = Numbers(listed), 0

    def start_again() -> None:
        bookmark.clear()
        numbers.clear()
        listed["is_from_start"] = True

    if "bits" not in listed:
        start_again()
    for is_last in (False, True):
        for items in client.items(project, reading.kinds, bookmark):
            numbers.add(item.number for item in items)
            _store_page(reading, client, project, items, settings)
            yield (done := done + len(items))
        if listed.pop("is_from_start", False):
            prefix = _prefix(client, project.number)
            keys = _stored_keys(reading, prefix)
            _drop(reading, [key for key in keys if int(key.removeprefix(prefix)) not in numbers])
            return
        if is_last or not client.has_fewer(project, reading.kinds, len(numbers)):
            return
        start_again()


def drop_other_projects(reading: Reading, client: Client, projects: Sequence[Project]) -> int:
    """Drop the work of the projects that are gone, or are private now. Count them."""
    kept = {str(project.number) for project in projects}
    # A forge starts with no bookmarks again when a kind of work is added to it.
    read = {name for name in reading.bookmarks if name.isdecimal()} or {
        key.rpartition("/")[2].partition("#")[0] for key in _stored_keys(reading, "")
    }
    others = read - kept
    for number in others:
        for name in [name for name in reading.bookmarks if name.split()[0] == number]:
            del reading.bookmarks[name]
        _drop(reading, _stored_keys(reading, _prefix(client, number)))
    return len(others)


def _prefix(client: Client, project_number: int | str) -> str:
    """By ids, a key outlives the renaming of a project."""
    return f"{client.server.partition('://')[2]}/{project_number}#"


def _stored_keys(reading: Reading, prefix: str) -> Sequence[str]:
    row = t.contributions.c
    keys = sa.select(row.key).where(
        row.location == reading.location, of_kind(*reading.kinds), row.key.startswith(prefix, autoescape=True)
    )
    return reading.db.execute(keys.distinct()).scalars().all()


def _drop(reading: Reading, keys: Sequence[str]) -> None:
    with reading.step():
        for kind in reading.kinds:
            reading.store(kind, (), {}, replacing=keys)


def _store_page(
    reading: Reading, client: Client, project: Project, items: list[Item], settings: Settings
) -> None:
    prefix = _prefix(client, project.number)
    people = [each for item in items for each in (item.author, *(who for who, _ in item.reviews)) if each]
    with reading.step():
        ids = store_accounts(reading.db, settings, client.server, people)
        for kind in reading.kinds:
            found = [
                Work(
                    *(identity_of(client.server, who), f"{prefix}{item.number}", when),
                    *(tidy_title(item.title), web_link(item.link)),
                    author=identity_of(client.server, item.author)
                    if item.author and kind == "reviews"
                    else None,
                    labels=item.labels,
                )
                for item in items
                for who, when in _earners(item, kind).items()
            ]
            reading.store(kind, found, ids, replacing=[f"{prefix}{item.number}" for item in items])


def _earners(item: Item, kind: str) -> dict[Account, datetime]:
    if kind != "reviews":
        return {item.author: item.earned_at} if item.author and item.earned_at else {}
    latest_first = sorted(item.reviews, key=lambda review: review[1], reverse=True)
    return {who: when for who, when in latest_first if who and who != item.author}


def link_commits(reading: Reading, client: Client, project: Project, settings: Settings) -> None:
    """Ask whose each new address in the project's commits is, by one commit for each."""
    name = f"{project.number} commits"
    authors = _commit_authors(reading.db, repository_name(project.path), after=reading.bookmarks.get(name, 0))
    for start in range(0, len(authors), _COMMITS_AT_ONCE):
        batch = authors[start : start + _COMMITS_AT_ONCE]
        linked, last = [], None
        try:
            accounts = client.authors(project, [sha for _, _, sha in batch])
            for who, (signature_id, email, _) in zip(accounts, batch, strict=True):
                linked += [who._replace(email=email)] if who else []
                last = signature_id
        finally:  # a forge that is asked for each may stop in the middle
            if last:
                reading.bookmarks[name] = last
                with reading.step():
                    store_accounts(reading.db, settings, client.server, linked)


def _commit_authors(db: Database, name: str, *, after: int) -> list[tuple[int, str, str]]:
    """List a signature, its address and one of its commits, in the repositories that have this name."""
    own = [n for n, names in homes(db).items() if name.lower() in (repository_name(x).lower() for x in names)]
    commit, signed = t.commits.c, t.signatures.c
    one = sa.select(sa.func.coalesce(commit.current_sha, commit.sha)).where(
        commit.author_id == signed.id, ~commit.is_coauthor
    )
    rows = sa.select(*signed["id", "raw_email"], one.limit(1).scalar_subquery()).where(
        t.signed_in == "commit", signed.id > after, db.among(signed.repository_id, own)
    )
    return [
        (n, email, sha) for n, email, sha in db.execute(rows.order_by(signed.id)) if sha and address(email)
    ]
