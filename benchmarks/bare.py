"""The least that a first release could do: Dagster's steps, `git log`, and our tables.

It takes each name and address for a person, and has two achievements. It reads no trailer, tag or release,
joins no aliases, finds no copies and keeps no log.
"""

import json
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from achievements_pipeline.store.session import open_database
from benchmarks.idle import run_job

_LOG = ("git", "log", "--name-only", "--no-renames", "--format=%x00%H%n%at%n%an <%ae>%n%s")
_STORE = """
    INSERT INTO pipeline_contribution (
        kind, link, labels, signature_id, key, done_at, title, docs_files_changed)
    VALUES ('commits', '', '', ?, ?, ?, ?, ?)"""
_GRANT = """
    INSERT INTO badges_userachievement (
        user_id, dedup_info, achievement_id, source_type, is_valid, created_at,
        grant_notes, invalidation_notes)
    SELECT DISTINCT c.signature_id, c.key, a.id, 'automatic', 1, datetime(), '', ''
    FROM badges_achievement a JOIN pipeline_contribution c
    WHERE a.slug = 'code-commits' OR a.slug = 'documentation' AND c.docs_files_changed ORDER BY 1, 3, 2"""
_AWARD = """
    INSERT INTO badges_userbadge (user_id, badge_id, tier_id, awarded_at, revocation_notes, revocation_source)
    SELECT c.user_id, b.id, t.id, datetime(), '', ''
    FROM (SELECT user_id, achievement_id, count(*) n FROM badges_userachievement GROUP BY 1, 2) c
    JOIN badges_badge b USING (achievement_id)
    JOIN badges_badgetier t ON t.badge_id = b.id AND t.threshold <= n"""


def _commits(folder: str, tips: list[str]) -> Iterator[str]:
    with subprocess.Popen([*_LOG, *tips], cwd=folder, stdout=subprocess.PIPE, errors="replace") as git:
        rest = ""
        while chunk := git.stdout.read(1 << 14):
            *commits, rest = (rest + chunk).split("\0")
            yield from filter(None, commits)
        yield rest


def _rows(repositories: list[tuple[str, list[str]]]) -> Iterator[tuple[object, ...]]:
    people: dict[str, int] = {}
    for commit in (commit for each in repositories for commit in _commits(*each)):
        sha, seconds, author, title, paths = f"{commit}\n".split("\n", 4)
        at = time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(int(seconds or 0)))
        yield people.setdefault(author, len(people) + 1), sha, at, title, "doc" in paths.lower()


def release(file: Path, repositories: list[tuple[str, list[str]]]) -> None:
    """Read, grant and award, in one transaction."""
    with open_database(f"sqlite:///{file}"), closing(sqlite3.connect(file)) as db, db:
        db.execute("PRAGMA synchronous = NORMAL")
        db.execute("PRAGMA cache_size = -32768")
        db.executemany(_STORE, _rows(repositories))
        db.execute(_GRANT)
        db.execute(_AWARD)


if __name__ == "__main__":
    plan, home = json.loads(Path(sys.argv[1]).read_text()), Path(sys.argv[2])
    release(home / "bare.db", plan["repositories"])
    run_job(plan["steps"], home / "dagster")
