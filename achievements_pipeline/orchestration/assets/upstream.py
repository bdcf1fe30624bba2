"""The upstream assets. Standalone they read git and CSV files; on the site they only observe."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

import dagster as dg

from achievements_pipeline.engine.invalidations import find_members
from achievements_pipeline.engine.sources.readiness import reading_failure
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.orchestration.assets import checks
from achievements_pipeline.orchestration.options import ReleaseOptions
from achievements_pipeline.orchestration.step import FINAL_ASSET, Pipeline, Step
from achievements_pipeline.pipeline import (
    BrokenFileError,
    read_commits,
    read_file,
    read_libraries,
)
from achievements_pipeline.readers import SITE_READS_NOTHING
from achievements_pipeline.readers.files.kinds import FILE_KINDS
from achievements_pipeline.readers.inputs import Inputs, reader
from achievements_pipeline.readers.upstreams import note_unreadable, record_reading
from achievements_pipeline.rules.declared.kinds import READERS
from achievements_pipeline.store.inputs import unreadable

Read = Callable[[Step, Inputs], Sequence[str]]
"""Fills an upstream's tables, and returns the warnings."""

_MOST_NAMED = 5


def upstream_asset(
    name: str, description: str | None, *, deps: Sequence[str] = (), kind: str, optional: bool
) -> Callable[[Read], dg.AssetsDefinition]:
    """Make an asset of a step that reads. Standalone, an optional upstream may be empty without a warning."""

    def define(read: Read) -> dg.AssetsDefinition:
        @dg.asset(
            name=name,
            deps=deps,
            description=description,
            group_name="upstream",
            kinds={kind},
            check_specs=checks.specs(name, checks.READ_CLEANLY, checks.NOT_SHRUNKEN),
            output_required=False,
        )
        def upstream(
            context: dg.AssetExecutionContext, pipeline: dg.ResourceParam[Pipeline], release: ReleaseOptions
        ) -> Iterator[checks.CheckedResult]:
            with pipeline.step(context) as step:
                if not step.db.host.reads_inputs and release.names_input:
                    raise PipelineError(SITE_READS_NOTHING)
                step.follow(pipeline.registry.programme)  # a slug that was renamed keeps what was read for it
                try:
                    warnings, error = (
                        list(read(step, release.inputs(step.settings))) if step.db.host.reads_inputs else [],
                        "",
                    )
                except BrokenFileError as broken:
                    if not step.runs(FINAL_ASSET):
                        raise
                    warnings, error = [], str(broken)  # the last step fails the run, after the sweep
                reading = record_reading(step.db, name, context.run.run_id, error)
                needs_git = (
                    release.repositories or step.settings.repositories or not step.settings.achievements
                )
                may_be_empty = step.db.host.reads_inputs and (optional or not needs_git)
                size = checks.size_findings(name, reading, may_be_empty=may_be_empty)
                for warning in (*warnings, *size):
                    step.warn(warning)
                faults = [error] if error else _faults(step, name, pipeline.registry)
                # A job that sweeps fails in its last step instead, so that the others are not kept waiting.
                fails_here = (
                    faults
                    and not step.runs(FINAL_ASSET)
                    and not (name == "libraries" and step.runs("commits"))
                )
                if fails_here:
                    find_members(step.db, step.settings)
                    step.outcome.error = " ".join(faults)
            if not (error or fails_here):
                newest = {"newest": str(reading.newest)} if reading.newest else {}
                yield dg.MaterializeResult(
                    metadata={"dagster/row_count": reading.rows, "seconds": step.seconds} | newest
                )
            findings = {
                checks.READ_CLEANLY: list(dict.fromkeys([*faults, *warnings])),
                checks.NOT_SHRUNKEN: size,
            }
            yield from checks.results(findings, severe=checks.READ_CLEANLY if faults else "")
            if fails_here:
                raise dg.Failure(" ".join(faults))

        return upstream

    return define


def _faults(step: Step, asset: str, registry: Registry) -> list[str]:
    """List what an upstream was asked to read, and could not."""
    if asset in ("libraries", "commits") and (failure := " ".join(unreadable(step.db)[:_MOST_NAMED])):
        note_unreadable(step.db, step.origin.dagster_run_id, failure)
        return [failure]
    readers = (source for source in registry.chosen() if source.reads[:1] == (asset,))
    return list(filter(None, (reading_failure(step.db, source) for source in readers)))


@upstream_asset("libraries", read_libraries.__doc__, kind="git", optional=True)
def libraries(step: Step, inputs: Inputs) -> list[str]:
    return read_libraries(step.db, inputs, step.progress)


@upstream_asset("commits", read_commits.__doc__, deps=["libraries"], kind="git", optional=False)
def commits(step: Step, inputs: Inputs) -> list[str]:
    warnings = read_commits(step.db, inputs, step.progress)
    if not step.runs("authors"):  # or a backfill after `update_commits` would miss the newcomers
        find_members(step.db, step.settings)
    return warnings if step.runs("libraries") else inputs.survey.warnings + warnings


def authors_asset(*also_after: str) -> dg.AssetsDefinition:
    """Make the members' asset. It waits for what a forge knows of them."""
    description = "One row for each member: a person, under all the names and addresses that they have used."
    deps = ["commits", "libraries", *also_after]

    @upstream_asset("authors", description, deps=deps, kind="python", optional=False)
    def authors(step: Step, inputs: Inputs) -> list[str]:
        find_members(step.db, step.settings)
        return []

    return authors


def _file_asset(name: str) -> dg.AssetsDefinition:
    @upstream_asset(name, FILE_KINDS[name].description, deps=["authors"], kind="csv", optional=True)
    def file(step: Step, inputs: Inputs) -> list[str]:
        return read_file(step.db, inputs, name)

    return file


@cache
def declared_asset(name: str) -> dg.AssetsDefinition:
    """Make the asset of a reader that has work only where an achievement is declared from it."""
    read, after = reader(name), "commits" if "authors" in READERS[name].reads else "authors"

    @upstream_asset(name, read.__doc__, deps=[after], kind=READERS[name].icon, optional=True)
    def declared(step: Step, inputs: Inputs) -> list[str]:
        warnings = read(step.db, inputs, step.progress)
        if after == "authors" or not step.runs("authors"):
            find_members(step.db, step.settings)
        return warnings

    return declared


authors = authors_asset()
UPSTREAM_ASSETS = (libraries, commits, authors, *map(_file_asset, FILE_KINDS))
