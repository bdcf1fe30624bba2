"""Writes a job's steps as they start and end, so that the log knows of it wherever it dies."""

import os
import socket
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field

import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from achievements_pipeline.engine.journal.origin import Origin
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import now
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.failures import describe_failure
from achievements_pipeline.store.known import Known
from achievements_pipeline.text import printable, without_secrets

BADGE_STEP = "achievement_backfill"
_MOST_WARNINGS = 50


@dataclass(frozen=True)
class Plan:
    """What a job is to do."""

    name: str
    awaits: Collection[str]
    """The steps with which it is over."""
    is_one_process: bool = True


@dataclass
class Outcome:
    """What a step has to say."""

    error: str = ""
    warnings: list[str] = field(default_factory=list)


def step_lock(name: str) -> str:
    """Name the lock that is held exactly while the newest step of this name is at work."""
    return f"step-{name}"


@contextmanager
def logged_step(db: Database, plan: Plan, name: str, origin: Origin) -> Iterator[Outcome]:
    """Keep a row open for the block, which an interrupt leaves so. Take no other lock before this."""
    outcome = Outcome()
    process = f"{os.getpid()} {socket.gethostname()}" if plan.is_one_process else ""

    def close() -> None:
        lines = "\n".join(without_secrets(printable(each)) for each in outcome.warnings[:_MOST_WARNINGS])
        own = t.steps.update().where(t.steps.c.id == step_id)
        db.execute(
            own.values(finished_at=now(), error=without_secrets(printable(outcome.error)), warnings=lines)
        )

    with db.lock(step_lock(name)):
        with db.transaction():
            row = {"job_id": _job_id(db, plan, origin), "name": name, "process": process}
            step_id = db.scalar(t.steps.insert().values(error="", warnings="", **row).returning(t.steps.c.id))
        try:
            yield outcome
        except Exception as error:
            outcome.error = outcome.error or describe_failure(error)
            with suppress(SQLAlchemyError):
                close()
            raise
        close()


def _job_id(db: Database, plan: Plan, origin: Origin) -> int:
    own = sa.select(t.jobs.c.id).where(t.jobs.c.dagster_run_id == origin.dagster_run_id)
    if found := db.scalar(own):
        return int(found)
    row = asdict(origin) | {"awaits": " ".join(plan.awaits), "known": str(Known.today(db))}
    db.execute(db.insert_rows(t.jobs, ("name",), [(plan.name,)], started_at=now(), **row))
    return int(db.scalar(own))
