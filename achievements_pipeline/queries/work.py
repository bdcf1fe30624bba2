"""Words the work behind grants, each item with a title and a link that are fit to show."""

from datetime import date
from typing import NamedTuple

from achievements_pipeline.engine.sources.evidence import Source
from achievements_pipeline.queries.censor import Censor
from achievements_pipeline.queries.granted import Granted
from achievements_pipeline.rules.dates import MONTHS
from achievements_pipeline.rules.releases import Calendar
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.releases import homes
from achievements_pipeline.weblinks import Forge, web_link

BY_HAND = "Given by a maintainer"


class WorkItem(NamedTuple):
    """The work that one grant stands for. A grant's key and its notes may be private, and are not here."""

    grant_id: int
    date: date | None
    title: str
    """Empty where the database has none."""
    link: str = ""
    sha: str = ""
    """That of the commit, if the work is one."""
    repository: str = ""
    """The repository's name, where there are several."""
    commit_key: str = ""
    """The same for all copies of a commit."""


class Wording:
    """Says what each grant was given for."""

    def __init__(self, db: Database, calendar: Calendar, commit_url: str = "") -> None:
        self._db, self.censor = db, Censor(db)
        self.homes = homes(db)
        self._forges = {n: Forge(name, address, commit_url) for n, (name, address) in self.homes.items()}
        self._names: dict[int | None, str] = (
            {n: self.censor(name) for n, (name, _) in self.homes.items()} if len(self.homes) > 1 else {}
        )
        self._releases = {version.key: version for version in calendar.versions}

    def item(self, source: Source | None, granted: Granted) -> WorkItem:
        """Word one grant's work."""
        grant_id, key, (on, _, _, _, title, link, sha, home), _ = granted
        if key is None:
            return WorkItem(grant_id, on, BY_HAND)
        if not sha and source and source.is_of_commits and not source.per and len(key) in (40, 64):
            sha = key
        if sha:
            title = self._db.host.title(title or "")
            link = self._forges[home].commit(sha) if home in self._forges else ""
            return WorkItem(grant_id, on, self.censor(title), link, sha, self._names.get(home, ""), key)
        per, kind = (source.rule.per, source.rule.kind) if source and source.rule else ("", "")
        if per == "release" and key in self._releases:
            title, home, kind = self._releases[key].tag, self._releases[key].repository_id, "tags"
        elif per:
            return WorkItem(grant_id, on, self.censor(_span(key, per)))
        shown = self.censor(title or "")
        if kind == "tags" and title and home:
            link = self._forges[home].tag(title) if shown == title else ""
        elif source and source.rule and source.rule.has_locations:
            link = web_link(link or "")  # the project's or the list's own address, and a number
        else:
            link = self.censor.link(link or "")
        return WorkItem(grant_id, on, shown, link, "", self._names.get(home, ""))


def _span(key: str, per: str) -> str:
    """Word a key that names a month, a year or a repository. One from an earlier rule may be anything."""
    year, _, month = key.partition("-")
    if per == "month" and len(key) == len("2024-01") and (year + month).isdecimal() and 0 < int(month) <= 12:
        return f"{MONTHS[int(month) - 1]} {year}"
    return key.partition("#")[0] if per == "repository" or (per == "year" and len(key) == 4) else ""
