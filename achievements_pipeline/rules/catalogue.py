"""Achievements, their badges and the badges' tiers, as a database holds them at one moment."""

from dataclasses import dataclass
from functools import cached_property

from achievements_pipeline.errors import UsageError
from achievements_pipeline.text import did_you_mean, printable

RANKS = ("bronze", "silver", "gold", "platinum", "diamond")


@dataclass(frozen=True)
class Tier:
    """The count at which a badge gives a rank. A changed threshold retires the tier and makes a new one."""

    id: int
    badge_id: int
    rank: str
    threshold: int
    is_active: bool = True

    @cached_property
    def height(self) -> int:
        """The rank as a number, from 1 for bronze."""
        return RANKS.index(self.rank) + 1


@dataclass(frozen=True)
class Badge:
    """A badge with all its tiers, retired ones too, from the lowest rank up."""

    id: int
    label: str
    description: str
    tiers: tuple[Tier, ...]
    name: str = ""
    """The title that a declaration gives it."""

    @cached_property
    def ladder(self) -> tuple[Tier, ...]:
        """The tiers that can be earned today."""
        return tuple(tier for tier in self.tiers if tier.is_active)

    @property
    def title(self) -> str:
        """Its declared title, else the label as words: "Commits Master"."""
        return self.name or self.label.replace("_", " ").title()


@dataclass(frozen=True)
class Achievement:
    """A kind of work. It may feed no badge, or several."""

    id: int
    slug: str
    name: str
    description: str
    badges: tuple[Badge, ...]

    @property
    def lock(self) -> str:
        """The lock that every writer of this achievement's grants and badges holds."""
        return f"achievement-{self.id}"


def normal_slug(typed: str) -> str:
    """Spell a slug as the catalogue does, whatever case and separators were typed."""
    return "-".join(typed.lower().replace("_", " ").split())


@dataclass(frozen=True)
class Catalogue:
    """Every achievement, in the order of their ids."""

    achievements: tuple[Achievement, ...]

    def get(self, slug: str) -> Achievement | None:
        """Return the achievement with this slug, if there is one. An admin may have spelt it `a_b`."""
        exact = (each for each in self.achievements if each.slug == slug)
        alike = (each for each in self.achievements if normal_slug(each.slug) == slug)
        return next(exact, None) or next(alike, None)

    def achievement(self, typed: str) -> Achievement:
        """Find the achievement that a person means by its slug, its name or the label of its badge."""
        known = {normal_slug(a.name): a for a in self.achievements}
        known |= {normal_slug(b.label): a for a in self.achievements for b in a.badges}
        known |= {normal_slug(a.slug): a for a in self.achievements}
        if found := known.get(normal_slug(typed)):
            return found
        slugs = [achievement.slug for achievement in self.achievements]
        raise UsageError(
            f"The catalogue has no achievement {printable(typed)}{did_you_mean(typed, slugs)}; "
            f"it has {', '.join(slugs)}."
        )

    def badge(self, typed: str) -> tuple[Achievement, Badge]:
        """Find the badge that a person means by its label, or by an achievement that has only one."""
        labelled = {normal_slug(b.label): (a, b) for a in self.achievements for b in a.badges}
        only = {normal_slug(a.slug): (a, a.badges[0]) for a in self.achievements if len(a.badges) == 1}
        if found := (only | labelled).get(normal_slug(typed)):
            return found
        labels = [badge.label for _, badge in labelled.values()]
        raise UsageError(
            f"The catalogue has no badge {printable(typed)}{did_you_mean(typed, labels)}; "
            f"it has {', '.join(labels)}."
        )
