"""The asset that ends every sweep, and turns its grants into badges."""

from collections.abc import Iterator, Sequence
from typing import Any

import dagster as dg

from achievements_pipeline.engine.badges.pending import count_pending
from achievements_pipeline.engine.badges.plan import Recalculation
from achievements_pipeline.engine.journal.read_runs import LogEntry, read_log
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.orchestration import markdown
from achievements_pipeline.orchestration.assets import checks
from achievements_pipeline.orchestration.assets.backfill import sweep
from achievements_pipeline.orchestration.assets.verdict import end_run
from achievements_pipeline.orchestration.options import BackfillOptions
from achievements_pipeline.orchestration.provenance import SURGE_TAG
from achievements_pipeline.orchestration.step import FINAL_ASSET, REPORT_ASSET, Pipeline, Step
from achievements_pipeline.pipeline import award_badges
from achievements_pipeline.queries.health import disagreeing_pairs, stale_grants, surge
from achievements_pipeline.readers.upstreams import reading_errors

_CHECKS = checks.specs(FINAL_ASSET, checks.NO_STALE_GRANTS, checks.BADGES_AGREE)
_OUTPUTS = ["result", *(spec.get_python_identifier() for spec in _CHECKS)]
_DESCRIPTION = (
    "One row for each rank that a member has earned.\n\n"
    "Collects the pairs whose grants changed, and recalculates only those. It awards and never revokes."
)


def final_asset(sources: Sequence[str]) -> dg.AssetsDefinition:
    """Make the asset. It is a graph, because only a fan-in runs although some of its inputs gave nothing."""

    def compose(**swept: Any) -> dict[str, Any]:
        return dict(zip(_OUTPUTS, badge_step([begin_badge_step(), *swept.values()]), strict=True))

    return dg.graph_asset(
        name=FINAL_ASSET,
        description=_DESCRIPTION,
        ins={name: dg.AssetIn(dagster_type=dg.Nothing) for name in sources},
        group_name="badges",
        kinds={"sql"},
        check_specs=_CHECKS,
    )(compose)


@dg.op(out=dg.Out(dg.Nothing))
def begin_badge_step() -> None:
    """Lets the badge step run even if no source gave anything."""


@dg.op(ins={"swept": dg.In(dg.Nothing)}, out={name: dg.Out(dg.Nothing) for name in _OUTPUTS})
def badge_step(
    context: dg.OpExecutionContext, pipeline: dg.ResourceParam[Pipeline], backfill: BackfillOptions
) -> Iterator[dg.Output[None] | dg.AssetCheckResult]:
    """Award what the pending pairs have earned, and check the result."""
    registry = pipeline.registry
    with pipeline.step(context, name=FINAL_ASSET) as step:
        step.follow(registry.programme)
        for ignored in step.db.host.ignored(registry.programme):
            step.warn(ignored)
        entries = _entries(step, pipeline, backfill)
        awarded = Recalculation() if backfill.run_async else award_badges(step.db, registry, step.origin)
        seconds = step.seconds
        if not backfill.run_async:
            step.hand_over(awarded)
        findings = _findings(step, registry, entries)
        for finding in (each for found in findings.values() for each in found):
            step.warn(finding)
        if unusual := surge(step.db, entries):
            step.warn(unusual)
            context.instance.add_run_tags(context.run.run_id, {SURGE_TAG: unusual})
        metadata: dict[str, Any] = {
            "sources": _sources_table(entries),
            "grants_added": sum(entry.added for entry in entries),
            "pairs_recalculated": awarded.pairs,
            "ranks_awarded": len(awarded.changes),
            "pairs_waiting": count_pending(step.db),
            "seconds": seconds,
            "engine_seconds": round(seconds + sum(entry.seconds for entry in entries), 3),
        }
        yield dg.Output(None, metadata=metadata)
        yield from checks.results(findings)
        if not step.runs(REPORT_ASSET):
            end_run(step, registry, backfill, with_pages=REPORT_ASSET in pipeline.added_assets)


def _entries(step: Step, pipeline: Pipeline, backfill: BackfillOptions) -> list[LogEntry]:
    """Read this run's log, and sweep the sources that had no step: their file is broken, or they are new."""
    run_id = step.origin.dagster_run_id
    entries = read_log(step.db, dagster_run_id=run_id)[::-1]
    logged = {entry.source for entry in entries}
    for source in pipeline.registry.chosen(backfill.sources):
        is_broken = step.runs(source.asset_name) and reading_errors(step.db, run_id, source.reads)
        if source.slug not in logged and (is_broken or source.asset_name in pipeline.added_assets):
            entries += filter(None, [sweep(step, source, backfill)])
    return entries


def _findings(step: Step, registry: Registry, entries: Sequence[LogEntry]) -> dict[str, list[str]]:
    """The checks speak of every source, or a backfill of one would clear what is known of the others."""
    slugs = dict.fromkeys([*(entry.source for entry in entries), *(each.slug for each in registry.chosen())])
    failed = {entry.source for entry in entries if entry.problem}
    stale = stale_grants(step.db, registry, (slug for slug in slugs if slug not in failed))
    return {
        checks.NO_STALE_GRANTS: checks.stale_findings(stale),
        checks.BADGES_AGREE: checks.disagreement_findings(disagreeing_pairs(step.db)),
    }


def _sources_table(entries: Sequence[LogEntry]) -> dg.MarkdownMetadataValue:
    return markdown.table(
        ("Source", "Status", "Grants added", "Members changed", "Seconds", "Problem"),
        ((e.source, e.status, e.added, e.members_changed, f"{e.seconds:.2f}", e.problem) for e in entries),
    )
