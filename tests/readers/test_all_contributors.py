"""Moving over from all-contributors: its credits, and its wall."""

import json

import pytest

from tests.support.repos import ADA

FILE = ".all-contributorsrc"
START, END = "<!-- ALL-CONTRIBUTORS-LIST:START - Do not remove -->", "<!-- ALL-CONTRIBUTORS-LIST:END -->"
NAMES = {"avale": "Ada Vale", "blund": "Bo <b>Lund", "cmoss": "Cy Moss"}


def credit(repo, on=None, **types):
    people = [{"login": login, "name": NAMES[login], "contributions": own} for login, own in types.items()]
    repo.commit(ADA, "Credit", {FILE: json.dumps({"contributors": people})}, on=on)


def test_a_credit_is_dated_by_the_commit_that_added_it_and_outlives_a_broken_file(new):
    repo = new.repo()
    new.configure(repositories=[str(repo)])
    new.declare("design", "all-contributors", types=["Design", "talk"], ranks=[1, 2])
    credit(repo, "2020-01-01", avale=["code", "design"])
    credit(repo, "2021-01-01", avale=["code", "design", {"type": "talk", "url": "https://x.test/talk"}])
    new.run("release")
    told = new.run("explain", "Ada Vale", "--achievement", "design").stdout
    assert "Bronze was earned on 2020-01-01" in told and "Silver was earned on 2021-01-01" in told

    for broken, cause in (
        ("{,}", "line 1: it is not valid JSON"),
        ("[]", "needs a list"),
        (" " * 5_000_001, "over the limit"),
    ):
        repo.commit(ADA, files={FILE: broken})
        assert (
            f"design failed: {FILE} of project" in (said := new.run("release", status=1).stderr)
            and cause in said
        )
    assert (new.counts("design"), new.counts()) == ({"Ada Vale": 2}, {"Ada Vale": 5})


def test_init_loses_no_one_and_counts_nothing_twice(new):
    credit(repo := new.repo(), avale=["code", "video"], blund=["code"], cmoss=["video", "talk"])
    new.config.unlink()
    new.run("init", repo)
    new.run("release")
    boards = {
        each["badge"]: sorted(row["count"] for row in each["leaders"]) for each in new.json("leaderboard")
    }
    assert boards == {"code-commits": [1], "other-help": [1, 2], "other-work": [1]}
    assert len(new.json("explain", "@blund")["badges"]) == 3 and not new.json("members", "suggest")


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_the_wall_changes_only_what_is_between_the_markers(small, end):
    credit(repo := small.repo(), avale=["talk"], blund=["talk"], cmoss=["talk"])
    small.configure(repositories=[str(repo)], report_url="https://wick.test/", hidden=["Cy Moss"])
    small.declare("talks", "all-contributors", ranks=[1])
    small.release(repo)
    head, tail = (
        f"# Wick{end}```{end}{START}{end}```{end}{START}".encode(),
        f"{END}{end}caf".encode() + b"\xe9",
    )
    file = small.file("README.md", head + f"{end}old{end}".encode() + tail)

    small.run("readme", "--check", status=1)
    small.run("readme")

    written = file.read_bytes()
    assert (
        written.startswith(head)
        and written.endswith(tail)
        and written.count(b"\n") == written.count(end.encode())
    )
    assert b"github.com/avale.png" in written and b"emblems/talks-bronze.svg" in written
    assert not any(each in written for each in (b"Moss", b"cmoss", b"<b>Lund", b"\nold"))
    small.run("readme", "--check")
    file.write_text(START)
    assert "needs <!-- ACHIEVEMENTS:START -->" in small.run("readme", status=2).stderr
