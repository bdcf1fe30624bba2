"""What a maintainer should look at before they publish for the first time."""

from dataclasses import dataclass

import sqlalchemy as sa

from achievements_pipeline.people.directory import is_public
from achievements_pipeline.people.display_names import is_numbered
from achievements_pipeline.people.suggestions import Suggestion, suggest_merges
from achievements_pipeline.queries.leaderboard import leaderboards
from achievements_pipeline.queries.shown import listed
from achievements_pipeline.rules.from_settings import programme_of
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database

LEADING = 50


@dataclass(frozen=True)
class FirstLook:
    """The doubts about those who lead any badge."""

    duplicates: list[Suggestion]
    nameless: list[str]
    """Those who are shown by a number."""


def first_look(db: Database, settings: Settings) -> FirstLook:
    """Leave out what touches no leader: few readers would notice it."""
    boards = leaderboards(db, listed(db, programme_of(settings)), LEADING)
    leaders = {row.member_id: row.name for board in boards for row in board.leaders}
    suggested = suggest_merges(db, by_name=settings.join_by_name, of=leaders.keys())
    # A CI's log is public.
    hidden = set(db.execute(sa.select(t.members.c.id).where(~is_public(db))).scalars())
    return FirstLook(
        [each for each in suggested if hidden.isdisjoint((each.keep.id, each.other.id))],
        sorted(filter(is_numbered, leaders.values())),
    )
