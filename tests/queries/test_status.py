"""`status` and `log` tell of every job, however it ended."""

import signal
from datetime import timedelta

import pytest

from achievements_pipeline.orchestration.instance import borrowed_instance
from achievements_pipeline.orchestration.monitor import watch
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import now
from tests.support.servers import wait_for


def test_status_tells_how_the_last_release_ended_and_what_waits(community):
    assert "No release has ended" in community.run("status", status=1).stdout
    repo = community.repo()
    repo.commits(2)
    repo.commit("A. Vale <other@y.test>")
    repo.git("tag", "nightly")
    community.run("release", "--repo", repo)
    community.drop_commits([repo.git("rev-parse", "HEAD~").strip()])
    community.add_commits("Bo Lund", 1)
    community.sweep("code-commits")

    said, found = community.run("status").stdout, community.json("status")

    assert "and added 3 grants" in said and "It warned: project has 1 tag" in said
    assert (found["pending_pairs"], found["stale_grants"], found["suggested_merges"]) == (
        1,
        {"code-commits": 1},
        1,
    )
    community.db.execute(t.jobs.update().values(started_at=now() - timedelta(days=7, hours=7)))
    assert "overdue since" in community.run("status", status=1).stdout
    community.configure(schedule="@monthly")
    community.run("status")
    community.db.execute(t.jobs.delete())  # as an earlier release left it
    assert community.json("status")["grants_added"] == 3


def test_a_release_that_fails_before_any_source_is_in_the_log(small):
    small.run("release", "--repo", "gone", status=1)

    [entry] = small.json("log")
    assert (entry["source"], entry["status"]) == ("libraries", "failed") and "no such folder" in entry[
        "error"
    ]
    assert "failed at" in small.run("status", status=1).stdout


@pytest.mark.processes
@pytest.mark.parametrize(
    ("sent", "status", "lock", "step"),
    [
        (signal.SIGKILL, -9, "upstream", "libraries"),
        (signal.SIGTERM, 143, "decisions", "decisions"),
        (signal.SIGINT, 130, "upstream", "libraries"),
    ],
)
def test_a_job_that_is_stopped_outside_any_source_reads_as_interrupted(small, sent, status, lock, step):
    small.repo().commit()
    with small.db.lock(lock):
        process = small.spawn(
            "release",
            "--repo",
            "repos/project",
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        wait_for(lambda: small.db.count(t.steps, t.steps.c.name == step), "the step")
        assert small.json("status")["is_running"]
        process.send_signal(sent)
        output = process.communicate()[0]

    assert process.returncode == status and "Dagster" not in output and "Traceback" not in output
    assert sent == signal.SIGKILL or output.endswith("interrupted; run it again.\n")
    assert (small.json("log")[0]["source"], small.json("log")[0]["status"]) == (step, "interrupted")
    assert f"interrupted at the step {step}" in small.run("status", status=1).stdout
    with borrowed_instance(small.settings) as instance:
        watch(instance, small.settings)
        assert instance.get_runs()[0].is_failure
