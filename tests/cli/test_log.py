import subprocess
import sys
from datetime import UTC, datetime

import pytest

from achievements_pipeline.engine.journal.origin import Origin
from achievements_pipeline.engine.journal.write_runs import logged_run
from achievements_pipeline.store import tables as t


def test_every_kind_of_run_is_told_apart(community):
    def run():
        return logged_run(community.db, "code-commits", "backfill", Origin())

    with run():
        pass
    with run():
        raise RuntimeError("broken")
    with run() as refused:
        refused.refuse("too few")
    with pytest.raises(KeyboardInterrupt), run():
        raise KeyboardInterrupt
    with run():
        statuses = [entry["status"] for entry in community.json("log")]
        shown = community.run("log").stdout
    assert statuses == ["running", "interrupted", "refused", "failed", "finished"]
    assert "Run 2 failed: RuntimeError: broken" in shown and "Run 3 refused: too few" in shown


def test_filters(community):
    community.add_commits("Ada Vale", 1)
    community.backfill("code-commits", "publisher")
    community.add_commits("Bo Lund", 1)
    community.backfill("code-commits")
    long_ago = {"started_at": datetime(2020, 5, 1, 23, 59, tzinfo=UTC), "trigger": "admin"}
    community.db.execute(t.sync_runs.update().where(t.sync_runs.c.id == 1).values(long_ago))

    def ids(*filters):
        return [entry["id"] for entry in community.json("log", *filters)]

    assert ids("--source", "code_commits") == [3, 1]
    assert ids("--trigger", "admin") == ids("--until", "2020-05-01") == [1]
    assert ids("--since", "2020-05-02") == [3, 2]
    assert ids("--member", "Bo Lund") == ids("--limit", "1") == [3]


@pytest.mark.processes
@pytest.mark.parametrize("command", ["--help", "log", "leaderboard", "tiers"])
def test_commands_that_only_read_start_without_dagster_or_alembic(small, command):
    small.backfill()
    arguments = [sys.executable, "-X", "importtime", "-m", "achievements_pipeline", command]
    imported = subprocess.run(arguments, cwd=small.folder, capture_output=True, text=True, check=True).stderr
    assert "click" in imported and "dagster" not in imported and "alembic" not in imported
