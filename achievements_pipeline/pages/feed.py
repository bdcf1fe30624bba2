"""Chooses the ranks for the Atom feed, and gives each an id that no rebuild changes."""

from datetime import UTC, datetime, time
from typing import NamedTuple
from uuid import NAMESPACE_URL, uuid5

from achievements_pipeline.pages.history import History
from achievements_pipeline.pages.rankings import Medal, Rankings

_FEWEST, _MOST = 50, 200


class Feed(NamedTuple):
    """The feed's id and time, and by id its medals with the time of their award, the newest first."""

    id: str
    updated: datetime
    medals: dict[str, tuple[Medal, datetime]]


def feed_of(rankings: Rankings, history: History) -> Feed:
    """Take the ranks that were awarded last: work of March that is merged in September is news then."""

    def awarded(medal: Medal) -> datetime:
        at = history.awarded_at[medal.member_id].get(medal.tier.id)
        return at.astimezone(UTC) if at else datetime.combine(medal.earned_on, time(), UTC)

    past = (medal for medal in rankings.medals if medal.earned_on <= history.today)
    news = sorted(past, key=lambda medal: (awarded(medal).date(), not medal.is_undated), reverse=True)
    # A reader who looks once a week misses none of a large release's.
    latest = sum(awarded(medal).date() == awarded(news[0]).date() for medal in news[:_MOST])
    own = uuid5(NAMESPACE_URL, history.feed_name or f"achievements:{rankings.community}")

    def id_of(medal: Medal) -> str:
        return uuid5(
            own, f"{history.addresses.of(medal.member_id)} {medal.badge.label} {medal.tier.rank}"
        ).urn

    medals = {id_of(medal): (medal, awarded(medal)) for medal in news[: max(latest, _FEWEST)]}
    return Feed(own.urn, max(map(awarded, news), default=datetime(1970, 1, 1, tzinfo=UTC)), medals)
