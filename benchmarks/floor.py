"""The floor: bare hand-written SQL for the five large sources, with no log, no batches and no events."""

import psycopg

from achievements_pipeline.boost.catalogue import SUB_LIBRARIES

_KEY = "coalesce(nullif(l.key, ''), 'library-' || l.id)"
_LIBRARY = f"{_KEY} <> ALL(%(parts)s)"
_VERSIONS = """JOIN libraries_libraryversion lv ON lv.id = m.libraryversion_id
    JOIN libraries_library l ON l.id = lv.library_id JOIN versions_version v ON v.id = lv.version_id"""
_COMMITS = """SELECT a.user_id, c.sha, c.id
    FROM libraries_commit c JOIN libraries_commitauthor a ON a.id = c.author_id"""
_EVIDENCE = {
    ("library-authoring", "library"): f"""SELECT m.user_id, {_KEY}, l.id FROM libraries_library_authors m
        JOIN libraries_library l ON l.id = m.library_id WHERE {_LIBRARY}""",
    ("library-maintenance", "library"): f"""SELECT m.user_id, {_KEY}, l.id
        FROM libraries_libraryversion_maintainers m {_VERSIONS} WHERE {_LIBRARY}""",
    ("library-versioning", "libraryversion"): f"""SELECT m.user_id, {_KEY} || '@' || v.name, lv.id
        FROM libraries_libraryversion_authors m {_VERSIONS}
        WHERE {_LIBRARY} AND (v.full_release OR v.beta)""",
    ("code-commits", "commit"): _COMMITS,
    ("documentation", "commit"): f"{_COMMITS} WHERE c.docs_files_changed > 0 AND NOT c.is_merge",
}
_GRANT = """
    INSERT INTO badges_userachievement (user_id, dedup_info, source_object_id, achievement_id,
        source_content_type_id, source_type, is_valid, created_at, grant_notes, invalidation_notes)
    SELECT e.member, e.key, min(e.id), %(achievement)s, %(kind)s, 'automatic', true, now(), '', ''
    FROM ({evidence}) e (member, key, id) JOIN users_user u ON u.id = e.member AND u.is_active
    WHERE NOT EXISTS (
        SELECT FROM badges_userachievement g WHERE g.user_id = e.member AND g.dedup_info = e.key
        AND g.achievement_id = %(achievement)s AND g.source_type = 'automatic')
    GROUP BY e.member, e.key
"""
_AWARD = """
    INSERT INTO badges_userbadge (user_id, badge_id, tier_id, awarded_at, revocation_notes, revocation_source)
    SELECT c.user_id, b.id, t.id, now(), '', ''
    FROM (SELECT user_id, achievement_id, count(*) FROM badges_userachievement WHERE is_valid GROUP BY 1, 2) c
    JOIN badges_badge b USING (achievement_id)
    JOIN badges_badgetier t ON t.badge_id = b.id AND t.is_active AND t.threshold <= c.count
    WHERE NOT EXISTS (SELECT FROM badges_userbadge h WHERE h.user_id = c.user_id AND h.tier_id = t.id)
"""


def _connect(url: str) -> psycopg.Connection:
    return psycopg.connect(
        url, autocommit=True, options="-c work_mem=128MB -c jit=off -c enable_nestloop=off"
    )


def backfill(url: str) -> None:
    """Insert from one select for each source, then award if anything was added."""
    added = 0
    with _connect(url) as connection:
        achievements = dict(connection.execute("SELECT slug, id FROM badges_achievement").fetchall())
        kinds = dict(connection.execute("SELECT model, id FROM django_content_type").fetchall())
        for (slug, model), evidence in _EVIDENCE.items():
            values = {"achievement": achievements[slug], "kind": kinds[model], "parts": list(SUB_LIBRARIES)}
            added += connection.execute(_GRANT.format(evidence=evidence), values).rowcount
        if added:
            connection.execute(_AWARD)


def recalculate(url: str) -> None:
    """Award, in one statement. It revokes nothing."""
    with _connect(url) as connection:
        connection.execute(_AWARD)
