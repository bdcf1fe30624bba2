import dagster as dg
import pytest

from achievements_pipeline.engine.journal.read_runs import read_log
from achievements_pipeline.orchestration.build import build_definitions
from achievements_pipeline.orchestration.provenance import ACTOR_TAG, TRIGGER_TAG, origin_of
from achievements_pipeline.store import tables as t

BACKFILL, RELEASE = "backfill_achievements", "release_tasks"
UI = {"dagster/from_ui": "true"}
SCHEDULE = {"dagster/schedule_name": "weekly_release"}
SENSOR = {"dagster/sensor_name": "backfill_after_release"}
CRON = {TRIGGER_TAG: "pipeline"}
AGAIN = {"dagster/parent_run_id": "first", "dagster/root_run_id": "first"}
RETRY = AGAIN | {"dagster/retry_number": "1"}


@pytest.mark.parametrize(
    ("job", "tags", "logged"),
    [
        (RELEASE, SCHEDULE, ("pipeline", "schedule")),
        (RELEASE, UI, ("pipeline", "ui")),
        (RELEASE, {}, ("pipeline", "cli")),
        (RELEASE, SCHEDULE | AGAIN | UI, ("pipeline", "ui")),
        (BACKFILL, SENSOR, ("pipeline", "sensor")),
        (BACKFILL, SENSOR | RETRY, ("pipeline", "sensor")),
        (BACKFILL, {"dagster/auto_materialize": "true"}, ("pipeline", "sensor")),
        (BACKFILL, UI, ("admin", "ui")),
        ("__ASSET_JOB", UI, ("admin", "ui")),
        (BACKFILL, SENSOR | AGAIN | UI, ("admin", "ui")),
        (BACKFILL, CRON | AGAIN | UI, ("admin", "ui")),
        (BACKFILL, {}, ("command", "cli")),
        (BACKFILL, SENSOR | AGAIN, ("command", "cli")),
        (BACKFILL, {TRIGGER_TAG: "admin"}, ("command", "cli")),
        (BACKFILL, CRON, ("pipeline", "cli")),
    ],
)
def test_tags_tell_the_trigger_and_what_started_the_run(job, tags, logged):
    origin = origin_of(dg.DagsterRun(job_name=job, tags=tags))

    assert (origin.trigger, origin.started_by) == logged


def test_a_reexecution_is_not_credited_to_the_first_runs_actor():
    runs = (dg.DagsterRun(job_name=BACKFILL, tags={ACTOR_TAG: "ada"} | tags) for tags in ({}, AGAIN | UI))

    assert [origin_of(run).actor for run in runs] == ["ada", ""]


def test_the_command_line_logs_its_actor_its_scope_and_whether_cron_ran_it(small):
    small.run("backfill", "--source", "publisher", "--by", "ada")
    small.run("backfill", "--source", "publisher", "--by", "cron", "--automated")

    entries = read_log(small.db)[::-1]
    assert [(e.trigger, e.started_by, e.actor) for e in entries] == [
        ("command", "cli", "ada"),
        ("pipeline", "cli", "cron"),
    ]
    assert all(entry.dagster_run_id and "publisher" in entry.scope for entry in entries)


@pytest.mark.parametrize(
    ("tags", "is_refused"),
    [(SCHEDULE, True), (SENSOR, True), (CRON, True), (UI | RETRY, True), (UI, False)],
    ids=["schedule", "sensor", "cron", "retry", "person"],
)
@pytest.mark.parametrize(
    ("job", "config"),
    [
        ("recalculate_badges", {}),
        ("undo_run", {"ops": {"undo": {"config": {"apply": True}}}}),
        ("reconcile_achievements", {"ops": {"reconcile": {"config": {"apply": True, "allow_empty": True}}}}),
    ],
)
def test_only_a_person_takes_anything_away(small, job, config, tags, is_refused):
    shas = small.add_commits("Ada Vale", 1)
    small.backfill()
    small.drop_commits(shas)
    if job == "recalculate_badges":
        small.db.execute(t.grants.update().values(is_valid=False))

    definition = build_definitions(small.settings).resolve_job_def(job)
    result = definition.execute_in_process(config, tags=tags, raise_on_error=False)

    reasons = [e.step_failure_data.user_failure_data.description for e in result.get_step_failure_events()]
    assert ["a person must start it" in reason for reason in reasons] == [True] * is_refused
    assert small.ranks("Ada Vale") == ["bronze"] * is_refused
