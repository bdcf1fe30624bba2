"""Reads the credits in `.all-contributorsrc`."""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import sqlalchemy as sa

from achievements_pipeline.errors import PipelineError
from achievements_pipeline.names import Identity, account_address
from achievements_pipeline.readers import Progress
from achievements_pipeline.readers.git.log import timestamp
from achievements_pipeline.readers.git.repository import Repository
from achievements_pipeline.readers.git.stored import stored_repositories
from achievements_pipeline.readers.identity.parser import tidy_identity
from achievements_pipeline.readers.inputs import Inputs
from achievements_pipeline.readers.whole import Found, read_whole
from achievements_pipeline.readers.work import Work
from achievements_pipeline.rules.declared.rule import Rule
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.contributions import of_kind
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.releases import repository_keys
from achievements_pipeline.text import printable
from achievements_pipeline.titles import tidy_title
from achievements_pipeline.weblinks import work_link

KIND, FILE = "all-contributors", ".all-contributorsrc"
MAX_FILE_BYTES = 5_000_000


class Credit(NamedTuple):
    """One type of contribution by one person."""

    who: Identity
    type: str
    link: str

    @property
    def lasting(self) -> tuple[str, str]:
        """What stays when the person changes the name on their profile."""
        return self.who.email or self.who.name, self.type.lower()


def _parse(document: Any) -> Iterator[Credit]:
    usual = "gitlab.com" if document.get("repoType") == "gitlab" else "github.com"
    host = urlsplit(document.get("repoHost") or "").netloc or usual
    for person in document["contributors"]:
        login = printable(person.get("login") or "").replace(" ", "")
        who = tidy_identity(person.get("name") or login, login and account_address(host, login))
        for each in person["contributions"] + []:
            fields = each if isinstance(each, dict) else {"type": each}
            yield Credit(who, printable(fields["type"])[:100], work_link(fields.get("url") or ""))


def credits_at(repository: Repository, commit: str) -> list[Credit]:
    """List those in a commit's file, if it has one, or raise an error that says what is wrong."""
    git, name, called = repository.git, f"{commit}:{FILE}", f"{FILE} of {repository.name}"
    *_, size = git.run("cat-file", "--batch-check=%(objectsize)", lines=[name]).split()
    if not size.isdigit():
        return []
    if int(size) > MAX_FILE_BYTES:
        raise PipelineError(f"{called} is over the limit of {MAX_FILE_BYTES:,} bytes; shorten it.")
    try:
        return list(_parse(json.loads(git.objects([name])[name])))
    except json.JSONDecodeError as error:
        raise PipelineError(
            f"{called}, line {error.lineno}: it is not valid JSON ({error.msg}); mend it."
        ) from None
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError):
        raise PipelineError(
            f'{called} needs a list "contributors", each with a "name" and a list "contributions"; mend it.'
        ) from None


def _first_given(repository: Repository) -> dict[tuple[str, str], datetime | None]:
    """Date each credit by the first commit that had it."""
    options = ("--stdin", "--no-show-signature", "--format=%H %at")
    log = repository.git.run("log", *options, "--", FILE, lines=repository.tips[:1])
    dates: dict[tuple[str, str], datetime | None] = {}
    for sha, seconds in map(bytes.split, log.splitlines()):
        with suppress(PipelineError):
            at = timestamp(seconds)
            dates |= {each.lasting: at for each in credits_at(repository, sha.decode())}
    return dates


def read(db: Database, inputs: Inputs, progress: Progress) -> list[str]:
    """One row for each type of contribution that `.all-contributorsrc` gives someone."""
    survey, row, signed = inputs.survey, t.contributions.c, t.signatures.c

    @cache
    def today(location: str) -> list[Credit]:
        return credits_at(survey.repositories[location], survey.repositories[location].tips[0])

    first_given = cache(lambda location: _first_given(survey.repositories[location]))

    def find(rule: Rule) -> Found:
        stored, names = stored_repositories(db, survey, inputs.settings), repository_keys(db)
        dated = sa.select(row.key, *signed["raw_name", "raw_email"], row.done_at).join(t.signatures)
        known = {(key, email or name): at for key, name, email, at in db.execute(dated.where(of_kind(KIND)))}
        wanted, found = {each.lower() for each in rule.types}, dict[int | None, list[Work]]()
        for location in (
            at for at, each in survey.repositories.items() if rule.covers(at) and each.branch_tips
        ):
            own = found[stored[location].id] = []
            for each in (each for each in today(location) if not wanted or each.type.lower() in wanted):
                key = f"{names[stored[location].id]}:{each.type.lower()}"
                at = known.get((key, each.lasting[0])) or first_given(location).get(each.lasting)
                own.append(Work(each.who, key, at, tidy_title(f"Credited for {each.type}"), each.link))
        return found

    return read_whole(db, inputs, KIND, find)
