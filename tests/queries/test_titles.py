"""The titles of work, and the links to it."""

import pytest

from achievements_pipeline.errors import UsageError
from achievements_pipeline.titles import tidy_title
from achievements_pipeline.weblinks import Forge, folder_link, web_link
from tests.pages.sites import HOSTILE, all_text, build, html, member_page, texts
from tests.support.repos import ADA, BO


def titles(community, member="Ada Vale", slug="code-commits"):
    return [each["title"] for each in community.json("explain", member, "--achievement", slug)["evidence"]]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Add Bo <bo@x.test> to the list", "Add Bo … to the list"),
        ("Patch from bo+list@mail.x.test.", "Patch from …."),
        ("Thanks to bo at x dot test", "Thanks to …"),
        ("Thanks to bo[at]x.test", "Thanks to …"),
        ("Merge https://ada:secret@x.test/wick", "Merge https://x.test/wick"),
        ("Resolve HEAD@{1} and checkout@v4.1", "Resolve HEAD@{1} and checkout@v4.1"),
        ("Clear \x1b[2Jthe screen", "Clear [2Jthe screen"),
    ],
)
def test_a_title_loses_its_addresses_and_nothing_else(written, shown):
    assert tidy_title(written) == shown


def test_a_title_is_text_on_the_page_and_in_explain_and_links_to_its_commit(community):
    repo = community.repo()
    repo.git("remote", "add", "origin", "https://ada:secret@github.com/lantern/wick.git")
    sha = repo.commit(ADA, f"{HOSTILE}\n\nThe body", on="2020-03-04")
    community.release(repo)

    site = build(community)

    assert texts(member_page(site, 1), ".work-items li") == [f"4 Mar 2020 {HOSTILE}"]
    link = html(member_page(site, 1)).select_one(".work-items a")["href"]
    assert link == f"https://github.com/lantern/wick/commit/{sha}"
    assert "secret" not in all_text(site) + str(community.dump())
    assert "onerror" in community.run("explain", "Ada Vale", "--achievement", "code-commits").stdout
    assert titles(community) == [HOSTILE]


def test_a_replaced_name_leaves_old_titles(small):
    repo = small.repo()
    repo.commit("Bo Quillfeather <bo@x.test>")
    for subject in ("Apply Bo Quillfeather's patch", "Thank QUILLFEATHER, BO", "As Quillfeather asked"):
        repo.commit(ADA, subject)
    small.release(repo)
    repo.commit(ADA, "Map names", {".mailmap": "Di Lund <bo@x.test>\n"})

    small.release(repo)

    assert titles(small)[0] == "Apply Di Lund's patch"
    assert "quillfeather" not in all_text(build(small)).lower()


@pytest.mark.parametrize("decision", [("hide",), ("erase", "--apply"), ("rename", "Di Moss")])
def test_a_decision_about_a_member_reaches_the_titles_of_others(small, decision):
    repo = small.repo()
    repo.commit(BO)
    repo.commit(ADA, "Merge the work of Bo Lund")
    small.file("talks.csv", "author,title,date\nAda Vale,An hour with Bo Lund,2020-01-01\n")
    small.declare("talks", "file", file="talks.csv")
    small.release(repo)

    small.run("members", decision[0], "Bo Lund", *decision[1:])
    repo.commit(ADA, "Thank Bo Lund again")
    small.release(repo)

    text = all_text(build(small))
    assert "Merge the work of" in text and "An hour with" in text and "Lund" not in text


def test_a_note_and_a_selects_key_are_on_no_page(small):
    small.add_commits("Ada Vale", 1)
    small.declare("own", "sql", sql="SELECT 1 AS member, 'private-key' AS key, NULL AS date")
    small.backfill("code-commits", "own")
    small.run("grant", "Ada Vale", "mailing-list", "--note", "private-note")

    text = all_text(build(small))

    assert "Given by a maintainer" in text and "private-" not in text


@pytest.mark.parametrize(
    ("address", "link"),
    [
        ("git@github.com:lantern/wick.git", "https://github.com/lantern/wick/commit/abc"),
        ("https://token@github.com/lantern/wick/", "https://github.com/lantern/wick/commit/abc"),
        ("ssh://git@gitlab.com:2222/a/b/wick.git", "https://gitlab.com/a/b/wick/-/commit/abc"),
        ("https://codeberg.org/a/wick.git?token=x", "https://codeberg.org/a/wick/commit/abc"),
        ("https://x.test/wick.git", ""),
        ("/srv/git/wick.git", ""),
    ],
)
def test_a_commits_link_follows_from_the_repositorys_address(address, link):
    assert Forge("wick", address).commit("abc") == link


def test_commit_url_gives_the_link_on_any_other_host():
    forge = Forge("my wick", "/srv/wick", "https://ada:secret@x.test/{repository}/c?id={sha}")
    assert forge.commit("abc") == "https://x.test/my%20wick/c?id=abc"
    for wrong in ("https://x.test/{id}", "javascript:alert({sha})"):
        with pytest.raises(UsageError, match="commit_url"):
            Forge("wick", "", wrong)


@pytest.mark.parametrize("text", ["javascript:alert(1)", "data:text/html,x", "//x.test", "http://[", "x"])
def test_only_a_web_address_is_a_link(text):
    assert web_link(text) == ""


@pytest.mark.parametrize(
    "typed", ["x.test/our fame", "https://x.test/our fame/index.html", " https://x.test/our%20fame/#top"]
)
def test_report_url_is_repaired(typed):
    assert folder_link(typed) == "https://x.test/our%20fame/"


@pytest.mark.parametrize("typed", ["/srv/www/fame", "ftp://x.test/fame", "https://our host/fame"])
def test_a_report_url_beyond_repair_is_refused_by_name(small, typed):
    small.configure(report_url=typed)

    small.backfill()
    assert "report_url" in small.run("report", "--out", "pages", status=2).stderr
