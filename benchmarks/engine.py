"""Our engine, the baseline and the floor, each on its own copy of one database."""

import json
import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.data import invent_database
from benchmarks.measuring import ACHIEVEMENTS, cost, verdict
from tests.support.servers import Postgres

_LABELS = {
    "ours": "our engine",
    "floor": "floor: bare SQL",
    "baseline": "baseline: our imitation of the site's",
}


def _template(server: Postgres, given: str | None, scale: int) -> str:
    """Copy the given database, which is only read, or invent one. Return the copy's name."""
    url = server.create_database()
    if given is None:
        invent_database(url, scale)
    else:
        dump = [server.binaries / "pg_dump", "--no-owner", "--no-acl", "--exclude-table=pipeline_*", given]
        with subprocess.Popen(dump, stdout=subprocess.PIPE) as dumping:
            restore = [server.binaries / "psql", "-Xq", url]
            subprocess.run(restore, stdin=dumping.stdout, stdout=subprocess.DEVNULL, check=True)
        if dumping.returncode:
            sys.exit("The given database could not be copied.")
    name = url.rpartition("/")[2]
    if given:
        emptied = "DELETE FROM badges_userbadge; DELETE FROM badges_userachievement"
        server.execute(f"SET session_replication_role = replica; {emptied}", name)
    server.execute("VACUUM ANALYZE", name)
    return name


@contextmanager
def _copy(server: Postgres, template: str) -> Iterator[str]:
    url = server.create_database(template)
    server.execute("CHECKPOINT")
    yield url
    server.execute(f"DROP DATABASE {url.rpartition('/')[2]}")


def _once(server: Postgres, template: str, contender: str) -> dict[str, float]:
    with _copy(server, template) as url:
        return json.loads(
            subprocess.check_output([sys.executable, "-m", "benchmarks.contender", contender, url])
        )


def _show(label: str, runs: list[dict[str, float]]) -> dict[str, float]:
    found = {key: statistics.median(run[key] for run in runs) for key in runs[0]}
    times = "".join(f"{found[key]:12.2f}" for key in ("first", "repeat", "recalculate"))
    print(f"  {label:<40}{times}{found['megabytes']:8.0f}{found['grants']:12,.0f}", flush=True)
    return found


def run(database: str | None, larger: str | None, scale: int, rounds: int, scratch: Path) -> None:
    """Measure and print. `larger` is the same community at the given scale."""
    with Postgres(durable=True) as server:
        template = _template(server, database, 1)
        print("Engine time on PostgreSQL, in seconds")
        print(f"{'first':>54}{'repeat':>12}{'recalculate':>12}{'MB':>8}{'grants':>12}")
        # In turn, so that a slow spell of the machine falls on both.
        turns = [(_once(server, template, "ours"), _once(server, template, "floor")) for _ in range(rounds)]
        ours, floor = (
            _show(_LABELS[name], list(runs))
            for name, runs in zip(_LABELS, zip(*turns, strict=True), strict=False)
        )
        baseline = _show(_LABELS["baseline"], [_once(server, template, "baseline")])
        if not ours["grants"] == floor["grants"] == baseline["grants"]:
            sys.exit("The three did not write the same number of grants.")
        scaled = None
        if scale > 1 and (larger or not database):
            scaled = _show(
                f"our engine, scale {scale}", [_once(server, _template(server, larger, scale), "ours")]
            )

        verdict("first backfill, over the floor", ours["first"] / floor["first"], most=1.2)
        verdict("repeat backfill, faster than the baseline", baseline["repeat"] / ours["repeat"], least=30)
        verdict(
            "recalculate everything, faster than the baseline",
            baseline["recalculate"] / ours["recalculate"],
            least=100,
        )
        if scaled:
            verdict(
                f"scale {scale}, first backfill's time", scaled["first"] / ours["first"], most=1.2 * scale
            )
            verdict(
                f"scale {scale}, repeat backfill's time", scaled["repeat"] / ours["repeat"], most=1.2 * scale
            )
            verdict(f"scale {scale}, peak memory", scaled["megabytes"] / ours["megabytes"], most=1.3)

        with _copy(server, template) as url:
            variables = {"ACHIEVEMENTS_DATABASE_URL": url, "ACHIEVEMENTS_HOME": scratch / "site"}
            first, repeat = (cost([ACHIEVEMENTS, "backfill"], times=times, **variables) for times in (1, 3))
        print(f"  whole command: first backfill {first.seconds:.1f} s, repeat {repeat.seconds:.1f} s")
