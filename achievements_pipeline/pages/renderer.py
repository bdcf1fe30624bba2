"""Renders the hall of fame as the site's files."""

from collections.abc import Container, Iterator, Sequence
from datetime import date
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context

from achievements_pipeline.pages import labels
from achievements_pipeline.pages.chart import lay_out
from achievements_pipeline.pages.export import data_file, namesakes, search_index
from achievements_pipeline.pages.feed import feed_of
from achievements_pipeline.pages.folder import Content
from achievements_pipeline.pages.history import History
from achievements_pipeline.pages.member_work import MOST_MONTHS, ON_A_MEMBERS_PAGE, MemberWork, paginate
from achievements_pipeline.pages.periods import PeriodPage
from achievements_pipeline.pages.rankings import Places, Profile, Rankings
from achievements_pipeline.queries.release_notes import by_kind, by_rank
from achievements_pipeline.queries.thanks import Contributor
from achievements_pipeline.rules.catalogue import RANKS
from achievements_pipeline.text import counted

_ASSETS = ("style.css", "search.js", "copy.js", "back.js", *(f"{rank}.svg" for rank in RANKS))

File = tuple[str, Content]


class Renderer:
    """Places, totals and today's date are only on shared pages, so that no one's work changes another's."""

    def __init__(self, history: History, places: Places) -> None:
        self.history, self._ranks_to_earn = history, places.ranks_to_earn
        self._shared = {"community": history.community, "url": history.url, "history": history}
        self._parts: Any = _templates().get_template("parts.html").module
        self._links: dict[int, str] = {}

    def assets(self) -> Iterator[File]:
        """Yield the style sheet, the scripts and the drawings."""
        return ((f"assets/{name}", _asset(name).encode()) for name in _ASSETS)

    def _link(self, who: Contributor, listed: Container[int]) -> str:
        """Return a contributor's name as markup. It is on many pages, so it is rendered once."""
        if who.id not in self._links:
            file_name = self.history.addresses.of(who.id) if who.id in listed else None
            self._links[who.id] = self._parts.member_link(who.name, file_name)
        return self._links[who.id]

    def _page(self, address: str, template: str, **values: object) -> File:
        where = {"address": address, "root": "../" * address.count("/")}
        return address, _templates().get_template(template).render(self._shared | where | values).encode()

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
            yield self._page(f"members/{each}.html", "moved.html", profile=profile)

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
        return self._page(
            period.page,
            "period.html",
            period=period,
            people=people,
            kind=kind,
            earlier=earlier,
            later=later,
            kinds=list(by_kind(people, self.history.kinds)),
            ranks=list(by_rank(people)),
            links={each.id: self._link(each, listed) for each in people},
        )

    def overviews(self, rankings: Rankings) -> Iterator[File]:
        """Yield the files that tell of everyone."""
        history = self.history
        for board in rankings.boards:
            yield self._page(f"badges/{board.badge.slug}.html", "badge.html", board=board)
        filed = sorted(rankings.profiles, key=lambda profile: labels.initial(profile.name))
        letters = {letter: list(group) for letter, group in groupby(filed, lambda p: labels.initial(p.name))}
        yield "assets/members.js", search_index(rankings, history).encode()
        yield "data.json", data_file(rankings, history)
        yield self._page("ranks.atom", "ranks.atom", feed=feed_of(rankings, history))
        yield self._page("releases.html", "releases.html")
        yield self._page(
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


def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text(encoding="utf-8")


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    templates.globals = {"RANKS": RANKS, "DRAWINGS": {rank: _asset(f"{rank}.svg") for rank in RANKS}}
    templates.filters |= {
        "address": pass_context(lambda context, member_id: context["history"].addresses.of(member_id)),
        "counted": counted,
        "day": labels.day,
        "month": lambda number: labels.month(date(number // 12, number % 12 + 1, 1)),
        "number": "{:,}".format,
        "shortened": labels.shortened,
    }
    return templates
