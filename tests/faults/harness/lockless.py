"""A writer that works as the site's engine does: it takes none of our locks, and awards pair by pair."""

import sqlalchemy as sa

from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import now

SLUG = "code-commits"
_BATCH = 10
# In the opposite order to ours, which is what makes two writers wait for each other.
_WORK = sa.text("""
    SELECT DISTINCT s.user_id, coalesce(k.original, c.sha) FROM libraries_commit c
    LEFT JOIN pipeline_copy k ON k.key = c.sha
    JOIN libraries_commitauthor s ON s.id = c.author_id WHERE s.user_id IS NOT NULL ORDER BY 1 DESC, 2 DESC
""")
GRANT = sa.text("""
    INSERT INTO badges_userachievement (user_id, achievement_id, dedup_info, source_type, is_valid,
        created_at, grant_notes, invalidation_notes)
    VALUES (:member, :achievement, :sha, 'automatic', true, current_timestamp, '', '') ON CONFLICT DO NOTHING
""")
_AWARD = sa.text("""
    INSERT INTO badges_userbadge (user_id, badge_id, tier_id, awarded_at, revocation_notes, revocation_source)
    SELECT :member, b.id, t.id, current_timestamp, '', ''
    FROM badges_badge b JOIN badges_badgetier t ON t.badge_id = b.id
    WHERE b.achievement_id = :achievement AND t.is_active AND t.threshold <= (
        SELECT count(*) FROM badges_userachievement
        WHERE user_id = :member AND achievement_id = :achievement AND is_valid)
    ON CONFLICT DO NOTHING
""")


def write_commit_grants(community):
    db, achievement = community.db, community.achievement(SLUG).id
    work, added = db.execute(_WORK).all(), 0
    for first in range(0, len(work), _BATCH):
        with db.transaction():
            for member, sha in work[first : first + _BATCH]:
                added += db.execute(
                    GRANT.bindparams(member=member, achievement=achievement, sha=sha)
                ).rowcount
    for member in dict(work):
        db.execute(_AWARD.bindparams(member=member, achievement=achievement))
    entry = {"source_slug": SLUG, "mode": "backfill", "trigger": "command", "refused": False, "error": ""}
    counts = {"added": added, "removed": 0, "members_changed": 0}
    db.execute(t.sync_runs.insert().values(started_at=now(), finished_at=now(), **entry, **counts))
