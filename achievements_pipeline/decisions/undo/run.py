"""Previews or makes an undo. It is one transaction, so a kill leaves everything as it was."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from achievements_pipeline.decisions.badges.recalculation import settle
from achievements_pipeline.decisions.members.moves import Moved, move_work
from achievements_pipeline.decisions.undo import inputs
from achievements_pipeline.decisions.undo.grants import Removal, foresee_removal, remove
from achievements_pipeline.decisions.undo.target import Target, find_target
from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.catch_up import catch_up
from achievements_pipeline.engine.declarations import CATALOGUE_LOCK
from achievements_pipeline.engine.grants.comparison import Comparison
from achievements_pipeline.engine.grants.unsupported import count_again
from achievements_pipeline.engine.journal.origin import Cause, Origin
from achievements_pipeline.engine.preview import preview_database
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.locations import canonical_location
from achievements_pipeline.people.directory import Member, load_members
from achievements_pipeline.readers import Progress
from achievements_pipeline.readers.bookmarks import BOOKMARKS_LOCK
from achievements_pipeline.readers.identity.signatures import UPSTREAM_LOCK
from achievements_pipeline.readers.upstreams import note_sizes
from achievements_pipeline.rules.ranks import Change, Kind
from achievements_pipeline.settings import FILE_SETTINGS, Settings
from achievements_pipeline.store.database import Database


@dataclass(frozen=True)
class Undo:
    """What an undo did, or would do."""

    target: Target
    removals: tuple[Removal, ...] = ()
    forgotten: tuple[str, ...] = ()
    """The locations that the run read for the first time."""
    still_named: tuple[str, ...] = ()
    """Those of them that the settings name, so that the next release reads them again."""
    members_dropped: int = 0
    members: Mapping[int, Member] = field(default_factory=dict)
    """Those who lose a rank, some of whom are gone afterwards."""
    parted: tuple[tuple[str, Change], ...] = ()
    """By achievement, the ranks that rested on a change in who is who which the run had caused."""

    @property
    def losses(self) -> list[tuple[str, Change]]:
        """Every rank that is lost, with its achievement."""
        return [*((r.addition.slug, change) for r in self.removals for change in r.changes), *self.parted]


def simulate_undo(db: Database, typed: str, settings: Settings, progress: Progress) -> Undo:
    """Foresee an undo without writing: standalone, by making it on a copy."""
    target = find_target(db, typed)
    if not target.additions:
        return Undo(target)
    if not db.host.reads_inputs:
        with db.snapshot():
            removals = _foresee(db, target, settings)
            return Undo(target, removals, members=_losers(db, removals))
    with preview_database(db, settings, reading=progress, to_change=True) as (copy, _), copy.transaction():
        return _undo(copy, target, settings, Origin())


def apply_undo(db: Database, typed: str, settings: Settings, origin: Origin, progress: Progress) -> Undo:
    """Undo a run. A repeat does nothing."""
    run_id = str(find_target(db, typed).run.id)
    if db.host.reads_inputs:
        catch_up(db, settings, progress)  # so that the work of a rule that was put right is gone
    with _alone(db):
        return db.atomically(lambda: _undo(db, find_target(db, run_id), settings, origin))


@contextmanager
def _alone(db: Database) -> Iterator[None]:
    with db.lock(BOOKMARKS_LOCK), db.lock(CATALOGUE_LOCK):
        locks = [UPSTREAM_LOCK, *(each.lock for each in load_catalogue(db).achievements)]
        with db.locks(locks):
            yield


def _undo(db: Database, target: Target, settings: Settings, origin: Origin) -> Undo:
    if not target.additions:
        return Undo(target)
    programme = Registry.of(settings).programme
    dropped = [each.slug for each in target.additions if inputs.is_dropped(db, programme, each.slug)]
    forgotten = (
        inputs.unread(db, target.before, target.after, dropped, settings) if db.host.reads_inputs else []
    )
    for source in Registry.of(settings).chosen():  # what a wrong rule set aside, the mended one supports
        if achievement := load_catalogue(db).get(source.slug):
            with suppress(PipelineError):
                count_again(Comparison(db, source, achievement), target.run.id)
    removals = _foresee(db, target, settings)
    members = _losers(db, removals)
    for removal in removals:
        remove(db, removal, origin)
        if removal.addition.slug in dropped:
            inputs.drop_achievement(db, removal.achievement)
    if not db.host.reads_inputs:
        return Undo(target, removals, members=members)
    parted = _part_members(db, settings, origin)
    members |= load_members(db, {change.member_id for _, change in parted})
    gone = inputs.drop_newcomers(db, target.before, target.after)
    note_sizes(db, origin.dagster_run_id)  # or the next release would warn that its upstreams have shrunk
    named = {*settings.repositories, *(str(getattr(settings, name)) for name in FILE_SETTINGS)}
    named.update(at for rule in programme.rules.values() for at in (*rule.locations, str(rule.path)))
    still_named = tuple(at for at in forgotten if at in {*named, *map(canonical_location, named)})
    return Undo(target, removals, tuple(forgotten), still_named, gone, members, parted)


def _part_members(db: Database, settings: Settings, origin: Origin) -> tuple[tuple[str, Change], ...]:
    """What was forgotten may have been all that joined two people. Return the ranks that rested on that."""
    move_work(db, Registry.of(settings).within(db), origin, moved := Moved())
    return tuple(
        (each.slug, change)
        for each in load_catalogue(db).achievements
        for change in settle(db, each, moved.members, Cause(origin, "an undo")).changes
        if change.kind == Kind.LOST
    )


def _foresee(db: Database, target: Target, settings: Settings) -> tuple[Removal, ...]:
    catalogue, swept = load_catalogue(db), {each.slug: each for each in Registry.of(settings).chosen()}
    return tuple(
        foresee_removal(db, addition, achievement, swept.get(addition.slug))
        for addition in target.additions
        if addition.batches and (achievement := catalogue.get(addition.slug))
    )


def _losers(db: Database, removals: tuple[Removal, ...]) -> dict[int, Member]:
    return load_members(db, {change.member_id for each in removals for change in each.changes})
