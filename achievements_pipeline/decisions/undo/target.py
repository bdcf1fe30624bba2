"""Finds the run that a person means, with the other sources of its job and what that job read first."""

from dataclasses import dataclass

import sqlalchemy as sa

from achievements_pipeline.decisions.undo.grants import Addition
from achievements_pipeline.engine.journal.read_runs import LogEntry, read_log
from achievements_pipeline.engine.journal.write_jobs import BADGE_STEP
from achievements_pipeline.errors import PipelineError, UsageError
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.known import Known
from achievements_pipeline.text import printable

_run, _job, _details = t.sync_runs.c, t.jobs.c, t.run_details.c
_LONGEST_ID = 18
_SHOWN_IN_THE_UI = 8
"""How many characters of a run's id Dagster shows."""


@dataclass(frozen=True)
class Target:
    """What is to be undone."""

    run: LogEntry
    additions: tuple[Addition, ...]
    """Those that are not undone yet."""
    before: Known
    after: Known
    earlier: int | None
    """The run that added anything before it, and is not undone."""


def _plain(typed: str) -> str:
    return printable(typed).lower().removeprefix("#")


def means_last(typed: str) -> bool:
    """Tell whether a run is named by a word whose meaning the next release may change."""
    return _plain(typed) == "last"


def find_target(db: Database, typed: str) -> Target:
    """Take a run's id in the log or in Dagster, or `last`.

    That never skips an undone run, so a repeat cannot take away another.
    """
    run = _named(db, _plain(typed))
    runs = read_log(db, dagster_run_id=run.dagster_run_id)[::-1] if run.dagster_run_id else [run]
    if any(each.status == "running" for each in runs):
        raise PipelineError(f"Run {run.id} is still at work; wait for its end, or stop it.")
    if not (adding := [each for each in runs if each.added]):
        raise PipelineError(
            f"Run {run.id} added nothing; `achievements undo last` takes the newest that did."
        )
    additions = [_addition(db, each) for each in adding]
    undone = set(db.execute(sa.select(_details.run_id).where(_details.undone_by.is_not(None))).scalars())
    earlier = sa.select(sa.func.max(_run.id)).where(
        _run.added > 0, _run.id < runs[0].id, ~db.among(_run.id, undone)
    )
    waiting = tuple(each for each in additions if each.run_id not in undone)
    return Target(run, waiting, *_states_around(db, run.dagster_run_id), db.scalar(earlier))


def _named(db: Database, typed: str) -> LogEntry:
    if means_last(typed):
        if not (run_id := db.scalar(sa.select(sa.func.max(_run.id)).where(_run.added > 0))):
            raise PipelineError("No run has added anything, so there is nothing to undo.")
        typed = str(run_id)
    if typed.isdecimal() and len(typed) <= _LONGEST_ID and (found := read_log(db, ids=[int(typed)])):
        return found[0]
    if len(typed) >= _SHOWN_IN_THE_UI and db.has_pipeline_tables:
        fits = _details.dagster_run_id.startswith(typed, autoescape=True)
        jobs = sa.select(sa.func.max(_details.run_id)).where(fits).group_by(_details.dagster_run_id)
        if len(ids := db.execute(jobs).scalars().all()) > 1:
            raise UsageError(f'The ids of several runs start with "{typed}"; give the whole id.')
        if ids:
            return read_log(db, ids=ids)[0]
    raise UsageError(
        f'There is no run "{typed[:40]}" in the log; give an id from `achievements log`, that of a release '
        "or a backfill in Dagster's UI, or the word last."
    )


def _addition(db: Database, run: LogEntry) -> Addition:
    change = t.run_changes.c
    times = sa.select(change.granted_at).where(change.run_id == run.id, change.added > 0).distinct()
    batches = db.execute(times).scalars().all() if run.started_by != "site" else [None]
    if None in batches:
        whose = "the site's own engine" if run.started_by == "site" else "an earlier release"
        forget = "`achievements forget` what it should not have read, then " * db.host.reads_inputs
        raise PipelineError(
            f"Run {run.id} cannot be undone exactly, because {whose} made it and did not note which grants "
            f"it added; {forget}preview `achievements reconcile`."
        )
    return Addition(run.id, run.source, tuple(filter(None, batches)))


def _states_around(db: Database, dagster_run_id: str) -> tuple[Known, Known]:
    """A job also answers for those just before it that read and never swept, as a killed one does."""
    if not (own := db.scalar(sa.select(_job.id).where(_job.dagster_run_id == dagster_run_id))):
        return Known(), Known()
    has_swept = sa.exists().where(
        _details.dagster_run_id == _job.dagster_run_id,
        _details.run_id == _run.id,
        (_run.added > 0)
        | sa.exists().where(t.steps.c.job_id == _job.id, t.steps.c.name == BADGE_STEP).correlate(t.jobs),
    )
    last_sweep = db.scalar(sa.select(sa.func.max(_job.id)).where(_job.id < own, has_swept)) or 0
    before, after = (
        db.scalar(sa.select(_job.known).where(_job.id > n).order_by(_job.id).limit(1))
        for n in (last_sweep, own)
    )
    return Known.parse(before), Known.parse(after) if after else Known.today(db)
