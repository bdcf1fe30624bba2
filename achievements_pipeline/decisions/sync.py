"""Carries out the entries that the database lacks, and writes out those that the file lacks."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import sqlalchemy as sa

from achievements_pipeline.decisions.decide import Decider
from achievements_pipeline.decisions.entry import KEY_ACTIONS, Entry
from achievements_pipeline.decisions.erasure import last_signature
from achievements_pipeline.decisions.file import DecisionsFile, Listed, read_file
from achievements_pipeline.decisions.handover import hand_over
from achievements_pipeline.decisions.hidden import is_off_the_pages
from achievements_pipeline.decisions.keys import record_key
from achievements_pipeline.decisions.ladders import learn_earlier_tiers, record_ladders
from achievements_pipeline.decisions.members.locks import keeping_others_out
from achievements_pipeline.decisions.members.moves import Moved, move_work
from achievements_pipeline.decisions.names import name_entries
from achievements_pipeline.decisions.record import DECISIONS_LOCK, Recorded, record, recorded
from achievements_pipeline.decisions.replay import Replay
from achievements_pipeline.decisions.typed import in_digests, member_meant
from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.invalidations import find_members
from achievements_pipeline.engine.journal.origin import Origin
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, day


@dataclass
class Synced:
    """What came of it."""

    carried_out: int = 0
    waiting: int = 0
    """Entries whose person or work has not been read."""
    moved: Moved = field(default_factory=Moved)
    has_written: bool = False
    unwritten: str = ""
    """Why the file does not have all entries, if it does not."""
    warnings: list[str] = field(default_factory=list)
    older_ladders: set[int] = field(default_factory=set)
    """The achievements of which an entry says that their ladder changed before this database had them."""


def sync_decisions(db: Database, settings: Settings, origin: Origin, *, write: bool = True) -> Synced:
    """Bring the two into line. A file that cannot be read or written stops nothing, and is told of."""
    done = Synced()
    if not db.host.manages_people:
        return done
    with db.lock(DECISIONS_LOCK):
        replay = Replay(db, settings, origin)
        hand_over(db, settings)
        record_ladders(db, replay.registry)
        file = None
        try:
            file = read_file(settings.decisions)
        except PipelineError as error:
            done.unwritten = str(error)

        unswept = _unswept(db)
        move_work(db, replay.registry, origin, done.moved)
        _carry_out(replay, settings, file.entries if file else [], done)
        if done.carried_out:
            find_members(db, settings)
            move_work(db, replay.registry, origin, done.moved)
            record_ladders(db, replay.registry)
        if new := [
            each for each in load_catalogue(db).achievements if each.id in unswept | done.older_ladders
        ]:
            learn_earlier_tiers(db, replay.registry.programme, new, lambda: replay.history)
        record_key(db, settings)
        name_entries(db)

        if file and write:
            try:
                done.has_written = file.write(_in_order(file, list(recorded(db).values())))
            except OSError as error:
                done.unwritten = f"Cannot write {file.path} ({error.strerror}); check the setting decisions."
    return done


def _unswept(db: Database) -> set[int]:
    has_grants = sa.exists().where(t.grants.c.achievement_id == t.achievements.c.id)
    return set(db.execute(sa.select(t.achievements.c.id).where(~has_grants)).scalars())


def _carry_out(replay: Replay, settings: Settings, listed: Sequence[Listed], done: Synced) -> None:
    db, known = replay.db, recorded(replay.db)
    in_file = {each.entry.key: each for each in listed}
    for key in dict.fromkeys((*known, *in_file)):
        stored, own = known.get(key), in_file.get(key)
        if stored and stored.is_applied:
            if stored.entry.action == "erase" and stored.last_signature_id != last_signature(db):
                with keeping_others_out(db):
                    record(db, replay.erase(stored))
            continue
        entry = own.entry if own else known[key].entry
        try:
            with keeping_others_out(db):
                result = _typed(replay, settings, entry) if own and own.is_typed else replay.carry_out(entry)
                if result and result != stored:
                    record(db, result)
        except PipelineError as error:
            where = f"entry {own.place}" if own else "an entry that it lacks"
            done.warnings.append(f"{settings.decisions}, {where}: {str(error).rstrip('.')}. It was skipped.")
            continue
        done.carried_out += result is None or result.is_applied
        if result and result.entry.was and result.entry.date:
            is_newer = day(t.achievements.c.created_at) > result.entry.date
            own_row = sa.select(t.achievements.c.id).where(t.achievements.c.id == result.achievement_id)
            done.older_ladders.update(db.execute(own_row.where(is_newer)).scalars())
        done.waiting += result is not None and not result.is_applied


def _typed(replay: Replay, settings: Settings, entry: Entry) -> Recorded | None:
    """Return what is to be recorded, unless that is done."""
    db = replay.db
    if entry.action in KEY_ACTIONS:
        return Recorded(entry)
    if entry.action in ("hide", "erase") and is_off_the_pages(db, settings, entry.member):
        return Recorded(entry.but(member=""))
    if entry.action == "erase":
        Decider(db, settings, replay.origin).erase(member_meant(db, entry.member), entry)
        return None
    which = replay.badge_of(entry)
    return replay.carry_out(in_digests(replay.people, entry, which and which[0], replay.registry))


def _in_order(file: DecisionsFile, decisions: Sequence[Recorded]) -> list[Entry | Listed]:
    """Follow the database's order. An entry that was skipped stays behind the one that it followed."""
    known = {each.entry.key for each in decisions}
    listed = {each.entry.key: each for each in file.entries}
    skipped: defaultdict[str, list[Entry | Listed]] = defaultdict(list)
    last = ""
    for key, each in listed.items():
        if key in known:
            last = key
        else:
            skipped[last].append(each)
    # A name that someone corrects in its entry makes a new entry, which takes the place of the old one.
    newest = {(each.entry.salt, each.entry.action): each.entry for each in decisions}
    entries = skipped[""]
    for entry in (each.entry for each in decisions):
        own = listed.get(entry.key)
        if newest[entry.salt, entry.action] is entry:
            entries.append(own if own and not own.is_typed and own.entry == entry else entry)
        entries += skipped[entry.key]
    return entries
