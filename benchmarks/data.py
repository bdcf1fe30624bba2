"""Invents the benchmark's data: a site-shaped database, and a superproject of git repositories."""

import json
import random
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psycopg

from achievements_pipeline.boost.metadata import METADATA_PATH
from achievements_pipeline.names import Identity
from achievements_pipeline.starter.demo_history import History
from tests.support.site import create_site

# The site has these on every foreign key of the table that a backfill fills, and they are most of its cost.
_INDEXES = ("user_id", "achievement_id", "granted_by_id", "invalidated_by_id", "source_content_type_id")
_ROWS = """
    SELECT setseed(0.5);
    INSERT INTO users_user (id, email, display_name, is_active, hide_badges)
    SELECT n, n || '@x.test', 'Member ' || n, true, false FROM generate_series(100, 99 + {members}) n;
    INSERT INTO libraries_commitauthor (id, name, user_id, is_bot)
    SELECT id, display_name, id, false FROM users_user WHERE id >= 100;
    INSERT INTO libraries_commit (sha, author_id, committed_at, is_merge, docs_files_changed)
    SELECT md5(n::text) || '00000000', 100 + floor({members} * random() ^ 8), now(),
        random() < 0.1, (random() < 0.18)::int
    FROM generate_series(1, {commits}) n;
    INSERT INTO libraries_library (id, name, key) SELECT n, n, 'lib' || n FROM generate_series(100, 259) n;
    INSERT INTO versions_version (id, name, beta, full_release)
    SELECT n, 'v' || n, false, true FROM generate_series(100, 155) n;
    INSERT INTO libraries_libraryversion (id, library_id, version_id)
    SELECT l * 1000 + v, l, v FROM generate_series(100, 259) l, generate_series(100, 155) v;
    INSERT INTO libraries_library_authors (library_id, user_id)
    SELECT id, id FROM libraries_library WHERE id >= 100;
    INSERT INTO libraries_libraryversion_authors (libraryversion_id, user_id)
    SELECT id, library_id FROM libraries_libraryversion WHERE id >= 100;
    INSERT INTO libraries_libraryversion_maintainers (libraryversion_id, user_id)
    SELECT id, library_id + 1 FROM libraries_libraryversion WHERE id >= 100;
    ANALYZE;
"""


def invent_database(url: str, scale: int) -> None:
    """Fill an empty database with about as many people and commits as Boost has, times the scale."""
    create_site(url)
    with psycopg.connect(url) as connection:
        for column in _INDEXES:
            connection.execute(f"CREATE INDEX ON badges_userachievement ({column})")
        connection.execute("CREATE INDEX ON badges_userbadge (user_id)")
        connection.execute(_ROWS.format(members=1700 * scale, commits=140_000 * scale))


def invent_repositories(folder: Path) -> Path:
    """Write 40 libraries of 1,000 commits each, and return their superproject."""
    chance, start = random.Random(1), datetime(2010, 1, 1, tzinfo=UTC)
    people = [Identity(f"Given{n} Family{n}", f"{n}@x.test") for n in range(500)]
    pins = {}
    for name in (f"lib{n}" for n in range(40)):
        history = History()
        metadata = json.dumps({"key": name, "authors": chance.choice(people).name})
        history.commit(people[0], start, "Start", {METADATA_PATH: metadata})
        for n in range(1000):
            files = {
                f"{chance.choice(['doc', 'src', 'test'])}/{chance.randrange(60)}.txt": str(n)
                for _ in range(8)
            }
            history.commit(
                people[int(500 * chance.random() ** 4)], start + timedelta(n), f"Change {n}", files
            )
        pins[name] = history.write(folder / f"{name}.git").run("rev-parse", "HEAD").decode().strip()
    top = History()
    modules = "".join(f'[submodule "{name}"]\npath = {name}\nurl = ../{name}.git\n' for name in pins)
    top.commit(people[0], start, "Release", {".gitmodules": modules}, pins)
    top.tag("v1.0")
    top.write(folder / "top.git")
    return folder / "top.git"
