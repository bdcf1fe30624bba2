"""Keeps a person's invalidations through an import, in which a mailmap may move work to another member."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from achievements_pipeline.engine.grants.copying import carry_invalidations, with_invalidations
from achievements_pipeline.rules.catalogue import Achievement
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.upstream.identity.signatures import UPSTREAM_LOCK


@contextmanager
def keeping_invalidations(db: Database) -> Iterator[None]:
    """Make one transaction of an import that resolves members, and of what that means for grants.

    It holds the locks of only those achievements that have an invalidation, so it seldom waits for a sweep.
    """
    locks = {UPSTREAM_LOCK}
    while True:
        with db.locks(locks), db.transaction():
            achievements = with_invalidations(db)
            if locks >= {achievement.lock for achievement in achievements}:
                with carrying_invalidations(db, achievements):
                    yield
                return
        # Locks are taken in one order, so we let go and start again with those that turned out to be needed.
        locks |= {achievement.lock for achievement in achievements}


@contextmanager
def carrying_invalidations(db: Database, achievements: Collection[Achievement]) -> Iterator[None]:
    """Follow the signatures that move within a block, under the caller's locks and in its transaction."""
    before = _owners(db) if achievements else {}
    yield
    if before and (moved := [n for n, now in _owners(db).items() if before.get(n, now) != now]):
        carry_invalidations(db, achievements, moved)


def _owners(db: Database) -> dict[int, tuple[int | None, int | None]]:
    """Return, by its id, whose each signature is and whose it was."""
    rows = db.execute(sa.select(*t.signatures.c["id", "user_id", "former_user_id"]))
    return {signature_id: (member_id, former) for signature_id, member_id, former in rows}
