"""Assembles the Definitions for one set of settings."""

from collections.abc import Collection

import dagster as dg

from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.errors import UsageError
from achievements_pipeline.orchestration import automation
from achievements_pipeline.orchestration.assets.backfill import source_asset, withdrawn_asset
from achievements_pipeline.orchestration.assets.badges import final_asset
from achievements_pipeline.orchestration.assets.decisions import decisions_asset
from achievements_pipeline.orchestration.assets.report import hall_of_fame
from achievements_pipeline.orchestration.assets.upstream import (
    UPSTREAM_ASSETS,
    authors,
    authors_asset,
    declared_asset,
)
from achievements_pipeline.orchestration.jobs.deliberate import (
    preview_reconcile,
    recalculate_badges,
    reconcile_achievements,
)
from achievements_pipeline.orchestration.jobs.unattended import asset_jobs, award_pending_badges
from achievements_pipeline.orchestration.jobs.undo import preview_undo, undo_run
from achievements_pipeline.orchestration.listener import Listener
from achievements_pipeline.orchestration.options import ReleaseOptions, checked_backfill_options
from achievements_pipeline.orchestration.step import REPORT_ASSET, Pipeline
from achievements_pipeline.rules.declared.kinds import READERS
from achievements_pipeline.settings import Settings


def asset_names(settings: Settings) -> list[str]:
    """List the assets that depend on the settings."""
    sources = Registry.of(settings).sources.values()
    read = {name for source in sources for name in source.reads} & READERS.keys()
    return sorted(
        [*read, *(source.asset_name for source in sources), *[REPORT_ASSET] * bool(settings.report_dir)]
    )


def build_definitions(
    settings: Settings, listener: Listener | None = None, launched_with: Collection[str] | None = None
) -> dg.Definitions:
    """Return the assets, jobs, schedule and sensors, with an asset for each source in the registry.

    A run reads the settings afresh, but has the steps of the process that launched it. `launched_with` gives
    that one's assets.
    """
    today = set(asset_names(settings))
    before = today if launched_with is None else set(launched_with)
    names = today | before
    pipeline = Pipeline(settings, listener, frozenset(today - before))
    sources = list(pipeline.registry.sources.values())
    withdrawn = sorted(before - today - {*READERS, REPORT_ASSET})
    upstreams = [
        *(
            authors_asset("forges") if each is authors and "forges" in names else each
            for each in UPSTREAM_ASSETS
        ),
        *(declared_asset(name) for name in READERS if name in names),
    ]
    read = [asset.key.to_user_string() for asset in upstreams]
    return dg.Definitions(
        assets=[
            *upstreams,
            decisions_asset(read),
            *map(source_asset, sources),
            *map(withdrawn_asset, withdrawn),
            final_asset([*(source.asset_name for source in sources), *withdrawn]),
            *[hall_of_fame] * (REPORT_ASSET in names),
            automation.release_completed,
        ],
        jobs=[
            *asset_jobs(read, sources, withdrawn, with_pages=REPORT_ASSET in names),
            award_pending_badges,
            recalculate_badges,
            *(preview_reconcile, reconcile_achievements),
            *(preview_undo, undo_run),
        ],
        schedules=[automation.weekly_release(settings)],
        sensors=[
            automation.backfill_after_release(settings),
            automation.award_waiting_pairs(settings),
            automation.watch_runs(settings),
        ],
        resources={
            "pipeline": pipeline,
            "release": ReleaseOptions(),
            "backfill": checked_backfill_options(pipeline.registry),
        },
        executor=_executor(settings),
    )


def _executor(settings: Settings) -> dg.ExecutorDefinition:
    if settings.executor == "in_process":
        return dg.in_process_executor  # a process for each step would cost ten times the work itself
    try:
        from dagster_celery import celery_executor
    except ImportError:
        raise UsageError('The Celery executor is not installed; run `pip install ".[celery]"`.') from None
    # A function, so that the broker's URL and its password stay out of the run's recorded configuration.
    broker = {"broker": settings.celery_broker_url, "backend": settings.celery_broker_url}
    return celery_executor.configured(lambda _: broker, name="celery", config_schema={})
