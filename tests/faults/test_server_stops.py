"""PostgreSQL crashes under a run: the run fails, and once the server is back a rerun ends as a clean one."""

from contextlib import contextmanager
from random import Random

import pytest

from tests.faults import SOAK
from tests.faults.harness import driver
from tests.faults.harness.databases import Databases
from tests.faults.harness.trial import RUNS, grants_changed, trial_of
from tests.support.servers import Postgres, postgres_binaries, require, wait_for

pytestmark = [pytest.mark.processes, pytest.mark.xdist_group("server-stops")]


@pytest.fixture(scope="module")
def server():
    require(postgres_binaries(), "The PostgreSQL server")
    with Postgres(durable=True) as own:
        yield own


@contextmanager
def stopped(server):
    server.stop()
    try:
        yield
    finally:
        server.start()


@contextmanager
def _copy(trial, server):
    with trial.copy() as community:
        # Or the crash would set the copied sequences back, which is no fault of the product's.
        server.execute("CHECKPOINT")
        yield community


@pytest.mark.parametrize("run", RUNS if SOAK else ["reconcile"])
def test_server_stopped_at_any_statement(server, tmp_path, run, summarise):
    with trial_of(run, Databases(tmp_path, server)) as trial:
        for number in trial.moments(3 if SOAK else 1, Random(run)):
            with _copy(trial, server) as community:
                with driver.at_statement(number, trial.work, community) as process, stopped(server):
                    status = driver.exit_status(process)
                assert status in (0, 1)
                trial.tally["mid_run"] += status
                trial.recover(community)

    assert trial.has_landed()
    summarise(trial.summary("stops"))


def test_the_real_command_says_that_the_server_stopped(server, tmp_path, summarise):
    with (
        trial_of("backfill", Databases(tmp_path, server), batch_size=1) as trial,
        _copy(trial, server) as community,
    ):
        with community.spawn(*trial.command) as process:
            wait_for(lambda: process.poll() is not None or grants_changed(community), "the first grants")
            community.close()
            with stopped(server):
                output = process.communicate(timeout=driver.PATIENCE)[0]

        assert process.returncode == 1, output
        assert "database" in output.splitlines()[-1] and "Traceback" not in output
        trial.tally["mid_run"] += 1
        trial.recover(community)
    summarise(trial.summary("stops"))
