"""What the asset checks report on grants and badges. Nothing here repairs anything."""

from collections.abc import Iterable

import sqlalchemy as sa

from achievements_pipeline.engine.awarding import plan
from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.sources import SOURCES
from achievements_pipeline.engine.support import Support
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database


def stale_grants(db: Database, slugs: Iterable[str]) -> dict[str, int]:
    """Count, for each source that has any, the grants that a reconcile would remove."""
    catalogue, found = load_catalogue(db), {}
    for slug in slugs:
        if achievement := catalogue.get(slug):
            support = Support(db, SOURCES[slug], achievement)
            found[slug] = sum(support.per_member(support.stale()).values())
    return {slug: count for slug, count in found.items() if count}


def disagreeing_pairs(db: Database) -> dict[str, int]:
    """Count, for each achievement that has any, the pairs whose ranks a recalculation would change."""
    found = {}
    with db.snapshot():
        pending = {
            tuple(row) for row in db.execute(sa.select(*t.pending_pairs.c["achievement_id", "user_id"]))
        }
        for achievement in load_catalogue(db).achievements:
            pairs = {(achievement.id, change.member_id) for change in plan(db, achievement).changes}
            found[achievement.slug] = len(pairs - pending)
    return {slug: count for slug, count in found.items() if count}


def is_shrinkage(lost: int, had: int) -> bool:
    """Tell whether a loss looks more like a broken source than a correction: over a quarter, and over 20."""
    return lost > had / 4 and lost > 20
