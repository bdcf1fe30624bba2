"""SIGKILL at any moment: a rerun ends as a clean run does, no lock stays, and the log adds up."""

import os
import signal
import time
from random import Random

import pytest

from tests.faults import SOAK
from tests.faults.harness import driver
from tests.faults.harness.trial import RUNS, grants_changed, trial_of
from tests.support.servers import wait_for

pytestmark = pytest.mark.processes

EVERY_COMMAND = [(database, run) for database in ("sqlite", "postgresql") for run in list(RUNS)[1:]]


@pytest.mark.parametrize("run", RUNS)
def test_killed_at_any_statement(databases, run, summarise):
    random = Random(run)
    with trial_of(run, databases) as trial:
        for number in trial.moments(25 if SOAK else 2, random):
            with trial.copy() as community:
                with driver.at_statement(number, trial.work, community) as process:
                    time.sleep(random.uniform(0, 0.003))
                assert process.exitcode in (0, -signal.SIGKILL)
                trial.tally["mid_run"] += process.exitcode == -signal.SIGKILL
                trial.recover(community)

    assert trial.has_landed()
    summarise(trial.summary("kills"))


@pytest.mark.parametrize(
    ("databases", "run"), EVERY_COMMAND if SOAK else EVERY_COMMAND[:1], indirect=["databases"]
)
def test_the_real_command_killed(databases, run, summarise):
    random = Random(run)
    with trial_of(run, databases, batch_size=1) as trial:
        first_half = (trial.changed_before + 1, (trial.changed_before + trial.changed_after) // 2)
        for _ in range(3):  # on a busy machine, a kill may fall between two sources
            with trial.copy() as community:
                trial.tally["mid_run"] += _kill_after(random.randint(*first_half), trial.command, community)
                trial.recover(community, (lambda again: again.run(*trial.command)) if SOAK else None)
            if trial.tally["interrupted"]:
                break

    assert trial.tally["mid_run"] and trial.tally["interrupted"]
    summarise(trial.summary("kills"))


def _kill_after(changes, command, community):
    with community.spawn(*command) as process:
        try:
            wait_for(lambda: process.poll() is not None or grants_changed(community) >= changes, "grants")
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
        output = process.communicate()[0]
    assert process.returncode in (0, -signal.SIGKILL), output
    return process.returncode == -signal.SIGKILL
