"""What the asset checks report on grants and badges. Nothing here repairs anything."""

from collections.abc import Iterable

import sqlalchemy as sa

from achievements_pipeline.engine.badges.planning import plan
from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.grants.comparison import Comparison
from achievements_pipeline.engine.sources.readiness import unreadiness
from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database


def stale_grants(db: Database, registry: Registry, slugs: Iterable[str]) -> dict[str, int]:
    """Count, for each source that has any, the grants that a reconcile would remove."""
    catalogue, found = load_catalogue(db), {}
    for slug in slugs:
        if (achievement := catalogue.get(slug)) and not unreadiness(db, registry.sources[slug]):
            comparison = Comparison(db, registry.sources[slug], achievement)
            found[slug] = sum(comparison.per_member(comparison.stale()).values())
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
