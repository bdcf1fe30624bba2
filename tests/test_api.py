"""The Python API, as `docs/python.md` gives it."""

import os
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest
import sqlalchemy as sa

import achievements_pipeline as api
from tests.support.community import Community
from tests.support.repos import BO

PAGE = (Path(__file__).parent.parent / "docs/python.md").read_text()


def test_the_documented_example_runs(new, monkeypatch, capsys):
    repo = new.repo()
    repo.commits(2)
    repo.commit(BO)
    new.configure(repositories=[str(repo)])
    monkeypatch.chdir(new.folder)

    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], {})

    assert capsys.readouterr().out.splitlines() == [
        *(
            "3 new grants, 2 new ranks",
            "1 Ada Vale 2 bronze",
            "2 Bo Lund 1 bronze",
            "Bo needs 11 more for silver",
        )
    ]
    assert {entry["actor"] for entry in new.json("log")} == {"release script"}


def test_the_page_lists_exactly_the_api():
    assert {*re.findall(r"^\| `(\w+)", PAGE, re.MULTILINE), "Settings"} == set(api.__all__) <= set(dir(api))


@pytest.mark.processes
def test_the_package_loads_nothing_heavy_and_its_names_load_no_dagster():
    script = """if True:
        import sys, achievements_pipeline
        assert not {"sqlalchemy", "pydantic", "dagster"} & sys.modules.keys()
        from achievements_pipeline import *
        assert "sqlalchemy" in sys.modules and "dagster" not in sys.modules
    """
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_failed_release_raises_and_tells_what_the_other_sources_did(small):
    repo = small.repo()
    repo.commit()
    posts = small.file("posts.csv", "author,title,date\nAda Vale,Hello,someday\n")

    with pytest.raises(api.SweepError, match=r"posts\.csv, line 2") as failure:
        api.release(small.settings, repositories=[repo.path], posts=posts)

    for error in (failure.value, pickle.loads(pickle.dumps(failure.value))):
        assert (error.sweep.added, len(error.sweep.awarded.gains), str(error)) == (1, 1, str(failure.value))


def test_two_communities_in_one_process_keep_their_own_records(small):
    other, before = Community(small.folder / "other", f"sqlite:///{small.folder}/other.db"), dict(os.environ)
    small.add_commits("Ada Vale", 2)

    added = [api.backfill(each.settings, sources=["code-commits"]).added for each in (small, other)]

    assert added == [2, 0] and dict(os.environ) == before
    assert all((each.folder / ".achievements/dagster/history").is_dir() for each in (small, other))


def test_a_session_only_reads_unless_it_is_asked_to_write_and_its_errors_are_sentences(small):
    rename = sa.text("UPDATE badges_badge SET label = 'committer' WHERE label = 'commits_master'")
    with api.open_database(small.settings, writable=True) as db:
        db.execute(rename)
    with pytest.raises(api.PipelineError, match="readonly"), api.open_database(small.settings) as db:
        db.execute(rename)
    assert api.leaderboard(small.settings, achievement="code-commits")[0].badge == "committer"


@pytest.mark.parametrize(
    ("call", "options", "error"),
    [
        (api.backfill, {"sources": ["code-comits"]}, api.UsageError),
        (api.backfill, {"batch_size": -5}, api.UsageError),
        (api.leaderboard, {"limit": 0}, api.UsageError),
        (api.release, {"post": "posts.csv"}, TypeError),
    ],
)
def test_a_wrong_call_is_refused_before_anything_is_written(new, call, options, error):
    with pytest.raises(error):
        call(new.settings, **options)
    assert not (new.folder / "test.db").exists()


def test_one_text_is_one_repository_or_source_and_not_its_letters(small):
    repo = small.repo()
    repo.commit()
    assert api.release(small.settings, repositories=str(repo)).added == 1
    assert [entry.source for entry in api.backfill(small.settings, sources="publisher").entries] == [
        "publisher"
    ]
