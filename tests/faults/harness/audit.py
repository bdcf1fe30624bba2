"""What must be true of a database, read with SQL of the tests' own and not through the engine."""

from collections import Counter

import sqlalchemy as sa

from achievements_pipeline.engine.declarations import CATALOGUE_LOCK
from achievements_pipeline.engine.journal.read_runs import read_log
from achievements_pipeline.engine.journal.write_runs import running_lock
from achievements_pipeline.readers.identity.signatures import UPSTREAM_LOCK
from tests.support.servers import wait_for

_MEMBER = "JOIN users_user u ON u.id = x.user_id"
_ACHIEVEMENT = "JOIN badges_achievement a ON a.id = x.achievement_id"
_TIER = "JOIN badges_badgetier t ON t.id = x.tier_id JOIN badges_badge b ON b.id = t.badge_id"
_STATE = {
    "members": "display_name, email FROM users_user",
    "commits": "sha, current_sha, email, docs_files_changed FROM libraries_commit c "
    "JOIN libraries_commitauthor s ON s.id = c.author_id",
    "grants": "display_name, slug, source_type, dedup_info, is_valid FROM badges_userachievement x "
    f"{_MEMBER} {_ACHIEVEMENT}",
    "work": "kind, labels, key, email FROM pipeline_contribution "
    "JOIN libraries_commitauthor s ON s.id = signature_id",
    "tiers": "label, rank, threshold FROM badges_badgetier JOIN badges_badge b ON b.id = badge_id",
    "awards": "display_name, label, t.rank, revocation_source, count_at_revocation FROM badges_userbadge x "
    f"{_MEMBER} {_TIER}",
    "events": f"display_name, label, t.rank, kind, grant_count FROM pipeline_badge_event x {_MEMBER} {_TIER}",
    "pending": f"display_name, slug FROM pipeline_pending x {_MEMBER} {_ACHIEVEMENT}",
}


def select(community, text):
    return [tuple(row) for row in community.db.execute(sa.text(f"SELECT {text}"))]


def state(community):
    """All that a run leaves behind, apart from its log, ids and times. A duplicate row counts twice."""
    return {name: Counter(select(community, text)) for name, text in _STATE.items()}


def held(community):
    return set(select(community, "user_id, tier_id FROM badges_userbadge WHERE revoked_at IS NULL"))


def interrupted(community):
    return [entry for entry in read_log(community.db) if entry.status == "interrupted"]


def assert_no_lock_stays(community):
    achievements = [f"achievement-{id_}" for (id_,) in select(community, "id FROM badges_achievement")]
    names = ["setup", CATALOGUE_LOCK, UPSTREAM_LOCK, *achievements, *map(running_lock, community.sources)]
    # PostgreSQL frees a dead client's locks when the statement that it was running ends.
    wait_for(lambda: not any(map(community.db.is_locked, names)), "the locks to be freed", seconds=30)


def assert_log_adds_up(community):
    rows = f"slug FROM badges_userachievement x {_ACHIEVEMENT} WHERE source_type = 'automatic'"
    logged = "source_slug, sum(added - removed) FROM badges_achievementsyncrun GROUP BY source_slug"
    assert {slug: n for slug, n in select(community, logged) if n} == Counter(
        slug for (slug,) in select(community, rows)
    )
    ours = "id, added, removed FROM badges_achievementsyncrun JOIN pipeline_run ON run_id = id"
    by_member = "run_id, sum(added), sum(removed) FROM pipeline_run_change GROUP BY run_id"
    assert {run for run in select(community, ours) if any(run[1:])} == set(select(community, by_member))


def assert_badges_agree_with_counts(community):
    """Everyone holds exactly the tiers that their count meets, apart from those that a person revoked."""
    met = """x.user_id, t.id FROM badges_userachievement x
        JOIN badges_badge b ON b.achievement_id = x.achievement_id
        JOIN badges_badgetier t ON t.badge_id = b.id
        WHERE x.is_valid GROUP BY x.user_id, t.id, t.threshold HAVING count(*) >= t.threshold"""
    revoked = "user_id, tier_id FROM badges_userbadge WHERE revocation_source = 'manual'"
    assert held(community) == set(select(community, met)) - set(select(community, revoked))
    assert not select(community, "user_id FROM pipeline_pending")


def assert_no_deadlock(community):
    """Ask the server, because the engine would try again after one without a word."""
    if community.url.startswith("postgresql"):
        assert select(community, "deadlocks FROM pg_stat_database WHERE datname = current_database()") == [
            (0,)
        ]


def pages(community):
    """Every file of the site, drafts too."""
    folder = community.folder / "pages"
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
