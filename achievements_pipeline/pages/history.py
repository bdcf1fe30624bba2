"""The community's work, releases and years. What is told of all members is summed up member by member."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from functools import cached_property
from typing import NamedTuple

import sqlalchemy as sa

from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.pages.member_work import Summary
from achievements_pipeline.pages.periods import PeriodPage, release_pages
from achievements_pipeline.pages.rankings import Entry, Leaderboard
from achievements_pipeline.queries.addresses import load_addresses
from achievements_pipeline.queries.gaps import gaps
from achievements_pipeline.queries.profiles import profile_links
from achievements_pipeline.queries.redaction import public_text
from achievements_pipeline.queries.spellings import other_spellings
from achievements_pipeline.queries.thanks import ContributorFinder
from achievements_pipeline.queries.work import Wording
from achievements_pipeline.rules.trends import Activities, Trends
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.contributions import TODAYS_SHA, of_kind
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.releases import homes, load_calendar
from achievements_pipeline.weblinks import Forge, folder_link, typed_link


class RecentLeader(NamedTuple):
    """One member on a leaderboard of the last twelve months."""

    place: int
    entry: Entry
    grants: int


class History:
    """What the pages tell beyond badges. Read it in the same snapshot as the rankings."""

    def __init__(self, db: Database, registry: Registry, settings: Settings) -> None:
        self.calendar = load_calendar(db)
        self.finder = ContributorFinder(db, registry)
        self.wording = Wording(db, self.calendar, settings.commit_url)
        self.community, self.url = public_text(settings.community_name), folder_link(settings.report_url)
        awards = sa.select(*t.awards.c["user_id", "tier_id", "awarded_at"])
        self.today = datetime.now(UTC).date()
        forge = _main_forge(db)
        typed = settings.contribute_url.strip()
        self.contribute_url = typed_link(typed, "contribute_url") if typed else forge.home
        self.issues_url = forge.issues
        of_titles = db.host.title_gaps(db)
        self.gaps = [*gaps(db, with_totals=False), *of_titles]
        self.gaps_with_totals = [*gaps(db), *of_titles]
        """For the front page alone: on every page, a new total would rewrite the whole site."""
        self.kinds = self.finder.kinds
        self.releases = release_pages(self.calendar, self.wording.censor)
        self.awarded_at: defaultdict[int, dict[int, datetime]] = defaultdict(dict)
        """By member and tier."""
        shared: dict[datetime, datetime] = {}  # one run awards many ranks at one time
        for member_id, tier_id, at in db.execute(awards):
            self.awarded_at[member_id][tier_id] = shared.setdefault(at, at)
        self.feed_name = _feed_name(db, settings)
        self.spellings = other_spellings(db, self.wording.censor)
        self.addresses = load_addresses(db)
        self.profile_links = profile_links(db) if settings.link_profiles else {}
        """By member, the link to their profile on a forge."""

        # These are whole only once every member has been added.
        self.years: Sequence[PeriodPage] = ()
        self.contributions = 0
        self._activities = Activities()
        self.active_years: dict[int, str] = {}
        """Each member's years, in words."""
        self.recent_counts: defaultdict[int, Counter[int]] = defaultdict(Counter)
        """By achievement and member."""

    @property
    def since(self) -> date:
        """The first day of the last twelve months."""
        today = self.today
        return date(today.year - 1, today.month, min(today.day, 28 if today.month == 2 else 31)) + timedelta(
            1
        )

    @cached_property
    def trends(self) -> Trends:
        """Ask only once every member has been added."""
        return self._activities.trends(self.today)

    def recent_leaders(self, board: Leaderboard) -> list[RecentLeader]:
        """Place a badge's members by their work of the last twelve months. Equal counts share a place."""
        counts = self.recent_counts[board.badge.achievement_id]
        entries = sorted(
            (e for e in board.entries if e.member_id in counts), key=lambda e: -counts[e.member_id]
        )
        first_with: dict[int, int] = {}
        return [
            RecentLeader(
                first_with.setdefault(counts[entry.member_id], place), entry, counts[entry.member_id]
            )
            for place, entry in enumerate(entries, 1)
        ]

    def add(self, member_id: int, summary: Summary) -> None:
        """Count in a member who has a profile."""
        self.contributions += summary.contributions
        self.active_years[member_id] = summary.years
        self._activities.add(summary.activity)
        first, last = self.since.toordinal(), self.today.toordinal()
        for achievement_id, on, count in summary.recent:
            if first <= on <= last:
                self.recent_counts[achievement_id][member_id] += count


def _feed_name(db: Database, settings: Settings) -> str:
    """Tell this community from any other, on every machine: by its pages' address, else by its first work."""
    if not db.host.manages_people:  # its ids last
        return ""
    if address := folder_link(settings.report_url):
        return address
    row, is_commit = t.contributions.c, of_kind("commits")
    earliest = sa.select(sa.func.min(row.done_at)).where(is_commit).scalar_subquery()
    first = db.scalar(sa.select(sa.func.min(TODAYS_SHA)).where(is_commit, row.done_at == earliest))
    for at in (row.done_at, t.posts.c.publish_at):
        first = first or db.scalar(sa.select(at).order_by(at.nulls_last()).limit(1))
    first = first or db.scalar(sa.select(sa.func.min(t.reviews.c.review_dates)))
    return f"achievements:{settings.community_name}:{first}"


def _main_forge(db: Database) -> Forge:
    """Take the first repository that has a web page, those with releases before others."""
    if not db.host.reads_inputs:
        return Forge("", "")
    releasing = set(db.execute(sa.select(t.versions.c.repository_id).distinct()).scalars())
    ordered = sorted(homes(db).items(), key=lambda each: each[0] not in releasing)
    forges = (Forge(name, address) for _, (name, address) in ordered)
    return next((each for each in forges if each.home), Forge("", ""))
