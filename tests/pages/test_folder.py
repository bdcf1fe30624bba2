"""The folder is shared with other people's files, with failures and with other runs."""

import errno
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from filelock import FileLock, Timeout

from achievements_pipeline.errors import PipelineError
from achievements_pipeline.pages import renderer
from achievements_pipeline.pages.folder import LOCK, MANIFEST, Folder, reserved
from achievements_pipeline.pages.history import History
from tests.pages.sites import address, build, contents, enrol

OLD = {"members/1.html": b"old", "members/2.html": b"old", "index.html": b"old"}
NEW = {"members/1.html": b"new", "members/3.html": b"new", "index.html": b"new"}


def update(folder, files):
    with reserved(folder, folder.with_name(f"{folder.name}-home")) as site:
        site.fill(files.items())


def visible(folder):
    return {name: content for name, content in contents(folder).items() if name not in (LOCK, MANIFEST)}


def fail_on(monkeypatch, method, name, error):
    real = getattr(Folder, method)

    def failing(self, each, *rest):
        if each == name:
            raise error
        real(self, each, *rest)

    monkeypatch.setattr(Folder, method, failing)


def test_other_peoples_files_stay(tmp_path):
    update(tmp_path, OLD)
    theirs = dict.fromkeys(["CNAME", "members/99.html", "cards/logo.svg", "a.achievements-draft"], b"theirs")
    for name, content in theirs.items():
        (tmp_path / name).write_bytes(content)

    update(tmp_path, NEW)

    assert visible(tmp_path) == NEW | theirs


@pytest.mark.parametrize("name", ["index.html", "members"])
def test_a_file_in_the_way_is_refused_in_one_sentence(small, name):
    enrol(small, {"Ada Vale": 1})
    (small.folder / "site").mkdir()
    small.file(f"site/{name}", "theirs")

    result = small.run("report", "--out", "site", status=1)

    assert f"{name} is in the way" in result.stderr
    assert len(result.stderr.splitlines()) == 1
    assert visible(small.folder / "site") == {name: b"theirs"}


def test_a_tampered_manifest_reaches_nothing_else(tmp_path):
    site = tmp_path / "site"
    update(site, OLD)
    victims = [tmp_path / "index.html", site / "notes.txt"]
    for victim in victims:
        victim.write_text("theirs")
    with (site / MANIFEST).open("ab") as manifest:
        manifest.write(
            f"../index.html\nmembers/../../index.html\n{victims[0]}\nnotes.txt\n".encode() + b"\xff"
        )

    update(site, NEW)

    assert [victim.read_text() for victim in victims] == ["theirs", "theirs"]


@pytest.mark.parametrize("name", ["members", "index.html", MANIFEST])
def test_a_link_is_never_followed(tmp_path, name):
    site, outside = tmp_path / "site", tmp_path / "outside"
    update(site, OLD)
    outside.mkdir()
    (site / name).symlink_to((site / name).rename(outside / name))
    before = contents(outside)

    with pytest.raises(PipelineError, match="in the way"):
        update(site, NEW)

    assert contents(outside) == before


def test_pages_that_an_earlier_version_named_by_id_are_removed(small):
    [ada] = enrol(small, {"Ada Vale": 1})
    site = build(small)
    today = contents(site)
    assert [*site.glob("members/[0-9]*"), *site.glob("cards/[0-9]*")] == []
    by_id = [f"members/{ada}.html", f"cards/{ada}.svg"]
    for name in by_id:
        (site / name).write_text("Ada Vale")
    (site / MANIFEST).write_bytes(today[MANIFEST] + "\n".join(by_id).encode())

    assert contents(build(small)) == today


