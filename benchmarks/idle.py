"""Dagster's fixed cost: a job with a release's steps and checks, which do nothing."""

import json
import sys
from pathlib import Path

import dagster as dg


def _asset(name: str, deps: list[str], checks: list[str]) -> dg.AssetsDefinition:
    @dg.asset(name=name, deps=deps, check_specs=[dg.AssetCheckSpec(each, asset=name) for each in checks])
    def nothing() -> dg.MaterializeResult:
        return dg.MaterializeResult(
            check_results=[dg.AssetCheckResult(check_name=each, passed=True) for each in checks]
        )

    return nothing


def run_job(steps: list[tuple[str, list[str], list[str]]], home: Path) -> None:
    """Run it, each step given by its name, the steps before it and its checks."""
    home.mkdir(parents=True, exist_ok=True)
    quiet = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
    # With the event log that a command has, or that alone would decide the comparison.
    ours = {"module": "achievements_pipeline.orchestration.eventlog", "class": "ConnectedEventLog"}
    event_log = ours | {"config": {"base_dir": f"{home}/history/runs"}}
    with dg.DagsterInstance.local_temp(
        str(home), overrides={"event_log_storage": event_log, "telemetry": {"enabled": False}}
    ) as instance:
        dg.materialize([_asset(*step) for step in steps], instance=instance, run_config=quiet)


if __name__ == "__main__":
    run_job(json.loads(Path(sys.argv[1]).read_text())["steps"], Path(sys.argv[2]))
