"""The sources of one community. Each gets an asset, a `--source` value and a place in every sweep."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from achievements_pipeline.engine.sources.builtin import BUILT_IN
from achievements_pipeline.engine.sources.evidence import Finder, Source
from achievements_pipeline.errors import UsageError
from achievements_pipeline.rules.building import programme_of
from achievements_pipeline.rules.catalogue import normal_slug
from achievements_pipeline.rules.programme import Programme
from achievements_pipeline.settings import Settings
from achievements_pipeline.text import did_you_mean, printable

SOURCES: dict[str, Source] = {each.slug: each for each in BUILT_IN}
"""The sources that are written in Python. Only `Registry.of` reads this."""


def source(slug: str, *, reads: tuple[str, ...], points_at: str) -> Callable[[Finder], Finder]:
    """Add a function that gives (member, key, row, date) to every registry that is built from now on."""

    def register(find: Finder) -> Finder:
        SOURCES[slug] = Source.of(slug, find, reads=reads, points_at=points_at)
        return find

    return register


@dataclass(frozen=True)
class Registry:
    """A programme, and the sources that give its evidence, by slug."""

    programme: Programme
    sources: Mapping[str, Source]

    @staticmethod
    def of(settings: Settings) -> "Registry":
        """Build the registry for these settings."""
        return Registry(programme_of(settings), dict(SOURCES))

    def find(self, typed: str) -> Source:
        """Return the source that a person means."""
        if found := self.sources.get(normal_slug(typed)):
            return found
        raise UsageError(
            f"There is no source {printable(typed)}{did_you_mean(typed, self.sources)}; "
            f"choose from {', '.join(self.sources)}."
        )

    def chosen(self, named: Iterable[str] = ()) -> list[Source]:
        """Return the named sources or, when none is named, all but those that the settings skip."""
        wanted = {self.find(slug).slug for slug in named} or self.sources.keys() - {
            self.find(slug).slug for slug in self.programme.skipped
        }
        return [each for each in self.sources.values() if each.slug in wanted]
