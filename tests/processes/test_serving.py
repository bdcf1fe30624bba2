"""`achievements ui` and `achievements exec` as processes."""

import os
import signal
import socket
import subprocess
import sys

import pytest

from tests.processes.deployment import PATIENCE, Deployment
from tests.support.servers import wait_for

pytestmark = pytest.mark.xdist_group("serving")


def living_members(group):
    listing = subprocess.run(["ps", "-A", "-o", "pgid=,stat="], capture_output=True, text=True, check=True)
    rows = map(str.split, listing.stdout.splitlines())
    return [state for pgid, state in rows if int(pgid) == group and not state.startswith("Z")]


def test_the_ui_catches_up_on_an_earlier_release_and_stops_cleanly_on_ctrl_c(small):
    repo = small.repo()
    repo.commit()
    small.configure(repositories=[str(repo)])
    deployment = Deployment(small)
    deployment.execute("refresh_release_data")

    with deployment.ui() as process:
        assert deployment.outcome(deployment.nth_run("backfill_achievements")) == "SUCCESS"
        assert small.ranks("Ada Vale") == ["bronze"]

        os.killpg(process.pid, signal.SIGINT)  # a terminal signals the whole group

        assert process.wait(PATIENCE) == 0
        wait_for(lambda: not living_members(process.pid), "every child to end", PATIENCE)
    assert not deployment.is_listening()
    assert "Warning:" not in (small.folder / "ui.log").read_text()


def test_async_warns_when_no_daemon_runs(small):
    small.add_commits("Ada Vale", 1)

    result = small.run("backfill", "--async", "--source", "code-commits")

    assert "No Dagster daemon is running" in result.stderr
    assert (small.counts(), small.ranks("Ada Vale")) == ({"Ada Vale": 1}, [])


def test_a_taken_port_gets_one_sentence(small):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        process = small.spawn("ui", "--port", taken.getsockname()[1])
        output, _ = process.communicate(timeout=PATIENCE)

    assert process.returncode == 1
    assert output.endswith("choose another with --port.\n")
    assert output.count("\n") == 1


def test_exec_hands_over_the_instance_and_a_working_interrupt_even_in_the_background(small):
    script = "import os, signal; print(os.environ['DAGSTER_HOME'], signal.getsignal(2) == signal.SIG_IGN)"
    process = small.spawn(
        "exec", sys.executable, "-c", script, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN)
    )

    assert process.communicate(timeout=PATIENCE)[0] == f"{small.settings.home / 'dagster'} False\n"
