"""Released import paths lead to today's code, and the project itself takes none of them."""

import ast
import importlib
import inspect
import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import dagster as dg
import pytest

from achievements_pipeline.compat.table import MOVED
from achievements_pipeline.engine.badges import awarding
from achievements_pipeline.engine.grants import by_hand
from achievements_pipeline.engine.journal.origin import Origin
from achievements_pipeline.store.opening import open_database
from achievements_pipeline.upstream.git import program
from achievements_pipeline.upstream.identity.signatures import UPSTREAM_LOCK
from tests.compatibility.surface import PACKAGE
from tests.support.repos import BO

ROOT = Path(__file__).parent.parent.parent


def old(path):
    return importlib.import_module(f"{PACKAGE}.{path}")


def test_a_released_program_runs_unchanged(community, monkeypatch):
    repo = community.repo()
    repo.commits(2)
    repo.commit(BO, files={"docs/guide.md": ""})
    monkeypatch.setitem(old("engine.sources").SOURCES, "mailing-list", None)  # so that it is taken out again

    exec(RELEASED_PROGRAM, found := {"settings": community.settings, "repository": str(repo)})

    assert found["counts"] == {"code-commits": 1, "documentation": 1, "mailing-list": 1}
    assert (found["swept"], found["earned"], found["stale"]) == (False, {"2014-01-04"}, {})
    assert community.json("log", "--source", "mailing-list")[0]["added"] == 2


RELEASED_PROGRAM = """
import sqlalchemy as sa
from achievements_pipeline.engine import awarding, earned as dating, explain, health
from achievements_pipeline.engine.backfill import backfill_source
from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.directory import Directory
from achievements_pipeline.engine.origin import Origin
from achievements_pipeline.engine.sources import *
from achievements_pipeline.engine.standings import load_earned
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.opening import open_database
from achievements_pipeline.upstream.commits import import_commits
from achievements_pipeline.upstream.members import import_members
from achievements_pipeline.upstream.survey import survey_repositories

@source("mailing-list", reads=("authors",), points_at="libraries.commit")
def everyone(db):
    return [Evidence(n, "joined", 0, None) for n in db.execute(sa.select(t.members.c.id)).scalars()]

with open_database(settings.database) as db:
    import_commits(db, survey_repositories([repository], settings), settings, print)
    import_members(db, settings)
    for each in chosen_sources((), left_out=["publisher"]):
        backfill_source(db, source=each, origin=Origin())
    awarding.award_pending(db, Origin())
    bo, commits = Directory(db).find("Bo Lund"), load_catalogue(db).get(find_source("Code Commits").slug)
    counts = {b.achievement: b.count for b in explain.explain(db, bo).badges if b.count}
    swept = explain.explain(db, bo, "publisher", left_out=["publisher", "unknown"]).badges[0].is_swept
    earned = {str(on) for f in (load_earned, dating.earned_dates) for on in f(db, commits, [bo.id]).values()}
    stale = health.stale_grants(db, SOURCES)
"""


@pytest.mark.parametrize("name", ["import_members", "resolve_members"])
def test_a_released_import_of_members_carries_an_invalidation_and_waits_for_no_sweep(small, name):
    repo = small.repo()
    repo.commit()
    sha = repo.commit("av <av@y.test>")
    small.release(repo)
    small.run("invalidate", "av@y.test", "code-commits", sha, "--note", "Copied")
    small.configure(mailmap=str(small.file("mailmap", "Ada Vale <ada@x.test> <av@y.test>\n")))

    def run():
        with open_database(small.url) as db, db.lock(UPSTREAM_LOCK), db.transaction():
            getattr(old("upstream.members"), name)(db, small.settings)

    with ThreadPoolExecutor() as pool, small.db.lock(small.achievement().lock):
        pool.submit(run).result(timeout=60)

    small.backfill()
    assert small.counts() == {"Ada Vale": 1}


def test_an_old_path_gives_the_very_same_object():
    assert old("engine.awarding").award_pending is awarding.award_pending
    assert old("upstream.git").Git is program.Git
    assert pickle.loads(f"c{PACKAGE}.engine.origin\nOrigin\n.".encode()) is Origin
    assert "def load_catalogue" in inspect.getsource(old("engine.catalogue"))
    with pytest.raises(ImportError):
        exec(f"from {PACKAGE}.engine.awarding import nothing")


@pytest.mark.parametrize(
    ("path", "home"), [("upstream.git.MAX_FILE_BYTES", program), ("engine.moderation.grant", by_hand)]
)
def test_what_a_program_sets_on_an_old_path_reaches_the_code_and_can_be_undone(path, home):
    name = path.rpartition(".")[2]
    before = getattr(home, name)
    with mock.patch(f"{PACKAGE}.{path}", 5):
        with mock.patch(f"{PACKAGE}.{path}", 6):
            assert getattr(home, name) == 6
        assert getattr(home, name) == 5
    assert getattr(home, name) is before


def test_every_name_that_an_old_module_lists_can_be_had():
    for module in (old(path) for path in MOVED if ":" not in path):
        assert [name for name in dir(module) if not hasattr(module, name)] == []
    assets = dg.load_assets_from_modules([old("orchestration.upstream_assets")])
    keys = sorted(each.key.to_user_string() for each in assets)
    assert keys == ["authors", "commits", "libraries", "posts", "reviews"]


def is_on_disk(module):
    path = ROOT / module.replace(".", "/")
    return path.with_suffix(".py").is_file() or (path / "__init__.py").is_file()


def old_paths_in(text):
    """List the modules that are named anywhere in a text and are gone, and imported names that have moved."""
    gone = [path for path in MOVED if ":" not in path and not is_on_disk(f"{PACKAGE}.{path}")]
    found = re.findall(rf"{PACKAGE}\.(?:{'|'.join(map(re.escape, gone))})\b", text)
    for statement in re.findall(rf"from {PACKAGE}[\w.]* import (?:\([^)]*\)|[\w, ]+)", text):
        [node] = ast.parse(statement).body
        own = vars(importlib.import_module(node.module)) if node.module != PACKAGE else None
        for name in (alias.name for alias in node.names if own is not None):
            has_moved = name not in own or f"{node.module}.{name}".removeprefix(f"{PACKAGE}.") in gone
            if has_moved and not is_on_disk(f"{node.module}.{name}"):
                found.append(f"{node.module}.{name}")
    return found


def test_the_project_uses_no_old_path():
    folders = (PACKAGE, "tests", "benchmarks", "docs", "examples", "dagster_home", ".ci")
    files = [
        path
        for folder in folders
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".md", ".yaml")
    ]
    found = {path: old_paths_in(path.read_text()) for path in files if path != Path(__file__)}
    assert {path: used for path, used in found.items() if used} == {}
    assert {
        f"{PACKAGE}.engine.sources.source",
        f"{PACKAGE}.engine.health",
        f"{PACKAGE}.engine.origin",
    } <= set(old_paths_in(RELEASED_PROGRAM.replace("*", "source")))
