"""Renders the hall of fame as the site's files."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from achievements_pipeline.pages import labels
from achievements_pipeline.pages.artwork import Artwork
from achievements_pipeline.pages.chart import lay_out
from achievements_pipeline.pages.export import (
    credential_file,
    data_file,
    holders_script,
    namesakes,
    search_index,
)
from achievements_pipeline.pages.feed import feed_of
from achievements_pipeline.pages.folder import File
from achievements_pipeline.pages.history import History
from achievements_pipeline.pages.look import Look
from achievements_pipeline.pages.member_work import MOST_MONTHS, ON_A_MEMBERS_PAGE, MemberWork, paginate
from achievements_pipeline.pages.periods import PeriodPage
from achievements_pipeline.pages.rankings import Places, Profile, Rankings
from achievements_pipeline.pages.templating import template
from achievements_pipeline.queries.addresses import award_page
from achievements_pipeline.queries.release_notes import by_kind, by_rank
from achievements_pipeline.queries.thanks import Contributor, KindOfWork

if TYPE_CHECKING:
    from achievements_pipeline.pages.credentials import Issuer


class Renderer:
    """Places, totals and today's date are only on shared pages, so that no one's work changes another's."""

    def __init__(
        self, history: History, places: Places, look: Look, artwork: Artwork, issuer: "Issuer | None"
    ) -> None:
        self.history, self._ranks_to_earn, self._issuer = history, places.ranks_to_earn, issuer
        self._shared = {"community": history.community, "url": history.url, "history": history, "look": look}
        self._shared["emblem"] = artwork.emblem
        self._slugs = {each.label: each.slug for each in places.badges.values()}
        self._parts: Any = template("parts.html").module
        self._links: dict[int, str] = {}

    def _link(self, who: Contributor, listed: Container[int]) -> str:
        """Return a contributor's name as markup. It is on many pages, so it is rendered once."""
        if who.id not in self._links:
            file_name = self.history.addresses.of(who.id) if who.id in listed else None
            self._links[who.id] = self._parts.member_link(who.name, file_name)
        return self._links[who.id]

    def _around(self, address: str) -> dict[str, object]:
        return self._shared | {"address": address, "root": "../" * address.count("/")}

    def _page(self, address: str, name: str, **values: object) -> File:
        return address, template(name).render(self._around(address) | values).encode()

    def _long_page(self, address: str, name: str, **values: object) -> File:
        """Render one that grows with the community, in pieces."""
        return address, map(str.encode, template(name).generate(self._around(address) | values))

    def member(self, profile: Profile, work: MemberWork, releases: Sequence[PeriodPage]) -> Iterator[File]:
        """Yield a member's page, card and pages of work."""
        sections, addresses = [], self.history.addresses
        name = addresses.of(profile.id)
        for entry in profile.shown:
            if items := work.by_achievement.get(entry.badge.achievement_id):
                work_pages = paginate(entry, items, name)
                sections.append((entry, items[: -ON_A_MEMBERS_PAGE - 1 : -1], work_pages))
                for work_page in work_pages:
                    yield self._page(
                        work_page.path, "work.html", entry=entry, work_page=work_page, work_pages=work_pages
                    )
        yield from self._awards(profile, {entry.badge.slug: rest for entry, *rest in sections})
        unit, counts = work.activity
        bars = {when: {"": count} for when, count in counts.items()}
        _, card = self._page(f"cards/{name}.svg", "card.svg", profile=profile)
        yield f"cards/{name}.svg", card
        yield self._page(
            f"members/{name}.html",
            "member.html",
            profile=profile,
            ranks_to_earn=self._ranks_to_earn,
            work=work,
            sections=sections,
            releases=releases,
            chart=lay_out(bars, MOST_MONTHS) if unit == "month" else lay_out(bars),
        )
        for each in addresses.others(profile.id):
            yield f"cards/{each}.svg", card  # an image cannot lead elsewhere
            yield self._page(f"members/{each}.html", "moved.html", profile=profile, to=f"members/{name}.html")

    def _awards(self, profile: Profile, work: Mapping[str, Sequence[object]]) -> Iterator[File]:
        addresses = self.history.addresses
        for entry in (each for each in profile.entries if each.medals):
            slug = entry.badge.slug
            page, (newest, work_pages) = award_page(addresses.of(profile.id), slug), work.get(slug, ((), ()))
            credential = self._issuer and credential_file(page)
            yield self._page(
                page, "award.html", entry=entry, newest=newest, work_pages=work_pages, credential=credential
            )
            if self._issuer:
                yield credential_file(page), self._issuer.credential(entry)
            for each in addresses.others(profile.id):
                yield self._page(award_page(each, slug), "moved.html", profile=profile, to=page)

    def period(
        self,
        kind: str,
        period: PeriodPage,
        neighbours: Sequence[PeriodPage | None],
        people: Sequence[Contributor],
        listed: Container[int],
    ) -> File:
        """Render a release or a year."""
        earlier, later = neighbours
        return self._long_page(
            period.page,
            "period.html",
            period=period,
            people=people,
            kind=kind,
            earlier=earlier,
            later=later,
            work=_work_of_each(people, self.history.kinds),
            slugs=self._slugs,
            listed=listed,
            ranks=list(by_rank(people)),
            links={each.id: self._link(each, listed) for each in people},
        )

    def overviews(self, rankings: Rankings) -> Iterator[File]:
        """Yield the files that tell of everyone."""
        history = self.history
        for board in rankings.boards:
            yield self._long_page(f"badges/{board.badge.slug}.html", "badge.html", board=board)
        filed = sorted(rankings.profiles, key=lambda profile: labels.initial(profile.name))
        letters = {letter: list(group) for letter, group in groupby(filed, lambda p: labels.initial(p.name))}
        yield "assets/members.js", search_index(rankings, history).encode()
        yield "assets/holders.js", holders_script(rankings).encode()
        yield "data.json", data_file(rankings, history, is_signed=bool(self._issuer))
        yield self._page("ranks.atom", "ranks.atom", feed=feed_of(rankings, history))
        yield self._page("trends.html", "trends.html", years=history.trends.years, lay_out=lay_out)
        yield self._page("releases.html", "releases.html")
        yield self._long_page(
            "members.html",
            "members.html",
            rankings=rankings,
            letters=letters,
            apart=namesakes(rankings, history),
        )
        yield self._page(
            "index.html",
            "index.html",
            rankings=rankings,
            ranks_in_use=rankings.ranks,
            chart=lay_out(rankings.years),
        )


def _work_of_each(
    people: Sequence[Contributor], kinds: Sequence[KindOfWork]
) -> list[tuple[Contributor, str]]:
    """Word what each person did, the busiest first."""
    words: defaultdict[int, list[str]] = defaultdict(list)
    for kind, counts in by_kind(people, kinds):
        for who, count in counts:
            words[who.id].append(f"{kind.title}\u00a0{count:,}")
    busiest = sorted(people, key=lambda each: -max(each.counts.values(), default=0))
    return [(each, " · ".join(words[each.id])) for each in busiest]
