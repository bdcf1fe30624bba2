"""Runs a Dagster job for a command, and prints what a sweep did."""

import gc
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from achievements_pipeline.api import Sweep, SweepError
from achievements_pipeline.cli.output import print_table, say, tell, warn
from achievements_pipeline.decisions.sync import Synced
from achievements_pipeline.engine.badges.plan import Recalculation
from achievements_pipeline.engine.declarations import Followed
from achievements_pipeline.engine.journal.read_runs import LogEntry
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.settings import Settings
from achievements_pipeline.text import counted

T = TypeVar("T")


@dataclass
class Run:
    """Hears a job while it runs, and holds its results afterwards."""

    failure: str = ""
    is_daemon_running: bool = False
    _results: list[object] = field(default_factory=list)

    def progress(self, message: str) -> None:
        """Print progress."""
        tell(message)

    def warning(self, message: str) -> None:
        """Print a warning."""
        warn(message)

    def result(self, result: object) -> None:
        """Keep a result."""
        self._results.append(result)

    def results(self, kind: type[T]) -> list[T]:
        """Return the results of one kind."""
        return [result for result in self._results if isinstance(result, kind)]

    def raise_if_failed(self) -> None:
        """End the command with the run's failure, once its results are printed."""
        if self.failure:
            raise PipelineError(self.failure)


@cache
def _import_dagster() -> None:
    """That takes a second, and makes many lasting objects, which the collector need never sift."""
    gc.disable()
    try:
        import_module("achievements_pipeline.orchestration.launch")
        gc.freeze()
    finally:
        gc.enable()


def run_job(
    name: str,
    settings: Settings,
    config: Mapping[str, Any],
    actor: str,
    *,
    automated: bool = False,
    sources: Collection[str] | None = None,
) -> Run:
    """Run a job to its end."""
    _import_dagster()
    from achievements_pipeline.orchestration import launch

    run = Run()
    finished = launch.run_job(name, settings, run, config, actor=actor, automated=automated, sources=sources)
    run.failure, run.is_daemon_running = finished.failure, finished.is_daemon_running
    return run


def run_sweep(sweep: Callable[..., Sweep], settings: Settings, **options: Any) -> Run:
    """Run the API's release or backfill to its end, also where a source fails."""
    _import_dagster()
    run = Run()
    try:
        done = sweep(settings, listener=run, **options)
    except SweepError as error:
        done, run.failure = error.sweep, str(error)
    run.is_daemon_running = done.is_daemon_running
    return run


def print_sweep(run: Run) -> None:
    """Print a line for each source, the total, and what the badge step did."""
    for synced in run.results(Synced):
        if synced.carried_out:
            say(f"Carried out {counted(synced.carried_out, 'recorded decision')}.")
        if joined := synced.moved.members_joined:
            say(f"Joined {counted(joined, 'member')} with another who is the same person.")
        if moved := synced.moved.grants_moved:
            say(f"Moved {counted(moved, 'grant')} to the member who did the work.")
        if gains := synced.moved.ranks_awarded:
            say(f"That gave {counted(gains, 'rank')}.")
        if synced.has_written:
            say("The file of decisions has changed; commit it.")
    if entries := sorted(run.results(LogEntry), key=lambda entry: entry.source):
        lines = [(e.source, e.added, e.members_changed, e.seconds, e.status) for e in entries]
        total = ("total", sum(e.added for e in entries), None, sum(e.seconds for e in entries), None)
        print_table(("Source", "New grants", "Members", "Seconds", "Status"), [*lines, total])
    for awarded in run.results(Recalculation):
        pairs, ranks = counted(awarded.pairs, "pair"), counted(len(awarded.changes), "rank")
        say(f"Recalculated {pairs} and awarded {ranks}.")
    if gains := sum(len(done.gains) for done in run.results(Followed)):
        say(f"Changed ladders gave {counted(gains, 'rank')} more.")
