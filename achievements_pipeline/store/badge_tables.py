"""The site's `badges_*` tables, whole. No column has a default, and unused text is ''.

The partial indexes have the same conditions on PostgreSQL, which only the migration states: naming that
dialect here would make every command import it.
"""

import sqlalchemy as sa

from achievements_pipeline.store.columns import Moment, optional, reference, required, table
from achievements_pipeline.store.upstream_tables import content_types, members

achievements = table(
    "badges_achievement",
    required("name", sa.String(255)),
    required("slug", sa.String(255), unique=True),
    required("description", sa.Text),
    required("created_at", Moment),
)

badges = table(
    "badges_badge",
    required("label", sa.String(50), unique=True),
    required("description", sa.Text),
    reference("achievement_id", achievements),
)

tiers = table(
    "badges_badgetier",
    required("rank", sa.String(20)),
    required("threshold", sa.Integer),
    required("is_active", sa.Boolean),
    optional("deactivated_at", Moment),
    reference("badge_id", badges),
    reference("deactivated_by_id", members, nullable=True),
    sa.CheckConstraint("threshold >= 0", name="badges_badgetier_threshold_check"),
    # Prevents two ladders for one badge.
    sa.Index(
        "unique_active_badgetier_per_rank",
        "badge_id",
        "rank",
        unique=True,
        sqlite_where=sa.text("is_active"),
    ),
)

_KEYED = sa.text("dedup_info IS NOT NULL AND source_type = 'automatic'")

grants = table(
    "badges_userachievement",
    required("created_at", Moment),
    required("is_valid", sa.Boolean),
    optional("invalidated_at", Moment),
    required("invalidation_notes", sa.Text),
    required("source_type", sa.String(20)),
    optional("source_object_id", sa.BigInteger),
    required("grant_notes", sa.Text),
    reference("achievement_id", achievements),
    reference("granted_by_id", members, nullable=True),
    reference("invalidated_by_id", members, nullable=True),
    reference("source_content_type_id", content_types, nullable=True),
    reference("user_id", members),
    optional("dedup_info", sa.Text),
    # Prevents one piece of work from counting twice, and an invalidated grant from coming back.
    sa.Index(
        "unique_automatic_user_achievement_dedup",
        "user_id",
        "achievement_id",
        "dedup_info",
        unique=True,
        sqlite_where=_KEYED,
    ),
    # Prevents a count from reading the table.
    sa.Index("badges_userachievement_counts", "achievement_id", "user_id", "is_valid"),
    # Standalone, these find the few grants that have no key, or on which a person has decided.
    sa.Index(
        "pipeline_grant_keyless", "achievement_id", "dedup_info", sqlite_where=sa.text("dedup_info IS NULL")
    ),
    sa.Index("pipeline_grant_by_hand", "achievement_id", sqlite_where=sa.text("source_type = 'manual'")),
    sa.Index("pipeline_grant_invalid", "achievement_id", sqlite_where=sa.text("is_valid = 0")),
)

awards = table(
    "badges_userbadge",
    required("awarded_at", Moment),
    optional("revoked_at", Moment),
    required("revocation_notes", sa.Text),
    required("revocation_source", sa.String(20)),
    optional("count_at_revocation", sa.Integer),
    reference("badge_id", badges),
    reference("revoked_by_id", members, nullable=True),
    reference("tier_id", tiers),
    reference("user_id", members, index=True),
    # Prevents a second award of a tier: a revoked one comes back as the same row.
    sa.UniqueConstraint("badge_id", "user_id", "tier_id", name="unique_user_badge_tier"),
)

sync_runs = table(
    "badges_achievementsyncrun",
    required("source_slug", sa.String(255)),
    required("mode", sa.String(20)),
    required("trigger", sa.String(20)),
    required("started_at", Moment),
    optional("finished_at", Moment),
    required("added", sa.Integer),
    required("removed", sa.Integer),
    required("members_changed", sa.Integer),
    required("refused", sa.Boolean),
    required("error", sa.Text),
    reference("triggered_by_id", members, nullable=True),
)

# Literals, not parameters: a planner uses the partial index only if it can see its condition.
is_automatic = grants.c.source_type == sa.literal_column("'automatic'")
is_manual = grants.c.source_type == sa.literal_column("'manual'")

UNSUPPORTED = "An edit to its rule or its file has left it unsupported."
"""The note of a grant that is kept and counts for nothing, although no person invalidated it."""
is_unsupported = sa.and_(
    ~grants.c.is_valid, grants.c.invalidated_at.is_(None), grants.c.invalidation_notes == UNSUPPORTED
)
is_invalidated = ~grants.c.is_valid & ~is_unsupported
