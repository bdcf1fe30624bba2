"""`members merge`, `split` and `erase`."""

import pytest

from achievements_pipeline.store import tables as t
from tests.support.repos import ADA, BO

pytestmark = pytest.mark.usefixtures("either_programme")

AT_WORK = "av <vale@work.test>"


def test_two_members_with_six_commits_each_are_merged_into_silver(community):
    repo = community.repo()
    repo.commits(6, ADA)
    repo.commits(6, AT_WORK)
    community.release(repo)
    assert "silver" in community.run("members", "merge", "Ada Vale", "vale@work.test").stdout
    assert (community.counts(), community.ranks("Ada Vale")) == ({"Ada Vale": 12}, ["bronze", "silver"])
    repo.commit(AT_WORK)
    community.release(repo)
    assert (community.counts(), community.reconcile().removed) == ({"Ada Vale": 13}, 0)


def test_a_merge_keeps_every_decision_and_counts_shared_work_once(community):
    repo = community.repo()
    shared, spam = (repo.commit(ADA, f"Change\n\nCo-authored-by: {AT_WORK}") for _ in range(2))
    community.release(repo)
    community.run("invalidate", "av", "code-commits", spam, "--note", "Spam")
    community.run("revoke", "av", "commits_master", "--note", "Conduct")
    community.run("grant", "av", "mailing-list", "--note", "Helpful")
    community.run("members", "hide", "av")
    community.run("members", "merge", "Ada Vale", "av")
    community.release(repo)
    assert {g.dedup_info: g.is_valid for g in community.rows(t.grants)} == {
        shared: True,
        spam: False,
        None: True,
    }
    assert (community.ranks("Ada Vale"), community.member("Ada Vale").is_hidden) == ([], True)


def test_a_split_identity_takes_its_grants_and_stays_out(community):
    namesake = "Ada Vale <namesake@x.test>"
    repo = community.repo()
    repo.commits(10, ADA)
    repo.commits(2, namesake)
    community.release(repo)
    assert "loses" in community.run("members", "split", "Ada Vale", "NAMESAKE@x.test").stdout

    other = community.repo("other")
    other.commit(namesake)
    community.release(repo, other)
    counts = [
        community.json("explain", who, "--achievement", "code-commits")["badges"][0]["count"]
        for who in ("ada@x.test", "namesake@x.test")
    ]
    assert (counts, community.ranks("ada@x.test"), community.reconcile().removed) == ([10, 3], ["bronze"], 0)
    assert community.json("members", "suggest") == []


def test_a_split_must_name_some_and_not_all_identities(small):
    repo = small.repo()
    repo.commit(ADA)
    small.release(repo)
    for identity in ("ada@x.test", "bo@x.test"):
        assert f"name one of {ADA}" in small.run("members", "split", "1", identity, status=2).stderr


def test_an_erased_member_stays_out_of_every_table_and_page_when_the_history_is_read_again(community):
    community.configure(report_dir="pages")
    repo = community.repo()
    repo.commit("Zed Quill <quill@x.test>", f"Change\n\nCo-authored-by: {BO}")
    repo.describe("wick", ["Zed Quill", "Bo Lund"], ["Zed Quill <quill -at- x.test>"], by=BO)
    repo.git("tag", "v1.0")
    reviews = "submission,submitters,review_dates\nA,Zed Quill and Bo Lund,May 2020\nB,Zed Quill,May 2021\n"
    files = {
        "reviews": community.file("reviews.csv", reviews),
        "posts": community.file("posts.csv", "author,title,date\nZed Quill,Hello,2020-01-01\n"),
    }
    community.release(repo, **files)
    community.run("grant", "Zed Quill", "mailing-list", "--note", "Quill was helpful")
    community.run("report")

    def traces():
        pages = (
            path.read_text("latin-1") for path in (community.folder / "pages").rglob("*") if path.is_file()
        )
        return ("quill" in repr(community.dump()).lower(), any("quill" in page.lower() for page in pages))

    assert "preview" in community.run("members", "erase", "Zed Quill").stdout
    assert traces() == (True, True)
    community.run("members", "erase", "Zed Quill", "--apply")
    assert traces() == (False, False)

    repo.commit("Zed Q. Quill <new@x.test>")
    repo.commit("zq <QUILL@x.test>")
    repo.git("clone", "--quiet", "--bare", ".", community.folder / "again.git")
    community.release(repo, community.folder / "again.git", **files)
    community.run("report")
    assert (traces(), community.names()) == ((False, False), ["Bo Lund"])
    assert (community.counts(), community.counts("library-review")) == ({"Bo Lund": 2}, {"Bo Lund": 1})


def test_a_mailmap_does_not_undo_a_split(small):
    repo = small.repo()
    repo.commit(ADA)
    repo.commit("Ada Vale <namesake@x.test>")
    small.release(repo)
    small.run("members", "split", "1", "namesake@x.test", "--by", "Sam")
    small.configure(mailmap=str(small.file("mailmap", "<new@x.test> <namesake@x.test>\n")))
    small.release(repo)
    assert sorted(grant.user_id for grant in small.rows(t.grants)) == [1, 2]
    assert small.json("members", "suggest") == []
    assert "split off from member 1, by Sam" in small.run("explain", "new@x.test").stdout


def test_erasing_takes_a_former_self_and_spares_a_known_namesake(community):
    namesake = "Ada Vale <namesake@x.test>"
    repo, other = community.repo(), community.repo("other")
    for author in (ADA, AT_WORK, namesake):
        repo.commit(author)
    community.release(repo)
    community.run("members", "split", "ada@x.test", "namesake@x.test")
    community.configure(mailmap=str(community.file("mailmap", f"{ADA} <vale@work.test>\n")))
    community.release(repo)
    community.run("members", "erase", "ada@x.test", "--apply")
    other.commit(namesake, "Another")
    community.release(repo, other)
    assert "work.test" not in repr(community.dump())
    assert (community.names(), community.counts()) == (["Ada Vale"], {"Ada Vale": 2})
