"""Runs a job in this process, recorded in the shared instance, for the command line."""

import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import dagster as dg

from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.orchestration.build import build_definitions
from achievements_pipeline.orchestration.instance import borrowed_instance
from achievements_pipeline.orchestration.listening import Listener
from achievements_pipeline.orchestration.provenance import ACTOR_TAG, TRIGGER_TAG
from achievements_pipeline.settings import Settings
from achievements_pipeline.text import printable, without_secrets

_SECONDS_OF_SILENCE = 90  # the daemon beats every 30 s; Dagster's own verdict waits half an hour
_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


@dataclass(frozen=True)
class Finished:
    """How a run ended."""

    failure: str
    """Why it failed, or ''."""
    is_daemon_running: bool


def run_job(
    name: str,
    settings: Settings,
    listener: Listener,
    config: Mapping[str, Any],
    *,
    actor: str,
    automated: bool = False,
    sources: Collection[str] | None = None,
) -> Finished:
    """Run a job to its end. With `sources`, the other sources' steps are not started at all."""
    in_process = settings.model_copy(update={"executor": "in_process"})
    job = build_definitions(in_process, listener).resolve_job_def(name)
    left_out = {
        dg.AssetKey(s.asset_name)
        for s in Registry.of(settings).sources.values()
        if sources is not None and s.slug not in sources
    }
    with borrowed_instance(settings) as instance:
        result = job.execute_in_process(
            {**config, **_QUIET},
            instance=instance,
            raise_on_error=False,
            tags={ACTOR_TAG: actor} | ({TRIGGER_TAG: "pipeline"} if automated else {}),
            asset_selection=list(set(job.asset_layer.executable_asset_keys) - left_out) if left_out else None,
        )
        return Finished("" if result.success else _failure(result), _is_daemon_running(instance))


def _failure(result: dg.ExecuteInProcessResult) -> str:
    reasons = []
    for event in result.get_step_failure_events():
        data = event.step_failure_data
        foreseen = data.user_failure_data and data.user_failure_data.description
        error = data.error and (data.error.cause or data.error)
        reasons.append(
            foreseen or f"The step {event.step_key} failed: {error.message if error else 'no reason'}"
        )
    return (
        without_secrets(printable(" ".join(dict.fromkeys(reasons))))
        or f"The run {result.run_id} was interrupted."
    )


def _is_daemon_running(instance: dg.DagsterInstance) -> bool:
    heartbeat = instance.get_daemon_heartbeats().get("SENSOR")
    return heartbeat is not None and time.time() - heartbeat.timestamp < _SECONDS_OF_SILENCE
