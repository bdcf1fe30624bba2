"""Says what a database cannot tell of releases and of work, so that no list passes for whole."""

from achievements_pipeline.locations import repository_name
from achievements_pipeline.store.database import Database
from achievements_pipeline.store.releases import with_unknown_releases
from achievements_pipeline.text import first_few


def gaps(db: Database, *, with_totals: bool = True) -> list[str]:
    """List a sentence for each gap. They are fit to publish."""
    names = first_few(map(repository_name, with_unknown_releases(db)))
    unplaced = [f"The commits of {names} are in no release until that is read again."] if names else []
    return unplaced + db.host.gaps(db, with_totals=with_totals)
