"""A released database, met by a release that has one more migration. That migration is invented here."""

import os
import shutil
import signal
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from unittest import mock

import pytest
import sqlalchemy as sa

from achievements_pipeline.errors import PipelineError
from achievements_pipeline.store import migrations
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.opening import open_database
from tests.compatibility.stored import assert_the_same_answers
from tests.compatibility.test_stored import rows_by_table
from tests.faults import SOAK
from tests.faults.harness import driver
from tests.support.community import Community

NEXT = "9000"
NEXT_MIGRATION = f"""
import sqlalchemy as sa
from alembic import op

revision, down_revision = "{NEXT}", "{migrations.REVISIONS[-1]}"

def upgrade():
    op.create_table("pipeline_next", sa.Column("run_id", sa.BigInteger))
    op.add_column("pipeline_run", sa.Column("mood", sa.Text))
    op.execute("UPDATE pipeline_run SET mood = 'fine'")
    op.execute("INSERT INTO pipeline_next SELECT run_id FROM pipeline_run")
    op.create_index("ix_pipeline_next", "pipeline_next", ["run_id"])
"""
PREVIEWS = [
    *(("backfill", "--dry-run"), ("recalculate", "--dry-run"), ("reconcile", "--source", "publisher")),
    ("tiers", "set", "code-commits", "silver=2"),
]
CURE = "run `achievements migrate`"


@contextmanager
def next_release(folder):
    scripts = shutil.copytree(migrations.SCRIPTS, folder / "migrations", dirs_exist_ok=True)
    Path(scripts, "versions", "next.py").write_text(NEXT_MIGRATION)
    with mock.patch.multiple(migrations, SCRIPTS=scripts, REVISIONS=(*migrations.REVISIONS, NEXT)):
        yield


@pytest.fixture
def upgraded(tmp_path):
    with next_release(tmp_path):
        yield


def format_of(community):
    with open_database(community.url, writable=False) as db:
        return db.format_found


def indexes_of(url):
    with sa.create_engine(url, poolclass=sa.NullPool).connect() as connection:
        return {index["name"] for own in sa.inspect(connection).get_multi_indexes().values() for index in own}


def under_role(community, request, privileges):
    """Return the community as a role sees it that owns nothing. SQLite has no roles."""
    if community.url.startswith("sqlite"):
        return community
    postgres = request.getfixturevalue("postgres")
    role = postgres.create_role()
    postgres.execute(f"GRANT {privileges} TO {role}")
    return Community(community.folder / "role", postgres.url(community.url.rpartition("/")[2], user=role))


def test_commands_that_only_read_work_on_an_older_format_and_leave_it(released, kind, upgraded, request):
    reader = under_role(released, request, "pg_read_all_data")

    assert_the_same_answers(kind, reader, released.folder)
    for preview in PREVIEWS:
        assert "nothing was written" in reader.run(*preview).stdout

    assert format_of(released) == "0001"


def test_a_format_too_old_to_read_names_the_command_that_mends_it(released, kind, upgraded, monkeypatch):
    monkeypatch.setattr(migrations, "OLDEST_READABLE", NEXT)
    for command in (("leaderboard",), ("log",), ("report", "--out", "pages"), PREVIEWS[0]):
        assert CURE in released.run(*command, status=1).stderr

    assert f"from format 0001 to {NEXT}" in released.run("migrate").stdout

    assert_the_same_answers(kind, released)
    assert f"has format {NEXT} already" in released.run("migrate").stdout


def test_a_question_that_needs_the_newer_format_names_that_command_too(released, upgraded, monkeypatch):
    monkeypatch.setattr(t, "sync_runs", t.sync_runs.to_metadata(sa.MetaData(), name="pipeline_next"))
    assert CURE in released.run("log", status=1).stderr


@pytest.mark.parametrize("kind", ["site"])
def test_a_writer_whose_role_cannot_migrate_is_told_who_can(released, upgraded, request):
    writer = under_role(released, request, "pg_read_all_data, pg_write_all_data")

    said = writer.run("backfill", status=1).stderr

    assert "must be owner" in said and f"{CURE} under the role that owns" in said
    assert format_of(released) == "0001"


def _migrate_and_die(community, at):
    sent = count(1)

    def hear(statement):
        if statement.split()[0] in ("CREATE", "ALTER", "INSERT", "UPDATE") and next(sent) == at:
            os.kill(os.getpid(), signal.SIGKILL)

    with next_release(community.folder), driver.on_each_statement(hear), open_database(community.url):
        pass


def kills(community, moments):
    """Kill a migration before each of these writes in turn, until one runs to its end."""
    for at in moments:
        with driver.running(_migrate_and_die, community, at) as process:
            if not (status := driver.exit_status(process)):
                return
        assert status == -signal.SIGKILL
        yield at


@pytest.mark.processes
def test_a_migration_that_is_killed_at_any_write_leaves_the_older_format_whole(released, kind, upgraded):
    killed, before = [], (rows_by_table(released.url), indexes_of(released.url))
    for at in kills(released, count(1)):
        killed.append(at)
        assert format_of(released) == "0001"
        assert (rows_by_table(released.url), indexes_of(released.url)) == before

    assert len(killed) >= 6 and format_of(released) == NEXT
    assert released.db.count(sa.table("pipeline_next")) == released.db.count(t.run_details)
    assert_the_same_answers(kind, released)


@pytest.mark.processes
def test_a_first_set_up_that_is_killed_leaves_a_database_that_is_set_up_next_time(
    empty_url, tmp_path, upgraded
):
    with closing(Community(tmp_path, empty_url)) as community:
        killed = []
        for at in kills(community, count(1, 1 if SOAK else 17)):
            killed.append(at)
            with pytest.raises(PipelineError, match="not set up yet"):
                format_of(community)

        community.add_commits("Ada Vale", 1)
        community.backfill()
        assert len(killed) >= 5 and community.ranks("Ada Vale") == ["bronze"]
