"""What one release reads, and the reader of each kind of declared work."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

from achievements_pipeline.readers import Progress
from achievements_pipeline.readers.git.survey import Survey, survey_repositories
from achievements_pipeline.rules.declared.kinds import KINDS, READERS
from achievements_pipeline.rules.declared.rule import Rule
from achievements_pipeline.rules.from_settings import programme_of
from achievements_pipeline.settings import Settings
from achievements_pipeline.store.database import Database


@dataclass
class Inputs:
    """What one release reads."""

    settings: Settings
    repositories: Sequence[str]
    files: Mapping[str, str | Path | None] = field(default_factory=dict)
    """By kind, the CSV files that take the place of the settings'."""
    opened: Survey | None = None

    @property
    def survey(self) -> Survey:
        """The repositories, opened once for all the steps in this process."""
        if self.opened is None:
            self.opened = survey_repositories(self.repositories, self.settings)
        return self.opened

    def rules(self, kind: str) -> dict[str, Rule]:
        """Return the declared rules of one kind, by slug."""
        return {slug: rule for slug, rule in programme_of(self.settings).rules.items() if rule.kind == kind}


Reader = Callable[[Database, Inputs, Progress], list[str]]
"""Stores what is new in one kind of input, and returns the warnings."""


def reader(asset: str) -> Reader:
    """Import an asset's reader. Some are slow to import, so that waits until one is needed."""
    read: Reader = import_module(f"{__package__}.{READERS[asset].reader}").read
    return read


def assets_to_read(settings: Settings) -> list[str]:
    """List the readers' assets that the declarations need. Forges come first: they tell who is who."""
    kinds = {rule.kind for rule in programme_of(settings).rules.values()}
    needed = {KINDS[kind].reads[0] for kind in kinds if KINDS[kind].reader}
    return sorted(
        (name for name in READERS if name in needed), key=lambda name: "authors" not in READERS[name].reads
    )
