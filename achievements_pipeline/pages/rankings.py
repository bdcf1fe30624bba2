"""What the site shows. Only listed members and redacted text get in, so no page can leak the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from functools import cached_property
from itertools import groupby

from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.names import fold
from achievements_pipeline.people.directory import public_members
from achievements_pipeline.queries.addresses import Addresses, badge_slug
from achievements_pipeline.queries.earned import Earned
from achievements_pipeline.queries.redaction import public_name, public_text
from achievements_pipeline.queries.shown import in_use, listed
from achievements_pipeline.queries.standings import Standing, load_standings, placed
from achievements_pipeline.rules.catalogue import RANKS, Achievement, Badge, Tier
from achievements_pipeline.rules.programme import Unit
from achievements_pipeline.store.database import Database

_RECENT = 7
_FIRST_STEPS = 3


@dataclass(frozen=True)
class PublicBadge:
    """A badge, in the words that the site uses for it."""

    slug: str
    """Unique, and safe as a file's name."""
    label: str
    achievement: str
    title: str
    description: str
    unit: Unit
    ladder: tuple[Tier, ...]
    is_shown: bool = True
    """False for a badge that nobody holds or declares. It keeps its page and its place in `data.json`."""
    achievement_id: int = 0
    has_siblings: bool = False
    """Whether its achievement feeds other badges too."""


@dataclass(frozen=True, slots=True)
class Medal:
    """A rank that a member holds."""

    member_id: int
    name: str
    badge: PublicBadge
    tier: Tier
    earned_on: date
    is_undated: bool = False

    @property
    def threshold_today(self) -> int | None:
        """What its rank takes today, if that has changed since."""
        today = (tier.threshold for tier in self.badge.ladder if tier.rank == self.tier.rank)
        return next((each for each in today if each != self.tier.threshold), None)


@dataclass(frozen=True, slots=True)
class Entry:
    """One member on one badge's leaderboard."""

    member_id: int
    name: str
    badge: PublicBadge
    place: int
    count: int
    medals: tuple[Medal, ...]
    """From the lowest rank up."""
    rank: str | None
    next_tier: Tier | None
    missing: int | None

    @property
    def kept(self) -> list[Medal]:
        """The medals that were earned under an earlier threshold, and that the count would not earn today."""
        retired = (medal for medal in self.medals if not medal.tier.is_active)
        return [medal for medal in retired if (medal.threshold_today or 0) > self.count]

    @property
    def goal(self) -> Tier | None:
        """The next tier, unless the way to it skips a revoked rank, which progress would give away."""
        height = self.medals[-1].tier.height if self.medals else 0
        above = next((tier for tier in self.badge.ladder if tier.height > height), None)
        return self.next_tier if self.next_tier == above else None


@dataclass(frozen=True)
class Leaderboard:
    """A badge and its leaderboard."""

    badge: PublicBadge
    entries: tuple[Entry, ...]

    @cached_property
    def holders(self) -> Counter[str]:
        """How many members hold each rank, whether or not they also hold a higher one."""
        return Counter(medal.tier.rank for entry in self.entries for medal in entry.medals)

    @cached_property
    def keepers(self) -> Counter[str]:
        """How many of those hold it under an earlier threshold."""
        return Counter(medal.tier.rank for entry in self.entries for medal in entry.kept)


@dataclass(frozen=True, slots=True)
class Profile:
    """A member with their badges, the highest rank first."""

    id: int
    name: str
    entries: tuple[Entry, ...]

    @property
    def timeline(self) -> list[Medal]:
        """Their medals, the newest first."""
        return _newest_first([medal for entry in self.entries for medal in entry.medals])

    @property
    def shown(self) -> list[Entry]:
        """Their entries for the badges that the pages show."""
        return [entry for entry in self.entries if entry.badge.is_shown]

    @property
    def tally(self) -> dict[str, int]:
        """How many of each rank they hold."""
        return _tally(self.timeline)


@dataclass(frozen=True)
class Rankings:
    """Every leaderboard and every listed member."""

    community: str
    boards: tuple[Leaderboard, ...]
    profiles: tuple[Profile, ...]
    """In alphabetical order."""

    @cached_property
    def medals(self) -> list[Medal]:
        """Every rank held, the newest first."""
        return _newest_first([medal for profile in self.profiles for medal in profile.timeline])

    @cached_property
    def shown(self) -> list[Leaderboard]:
        """The boards that the pages list."""
        return [board for board in self.boards if board.badge.is_shown]

    @cached_property
    def first_steps(self) -> list[PublicBadge]:
        """The badges that a newcomer earns soonest: those that most have earned with the least work."""
        boards = [board for board in self.shown if board.badge.ladder]
        least = min((board.badge.ladder[0].threshold for board in boards), default=0)
        easiest = (board for board in boards if board.badge.ladder[0].threshold == least)
        return [board.badge for board in sorted(easiest, key=lambda b: -len(b.entries))[:_FIRST_STEPS]]

    @cached_property
    def ranks(self) -> tuple[str, ...]:
        """The ranks that some ladder has or someone holds."""
        used = {tier.rank for board in self.shown for tier in board.badge.ladder}
        used |= {medal.tier.rank for medal in self.medals}
        return tuple(rank for rank in RANKS if rank in used)

    @property
    def grants(self) -> int:
        """The valid grants of the listed members. One that feeds two badges counts once."""
        counts = {(e.member_id, b.badge.achievement): e.count for b in self.boards for e in b.entries}
        return sum(counts.values())

    @property
    def recent(self) -> list[list[Medal]]:
        """The latest earners, each with that day's medals. Undated work and wrong clocks are left out."""
        today, latest = datetime.now(UTC).date(), dict[int, dict[str, Medal]]()
        for medal in (each for each in self.medals if each.earned_on <= today and not each.is_undated):
            if medal.member_id in latest or len(latest) < _RECENT:
                own = latest.setdefault(medal.member_id, {})
                if all(each.earned_on == medal.earned_on for each in own.values()):
                    own.setdefault(medal.badge.slug, medal)
        return [list(own.values()) for own in latest.values()]

    @cached_property
    def years(self) -> dict[int, dict[str, int]]:
        """How many of each rank were earned in each year that has any, the oldest first."""
        by_year = groupby(reversed(self.medals), key=lambda medal: medal.earned_on.year)
        return {year: _tally(medals) for year, medals in by_year}


