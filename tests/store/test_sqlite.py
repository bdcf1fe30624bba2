"""The file, its folder and its other users."""

import os
import pwd
import shutil
import signal
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa

import achievements_pipeline.store.sqlite  # noqa: F401 - the other user may not be able to import it
from achievements_pipeline.errors import PipelineError
from achievements_pipeline.store.session import open_database
from tests.support.servers import UNPRIVILEGED


@pytest.mark.processes
def test_a_wait_for_another_program_is_announced_and_can_be_interrupted(small):
    small.add_commits("Ada Vale", 1)
    with closing(sqlite3.connect(small.folder / "test.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        process = small.spawn("members", "hide", "Ada Vale")
        assert process.stdout.readline().startswith("Waiting for another program")
        process.send_signal(signal.SIGTERM)

        assert (process.communicate()[0], process.returncode) == (
            "The command was interrupted; run it again.\n",
            143,
        )


@pytest.mark.parametrize("command", ["leaderboard", "backfill"])
@pytest.mark.parametrize("kept", [100, 0.5])
def test_a_damaged_file_is_called_so_with_the_way_back(small, command, kept):
    path = small.folder / "test.db"
    os.truncate(path, kept if kept > 1 else int(path.stat().st_size * kept))

    said = small.run(command, status=1).stderr

    assert f"{path} is damaged" in said and "restore a backup" in said and "nothing is lost" not in said


def test_a_folder_that_may_only_be_read_is_named(prepared):
    with tempfile.TemporaryDirectory() as folder:
        path = shutil.copy(prepared / "test.db", folder)
        Path(folder).chmod(0o555)
        user = os.geteuid()
        os.seteuid(pwd.getpwnam(UNPRIVILEGED).pw_uid if UNPRIVILEGED else user)
        try:
            with pytest.raises(PipelineError) as refusal, open_database(f"sqlite:///{path}", writable=False):
                pass
        finally:
            os.seteuid(user)
    assert f"no permission to write in the folder {folder}" in str(refusal.value)


def test_parameters_are_no_part_of_a_files_name_unless_a_file_has_them(small):
    small.add_commits("Ada Vale", 1)
    small.configure(database_url="sqlite:///test.db?timeout=30")
    assert "Ada Vale" in small.run("explain", "1").stdout
    small.close()

    (small.folder / "test.db").rename(small.folder / "test.db?timeout=30")
    assert "Ada Vale" in small.run("explain", "1").stdout


@pytest.mark.parametrize("count", [1, 199, 200, 201, 400, 450])
def test_many_rows_are_stored_whole_and_in_order_however_they_divide(tmp_path, count):
    columns = sa.Column("n", sa.Integer), sa.Column("name", sa.Text), sa.Column("kind", sa.Text)
    table = sa.Table("listed", sa.MetaData(), *columns)
    rows = [(n, f"it's {n}?") for n in range(count)]
    with open_database(f"sqlite:///{tmp_path / 'test.db'}") as db:
        table.create(db.connection)

        db.insert_many(table, ("n", "name"), rows, kind="same")

        assert db.execute(sa.select(table)).all() == [(*row, "same") for row in rows]
