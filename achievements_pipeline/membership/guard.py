"""What every change to members must hold while it works, and record."""

from collections.abc import Iterator
from contextlib import contextmanager

from achievements_pipeline.engine.catalogue import Catalogue, load_catalogue
from achievements_pipeline.engine.origin import Origin
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import now
from achievements_pipeline.store.database import Database
from achievements_pipeline.upstream.signatures import UPSTREAM_LOCK


def require_standalone(db: Database) -> None:
    """Refuse the site's database."""
    if db.is_site:
        raise PipelineError("On the site's database the site's admin owns people; make the change there.")


@contextmanager
def changing_members(db: Database) -> Iterator[Catalogue]:
    """Keep out every import and every writer of grants, and change all or nothing."""
    require_standalone(db)
    locks = [UPSTREAM_LOCK, *(achievement.lock for achievement in load_catalogue(db).achievements)]
    with db.locks(locks), db.transaction():
        yield load_catalogue(db)


def record_decision(db: Database, member_id: int, note: str, origin: Origin) -> None:
    """Note who did what to a member, for `explain`."""
    db.execute(
        t.member_events.insert().values(happened_at=now(), user_id=member_id, actor=origin.actor, note=note)
    )
