"""The jobs that can take something away. As op jobs, they are out of the reach of "Materialize all"."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

import dagster as dg

from achievements_pipeline.engine.badges.revoking import recalculate as recalculate_pairs
from achievements_pipeline.engine.directory import Directory
from achievements_pipeline.engine.grants.backfill import not_in_catalogue
from achievements_pipeline.engine.grants.reconcile import (
    ReconcileOptions,
    Reconciliation,
    preview_reconcile,
    reconcile_source,
)
from achievements_pipeline.orchestration import markdown
from achievements_pipeline.orchestration.assets.report import refresh_pages
from achievements_pipeline.orchestration.options import RecalculateOptions, ReconcileRunOptions, described
from achievements_pipeline.orchestration.provenance import require_person
from achievements_pipeline.orchestration.step import Pipeline
from achievements_pipeline.rules.ranks import Kind
from achievements_pipeline.tuning.rehearsal import rehearsal

_MOST_LOSSES_SHOWN = 500


@dg.op
def recalculate(
    context: dg.OpExecutionContext, config: RecalculateOptions, pipeline: dg.ResourceParam[Pipeline]
) -> None:
    """Award the ranks that counts meet, and revoke those that they do not."""
    with pipeline.step(context) as step:
        require_person(context.run)
        step.follow(pipeline.registry.programme)
        member_id = Directory(step.db).find(config.member).id if config.member else None
        done = recalculate_pairs(step.db, step.origin, member_id=member_id, slug=config.achievement or None)
        step.hand_over(done)
        counts = {
            "pairs_recalculated": done.pairs,
            "ranks_awarded": len(done.gains),
            "ranks_revoked": len(done.losses),
        }
        context.add_output_metadata(counts | {"seconds": step.seconds} | refresh_pages(step))


@dg.job(
    description="Make badges agree with counts, for everyone or for one pair. It revokes too, so only a "
    f"person may start it.\n\n{described(RecalculateOptions)}"
)
def recalculate_badges() -> None:
    recalculate()


@dg.op
def reconcile(
    context: dg.OpExecutionContext, config: ReconcileRunOptions, pipeline: dg.ResourceParam[Pipeline]
) -> None:
    """Add the grants that the sources support, and remove those that they no longer do."""
    with pipeline.step(context, writable=config.apply) as step, ExitStack() as previewing:
        require_person(context.run)
        if config.apply:
            step.follow(pipeline.registry.programme)
        else:
            step.db, _ = previewing.enter_context(rehearsal(step.db, step.settings))
        directory = Directory(step.db)
        members = {directory.find(member).id for member in config.members} or None
        options = ReconcileOptions(members, config.allow_empty, config.allow_shrink, step.settings.batch_size)
        results: list[Reconciliation] = []
        problems: list[str] = []
        for source in pipeline.registry.chosen(config.sources):
            if config.apply:
                result = reconcile_source(step.db, source, step.origin, options)
            else:
                result = preview_reconcile(step.db, source, options)
            if result is None:
                (problems.append if config.sources else step.warn)(not_in_catalogue(source))
                continue
            results.append(result)
            step.hand_over(result)
            if result.error or result.refusal:
                verdict = "failed" if result.error else "is refused"
                problems.append(f"{source.slug} {verdict}: {result.error or result.refusal}")
        metadata = _tables(results, directory) | {"applied": config.apply}
        if config.apply:
            metadata |= refresh_pages(step)
        if problems:
            raise dg.Failure(" ".join(problems), metadata=metadata, allow_retries=False)
        context.add_output_metadata(metadata)


def _tables(results: Sequence[Reconciliation], directory: Directory) -> dict[str, Any]:
    losses = [
        (directory.members.get(change.member_id, change.member_id), result.achievement.slug, change.tier.rank)
        for result in results
        for change in result.changes
        if change.kind == Kind.LOST
    ]
    sources = ((r.achievement.slug, r.added, r.removed, r.error or r.refusal or r.why) for r in results)
    return {
        "sources": markdown.table(("Source", "Grants to add", "Grants to remove", "Problem"), sources),
        "ranks_lost": len(losses),
        "who_loses_what": markdown.table(("Member", "Achievement", "Rank"), losses[:_MOST_LOSSES_SHOWN]),
    }


@dg.job(
    description="Preview or apply a reconcile. It removes grants, so only a person may start it."
    f"\n\n{described(ReconcileRunOptions)}"
)
def reconcile_achievements() -> None:
    reconcile()
