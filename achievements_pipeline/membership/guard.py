"""What every change to members must hold while it works."""

from collections.abc import Iterator
from contextlib import contextmanager

from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.following import CATALOGUE_LOCK
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.rules.catalogue import Catalogue
from achievements_pipeline.store.database import Database
from achievements_pipeline.upstream.identity.signatures import UPSTREAM_LOCK


def require_standalone(db: Database) -> None:
    """Refuse the site's database."""
    if db.is_site:
        raise PipelineError("On the site's database the site's admin owns people; make the change there.")


@contextmanager
def changing_members(db: Database) -> Iterator[Catalogue]:
    """Keep out every import and every writer of grants, and change all or nothing."""
    require_standalone(db)
    with db.lock(CATALOGUE_LOCK):
        locks = [UPSTREAM_LOCK, *(achievement.lock for achievement in load_catalogue(db).achievements)]
        with db.locks(locks), db.transaction():
            yield load_catalogue(db)
