"""The schedule and the sensors. They start only the jobs in `jobs.adding`."""

from datetime import timedelta

import dagster as dg

from achievements_pipeline.engine.badges.pending import is_unattended
from achievements_pipeline.errors import PipelineError, UsageError
from achievements_pipeline.orchestration.cursor import LOOKED_AT, Sightings
from achievements_pipeline.orchestration.jobs.unattended import (
    BACKFILL_JOB,
    REFRESH_JOB,
    award_pending_badges,
)
from achievements_pipeline.orchestration.monitor import watch
from achievements_pipeline.orchestration.provenance import RELEASE_JOB
from achievements_pipeline.settings import Settings
from achievements_pipeline.store.columns import now
from achievements_pipeline.store.session import open_database

release_completed = dg.AssetSpec(
    "release_completed",
    group_name="other_pipelines",
    description="Optional: a release that another pipeline has finished.\n\nThat pipeline reports it with "
    "`POST /report_asset_materialization/release_completed`, and the sensor backfill_after_release sweeps. "
    "Where no other pipeline makes releases, this asset is never materialized, and that is no fault.",
)

_REPORTS = "reported releases"  # with a space, so that no job has this name
_RETRIES = 3
_PRESUMED_DEAD = timedelta(minutes=10)


def weekly_release(settings: Settings) -> dg.ScheduleDefinition:
    """Define the only schedule."""

    def evaluate() -> dg.RunRequest | dg.SkipReason:
        try:
            with open_database(settings.database, writable=False) as db:
                if not db.host.reads_inputs:
                    return dg.SkipReason(
                        "This is the site's database, and the site has its own weekly release."
                    )
        except PipelineError:
            pass  # the run creates the database, or fails where an operator will see it
        if not settings.names_input:
            return dg.SkipReason("The settings name no repository or file to read.")
        return dg.RunRequest()

    try:
        return dg.schedule(
            name="weekly_release",
            cron_schedule=settings.schedule,
            execution_timezone="UTC",
            job_name=RELEASE_JOB,
            default_status=dg.DefaultScheduleStatus.RUNNING,
            description="Runs a release on what the settings name. Idle on the site's database.",
        )(evaluate)
    except dg.DagsterInvalidDefinitionError:
        raise UsageError('The setting schedule is not a cron line; write it like "0 4 * * 1".') from None


def _successes(instance: dg.DagsterInstance, job: str) -> list[str]:
    succeeded = dg.RunsFilter(job_name=job, statuses=[dg.DagsterRunStatus.SUCCESS])
    last_to_end = instance.get_run_records(succeeded, limit=LOOKED_AT, order_by="update_timestamp")
    return [record.dagster_run.run_id[:13] for record in last_to_end]


def backfill_after_release(settings: Settings) -> dg.SensorDefinition:
    """Define the sensor that sweeps after a release that has not swept.

    It reads Dagster's records itself. Dagster's run-status sensor starts from its first tick and misses what
    came before, and one cursor over both kinds of release lets several that came together share a sweep.
    """
    release_jobs = {REFRESH_JOB, *settings.release_jobs} - {RELEASE_JOB}

    @dg.sensor(
        name="backfill_after_release",
        job_name=BACKFILL_JOB,
        minimum_interval_seconds=settings.sensor_interval_seconds,
        default_status=dg.DefaultSensorStatus.RUNNING,
        description="Starts a backfill when a release job succeeds, or release_completed is reported.",
    )
    def sensor(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        instance, seen = context.instance, Sightings(context.cursor)
        finished = {job for job in (*release_jobs, RELEASE_JOB) if seen.note(job, _successes(instance, job))}
        reports = instance.fetch_materializations(release_completed.key, LOOKED_AT).records
        # A release job that also reports the asset sweeps when it has succeeded, and not twice.
        from_outside = [str(r.timestamp) for r in reports if r.event_log_entry.job_name not in release_jobs]
        was_reported = seen.note(_REPORTS, from_outside)
        context.update_cursor(seen.cursor)

        if finished & release_jobs or was_reported:
            return dg.RunRequest(
                run_key=seen.digest,
                tags={"dagster/max_retries": str(_RETRIES), "dagster/retry_strategy": "ALL_STEPS"},
            )
        if RELEASE_JOB in finished:
            return dg.SkipReason(f"{RELEASE_JOB} succeeded, and swept in its own last step.")
        return dg.SkipReason("No release has finished since the last look.")

    return sensor


def award_waiting_pairs(settings: Settings) -> dg.SensorDefinition:
    """Define the sensor that empties the pending table."""

    @dg.sensor(
        name="award_waiting_pairs",
        job_name=award_pending_badges.name,
        minimum_interval_seconds=settings.sensor_interval_seconds,
        default_status=dg.DefaultSensorStatus.RUNNING,
        description="Awards the badges of the pairs that `backfill --async` or a dead run left.",
    )
    def sensor(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        try:
            with open_database(settings.database, writable=False) as db:
                if not is_unattended(db):
                    return dg.SkipReason("No pairs are waiting.")
        except PipelineError as error:
            return dg.SkipReason(str(error))
        recent = dg.RunsFilter(job_name=award_pending_badges.name, created_after=now() - _PRESUMED_DEAD)
        runs = context.instance.get_runs(recent, limit=_RETRIES)
        if runs and not runs[0].is_finished:
            return dg.SkipReason(f"Run {runs[0].run_id} is awarding them.")
        if len(runs) == _RETRIES and not any(run.is_success for run in runs):
            return dg.SkipReason(f"{_RETRIES} attempts have failed; the next comes within ten minutes.")
        # No run key: the pairs stay pending until a run succeeds, so a failed attempt is made again.
        return dg.RunRequest()

    return sensor


def watch_runs(settings: Settings) -> dg.SensorDefinition:
    """Define the sensor that starts nothing."""

    @dg.sensor(
        name="watch_runs",
        job_name=RELEASE_JOB,  # which it never requests; tools that list sensors expect each to have a job
        minimum_interval_seconds=settings.sensor_interval_seconds,
        default_status=dg.DefaultSensorStatus.RUNNING,
        description="Closes the record of a run whose process has died, and sends the alerts.",
    )
    def sensor(context: dg.SensorEvaluationContext) -> dg.SkipReason:
        warnings = watch(context.instance, settings)
        for warning in warnings:
            context.log.warning(warning)
        return dg.SkipReason(" ".join(warnings) or "No dead run is left open, and no alert waits.")

    return sensor