class Places:
    """Where every listed member stands. With the dates of their ranks, that gives the rankings."""

    def __init__(self, db: Database, registry: Registry, addresses: Addresses) -> None:
        shown_as = ((m.id, public_name(m)) for m in public_members(db).values())
        # No order rests on a row's id, which a rebuild changes.
        self.names = dict(sorted(shown_as, key=lambda each: (fold(each[1]), addresses.of(each[0]))))
        achievements = [achievement for achievement in listed(db, registry.programme) if achievement.badges]
        shown = {b.id for a in in_use(db, registry.programme, load_catalogue(db)) for b in a.badges}
        self.badges = {
            n: replace(each, is_shown=n in shown)
            for n, each in _public_badges(registry, achievements).items()
        }
        self.standings: dict[int, list[tuple[int, Standing]]] = {}
        """By member, each with its place. `profile` takes them."""
        for achievement in achievements:
            # The unlisted go before places are given: a gap in the places would betray them.
            standings = [each for each in load_standings(db, achievement) if each.member_id in self.names]
            for badge in achievement.badges:
                for place, standing in placed(each for each in standings if each.badge is badge):
                    self.standings.setdefault(standing.member_id, []).append((place, standing))
        self._profiles: dict[int, Profile] = {}

    @property
    def ranks_to_earn(self) -> frozenset[str]:
        """The ranks that some ladder has."""
        return frozenset(
            tier.rank for badge in self.badges.values() if badge.is_shown for tier in badge.ladder
        )

    def profile(self, member_id: int, earned: Mapping[int, Earned]) -> Profile | None:
        """Make a member's profile, given the date of each tier by its id, unless they stand on no board."""
        entries = []
        for place, s in self.standings.pop(member_id, ()):
            who = (member_id, self.names[member_id], self.badges[s.badge.id])
            medals = tuple(Medal(*who, tier, *earned[tier.id]) for tier in s.held)
            entries.append(Entry(*who, place, s.count, medals, s.rank, s.next_tier, s.missing))
        if entries:
            entries.sort(key=lambda entry: -entry.medals[-1].tier.height if entry.medals else 0)
            self._profiles[member_id] = Profile(member_id, self.names[member_id], tuple(entries))
        return self._profiles.get(member_id)

    def rankings(self, community: str) -> Rankings:
        """Put all the profiles together."""
        profiles = tuple(self._profiles[n] for n in self.names if n in self._profiles)
        entries: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in (entry for profile in profiles for entry in profile.entries):
            entries[entry.badge.slug].append(entry)
        boards = (
            Leaderboard(badge, tuple(sorted(entries[badge.slug], key=lambda entry: entry.place)))
            for badge in self.badges.values()
        )
        return Rankings(community, tuple(boards), profiles)


def _public_badges(registry: Registry, achievements: list[Achievement]) -> dict[int, PublicBadge]:
    public_badges: dict[int, PublicBadge] = {}
    for achievement in achievements:
        for badge in achievement.badges:
            public_badges[badge.id] = _public_badge(
                registry, achievement, badge, taken={each.slug for each in public_badges.values()}
            )
    return public_badges


def _public_badge(registry: Registry, achievement: Achievement, badge: Badge, taken: set[str]) -> PublicBadge:
    label, slug = public_text(badge.label), badge_slug(badge.label)
    source = registry.sources.get(achievement.slug)
    # The site's catalogue has no descriptions.
    counts = source.description if source and not source.rule else achievement.name
    description = badge.description or achievement.description or counts
    return PublicBadge(
        slug=slug if slug and slug not in taken else f"{slug}_{badge.id}",
        label=label,
        achievement=public_text(achievement.slug),
        title=(public_text(badge.title) if label == badge.label else label) or f"Badge {badge.id}",
        description=public_text(description),
        unit=Unit(*map(public_text, registry.programme.unit_of(achievement.slug))),
        ladder=badge.ladder,
        achievement_id=achievement.id,
        has_siblings=len(achievement.badges) > 1,
    )


def _newest_first(medals: list[Medal]) -> list[Medal]:
    highest_first = sorted(medals, key=lambda medal: medal.tier.height, reverse=True)
    return sorted(highest_first, key=lambda medal: medal.earned_on, reverse=True)  # no tuple for each


def _tally(medals: Iterable[Medal]) -> dict[str, int]:
    ranks = [medal.tier.rank for medal in medals]
    return {rank: ranks.count(rank) for rank in RANKS}
