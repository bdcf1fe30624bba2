"""Skipping what has not changed never skips a change: after any, a run equals one that remembers nothing."""

import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from achievements_pipeline.engine.sources.registry import Registry
from achievements_pipeline.names import Identity
from achievements_pipeline.pages.folder import CACHE
from achievements_pipeline.pages.renderer import Renderer
from achievements_pipeline.pages.site import write_site
from achievements_pipeline.people import members
from achievements_pipeline.queries.health import disagreeing_pairs, stale_grants
from achievements_pipeline.readers.git import history, log
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import now
from tests.faults.harness import audit
from tests.faults.harness.driver import on_each_statement
from tests.support.repos import ADA, BO


def release(community, *repos):
    community.release(*repos)
    db, registry = community.db, Registry.of(community.settings)
    db.hidden = community.settings.hidden
    write_site(db, pages := community.folder / "pages", community.settings)
    return (
        audit.state(community),
        {row[1:] for row in community.rows(t.copies)},
        stale_grants(db, registry, registry.sources),
        disagreeing_pairs(db),
        {path: path.read_bytes() for path in pages.rglob("*.*")},
    )


def sql(text):
    return lambda community, _: community.db.execute(sa.text(text))


def copy_to_develop(_, repo):
    repo.git("checkout", "--quiet", "-b", "develop", "HEAD~2")
    repo.commit(BO, "Second", {"other": ""}, on="2014-02-10")
    repo.git("checkout", "--quiet", "main")


CHANGES = {
    "a commit": lambda _, repo: repo.commit(
        ADA, f"New\n\nReviewed-by: {BO}", {"doc/b.md": ""}, on="2014-05-01"
    ),
    "an earlier day of a month": lambda _, repo: repo.commit(BO, on="2014-02-01"),
    "a newcomer": lambda _, repo: repo.commit("Cy Moss <cy@x.test>", on="2001-01-01"),
    "a copy": copy_to_develop,
    "a release": lambda _, repo: repo.git("tag", "v2.0"),
    "an amend": lambda _, repo: repo.amend(),
    "a force-push": lambda _, repo: repo.git("reset", "--quiet", "--hard", "HEAD~"),
    "a mailmap": lambda _, repo: repo.commit(files={".mailmap": f"{ADA} <bo@x.test>\n"}),
    "an alias": lambda _, repo: repo.commit("owl <bo@x.test>", on="2014-05-01"),
    "two who prove one": lambda _, repo: repo.commit("Ada Vale <owl@x.test>", on="2014-05-01"),
    "a hiding": lambda community, _: community.configure(hidden=["Bo Lund"]),
    "a page that was deleted": lambda community, _: next(
        (community.folder / "pages/members").iterdir()
    ).unlink(),
    "a moved tag": lambda _, repo: repo.git("tag", "--force", "v1.0", "HEAD~"),
    "a bot": lambda community, _: community.configure(bots=["Bo Lund"]),
    "a rule": lambda community, _: community.declare("patch-review", "trailers", trailers=["Acked-by"]),
    "a span": lambda community, _: community.declare("regular", "commits", per="year"),
    "a grant by hand": lambda community, _: community.run("grant", "Bo Lund", "regular", "--note", "Away"),
    "deleted grants": sql("DELETE FROM badges_userachievement WHERE user_id = 1"),
    "invalidated grants": sql("UPDATE badges_userachievement SET is_valid = 0 WHERE user_id = 1"),
    "deleted badges": sql("DELETE FROM badges_userbadge"),
    "an inactive member": sql("UPDATE users_user SET is_active = 0 WHERE id = 1"),
    "a threshold": sql("UPDATE badges_badgetier SET threshold = threshold + 5"),
    "a stray grant": sql(
        "INSERT INTO badges_userachievement (created_at, is_valid, invalidation_notes, source_type,"
        " grant_notes, achievement_id, user_id, dedup_info) SELECT created_at, 1, '', source_type, '',"
        " achievement_id, user_id, 'stray' FROM badges_userachievement LIMIT 1"
    ),
}


