"""Cancels a launch whose twin is already waiting or running.

This only saves work. The database's locks and unique index are what keep two runs from granting twice.
"""

import hashlib
import json
from datetime import timedelta
from pathlib import Path
from typing import Any

import dagster as dg
from filelock import FileLock

from achievements_pipeline.orchestration.provenance import started_by
from achievements_pipeline.store.columns import now

WORK_TAG = "achievements/work"
TWIN_TAG = "achievements/duplicate_of"

_WAITING = [dg.DagsterRunStatus.QUEUED, dg.DagsterRunStatus.STARTING]
_PRESUMED_DEAD = timedelta(hours=6)


def _without_defaults(value: Any) -> Any:
    """Drop empty options, so that the Launchpad's spelt-out defaults equal no configuration at all."""
    if isinstance(value, dict):
        return {key: kept for key, item in value.items() if (kept := _without_defaults(item))}
    return sorted(value, key=str) if isinstance(value, list) else value


def _work(run: dg.DagsterRun, steps: list[str]) -> str:
    options = _without_defaults({part: run.run_config.get(part) for part in ("resources", "ops")})
    described = json.dumps([run.job_name, options, sorted(steps)], sort_keys=True, default=str)
    return hashlib.sha256(described.encode()).hexdigest()[:16]


class DebouncingRunCoordinator(dg.QueuedRunCoordinator):
    """Dagster's queue, in which the same job with the same options is present only once."""

    def submit_run(self, context: dg.SubmitRunContext) -> dg.DagsterRun:
        instance, run = self._instance, context.dagster_run
        plan = instance.get_execution_plan_snapshot(run.execution_plan_snapshot_id or "")
        work = _work(run, list(plan.step_keys_to_execute or ()) if plan else [])
        # A twin that has started may have read older data, and automation would not come back to try again.
        is_automated = started_by(run.tags) in ("schedule", "sensor")
        statuses = _WAITING if is_automated else [*_WAITING, dg.DagsterRunStatus.STARTED]
        twins = dg.RunsFilter(tags={WORK_TAG: work}, statuses=statuses, created_after=now() - _PRESUMED_DEAD)

        # Without the lock, two launches at once each see no twin.
        with FileLock(Path(instance.root_directory) / ".debounce.lock"):
            first = next((twin for twin in instance.get_runs(twins) if twin.run_id != run.run_id), None)
            if first is None:
                instance.add_run_tags(run.run_id, {WORK_TAG: work})
                return super().submit_run(context)
        instance.add_run_tags(run.run_id, {TWIN_TAG: first.run_id})
        instance.report_run_canceled(
            run,
            f"Nothing was done: run {first.run_id} is already doing this work. "
            "If that run has died, terminate it and launch again.",
        )
        return instance.get_run_by_id(run.run_id) or run
