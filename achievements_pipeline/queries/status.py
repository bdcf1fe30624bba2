"""How the last release ended, whether the next is overdue, and what waits."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise

from achievements_pipeline.engine.badges.pending import count_pending
from achievements_pipeline.engine.journal.read_jobs import LONGEST_SILENCE, Job, read_jobs
from achievements_pipeline.engine.journal.read_runs import read_log
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.errors import UsageError
from achievements_pipeline.queries.health import revoked_but_held, stale_grants
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.checkpoints import checkpoints_of
from achievements_pipeline.store.columns import now
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.inputs import no_longer_named, stored_inputs, unreadable

_TICKS_LOOKED_AT, _ROWS_LOOKED_AT = 400, 200
# Where another pipeline makes the release, ours is the backfill that follows it.
_is_a_release = t.jobs.c.name.in_(["release_tasks", "refresh_release_data"]) | (
    (t.jobs.c.name == "backfill_achievements") & (t.jobs.c.trigger == "pipeline")
)


@dataclass(frozen=True)
class Status:
    """What a monitor, or an operator on Monday, wants to know."""

    is_well: bool
    last_release: Job | None
    """The newest that is not running."""
    grants_added: int
    is_undone: bool
    is_running: bool
    overdue_after: datetime | None
    is_overdue: bool
    pending_pairs: int
    stale_grants: Mapping[str, int]
    suggested_merges: int
    cut_short: tuple[str, ...]
    """The archives, forges and submodules that are not read to their end."""
    revoked_but_held: Mapping[str, int]
    """By achievement, how many members have been awarded a rank again that a person revoked."""
    problems: tuple[str, ...]
    """The inputs that the last run could not read, and the reasons why we cannot tell whom to hide."""
    no_longer_named: tuple[str, ...]
    """The repositories and files whose work still counts, although the settings do not name them."""


def load_status(db: Database, settings: Settings, suggested_merges: int, doubts: Sequence[str]) -> Status:
    """Read the status. A release is overdue once the schedule's longest pause, and six hours, have passed."""
    last, is_running = None, False
    for job in read_jobs(db, _is_a_release):
        if job.status != "running":
            last = job
            break
        is_running = True
    last = last or (None if is_running else _from_the_log(db))
    entries = read_log(db, dagster_run_id=last.dagster_run_id) if last else []
    due = last.started_at + _longest_pause(settings.schedule) + LONGEST_SILENCE if last else None
    is_overdue = due < now() if due else not is_running
    undone = (
        t.run_details.c.undone_by.is_not(None),
        t.run_details.c.run_id.in_([each.id for each in entries]),
    )
    registry = Registry.of(settings).within(db)
    problems = (*unreadable(db), *doubts)
    return Status(
        problems=problems,
        no_longer_named=tuple(no_longer_named(db, settings)),
        is_well=not (is_overdue or problems) and (last is None or last.status == "finished"),
        last_release=last,
        grants_added=sum(entry.added for entry in entries),
        is_undone=db.has_pipeline_tables and bool(db.count(t.run_details, *undone)),
        is_running=is_running,
        overdue_after=due,
        is_overdue=is_overdue,
        pending_pairs=count_pending(db),
        stale_grants=stale_grants(db, registry, (source.slug for source in registry.chosen())),
        suggested_merges=suggested_merges,
        cut_short=tuple(dict.fromkeys(_cut_short(db, registry))),
        revoked_but_held=revoked_but_held(db),
    )


def _cut_short(db: Database, registry: Registry) -> Iterator[str]:
    yield from (each.location for each in stored_inputs(db).values() if each.parent and each.problem)
    for source in registry.chosen():
        if source.rule and source.rule.has_locations:
            checkpoints = checkpoints_of(db, source.slug, source.rule)
            yield from (
                location
                for location, checkpoint in checkpoints.items()
                if not (checkpoint and checkpoint.is_whole)
            )


def _from_the_log(db: Database) -> Job | None:
    """Tell of a release from before jobs were recorded, by its sources' rows."""
    if not (rows := read_log(db, trigger="pipeline", limit=_ROWS_LOOKED_AT)):
        return None
    own = (
        [row for row in rows if row.dagster_run_id == rows[0].dagster_run_id]
        if rows[0].dagster_run_id
        else rows[:1]
    )
    worst = next((row for row in own if row.status != "finished"), own[0])
    return Job(
        *(0, worst.scope.partition(",")[0], worst.status, worst.trigger, worst.started_by, worst.actor),
        *(own[-1].started_at, own[0].finished_at, worst.source, worst.problem, (), worst.dagster_run_id),
    )


def _longest_pause(schedule: str) -> timedelta:
    from croniter import croniter  # only this question needs it

    try:
        ticks = croniter(schedule, now())
        return max(b - a for a, b in pairwise(ticks.get_next(datetime) for _ in range(_TICKS_LOOKED_AT)))
    except ValueError:
        raise UsageError('The setting schedule is not a cron line; write it like "0 4 * * 1".') from None
