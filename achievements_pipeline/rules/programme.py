"""A programme: all that a community's members can earn, as a value that the settings give."""

from dataclasses import dataclass
from typing import NamedTuple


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


@dataclass(frozen=True)
class Programme:
    """What can be earned. Once a database holds it, people may change it there, which `Catalogue` shows."""

    declarations: tuple[Declaration, ...]
    skipped: tuple[str, ...] = ()
    """The achievements whose sources run only when they are named, as the settings spell them."""

    def unit_of(self, achievement: str) -> Unit:
        """Name what an achievement counts."""
        return next((each.unit for each in self.declarations if each.slug == achievement), CONTRIBUTION)
