"""Chooses the ranks for the Atom feed, and gives each an id that no rebuild changes."""

from datetime import date
from typing import NamedTuple
from uuid import NAMESPACE_URL, uuid5

from achievements_pipeline.report.annals import Annals
from achievements_pipeline.report.hall import Hall, Medal

_FEWEST, _MOST = 50, 200


class Feed(NamedTuple):
    """The feed's id and day, and its medals by id, the newest first."""

    id: str
    updated: date
    medals: dict[str, Medal]


def feed_of(hall: Hall, annals: Annals) -> Feed:
    """Take the ranks that were awarded last: work of March that is merged in September is news then."""

    def awarded(medal: Medal) -> date:
        return annals.awarded_on.get((medal.member_id, medal.tier.id), medal.earned_on)

    past = (medal for medal in hall.medals if medal.earned_on <= annals.today)
    news = sorted(past, key=lambda medal: (awarded(medal), not medal.is_undated), reverse=True)
    # A reader who looks once a week misses none of a large release's.
    latest = sum(awarded(medal) == awarded(news[0]) for medal in news[:_MOST])
    own = uuid5(NAMESPACE_URL, f"achievements:{hall.community}")
    medals = {
        uuid5(own, f"{annals.addresses.of(medal.member_id)} {medal.topic.label} {medal.tier.rank}").urn: medal
        for medal in news[: max(latest, _FEWEST)]
    }
    return Feed(own.urn, max(map(awarded, news), default=date(1970, 1, 1)), medals)
