"""The one place that decides whether pages may be written. Lacking only the latest news is no bar."""

from collections.abc import Iterator

import sqlalchemy as sa

from achievements_pipeline.decisions.hidden import hiding_doubts
from achievements_pipeline.engine.badges.pending import count_pending
from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.grants.comparison import Comparison
from achievements_pipeline.engine.grants.unsupported import foreseen_shift
from achievements_pipeline.engine.journal.read_runs import read_log
from achievements_pipeline.engine.sources.readiness import unreadiness
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.engine.sources.sweeps import last_sweep, sweep_due
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.rules.declared.rule import Rule
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.inputs import never_read
from achievements_pipeline.text import first_few

STILL_SHOWN = "Anyone who was hidden or erased since the pages were last written is still shown."
_RUNS_LOOKED_AT = 3
_went_well = t.sync_runs.c.finished_at.is_not(None) & (t.sync_runs.c.error == "") & ~t.sync_runs.c.refused


class UnfitError(PipelineError):
    """The database would give wrong pages, so the earlier ones stay."""

    def __init__(self, reasons: list[str], *, only_lacks_a_sweep: bool, hides_anyone: bool) -> None:
        super().__init__(" ".join(["No pages were written.", *reasons, *[STILL_SHOWN] * hides_anyone]))
        self.reasons, self.only_lacks_a_sweep = reasons, only_lacks_a_sweep


def require_fit(db: Database, settings: Settings) -> None:
    """Refuse a database that has never read an input, lacks a sweep, or may show someone who is hidden."""
    registry = Registry.of(settings)
    doubts, unread = (
        hiding_doubts(db, settings),
        list(_unread(db, settings, registry)) if db.host.reads_inputs else [],
    )
    if reasons := [*doubts, *(unread or _unswept(db, registry))]:
        hides_anyone = bool(doubts or db.hidden or db.count(t.members, t.members.c.hide_badges))
        hides_anyone |= bool(db.count(t.erased_keys))
        raise UnfitError(reasons, only_lacks_a_sweep=not (doubts or unread), hides_anyone=hides_anyone)


def _unread(db: Database, settings: Settings, registry: Registry) -> Iterator[str]:
    if missing := never_read(db, settings, _swept(registry)):
        yield (
            f"They would lack the work in {first_few(missing)}, which no run has read to its end; run "
            "`achievements release` until it is, or take it out of the settings."
        )
    row = t.repositories.c
    shallow = sa.select(row.name).where(
        row.is_shallow, sa.exists().where(t.commits.c.repository_id == row.id)
    )
    if not settings.publish_shallow and (names := db.execute(shallow).scalars().all()):
        yield (
            f"They would leave people out, because only a shallow clone of {first_few(names)} was read; run "
            "`git fetch --unshallow` there (in CI, set fetch-depth or GIT_DEPTH to 0) and release again, "
            "or set publish_shallow = true."
        )


def _swept(registry: Registry) -> dict[str, Rule]:
    return {source.slug: source.rule for source in registry.chosen() if source.rule}


def _unswept(db: Database, registry: Registry) -> list[str]:
    catalogue, lacking = load_catalogue(db), []
    for source in registry.chosen():
        if achievement := catalogue.get(source.slug):
            lacking += [source.slug] * _lacks_a_sweep(Comparison(db, source, achievement))
        elif source.rule and db.host.manages_catalogue:
            lacking.append(source.slug)
    if lacking:
        return [f"No sweep of {first_few(lacking)} has come to its end; run `achievements release`."]
    if db.count(t.moves):
        return ["Some work has yet to follow the member who did it; run `achievements backfill`."]
    if count_pending(db):
        return ["Some grants have not been turned into badges yet; run `achievements backfill`."]
    if db.host.reads_inputs and not (db.count(t.sync_runs) or db.scalar(sa.select(t.grants.c.id).limit(1))):
        return ["This database has had no sweep; run `achievements release`."]
    return []


def _lacks_a_sweep(comparison: Comparison) -> bool:
    """Tell whether work waits for its grants that is more than news: of a new input or rule, or cut off."""
    db, source = comparison.db, comparison.source
    runs = read_log(db, sources=[source.slug], limit=_RUNS_LOOKED_AT)
    ended = next((run for run in runs if run.status not in ("running", "unfinished")), None)
    is_as_swept = is_same_rule = bool(
        db.count(t.sync_runs, t.sync_runs.c.source_slug == source.slug, _went_well)
    )
    if db.host.reads_inputs:
        last, due = last_sweep(db, source.slug), sweep_due(db, source)
        is_as_swept, is_same_rule = last == due, last.rule == due.rule
    is_cut_off = ended is None or (
        ended.status != "finished" and (ended.added or ended.status == "interrupted")
    )
    if is_as_swept and not is_cut_off:
        return False
    if not is_same_rule and unreadiness(db, source):
        return True
    try:
        return bool(comparison.per_member(comparison.missing()) or any(foreseen_shift(comparison).values()))
    except PipelineError:  # a select that is broken
        return not is_same_rule
