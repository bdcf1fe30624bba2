"""Adds the grants that a source supports and the database lacks. Nothing here can remove one."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial

import sqlalchemy as sa

from achievements_pipeline.engine.badges.pending import mark_pending
from achievements_pipeline.engine.badges.plan import plan
from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.grants.comparison import Comparison
from achievements_pipeline.engine.grants.news import News
from achievements_pipeline.engine.grants.unsupported import count_again, foreseen_shift, is_edited, set_aside
from achievements_pipeline.engine.journal.origin import Origin
from achievements_pipeline.engine.journal.read_runs import LogEntry, read_log
from achievements_pipeline.engine.journal.write_runs import Run, logged_run
from achievements_pipeline.engine.sources.evidence import Source
from achievements_pipeline.engine.sources.readiness import reading_failure, unreadiness
from achievements_pipeline.engine.sources.sweeps import note_swept, sweep_due
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.rules.catalogue import Achievement
from achievements_pipeline.rules.ranks import Change
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import now
from achievements_pipeline.store.database import Database
from achievements_pipeline.text import counted

DEFAULT_BATCH_SIZE: int = Settings.model_fields["batch_size"].default


def not_in_catalogue(source: Source) -> str:
    """Word the report for a source that has no achievement."""
    return f"The catalogue has no achievement {source.slug}, so its source was skipped; add it to use it."


def backfill_source(
    db: Database,
    source: Source,
    origin: Origin,
    *,
    batch_size: int = DEFAULT_BATCH_SIZE,
    left_to_sensor: bool = False,
    upstream_error: str = "",
    scope: str = "",
) -> LogEntry | None:
    """Add a source's missing grants and mark their pairs as pending.

    Return its log entry, which holds any error, or None if the catalogue lacks its achievement.
    """
    achievement = load_catalogue(db).get(source.slug)
    if achievement is None:
        return None
    comparison = Comparison(db, source, achievement)
    with db.lock(achievement.lock), logged_run(db, source.slug, "backfill", origin, scope) as run:
        if failure := upstream_error or reading_failure(db, source):
            raise PipelineError(failure)
        swept = sweep_due(db, source) if db.host.reads_inputs and not unreadiness(db, source) else None
        its_own = sa.select(t.grants.c.id).where(t.grants.c.achievement_id == achievement.id)
        is_first = db.scalar(its_own.limit(1)) is None
        if not is_first and is_edited(comparison):
            set_aside(comparison)
        news = News(comparison)
        if refusal := _keyless_refusal(comparison):
            run.refuse(refusal)
        else:
            if not news.is_nothing:
                count_again(due := news.comparison(), run.id)
                add_missing(due, run, batch_size, left_to_sensor=left_to_sensor)
            if swept:
                news.keep(is_first=is_first)
                note_swept(db, source.slug, swept)
    return read_log(db, ids=[run.id])[0]


def batches(stage: sa.Table, count: int, batch_size: int) -> Iterator[sa.ColumnElement[bool]]:
    """Yield the condition for each batch of a staged table's rows."""
    for first in range(1, count + 1, batch_size):
        yield stage.c.n.between(first, min(first + batch_size - 1, count))


def add_missing(
    comparison: Comparison,
    run: Run,
    batch_size: int,
    members: Collection[int] | None = None,
    *,
    left_to_sensor: bool = False,
) -> set[int]:
    """Write the missing grants, a batch to a transaction, and return the members who got any."""
    db = comparison.db

    def write(batch: sa.ColumnElement[bool]) -> Counter[int]:
        work = sa.select(
            stage.c.member_id.label("user_id"),
            stage.c.key.label("dedup_info"),
            stage.c.row_id.label("source_object_id"),
        ).where(batch)
        owners = db.insert_in_bulk(
            t.grants,
            work,
            returning=t.grants.c.user_id,
            achievement_id=comparison.achievement.id,
            source_type="automatic",
            source_content_type_id=_content_type_id(db, comparison.source),
            is_valid=True,
            created_at=(granted_at := now()),
            grant_notes="",
            invalidation_notes="",
        )
        added = Counter(owners)
        mark_pending(db, comparison.achievement, added, run.id, left_to_sensor=left_to_sensor)
        run.count(added=added, granted_at=granted_at)
        return added

    changed: set[int] = set()
    with db.staged(comparison.missing(members)) as (stage, count):
        for batch in batches(stage, count, batch_size):
            changed.update(db.atomically(partial(write, batch)))
    return changed


def _content_type_id(db: Database, source: Source) -> int | None:
    if not source.points_at:
        return None
    app_label, model = source.points_at.split(".")
    kind = t.content_types.c
    found: int | None = db.scalar(sa.select(kind.id).where(kind.app_label == app_label, kind.model == model))
    if found is None:
        raise PipelineError(
            f"django_content_type has no row for {source.points_at}; run the site's migrations."
        )
    return found


def _keyless_refusal(comparison: Comparison) -> str:
    db, is_keyless = comparison.db, t.grants.c.dedup_info.is_(None)
    keyless = db.count(t.grants, comparison.automatic_grants(), is_keyless, t.grants.c.is_valid)
    if not keyless:
        return ""
    return (
        f"It holds {counted(keyless, 'automatic grant')} with no key, whose work would count twice; "
        f"run `achievements reconcile --source {comparison.source.slug} --apply --allow-shrink` first."
    )


@dataclass(frozen=True)
class BackfillPreview:
    """What a backfill of one source would do, the badge step included."""

    achievement: Achievement
    added: int
    members_changed: int
    gains: tuple[Change, ...]
    manual_grants: int
    refusal: str
    added_by_member: Mapping[int, int] = field(default_factory=dict)


def preview_backfill(db: Database, source: Source) -> BackfillPreview | None:
    """Foresee a source's backfill without writing, or return None if the catalogue lacks its achievement."""
    achievement = load_catalogue(db).get(source.slug)
    if achievement is None:
        return None
    if failure := reading_failure(db, source):
        raise PipelineError(failure)
    comparison = Comparison(db, source, achievement)
    refusal = _keyless_refusal(comparison)
    missing = {} if refusal else comparison.per_member(comparison.missing())
    shift = foreseen_shift(comparison)
    shift.update(missing)
    members = {member_id for member_id, more in shift.items() if more > 0 or member_id in missing}
    if db.has_pipeline_tables:
        pending = t.pending_pairs.c
        members.update(
            db.execute(sa.select(pending.user_id).where(pending.achievement_id == achievement.id)).scalars()
        )
    return BackfillPreview(
        achievement=achievement,
        added=sum(missing.values()),
        members_changed=len(missing),
        gains=tuple(plan(db, achievement, members, shift={n: shift[n] for n in members}).gains),
        manual_grants=db.count(
            t.grants, t.grants.c.achievement_id == achievement.id, t.is_manual, t.grants.c.is_valid
        ),
        refusal=refusal,
        added_by_member=missing,
    )
