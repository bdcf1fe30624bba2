"""The upstream assets. Standalone they read git and CSV files; on the site they only observe."""

from collections.abc import Callable, Sequence
from pathlib import Path

import dagster as dg

from achievements_pipeline.errors import PipelineError
from achievements_pipeline.membership.invalidations import keeping_invalidations
from achievements_pipeline.orchestration.assets import checks
from achievements_pipeline.orchestration.assets.backfill import FINAL_ASSET
from achievements_pipeline.orchestration.options import ReleaseOptions
from achievements_pipeline.orchestration.step import Pipeline, Step
from achievements_pipeline.upstream import SITE_READS_NOTHING
from achievements_pipeline.upstream.files.kinds import FILE_KINDS
from achievements_pipeline.upstream.git.commits import import_commits
from achievements_pipeline.upstream.identity.resolving import import_members
from achievements_pipeline.upstream.libraries.importing import import_libraries
from achievements_pipeline.upstream.reading import record_reading

Reader = Callable[[Step, ReleaseOptions], Sequence[str]]
"""Fills an upstream's tables, and returns the warnings."""


class _BrokenFileError(PipelineError):
    """A CSV file's fault, which costs only the source that reads it."""


def in_this_run(step: Step, asset: str) -> bool:
    """Tell whether the run has a step for an asset."""
    return asset in {node.name for node in step.context.job_def.nodes}


def find_members(step: Step) -> None:
    """Give the signatures that a reader has just stored their members."""
    with keeping_invalidations(step.db):
        import_members(step.db, step.settings)


def upstream_asset(
    *, deps: Sequence[str] = (), kind: str, optional: bool
) -> Callable[[Reader], dg.AssetsDefinition]:
    """Make an asset of a reader. Standalone, an optional upstream may be empty without a warning."""

    def define(read: Reader) -> dg.AssetsDefinition:
        name = read.__name__

        @dg.asset(
            name=name,
            deps=deps,
            description=read.__doc__,
            group_name="upstream",
            kinds={kind},
            check_specs=checks.specs(name, checks.READ_CLEANLY, checks.NOT_SHRUNKEN),
        )
        def upstream(
            context: dg.AssetExecutionContext, pipeline: dg.ResourceParam[Pipeline], release: ReleaseOptions
        ) -> checks.CheckedResult:
            with pipeline.step(context) as step:
                if step.db.is_site and release.names_input:
                    raise PipelineError(SITE_READS_NOTHING)
                try:
                    warnings, error = [] if step.db.is_site else list(read(step, release)), ""
                except _BrokenFileError as broken:
                    if not in_this_run(step, FINAL_ASSET):
                        raise
                    warnings, error = [], str(broken)  # the final asset fails the run, after the sweep
                reading = record_reading(step.db, name, context.run.run_id, error)
                needs_git = (
                    release.repositories or step.settings.repositories or not step.settings.achievements
                )
                may_be_empty = not step.db.is_site and (optional or not needs_git)
                size = checks.size_findings(name, reading, may_be_empty=may_be_empty)
                for warning in (*warnings, *size):
                    step.warn(warning)
                return dg.MaterializeResult(
                    metadata={"dagster/row_count": reading.rows, "seconds": step.seconds}
                    | ({"newest": str(reading.newest)} if reading.newest else {}),
                    check_results=checks.results(
                        {checks.READ_CLEANLY: [error] if error else warnings, checks.NOT_SHRUNKEN: size}
                    ),
                )

        return upstream

    return define


@upstream_asset(kind="git", optional=True)
def libraries(step: Step, release: ReleaseOptions) -> list[str]:
    """One row for each library in each release, with its authors and maintainers from its metadata."""
    survey = release.survey(step.settings)
    return survey.warnings + import_libraries(step.db, survey, step.settings, step.progress)


@upstream_asset(deps=["libraries"], kind="git", optional=False)
def commits(step: Step, release: ReleaseOptions) -> list[str]:
    """One row for each repository, commit and credited author."""
    survey = release.survey(step.settings)
    warnings = import_commits(step.db, survey, step.settings, step.progress)
    if not in_this_run(step, "authors"):  # or a backfill after `update_commits` would miss the newcomers
        find_members(step)
    return warnings if in_this_run(step, "libraries") else survey.warnings + warnings


def authors_asset(*also_after: str) -> dg.AssetsDefinition:
    """Make the members' asset. No release merges two, so it waits for what a forge knows of them."""

    @upstream_asset(deps=["commits", "libraries", *also_after], kind="python", optional=False)
    def authors(step: Step, release: ReleaseOptions) -> list[str]:
        """One row for each member: a person, under all the names and addresses that they have used."""
        find_members(step)
        return []

    return authors


authors = authors_asset()


def _file_asset(name: str) -> dg.AssetsDefinition:
    def read(step: Step, release: ReleaseOptions) -> list[str]:
        if not (path := getattr(release, name) or getattr(step.settings, name)):
            return []
        try:
            with keeping_invalidations(step.db):
                return FILE_KINDS[name].load(step.db, Path(path).resolve(), step.settings)
        except PipelineError as error:
            raise _BrokenFileError(str(error)) from None

    read.__name__, read.__doc__ = name, FILE_KINDS[name].description
    return upstream_asset(deps=["authors"], kind="csv", optional=True)(read)


FILE_ASSETS = {name: _file_asset(name) for name in FILE_KINDS}
UPSTREAM_ASSETS = (libraries, commits, authors, *FILE_ASSETS.values())
