import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from achievements_pipeline.engine.catalogue import load_catalogue
from achievements_pipeline.engine.sources.registry import SOURCES
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.store import migrations
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.session import open_database


def execute(url, statement):
    with sa.create_engine(url, poolclass=sa.NullPool).begin() as connection:
        connection.exec_driver_sql(statement)
        return sa.inspect(connection).get_table_names()


def test_the_migrations_make_the_tables_that_the_code_defines(empty_url):
    with open_database(empty_url) as db:
        here = db.connection.dialect.name
        options = {"include_object": lambda each, *_: each.info.get("only_on", here) == here}
        context = MigrationContext.configure(
            db.connection, opts=options | {"version_table": migrations.VERSION_TABLE}
        )
        [(lacking, view), *_] = differences = compare_metadata(context, t.metadata)
        assert (lacking, view.name, len(differences)) == ("add_table", t.commits.name, 1)
        assert db.execute(sa.text("SELECT * FROM libraries_commit")).keys() == t.commits.c.keys()
        assert db.host.reads_inputs


def test_the_listed_revisions_are_the_scripts():
    scripts = ScriptDirectory(migrations.__path__[0]).walk_revisions()
    assert tuple(script.revision for script in scripts)[::-1] == migrations.REVISIONS


def test_the_seeded_catalogue_has_a_rising_ladder_for_every_source(small):
    achievements = load_catalogue(small.db).achievements
    assert {achievement.slug for achievement in achievements} == {*SOURCES, "mailing-list"}
    for achievement in achievements:
        thresholds = [tier.threshold for tier in achievement.badges[0].ladder]
        assert len(thresholds) == 5 and thresholds == sorted(set(thresholds))


@pytest.mark.parametrize("writable", [True, False])
def test_a_database_from_a_newer_release_is_refused_by_name(community, writable):
    community.db.execute(sa.text(f"UPDATE {migrations.VERSION_TABLE} SET version_num = '0999'"))
    with (
        pytest.raises(PipelineError, match="format 0999, from a newer release"),
        open_database(community.url, writable=writable),
    ):
        pass


@pytest.mark.parametrize("name", ["users_user", "django_migrations", "badges_badge"])
def test_someone_elses_database_is_refused_and_left_alone(empty_url, name):
    execute(empty_url, f"CREATE TABLE {name} (id integer)")
    with (
        pytest.raises(PipelineError, match=name if name != "badges_badge" else "lacks"),
        open_database(empty_url),
    ):
        pass
    assert execute(empty_url, "SELECT 1") == [name]


def test_a_session_that_is_not_writable_cannot_write(community):
    community.add_commits("Ada Vale", 1)
    with (
        open_database(community.url, writable=False) as db,
        pytest.raises(sa.exc.DBAPIError, match=r"read.?only"),
    ):
        db.execute(t.contributions.delete())


def test_a_lock_is_seen_from_another_session_until_it_is_let_go(community):
    db = community.db
    with open_database(community.url, writable=False) as other:
        with db.lock("a"):
            assert (other.is_locked("a"), other.is_locked("b")) == (True, False)
        assert not other.is_locked("a")


def test_more_rows_than_a_statement_has_parameters(community):
    db, rows = community.db, [(f'it\'s \\ "{n}" {{,}} %s é',) for n in range(70_000)]
    db.execute(db.insert_rows(t.erased_keys, ("digest",), rows))
    assert db.count(t.erased_keys, db.among(t.erased_keys.c.digest, [digest for (digest,) in rows])) == 70_000
