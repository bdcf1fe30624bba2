"""Works out from a run's tags who or what started it. With no login, tags are the client's claims."""

from collections.abc import Mapping

import dagster as dg

from achievements_pipeline.engine.journal.origin import Origin, Starter, Trigger
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.text import printable

TRIGGER_TAG = "achievements/trigger"
ACTOR_TAG = "achievements/actor"
SURGE_TAG = "achievements/surge"
RELEASE_JOB = "release_tasks"


def started_by(tags: Mapping[str, str]) -> Starter:
    """Name what started a run. A re-execution inherits its parent's tags, so the order matters."""
    if "dagster/from_ui" in tags:
        return "ui"
    if "dagster/parent_run_id" in tags and "dagster/retry_number" not in tags:
        return "cli"
    if "dagster/schedule_name" in tags:
        return "schedule"
    if "dagster/sensor_name" in tags or "dagster/auto_materialize" in tags:
        return "sensor"
    return "cli"


def origin_of(run: dg.DagsterRun) -> Origin:
    """Return what the journal records of a run."""
    starter = started_by(run.tags)
    trigger: Trigger = "admin" if starter == "ui" else "command"
    is_cron = starter == "cli" and run.tags.get(TRIGGER_TAG) == "pipeline"
    if run.job_name == RELEASE_JOB or starter in ("schedule", "sensor") or is_cron:
        trigger = "pipeline"
    actor = "" if "dagster/parent_run_id" in run.tags else printable(run.tags.get(ACTOR_TAG, ""))
    return Origin(trigger, starter, actor, run.run_id)


def require_person(run: dg.DagsterRun) -> None:
    """Refuse to take anything away in a run that no person started."""
    if origin_of(run).trigger == "pipeline" or "dagster/retry_number" in run.tags:
        raise PipelineError(f"{run.job_name} takes things away, so a person must start it, not automation.")
