"""A programme: all that a community's members can earn, as a value that the settings give."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from achievements_pipeline.rules.catalogue import Achievement, Badge, Catalogue
from achievements_pipeline.rules.declared.rule import Rule


class Unit(NamedTuple):
    """What one grant stands for."""

    singular: str
    plural: str


CONTRIBUTION = Unit("contribution", "contributions")


@dataclass(frozen=True)
class Declaration:
    """An achievement with its one badge, as a new database starts with it."""

    slug: str
    name: str
    description: str
    badge: str
    """The badge's label."""
    ranks: tuple[int, ...]
    """Rising thresholds, from bronze up."""
    unit: Unit = CONTRIBUTION
    icon: str = ""
    image: Path | None = None
    rule: Rule | None = None
    """None keeps the built-in source, if there is one."""
    given: frozenset[str] = frozenset()
    """The keys that the settings give it."""
    written: str = ""
    """What the settings say of it, as JSON. Empty for a built-in one that they do not declare."""
    is_withdrawn: bool = False
    """The settings declared it once. Its grants keep their dates and words, and it gives no more."""

    @property
    def is_declared(self) -> bool:
        """Whether today's settings declare it."""
        return bool(self.written) and not self.is_withdrawn

    def badge_in(self, achievement: Achievement) -> Badge | None:
        """Find its badge among those that a database has for its achievement."""
        labelled = (badge for badge in achievement.badges if badge.label == self.badge)
        return next(labelled, achievement.badges[0] if achievement.badges else None)

    def wording(self, achievement: Achievement) -> Achievement:
        """Put into a stored achievement the words that were declared for it."""
        is_titled = "title" in self.given or ("from" in self.given and self.badge == self.slug)
        words: dict[str, Any] = {"name": self.name} if is_titled else {}
        if {"description", "from"} & self.given:
            words["description"] = self.description
        own = self.badge_in(achievement)
        badges = tuple(replace(badge, **words) if badge is own else badge for badge in achievement.badges)
        return replace(achievement, badges=badges, **words)


@dataclass(frozen=True)
class Programme:
    """What can be earned. Once a database holds it, people may change it there, which `Catalogue` shows."""

    declarations: tuple[Declaration, ...]
    skipped: tuple[str, ...] = ()
    """The achievements whose sources run only when they are named, as the settings spell them."""
    file: Path | None = None
    """The settings file that declares some of them."""
    order: tuple[str, ...] = ()
    """The declared slugs as the settings list them, which is how they are shown."""

    @property
    def declared(self) -> dict[str, Declaration]:
        """Those that the settings declare, by slug."""
        return {each.slug: each for each in self.declarations if each.is_declared}

    @property
    def rules(self) -> dict[str, Rule]:
        """The declared rules, by slug."""
        return {slug: each.rule for slug, each in self.declared.items() if each.rule}

    def get(self, slug: str) -> Declaration | None:
        """Return the declaration with this slug, if there is one."""
        return next((each for each in self.declarations if each.slug == slug), None)

    def unit_of(self, achievement: str) -> Unit:
        """Name what an achievement counts."""
        return declaration.unit if (declaration := self.get(achievement)) else CONTRIBUTION

    def wording(self, catalogue: Catalogue) -> Catalogue:
        """Return the catalogue in the community's words, which need no release to take effect."""
        return Catalogue(
            tuple(own.wording(a) if (own := self.get(a.slug)) else a for a in catalogue.achievements)
        )
