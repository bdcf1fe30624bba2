"""`achievements thanks`."""

import subprocess
import sys
from datetime import date

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import achievements_pipeline
from achievements_pipeline.queries.release_notes import as_text
from achievements_pipeline.text import printable
from tests.queries.test_releases import CY, who
from tests.support.repos import ADA, BO

NOTES = """\
## Thanks

Thank you to the 3 people who contributed to v2.0.

### First-time contributors

2 people contributed for the first time. Welcome, Bo Lund and Cy Moss!

### Committer

Commits from 2 people: Bo Lund (2) and Ada Vale (1)

### Reviewer

Reviews from 1 person: Cy Moss (1)

### Ranks earned

- **Silver** · Committer: Ada Vale and Bo Lund
- **Bronze** · Reviewer: Cy Moss
"""


def two_releases(community):
    community.declare("code-commits", title="Committer", ranks=[1, 2])
    community.declare("review", "trailers", title="Reviewer", trailers=["Reviewed-by"], unit="review")
    repo = community.repo()
    repo.commit(ADA)
    repo.git("tag", "v1.0")
    repo.commit(ADA, f"Trim the wick\n\nReviewed-by: {CY}")
    repo.commits(2, BO)
    repo.commit("dependabot[bot] <bot@x.test>")
    repo.git("tag", "v2.0")
    community.release(repo)
    return repo


def test_the_notes_name_everyone_by_kind_of_work_with_first_timers_and_ranks(community):
    two_releases(community)
    before = community.dump()

    assert community.run("thanks").stdout == NOTES

    found = community.json("thanks")
    assert (found["release"], found["previous"]) == ("v2.0", "v1.0")
    assert found["contributors"][0] == {
        "id": community.member("Ada Vale").id,
        "name": "Ada Vale",
        "login": None,
        "first": False,
        "counts": {"code-commits": 1},
        "ranks": [
            {"achievement": "code-commits", "badge": "commits_master", "title": "Committer"}
            | {"rank": "silver", "threshold": 2}
        ],
    }
    assert community.dump() == before


def test_the_api_gives_the_same(small):
    two_releases(small)

    found = achievements_pipeline.thanks(small.settings, since=date(2014, 1, 4))

    assert [(each.name, each.first) for each in found.contributors] == [("Bo Lund", True)]


@pytest.mark.parametrize(
    ("decision", "left"),
    [
        (("members", "hide", "Bo Lund"), ["Ada Vale", "Cy Moss*"]),
        (("members", "erase", "Bo Lund", "--apply"), ["Ada Vale", "Cy Moss*"]),
        (("members", "merge", "Bo Lund", "Cy Moss"), ["Ada Vale", "Bo Lund*"]),
        (("members", "rename", "Bo Lund", "Di Lund"), ["Ada Vale", "Cy Moss*", "Di Lund*"]),
    ],
)
def test_a_decision_shows_at_once_whatever_counts_were_kept(small, decision, left):
    two_releases(small)

    small.run(*decision)

    assert list(who(small)) == left
    assert ("Bo" in small.run("thanks").stdout) == ("Bo Lund*" in left)


def test_counts_follow_every_change(community):
    repo = two_releases(community)

    def bo():
        kept = who(community)
        return kept.get("Bo Lund*") or kept.get("Bo Lund")

    assert bo() == 2
    community.run("invalidate", "Bo Lund", "code-commits", repo.git("rev-parse", "HEAD~"), "--note", "Copied")
    assert bo() == 1
    repo.commits(3, BO)
    repo.git("tag", "v3.0")
    community.release(repo)
    assert bo() == 3


def test_a_revoked_rank_is_not_announced(small):
    two_releases(small)
    small.run("revoke", "Bo Lund", "code-commits", "silver", "--note", "Under review")

    assert "- **Silver** · Committer: Ada Vale\n" in small.run("thanks").stdout


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["2.0"], "the nearest are v2.0, v1.0"),
        (["v3"], "its work is `unreleased`"),
        (["--since", "2020-02-01", "--until", "2020-01-01"], "swap them"),
    ],
)
def test_a_wrong_call_is_told_its_cure(small, arguments, said):
    two_releases(small)

    assert said in " ".join(small.run("thanks", *arguments, status=2).stderr.split())


def test_a_tag_that_two_repositories_have_takes_a_name(small):
    repos = small.repo("wick"), small.repo("glass")
    for repo, author in zip(repos, (ADA, BO), strict=True):
        repo.commit(author)
        repo.git("tag", "v1.0")
    small.release(*repos)

    said = small.run("thanks", "v1.0", status=2).stderr

    assert "wick:v1.0" in said and "glass:v1.0" in said
    assert who(small, "glass:v1.0") == {"Bo Lund*": 1}


def test_with_no_release_all_work_is_thanked_for(small):
    repo = small.repo()
    repo.commit(ADA)
    small.release(repo)

    assert "Thank you to the one person who contributed so far." in small.run("thanks").stdout


@given(st.lists(st.sampled_from([*"\\`*_[]()<>&~|#$:{}!+-=.@ 1a", "www.x.test", "http://x", "&amp;"])))
def test_any_name_stays_text_in_markdown(parts):
    name = printable("".join(parts)) or "Ada"
    for line in ("{}", "### {}", "- **Gold** · {}: Bo"):
        rendered, plain = (
            BeautifulSoup(MarkdownIt().enable("strikethrough").render(line.format(text)), "html.parser")
            for text in (as_text(name), "NAME")
        )
        assert [tag.name for tag in rendered.find_all()] == [tag.name for tag in plain.find_all()]
        assert rendered.get_text().replace("\u2060", "") == plain.get_text().replace("NAME", name)


def test_a_name_mentions_no_one_and_links_to_nothing():
    assert as_text("@ada #1 www.x.test") == r"@&#8288;ada \#&#8288;1 www.x\.test"


def test_on_the_site_it_uses_what_the_tables_have_and_says_what_they_lack(site):
    site.backfill()

    told = site.run("thanks", "v1")
    site.run("report", "--out", "pages")

    assert "Ada Vale" in told.stdout and "Bo Lund" not in told.stdout
    for text in (" ".join(told.stderr.split()), site.published()):
        assert "does not say which release holds a commit" in text
    assert "has no titles or links for commits" in site.published()


@pytest.mark.processes
def test_it_starts_without_dagster(small):
    two_releases(small)
    command = [sys.executable, "-X", "importtime", "-m", "achievements_pipeline", "thanks"]

    done = subprocess.run(command, cwd=small.folder, capture_output=True, text=True)

    assert done.stdout == NOTES and "sqlalchemy" in done.stderr and "dagster" not in done.stderr
