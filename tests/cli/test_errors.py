"""A user's mistake gets one sentence, a non-zero status and no traceback, and loses nothing."""

import socket

import pytest

from achievements_pipeline.store import tables as t


def sentence(result):
    [line] = result.stderr.splitlines()
    assert line.startswith("Error: ")
    return line


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (("release", "--repo", "missing"), 1, "missing (no such folder)"),
        (("release", "--repo", "."), 1, "not a git repository"),
        (("release", "--reviews", "missing.csv"), 2, "missing.csv"),
        (("release", "--repo", "~nobody-known/x"), 1, "no such folder"),
        (("release",), 2, "pass --repo"),
        (("backfill", "--source", "code-comits"), 2, "did you mean code-commits"),
        (("backfill", "--batch-size", "0"), 2, "--batch-size"),
        (("recalculate", "--member", "Nobody Known"), 2, "No member fits"),
        (("recalculate", "--member", ""), 2, "No member fits"),
        (("bakfill",), 2, "did you mean backfill"),
        (("--config", "missing.toml", "log"), 2, "missing.toml"),
        (("log", "--since", "01/02/2024"), 2, "--since"),
    ],
)
def test_a_wrong_call(small, arguments, status, cause):
    small.add_commits("Ada Vale", 1)
    small.backfill()
    before = [small.rows(table) for table in (t.commits, t.grants, t.awards)]
    assert cause in sentence(small.run(*arguments, status=status))
    assert [small.rows(table) for table in (t.commits, t.grants, t.awards)] == before


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://sam:s3cret@127.0.0.1:{port}/db",
        "postgres://127.0.0.1:{port}/db?password=s3cret",
        "postgresql://sam:s3cret%zz@127.0.0.1:{port}/db",
        "mysql://sam:s3cret@127.0.0.1:{port}/db",
    ],
)
def test_an_unusable_database_is_named_without_its_password(small, url):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        small.configure(database_url=url.format(port=closed.getsockname()[1]))
        line = sentence(small.run("backfill", status=2 if "%" in url or "mysql" in url else 1))
    assert "database" in line and "s3cret" not in line


def test_a_file_that_is_not_a_database_is_left_alone(small):
    path = small.file("test.db", "These are my notes, and not a database. " * 10)
    assert "not a database" in sentence(small.run("backfill", status=1))
    assert path.read_text().startswith("These are my notes")


def test_looking_does_not_create_a_database(new):
    assert "run `achievements release` first" in sentence(new.run("leaderboard", status=1))
    assert not (new.folder / "test.db").exists()


def test_the_demo_keeps_to_its_own_database(new, monkeypatch):
    monkeypatch.setenv("ACHIEVEMENTS_DATABASE_URL", new.url)
    last_line = new.run("demo").stdout.splitlines()[-1]
    assert last_line == f"Pages: {new.folder}/.achievements/demo/pages/index.html"
    assert not (new.folder / "test.db").exists()

    monkeypatch.delenv("ACHIEVEMENTS_DATABASE_URL")
    boards = new.json("--config", ".achievements/demo/achievements.toml", "leaderboard")
    assert all(board["leaders"] for board in boards)
    assert {"library-authoring", "patch-review", "releases", "talks"} <= {b["achievement"] for b in boards}
