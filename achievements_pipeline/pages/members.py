"""Makes the files of the members whose work has changed, a batch at a time, and keeps those of the others."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from achievements_pipeline.pages.cache import Made, PageCache, digest
from achievements_pipeline.pages.changes import PageChanges
from achievements_pipeline.pages.folder import File
from achievements_pipeline.pages.history import History
from achievements_pipeline.pages.member_work import MemberWork, Summary
from achievements_pipeline.pages.periods import release_key, with_ranks_of_year, year_key
from achievements_pipeline.pages.rankings import Places
from achievements_pipeline.pages.renderer import Renderer
from achievements_pipeline.queries.earned import Earned
from achievements_pipeline.queries.granted import Granted, GrantReader, in_batches
from achievements_pipeline.queries.periods import PeriodCounts, counts_by_release, counts_of
from achievements_pipeline.queries.standings import when_earned
from achievements_pipeline.queries.thanks import Contributor
from achievements_pipeline.rules.trends import activity_of

ByAchievement = Mapping[int, Sequence[Granted]]


class MemberPages:
    """Yields every member's files, and on the way sums up what the shared pages tell."""

    def __init__(
        self,
        reader: GrantReader,
        history: History,
        places: Places,
        changes: PageChanges,
        cache: PageCache,
        renderer: Renderer,
    ) -> None:
        self._reader, self._history, self._places = reader, history, places
        self._changes, self._cache, self._renderer = changes, cache, renderer
        achievements = history.finder.achievements
        self._sources = {each.id: reader.registry.behind(each.slug) for each in achievements}
        self._spans = frozenset(
            each.id for each, kind in zip(achievements, history.kinds, strict=True) if kind.is_span
        )

    def __iter__(self) -> Iterator[File]:
        everyone, touched, due = self._changes.grants, self._changes.touched, {}
        self._cache.keep_only(everyone)
        # The busiest members take most memory, so they go before all the profiles have gathered.
        for members in in_batches({n: everyone[n] for n in sorted(touched & everyone.keys())}):
            yield from self._batch(members)
        for member_id, grants in sorted(each for each in everyone.items() if each[0] not in touched):
            if made := self._changes.unchanged(member_id):
                summary = Summary(*made.summary)
                if self._places.profile(member_id, summary.dates):
                    self._history.add(member_id, summary)
                yield from ((name, None) for name in made.files)
            else:
                due[member_id] = grants
        for members in in_batches(due):
            yield from self._batch(members)

    def _batch(self, members: Sequence[int]) -> Iterator[File]:
        reader, finder = self._reader, self._history.finder
        granted = [(each, reader.of_members(each, members)) for each in finder.achievements]
        counted = [count for each, own in granted for count in counts_of(reader, each, own)]
        years = PeriodCounts()
        for achievement, by_member in granted:
            for member_id, own in by_member.items():
                days = (each.facts.date for each in own)
                for year, count in Counter(on.year if on else None for on in days).items():
                    years.add(member_id, achievement.id, count, [year] if year else [], year)
        unreleased = reader.calendar.unreleased
        waiting = {each.member_id for each in counted if unreleased in each.positions}
        in_releases, in_years = finder.parts(members, counts_by_release(reader.calendar, counted), years)
        for member_id in members:
            work = {each.id: own.pop(member_id) for each, own in granted if member_id in own}
            parts = in_releases.get(member_id, {}), in_years.get(member_id, {})
            yield from self._member(member_id, work, *parts, is_waiting=member_id in waiting)

    def _member(
        self,
        member_id: int,
        granted: ByAchievement,
        releases: Mapping[int, Contributor],
        years: Mapping[int, Contributor],
        *,
        is_waiting: bool,
    ) -> Iterator[File]:
        history, item = self._history, self._history.wording.item
        made_from, dates = self._changes.made_from(member_id), self._dates(member_id, granted)
        work = MemberWork(
            {n: [item(self._sources[n], each) for each in own] for n, own in granted.items()}, self._spans
        )
        since = history.since
        recent = Counter(
            (n, on.toordinal())
            for n, own in granted.items()
            for each in own
            if (on := each.facts.date) and on >= since
        )
        summary = Summary(
            [(tier_id, on.toordinal(), is_undated) for tier_id, (on, is_undated) in dates.items()],
            [(*at, count) for at, count in recent.items()],
            *(len(work.contributions), work.years, is_waiting),
            activity_of(on.isoformat() for on in work.contributions if on),
        )

        files = []
        if profile := self._places.profile(member_id, dates):
            history.add(member_id, summary)
            pages = [history.releases[n] for n in sorted(releases) if n < len(history.releases)]
            for file in self._renderer.member(profile, work, [each for each in pages if each.on]):
                files.append(file[0])
                yield file
        self._cache.note(str(member_id), made_from, Made(files, summary))

        parts = {release_key(n): each for n, each in releases.items()}
        parts |= {year_key(n): with_ranks_of_year(each, profile, n) for n, each in years.items()}
        shown_as = digest(self._places.names[member_id], profile and history.addresses.of(member_id))[:8]
        self._cache.set_parts(
            member_id,
            {
                key: (each.first, [each.counts, [[*vars(rank).values()] for rank in each.ranks], shown_as])
                for key, each in parts.items()
            },
        )

    def _dates(self, member_id: int, granted: ByAchievement) -> dict[int, Earned]:
        """A rank was earned with the member's Nth grant, in the order of the work."""
        awards, awarded_at = [], self._history.awarded_at[member_id]
        for _, standing in self._places.standings.get(member_id, ()):
            own = granted.get(self._places.badges[standing.badge.id].achievement_id, ())
            met = sorted(each.earned for each in own)
            for tier in standing.held:
                is_met = 0 < tier.threshold <= len(met)
                awards.append(
                    (tier, met[tier.threshold - 1] if is_met else Earned(awarded_at[tier.id].date()), True)
                )
        return when_earned(awards)
