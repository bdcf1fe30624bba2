"""The options of a run, given once in the Launchpad. Each is empty by default, and then the settings hold."""

from pathlib import Path
from typing import Any

import dagster as dg
from pydantic import BaseModel, Field, PrivateAttr

from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.errors import UsageError
from achievements_pipeline.readers.inputs import Inputs
from achievements_pipeline.settings import FILE_SETTINGS, Settings, anchored_repository

SOURCES_HELP = (
    "Slugs such as code-commits: each asset in the group grants is one. "
    "Empty means all but the settings' skip_sources."
)
_APPLY_HELP = "Make the changes. Without this, the run is a preview and writes nothing."


def described(*options: type[BaseModel]) -> str:
    """List options with their help, as markdown for a job's page."""
    fields = (item for model in options for item in model.model_fields.items())
    return "\n".join(f"- `{name}`: {field.description}" for name, field in fields)


class ReleaseOptions(dg.ConfigurableResource[None]):
    """What a release reads. On the site's database it reads nothing, and these stay empty."""

    repositories: list[str] = Field(
        default=[],
        description="Absolute paths or URLs, in place of the settings' list. "
        "Dagster records them, so a URL with a password belongs in the settings.",
    )
    reviews: str = Field(
        default="", description="The absolute path of a CSV file of reviews, in place of the settings'."
    )
    posts: str = Field(
        default="", description="The absolute path of a CSV file of posts, in place of the settings'."
    )

    _inputs: Inputs | None = PrivateAttr(None)

    @property
    def names_input(self) -> bool:
        """Whether this run is given a repository or a file of its own."""
        return any(getattr(self, name) for name in ("repositories", *FILE_SETTINGS))

    def inputs(self, settings: Settings) -> Inputs:
        """Return what this run reads: the same object for all the steps that share this process."""
        if self._inputs is None:
            named = [anchored_repository(at, Path.cwd()) for at in self.repositories]
            files = {name: getattr(self, name) for name in FILE_SETTINGS}
            self._inputs = Inputs(settings, named or settings.repositories, files)
        return self._inputs


class BackfillOptions(dg.ConfigurableResource[None]):
    """How a backfill sweeps. It only ever adds."""

    sources: list[str] = Field(default=[], description=SOURCES_HELP)
    batch_size: int = Field(
        default=0, ge=0, description="Grants written in one transaction. 0 means the settings' batch_size."
    )
    run_async: bool = Field(
        default=False,
        description="Write the grants, and leave their badges to the sensor award_waiting_pairs.",
    )


def checked_backfill_options(registry: Registry) -> dg.ResourceDefinition:
    """Make the resource. Dagster applies its check while it plans, so a wrong option starts no run at all."""

    def check(config: dict[str, Any]) -> dict[str, Any]:
        if config["batch_size"] < 0:
            raise dg.DagsterInvalidInvocationError(
                "batch_size must be at least 1, or 0 for the settings' own."
            )
        try:
            registry.chosen(config["sources"])
        except UsageError as error:  # the UI would bury any but Dagster's own error under one of its own
            raise dg.DagsterInvalidInvocationError(str(error)) from None
        return config

    schema = BackfillOptions.to_config_schema().as_field()
    plain = dg.ResourceDefinition(lambda context: BackfillOptions(**context.resource_config), schema)
    return plain.configured(check, config_schema=schema)


class RecalculateOptions(dg.Config):
    """Whose badges to recalculate."""

    member: Any = Field(default="", description="An id, an address or a name. Empty means everyone.")
    achievement: str = Field(default="", description="A slug such as code-commits. Empty means all.")
    dry_run: bool = Field(default=False, description="Show who would gain or lose what, and write nothing.")


class ReconcilePreviewOptions(dg.Config):
    """What to reconcile."""

    sources: list[str] = Field(default=[], description=SOURCES_HELP)
    members: list[Any] = Field(default=[], description="Ids, addresses or names. Empty means everyone.")
    allow_empty: bool = Field(
        default=False, description="Go on with a source that gave nothing, and remove all its grants."
    )
    allow_shrink: bool = Field(
        default=False, description="Go on with a source that would lose over a quarter of its grants."
    )


class ReconcileRunOptions(ReconcilePreviewOptions):
    """What to reconcile, and whether for real."""

    apply: bool = Field(default=False, description=_APPLY_HELP)


class UndoPreviewOptions(dg.Config):
    """What to undo."""

    run: Any = Field(
        default="last",
        description="A run's id, as this UI or `achievements log` shows it, or last for the newest run "
        "that added anything.",
    )


class UndoOptions(UndoPreviewOptions):
    """What to undo, and whether for real."""

    apply: bool = Field(default=False, description=_APPLY_HELP)