def test_only_changed_files_are_rewritten(small):
    _, bo = enrol(small, {"Ada Vale": 30, "Bo Lund": 2})
    site = build(small)

    def rewritten():
        before = {name: (site / name).stat().st_ino for name in contents(site).keys() - {LOCK}}
        build(small)
        return {name for name, inode in before.items() if (site / name).stat().st_ino != inode}

    assert rewritten() == set()
    enrol(small, {"Bo Lund": 1})
    theirs = {f"members/{address(site, bo)}.html", f"cards/{address(site, bo)}.svg", "years/2014.html"}
    theirs.add(f"awards/{address(site, bo)}-commits-master.html")
    assert rewritten() == theirs | {"index.html", "data.json", "badges/commits-master.html"}


@pytest.mark.parametrize("name", ["index.html", MANIFEST])
def test_a_full_disk_leaves_the_earlier_site_whole(tmp_path, monkeypatch, name):
    update(tmp_path, OLD)
    before = contents(tmp_path)
    fail_on(monkeypatch, "_draft", name, OSError(errno.ENOSPC, "No space left on device"))

    with pytest.raises(PipelineError, match="No space left"):
        update(tmp_path, NEW)

    assert contents(tmp_path) == before


def test_a_failure_to_render_leaves_the_earlier_site_whole(small, monkeypatch):
    before = contents(build(small))
    enrol(small, {"Ada Vale": 1})
    monkeypatch.setattr(renderer, "lay_out", lambda *_: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        build(small)

    assert contents(small.folder / "site") == before


KILLED_AT_A_SWAP = """
import os, runpy, signal
swaps, swap = iter(range(5)), os.replace
def swap_or_die(draft, target):
    if next(swaps, None) is None:
        os.kill(os.getpid(), signal.SIGKILL)
    return swap(draft, target)
os.replace = swap_or_die
runpy.run_module("achievements_pipeline", run_name="__main__")
"""


@pytest.mark.processes
def test_a_killed_run_leaves_no_draft_in_or_beside_the_site_and_the_next_finishes(small):
    enrol(small, {"Ada Vale": 1})
    small.run("report", "--out", "public/fame")
    before = visible(small.folder / "public")
    enrol(small, {"Ada Vale": 2, "Bo Lund": 1})

    command = [sys.executable, "-c", KILLED_AT_A_SWAP, "report", "--out", "public/fame"]
    assert subprocess.run(command, cwd=small.folder).returncode == -signal.SIGKILL

    left = visible(small.folder / "public")
    small.run("report", "--out", "public/fame")
    small.run("report", "--out", "clean/fame")
    after = visible(small.folder / "clean")
    assert left not in (before, after)
    assert all(content in (before.get(name), after.get(name)) for name, content in left.items())
    assert visible(small.folder / "public") == after
    assert not list(small.settings.home.rglob("*.html"))


@pytest.mark.parametrize("has_unnamed_files", [True, False])
def test_the_site_may_be_on_another_file_system_than_the_home(tmp_path, monkeypatch, has_unnamed_files):
    def across(*_):
        raise OSError(errno.EXDEV, "Invalid cross-device link")

    monkeypatch.setattr(Path, "replace", across)
    if not has_unnamed_files:
        monkeypatch.delattr(os, "O_TMPFILE", raising=False)

    update(tmp_path, OLD)
    update(tmp_path, NEW)

    assert visible(tmp_path) == NEW
    assert (tmp_path / MANIFEST).read_text().split() == sorted(NEW)


def test_runs_at_once_leave_the_site_of_one(tmp_path):
    sites = [{f"members/{run}{n}.html": b"page" for n in range(50)} for run in range(1, 5)]

    with ThreadPoolExecutor(len(sites)) as pool:
        list(pool.map(lambda files: update(tmp_path, files), sites))

    assert visible(tmp_path) in sites


def test_the_database_is_read_under_the_lock(small, monkeypatch):
    def load_while_locked(*arguments):
        with pytest.raises(Timeout), FileLock(small.folder / "site" / LOCK, blocking=False):
            pass
        return History(*arguments)

    monkeypatch.setattr("achievements_pipeline.pages.update.History", load_while_locked)

    assert (build(small) / "index.html").exists()
