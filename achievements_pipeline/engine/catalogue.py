"""Reads the catalogue. Admins edit it, so it is always read afresh."""

from collections import defaultdict
from dataclasses import replace

import sqlalchemy as sa

from achievements_pipeline.rules.catalogue import RANKS, Achievement, Badge, Catalogue, Tier
from achievements_pipeline.rules.from_settings import remembering
from achievements_pipeline.rules.programme import Programme
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database

_ACHIEVEMENTS = sa.select(*t.achievements.c["id", "slug", "name", "description"]).order_by(
    t.achievements.c.id
)
_BADGES = sa.select(*t.badges.c["achievement_id", "id", "label", "description"]).order_by(t.badges.c.id)
_TIERS = sa.select(*t.tiers.c["id", "badge_id", "rank", "threshold", "is_active"]).order_by(t.tiers.c.id)


def load_catalogue(db: Database) -> Catalogue:
    """Read the catalogue."""
    tiers: defaultdict[int, list[Tier]] = defaultdict(list)
    badges: defaultdict[int, list[Badge]] = defaultdict(list)
    ranked = (Tier(*row) for row in db.execute(_TIERS) if row.rank in RANKS)
    for tier in sorted(ranked, key=lambda tier: tier.height):
        tiers[tier.badge_id].append(tier)
    for achievement_id, badge_id, label, description in db.execute(_BADGES):
        badges[achievement_id].append(Badge(badge_id, label, description, tuple(tiers[badge_id])))
    return Catalogue(
        tuple(
            Achievement(row.id, row.slug, row.name, row.description, tuple(badges[row.id]))
            for row in db.execute(_ACHIEVEMENTS)
        )
    )


def current(db: Database, achievement: Achievement) -> Achievement:
    """Read the achievement again. Its tiers may have changed while we waited for its lock."""
    return load_catalogue(db).get(achievement.slug) or achievement


def followed(db: Database) -> dict[str, str]:
    """Return, by slug, what the settings said of each achievement when the catalogue last followed them."""
    return db.mapping(sa.select(*t.declarations.c["slug", "written"]))


def programme_in(db: Database, programme: Programme) -> Programme:
    """Add the declarations that this database remembers. On the site, the admin's words stand."""
    if not db.host.manages_catalogue:
        unworded = (replace(each, given=frozenset()) for each in programme.declarations)
        return replace(programme, declarations=tuple(unworded))
    return remembering(programme, followed(db))