@pytest.fixture
def project(small):
    small.declare("patch-review", "trailers", trailers=["Reviewed-by"])
    small.declare("regular", "commits", per="month")
    small.declare("shipped", "commits", per="release")
    repo = small.repo()
    repo.commit(ADA, "First", {"doc/a.md": ""}, on="2014-01-10")
    repo.git("tag", "v1.0")
    repo.commit("owl <owl@x.test>", "Aside", on="2014-01-20")
    repo.commit(BO, "Second", on="2014-02-10")
    repo.commit(ADA, f"Third\n\nReviewed-by: {BO}\nAcked-by: Di Okoro <di@x.test>", on="2014-03-10")
    return repo


@pytest.mark.parametrize("change", CHANGES)
def test_no_change_is_skipped(small, project, change):
    before = release(small, project)
    CHANGES[change](small, project)

    remembering = release(small, project)

    small.db.execute(t.cursors.delete())
    (small.settings.home / CACHE).unlink()
    assert release(small, project) == remembering and (
        remembering != before or change in ("deleted grants", "a page that was deleted")
    )


def test_a_quiet_release_compares_no_commit_with_a_grant(small, project):
    release(small, project)
    sent = []
    with on_each_statement(sent.append):
        small.release(project)
        stale_grants(small.db, Registry.of(small.settings), ["code-commits", "regular", "shipped"])

    assert sent and not [each for each in sent if t.contributions.name in each and t.grants.name in each]


def test_a_new_commit_costs_a_look_at_its_author_alone(small, project, monkeypatch):
    release(small, project)
    project.commit(BO, on="2014-05-01")
    resolved, rendered, resolve, render = [], [], members.assign_members, Renderer.member
    monkeypatch.setattr(members, "assign_members", lambda *a, **k: resolved.extend(a[0]) or resolve(*a, **k))
    monkeypatch.setattr(Renderer, "member", lambda *a: rendered.append(a[1].name) or render(*a))

    release(small, project)

    assert {each.identity.name for each in resolved} == {"Bo Lund"} and rendered == ["Bo Lund"]


def test_the_cache_of_another_database_or_a_damaged_one_is_not_believed(small, project):
    *_, pages = release(small, project)
    cache = small.settings.home / CACHE
    with closing(sqlite3.connect(cache)) as kept, kept:
        kept.execute("UPDATE made SET summary = replace(summary, '2014', '1999')")
    small.db.execute(t.sync_runs.update().values(started_at=now()))
    assert release(small, project)[-1] == pages and b"Ada" not in cache.read_bytes()
    cache.write_text("no database " * 100)
    assert release(small, project)[-1] == pages


@pytest.mark.parametrize("size", [1, 2])
def test_the_size_of_a_batch_changes_no_row(small, project, monkeypatch, size):
    def rows():
        return audit.state(small), {
            (each.key, each.title, bool(each.version_id)) for each in small.rows(t.contributions)
        }

    small.release(project)
    whole = rows()
    monkeypatch.setattr(history, "COMMITS_AT_ONCE", size)
    small.db.execute(t.repositories.update().values(read_by=None))
    small.release(project)
    assert rows() == whole
    small.run("forget", project)
    small.release(project)
    assert rows() == whole


@pytest.mark.parametrize("is_first_run", [True, False])
def test_a_coauthor_whom_an_earlier_version_misread_stops_counting(small, monkeypatch, is_first_run):
    repo = small.repo()
    sha = repo.commit(ADA, "Fix\n\nCo-authored-by: Bo Lund (tests & docs)")
    if not is_first_run:  # only with a copy does a release note how far it has looked
        repo.commit(ADA, f"Port\n\n(cherry picked from commit {sha})")
    with monkeypatch.context() as earlier:
        earlier.setattr(log, "coauthors", lambda _: (Identity("Bo Lund"), Identity("docs)")))
        small.release(repo)
    assert small.counts() == {"Ada Vale": 1, "Bo Lund": 1, "docs)": 1}
    small.db.execute(t.repositories.update().values(read_by=None))
    if is_first_run:
        small.db.execute(t.cursors.delete())
    small.release(repo)
    assert {name: count for name, count in small.counts().items() if count} == {"Ada Vale": 1, "Bo Lund": 1}
