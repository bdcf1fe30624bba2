"""Reads who owns which paths on each repository's default branch."""

import re
from collections.abc import Container, Iterator, Mapping
from datetime import datetime
from urllib.parse import urlsplit

import sqlalchemy as sa

from achievements_pipeline.decoding import decode_stored
from achievements_pipeline.names import Identity, account_address, handle, login_in
from achievements_pipeline.readers import Progress
from achievements_pipeline.readers.git.history import mailmap_of
from achievements_pipeline.readers.git.log import timestamp
from achievements_pipeline.readers.git.program import Git, GitError
from achievements_pipeline.readers.git.stored import stored_repositories
from achievements_pipeline.readers.git.survey import Survey, unreadable_warning
from achievements_pipeline.readers.identity.parser import tidy_identity
from achievements_pipeline.readers.identity.signatures import UPSTREAM_LOCK, Signatures
from achievements_pipeline.readers.inputs import Inputs
from achievements_pipeline.readers.owners.codeowners import FILES, GITLAB, Dialect
from achievements_pipeline.readers.owners.files import dialect_of, text_at
from achievements_pipeline.readers.work import Work, store_work
from achievements_pipeline.rules.from_settings import programme_of
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.checkpoints import ALL_OWNERS, Checkpoint, drop_checkpoints, set_checkpoints
from achievements_pipeline.store.contributions import of_kind
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.releases import homes, repository_keys
from achievements_pipeline.text import printable
from achievements_pipeline.weblinks import project_page

_LONGEST_PATTERN = 300


def _first_named(git: Git, tip: str, dialect: Dialect) -> dict[tuple[str, str], datetime | None]:
    """Date each pattern and owner by the first commit that had them."""
    log = git.run("log", "--stdin", "--no-show-signature", "--format=%H %at", "--", *FILES, lines=[tip])
    dates: dict[tuple[str, str], datetime | None] = {}
    for sha, seconds in map(bytes.split, log.splitlines()):
        for text in git.objects(f"{sha.decode()}:{path}" for path in FILES).values():
            dates |= dict.fromkeys(dialect.parse(decode_stored(text)), timestamp(seconds))
    return dates


def _person(owner: str, address: str) -> Identity:
    """A login is one on the repository's forge, and on GitHub if that is unknown."""
    if not owner.startswith("@"):
        return tidy_identity("", owner)
    return Identity(
        owner[1:], account_address(urlsplit(project_page(address)).netloc or "github.com", owner[1:])
    )


def _peoples_logins(db: Database) -> set[str]:
    """List the logins that the names and addresses of the people who have done something suggest."""
    signed = t.signatures.c
    logins = set()
    for columns in (signed["name", "email"], signed["raw_name", "raw_email"]):
        for name, email in db.execute(sa.select(*columns).where(t.signed_in != "owners").distinct()):
            login = re.sub(r"^\d+-", "", login_in(email)) if "noreply" in email else login_in(email)
            logins |= {handle(name), handle(login)}
    return set(filter(None, logins))


def _ownership(
    git: Git,
    tip: str,
    name: str,
    address: str,
    known: Mapping[tuple[str, str], datetime | None],
    logins: Container[str | None],
) -> Iterator[Work]:
    dates, dialect = None, dialect_of(git, tip, address)
    for pair in sorted(dialect.parse(text_at(git, tip, dialect.files))):
        if dialect is GITLAB and pair[1].startswith("@") and handle(pair[1][1:]) not in logins:
            continue  # GitLab writes a group as it writes a person
        pattern, who = printable(pair[0])[:_LONGEST_PATTERN], _person(pair[1], address)
        if (key := f"{name}:{pattern}", who.email) not in known and dates is None:
            dates = _first_named(git, tip, dialect)
        yield Work(who, key, known.get((key, who.email)) or (dates or {}).get(pair), pattern)


def import_owners(db: Database, survey: Survey, settings: Settings) -> list[str]:
    """Store the owners for each rule that wants them, and return the warnings."""
    rules = {slug: rule for slug, rule in programme_of(settings).rules.items() if rule.kind == "owners"}
    failures, row = dict(survey.unreadable), t.contributions.c
    if not rules:
        return []
    with db.lock(UPSTREAM_LOCK), db.transaction():
        stored, signatures = stored_repositories(db, survey, settings), Signatures(db, settings)
        names, addresses = repository_keys(db), homes(db)
        dated = sa.select(row.key, t.signatures.c.raw_email, row.done_at).join(t.signatures)
        known = {(key, email): on for key, email, on in db.execute(dated.where(of_kind("owners")))}
        logins = _peoples_logins(db)
        for location, repository in survey.repositories.items():
            wanting, n = [slug for slug, rule in rules.items() if rule.covers(location)], stored[location].id
            if not (wanting and repository.branch_tips):
                continue
            try:
                found = list(
                    _ownership(repository.git, repository.tips[0], names[n], addresses[n][1], known, logins)
                )
                mailmap = mailmap_of(repository, settings.encoding) if found else None
            except GitError as error:
                failures[repository.name] = str(error)
                continue
            ids = signatures.add((work.who for work in found), "owners", n, mailmap) if found else {}
            for slug in wanting:
                store_work(db, slug, "owners", found, ids, repository_id=n)
        drop_checkpoints(db, None, rules)
        set_checkpoints(
            db, ALL_OWNERS, {slug: Checkpoint(rule.digest, not failures) for slug, rule in rules.items()}
        )
    return unreadable_warning({name: why for name, why in failures.items() if name not in survey.unreadable})


def read(db: Database, inputs: Inputs, progress: Progress) -> list[str]:
    """One row for each person that a CODEOWNERS file names for a pattern."""
    return import_owners(db, inputs.survey, inputs.settings)
