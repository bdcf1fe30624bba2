"""An asset for each source, and the final asset that turns their grants into badges."""

from collections.abc import Sequence
from typing import Any

import dagster as dg

from achievements_pipeline.engine.badges.awarding import award_pending
from achievements_pipeline.engine.badges.pending import count_pending
from achievements_pipeline.engine.badges.planning import Recalculation
from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.grants.backfill import backfill_source, not_in_catalogue
from achievements_pipeline.engine.journal.read_runs import LogEntry, read_log
from achievements_pipeline.engine.sources.evidence import Source
from achievements_pipeline.engine.sources.readiness import doubts
from achievements_pipeline.engine.tallying import keep_tallies
from achievements_pipeline.orchestration import markdown
from achievements_pipeline.orchestration.assets import checks
from achievements_pipeline.orchestration.options import BackfillOptions
from achievements_pipeline.orchestration.step import Pipeline, Step
from achievements_pipeline.rules.declared.fitness import ignored_on_site
from achievements_pipeline.tuning.catching_up import catch_up, unread
from achievements_pipeline.upstream.reading import reading_errors
from achievements_pipeline.views.health import disagreeing_pairs, stale_grants

FINAL_ASSET = "achievement_backfill"


def source_asset(source: Source) -> dg.AssetsDefinition:
    """Make a source's asset. It never raises for its source's sake: that would stop the badge step."""

    @dg.asset(
        name=source.asset_name,
        deps=source.reads,
        description=markdown.escaped(source.description) if source.rule else source.description,
        group_name="grants",
        kinds={"sql"},
    )
    def grants(
        context: dg.AssetExecutionContext, pipeline: dg.ResourceParam[Pipeline], backfill: BackfillOptions
    ) -> dg.MaterializeResult[None]:
        with pipeline.step(context) as step:
            if source.slug not in (s.slug for s in pipeline.registry.chosen(backfill.sources)):
                return dg.MaterializeResult(metadata={"status": "left out of this run"})
            step.follow(pipeline.registry.programme)
            if source.rule and unread(step.db, {source.slug: source.rule}):
                catch_up(step.db, step.settings, step.progress)
            entry = backfill_source(
                step.db,
                source,
                step.origin,
                batch_size=backfill.batch_size or step.settings.batch_size,
                left_to_sensor=backfill.run_async,
                upstream_error=" ".join(reading_errors(step.db, context.run.run_id, source.reads)),
                scope=", ".join([context.run.job_name, *backfill.sources, *["async"] * backfill.run_async]),
            )
            if entry is None:
                step.warn(not_in_catalogue(source))
                return dg.MaterializeResult(metadata={"status": "skipped: not in the catalogue"})
            step.hand_over(entry)
            if entry.problem:
                context.log.error(entry.problem)
            else:
                for doubt in doubts(step.db, source):
                    step.warn(doubt)
            counts = {"grants_added": entry.added, "members_changed": entry.members_changed}
            status = f"{entry.status}: {entry.problem}" if entry.problem else entry.status
            return dg.MaterializeResult(metadata={"status": status, **counts, "seconds": entry.seconds})

    return grants


def final_asset(sources: Sequence[Source]) -> dg.AssetsDefinition:
    """Make the asset that ends every sweep."""

    @dg.asset(
        name=FINAL_ASSET,
        deps=[source.asset_name for source in sources],
        group_name="badges",
        kinds={"sql"},
        check_specs=checks.specs(FINAL_ASSET, checks.NO_STALE_GRANTS, checks.BADGES_AGREE),
    )
    def achievement_backfill(
        context: dg.AssetExecutionContext, pipeline: dg.ResourceParam[Pipeline], backfill: BackfillOptions
    ) -> checks.CheckedResult:
        """One row for each rank that a member has earned.

        Collects the pairs whose grants changed, and recalculates only those. It awards and never revokes.
        If a source failed, the run fails here, after the other sources have got their badges.
        """
        with pipeline.step(context) as step:
            step.follow(pipeline.registry.programme)
            for ignored in ignored_on_site(pipeline.registry.programme) if step.db.is_site else ():
                step.warn(ignored)
            awarded = Recalculation() if backfill.run_async else award_pending(step.db, step.origin)
            seconds = step.seconds
            if not backfill.run_async:
                step.hand_over(awarded)
            keep_tallies(step.db, pipeline.registry)
            entries = read_log(step.db, dagster_run_id=context.run.run_id)[::-1]
            swept = (entry.source for entry in entries if not entry.problem)
            stale = checks.stale_findings(stale_grants(step.db, pipeline.registry, swept))
            disagreeing = checks.disagreement_findings(disagreeing_pairs(step.db))
            for finding in (*stale, *disagreeing):
                step.warn(finding)
            metadata: dict[str, Any] = {
                "sources": _sources_table(entries),
                "grants_added": sum(entry.added for entry in entries),
                "pairs_recalculated": awarded.pairs,
                "ranks_awarded": len(awarded.changes),
                "pairs_waiting": count_pending(step.db),
                "seconds": seconds,
                "engine_seconds": round(seconds + sum(entry.seconds for entry in entries), 3),
            }
            named = pipeline.registry.chosen(backfill.sources) if backfill.sources else []
            if problems := _problems(step, entries, named):
                raise dg.Failure(" ".join(problems), metadata=metadata)
            findings = {checks.NO_STALE_GRANTS: stale, checks.BADGES_AGREE: disagreeing}
            return dg.MaterializeResult(metadata=metadata, check_results=checks.results(findings))

    return achievement_backfill


def _sources_table(entries: Sequence[LogEntry]) -> dg.MarkdownMetadataValue:
    return markdown.table(
        ("Source", "Status", "Grants added", "Members changed", "Seconds", "Problem"),
        ((e.source, e.status, e.added, e.members_changed, f"{e.seconds:.2f}", e.problem) for e in entries),
    )


def _problems(step: Step, entries: Sequence[LogEntry], named: Sequence[Source]) -> list[str]:
    logged = {entry.problem for entry in entries}
    catalogue = load_catalogue(step.db)
    return [
        *(
            f"{entry.source} {'was refused' if entry.refusal else 'failed'}: {entry.problem}"
            for entry in entries
            if entry.problem
        ),
        *(error for error in reading_errors(step.db, step.origin.dagster_run_id) if error not in logged),
        *(not_in_catalogue(s) for s in named if not catalogue.get(s.slug)),
    ]
