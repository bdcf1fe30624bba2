"""Sets up the Dagster instance that the commands, the UI and the daemon share."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

import dagster as dg
from filelock import FileLock

from achievements_pipeline.errors import PipelineError
from achievements_pipeline.settings import Settings
from achievements_pipeline.store.failures import describe_failure

_SQLITE_STORAGE = ("history", "schedules")


def instance_variables(settings: Settings) -> dict[str, str]:
    """Return the variables that point any Dagster process at the instance."""
    variables = {"DAGSTER_HOME": str(settings.dagster_home), "DAGSTER_DISABLE_TELEMETRY": "1"}
    if settings.dagster_storage_url:
        variables["DAGSTER_POSTGRES_URL"] = re.sub(
            r"^[\w+]+://", "postgresql+psycopg2://", settings.dagster_storage_url
        )
    return variables


def open_instance(settings: Settings) -> dg.DagsterInstance:
    """Open the instance, creating it if need be. A configuration in someone's own DAGSTER_HOME is kept."""
    home = settings.dagster_home
    os.environ.update(instance_variables(settings))
    template = (
        files(__package__)
        / "instances"
        / ("postgres.yaml" if settings.dagster_storage_url else "sqlite.yaml")
    )
    config, half_made = home / "dagster.yaml", home / ".being-created"
    try:
        # Dagster creates its storage with no lock and in several transactions.
        with FileLock(home / ".lock"):
            is_ours = home == settings.home / "dagster"
            if not config.exists() or (is_ours and config.read_bytes() != template.read_bytes()):
                config.with_suffix(".new").write_bytes(template.read_bytes())
                config.with_suffix(".new").replace(config)
            if half_made.exists():
                for folder in _SQLITE_STORAGE:
                    shutil.rmtree(home / folder, ignore_errors=True)
            if not any((home / folder).exists() for folder in _SQLITE_STORAGE):
                half_made.touch()
            instance = _load(
                home,
                is_plain=not settings.dagster_storage_url and config.read_bytes() == template.read_bytes(),
            )
            instance.get_runs_count()
            instance.all_instigator_state()
            instance.event_log_storage.get_maximum_record_id()
            half_made.unlink(missing_ok=True)
    except Exception as error:
        raise PipelineError(
            f"Cannot open Dagster's storage for {home} ({describe_failure(error.__cause__ or error)}); "
            "check that folder and dagster_storage_url."
        ) from error
    return instance


def _load(home: Path, *, is_plain: bool) -> dg.DagsterInstance:
    """Only our own configuration for SQLite says where the event log is."""
    if not is_plain:
        return dg.DagsterInstance.from_config(str(home))
    event_log = {
        "module": f"{__package__}.eventlog",
        "class": "ConnectedEventLog",
        "config": {"base_dir": str(home / "history" / "runs")},
    }
    return dg.DagsterInstance.local_temp(str(home), overrides={"event_log_storage": event_log})


@contextmanager
def borrowed_instance(settings: Settings) -> Iterator[dg.DagsterInstance]:
    """Open the instance for a block, and leave the environment as it was: the caller may have others."""
    before = {name: os.environ.get(name) for name in instance_variables(settings)}
    try:
        with open_instance(settings) as instance:
            yield instance
    finally:
        for name, value in before.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value
