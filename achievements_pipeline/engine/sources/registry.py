"""The sources of one community. Each gets an asset, a `--source` value and a place in every sweep."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from achievements_pipeline.boost.sources import BUILT_IN
from achievements_pipeline.engine.catalogue import programme_in
from achievements_pipeline.engine.sources.declared import declared_source
from achievements_pipeline.engine.sources.evidence import Finder, Source
from achievements_pipeline.errors import UsageError
from achievements_pipeline.rules.catalogue import normal_slug
from achievements_pipeline.rules.from_settings import programme_of
from achievements_pipeline.rules.programme import Programme
from achievements_pipeline.settings import Settings
from achievements_pipeline.store.database import Database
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
    withdrawn: Mapping[str, Source] = field(default_factory=dict)
    """The sources of declarations that were taken out. They date old grants, and give no new ones."""

    @staticmethod
    def of(settings: Settings) -> "Registry":
        """Build the registry for these settings."""
        programme = programme_of(settings)
        sources = {
            slug: each for slug, each in SOURCES.items() if programme.get(slug) or each not in BUILT_IN
        }
        for slug, declaration in programme.declared.items():
            if (rule := declaration.rule) and rule.kind == "hand":
                sources.pop(slug, None)
            elif rule:
                sources[slug] = declared_source(declaration, rule, settings.sql_timeout_seconds)
        return Registry(programme, sources)

    def within(self, db: Database) -> "Registry":
        """Return the registry as this database knows it, for the questions that only read."""
        programme = programme_in(db, self.programme)
        withdrawn = {
            each.slug: declared_source(each, each.rule, 0)
            for each in programme.declarations
            if each.is_withdrawn and each.rule and each.rule.kind not in ("sql", "hand")
        }
        return Registry(programme, self.sources, withdrawn)

    def behind(self, slug: str) -> Source | None:
        """Return the source that an achievement's automatic grants came from, if it has or had one."""
        return self.sources.get(slug) or self.sources.get(normal_slug(slug)) or self.withdrawn.get(slug)

    def find(self, typed: str) -> Source:
        """Return the source that a person means."""
        if found := self.sources.get(normal_slug(typed)):
            return found
        if self._is_by_hand(typed):
            raise UsageError(f"{normal_slug(typed)} has no source: only `achievements grant` gives it.")
        raise UsageError(
            f"There is no source {printable(typed)}{did_you_mean(typed, self.sources)}; "
            f"choose from {', '.join(self.sources)}."
        )

    def chosen(self, named: Iterable[str] = ()) -> list[Source]:
        """Return the named sources or, when none is named, all but those that the settings skip."""
        wanted = {self.find(slug).slug for slug in named} or self.sources.keys() - {
            self.find(slug).slug for slug in self.programme.skipped if not self._is_by_hand(slug)
        }
        return [each for each in self.sources.values() if each.slug in wanted]

    def _is_by_hand(self, typed: str) -> bool:
        rule = self.programme.rules.get(normal_slug(typed))
        return rule is not None and rule.kind == "hand"
