"""Who is one member, and who is none."""

import pytest

from tests.support.repos import ADA, BO

NOREPLY = "users.noreply.github.com"


def release_of(community, *authors):
    repo = community.repo()
    for author in authors:
        repo.commit(author)
    community.release(repo)
    return repo


@pytest.mark.parametrize(
    "pair",
    [
        ("ada <Ada@X.test>", "av <ada@x.test>"),
        (f"ada <41+adav@{NOREPLY}>", f"av <adav@{NOREPLY}>"),
        (f"ada <41+adav@{NOREPLY}>", f"av <41+renamed@{NOREPLY}>"),
        ("Łucja Ø. Weiß <a@x.test>", "lucja weiss <b@x.test>"),
        ("Vale, Ada P. <a@x.test>", "Ada Vale (at work) <b@x.test>"),
    ],
)
def test_one_member(small, pair):
    release_of(small, *pair)
    assert list(small.counts().values()) == [2]


@pytest.mark.parametrize(
    "pair",
    [
        ("Ada Vale <root@localhost>", "Bo Lund <root@localhost>"),
        ("Ada Vale <>", "Bo Lund <>"),
        ("Ada Vale <you@example.com>", "Bo Lund <you@example.com>"),
        ("Ada Vale <git@github.com>", "Bo Lund <git@github.com>"),
        ("张 伟 <a@x.test>", "章 薇 <b@x.test>"),
        ("Ana Ruiz <ana@x.test.py>", "Bo Lund <bo@x.test>"),
        ("unknown <a@x.test>", "unknown <b@x.test>"),
        ("Debian User <a@x.test>", "Debian User <b@x.test>"),
        ("Ada <a@x.test>", "Ada <b@x.test>"),
        ("Jean-Luc <a@x.test>", "Jean-Luc <b@x.test>"),
        ("Ada Vale <a@x.test>", "A. Vale <b@x.test>"),
        ("Ada Vale <a@x.test>", "Alan Vale <b@x.test>"),
    ],
)
def test_two_members(small, pair):
    release_of(small, *pair)
    assert len(small.names()) == 2


def test_a_setting_turns_the_name_rule_off(small):
    small.configure(join_by_name=False)
    release_of(small, ADA, "Ada Vale <namesake@x.test>")
    assert small.names() == ["Ada Vale", "Ada Vale"]


def test_bots_and_nobody_earn_nothing(community):
    community.configure(bots=["Jenkins * CI"])
    people = ("Pat Talbot <pat@x.test>", "Travis Jenkins <jenkins@x.test>")
    release_of(
        community,
        "tidy[bot] <tidy@x.test>",
        "Jenkins night CI <ci@x.test>",
        "Lantern Jenkins <jenkins@lantern.test>",
        "cvs <cvs@9f2c41d0>",
        "foo <foo@bar.com>",
        "Unknown Contributor <root@x.test>",
        "Test User <test@localhost>",
        "nobody <nobody@localhost>",
        *people,
    )
    assert community.names() == ["Pat Talbot", "Travis Jenkins"]


def test_the_projects_own_accounts_earn_nothing(small):
    repo = small.repo("wick")
    own = ("wick <devel@wick.test>", "Wick <wick@9f2c41d0>", "No author <no_author@wick.test>")
    infra = ("Wick Sysadmins <infra@wick.test>", "Wick Proposal Bot <infra@wick.test>")
    own += ("The Wick Developers <w7@x.test>", "anon <unknown>")
    repo.import_commits(dict.fromkeys((*own, *infra, "wick <flo@hart.test>", "owl <dev@owl.test>"), 1))
    small.release(repo)
    assert small.counts() == {"wick": 1, "owl": 1}


def test_a_change_to_the_bot_list_reaches_old_commits_both_ways(community):
    repo = release_of(community, ADA, BO)
    community.configure(bots=["bo@x.test"])
    community.release(repo)
    assert community.reconcile().removed == 1
    community.configure(bots=[])
    community.release(repo)
    assert (community.counts(), community.names()) == ({"Ada Vale": 1, "Bo Lund": 1}, ["Ada Vale", "Bo Lund"])


def test_the_mailmap_applies_to_coauthors(community):
    repo = community.repo()
    repo.commit(BO)
    mailmap = {".mailmap": f"# People\n{BO} <OLD@x.test> # moved\n"}
    repo.commit(ADA, "Change\n\nCo-authored-by: bl <old@x.test>", mailmap)
    community.release(repo)
    assert community.counts() == {"Ada Vale": 1, "Bo Lund": 2}


def test_one_repositorys_mailmap_does_not_reach_another(small):
    one, other = small.repo("one"), small.repo("other")
    one.commit(ADA, files={".mailmap": f"{ADA} <bo@x.test>\n"})
    other.commit(BO)
    small.release(one, other)
    assert small.counts() == {"Ada Vale": 1, "Bo Lund": 1}


def test_a_later_mailmap_reaches_old_commits_and_keeps_an_invalidation(community):
    repo = community.repo()
    repo.commit(ADA)
    spam, _ = repo.commits(2, "av <old@x.test>")
    community.release(repo)
    community.run("invalidate", "av", "code-commits", spam, "--note", "Spam")
    community.configure(mailmap=str(community.file("mailmap", f"{ADA} <old@x.test>\n")))
    community.release(repo)
    assert community.counts() == {"Ada Vale": 2}


def test_a_mailmap_that_respells_someone_makes_no_new_member(small):
    repo = release_of(small, "av <old@x.test>")
    repo.commit(BO, files={".mailmap": f"{ADA} <old@x.test>\n"})
    small.release(repo)
    assert (small.member("Ada Vale").id, small.counts()) == (1, {"Ada Vale": 1, "Bo Lund": 1})


def test_the_most_frequent_full_name_is_shown_unless_metadata_spells_it(small):
    repo = release_of(small, *["av <ada@x.test>"] * 3, "Ada P. Vale <ada@x.test>", ADA, ADA)
    assert small.names() == ["Ada Vale"]
    repo.describe("wick", "Ada Valé")
    repo.git("tag", "v1.0")
    small.release(repo)
    assert small.names() == ["Ada Valé"]


JANE = "Jane Roe <j -at- x.test>"


def test_an_author_a_maintainer_and_a_login_that_arrive_together_are_one_member(community):
    repo = community.repo()
    repo.describe("wick", "Jane Roe", [JANE], by="jroe <j@x.test>")
    repo.git("tag", "v1.0")
    community.release(repo)
    assert community.names() == ["Jane Roe"]
    for slug in ("code-commits", "library-authoring", "library-maintenance"):
        assert community.counts(slug) == {"Jane Roe": 1}


def test_evidence_that_links_two_members_a_run_later_joins_them(community):
    repo = community.repo()
    for tag, maintainers in (("v1.0", []), ("v1.1", [JANE])):
        repo.describe("wick", "Jane Roe", maintainers, by="jroe <j@x.test>")
        repo.git("tag", tag)
        community.release(repo)
    assert (community.names(), community.json("members", "suggest")) == (["Jane Roe"], [])


@pytest.mark.parametrize(
    ("committers", "members"),
    [(["Joan Roe <joan@x.test>"], 1), (["Joan Roe <joan@x.test>", "John Roe <john@x.test>"], 3)],
)
def test_an_author_is_the_librarys_one_committer_with_that_initial_and_last_word(small, committers, members):
    repo = small.repo()
    for committer in committers:
        repo.describe("wick", "Jo Roe", by=committer)
    repo.git("tag", "v1.0")
    small.release(repo)
    assert len(small.names()) == members


@pytest.mark.parametrize("committer", ["Jane Roe <j@x.test>", "Janet Roe <j@x.test>"])
def test_a_later_commit_claims_a_member_from_the_metadata(small, committer):
    repo = small.repo()
    repo.describe("wick", "Jane Roe")
    repo.git("tag", "v1.0")
    small.release(repo)
    repo.commit(committer)
    small.release(repo)
    assert (small.names(), small.counts()) == (["Ada Vale", "Jane Roe"], {"Ada Vale": 1, "Jane Roe": 1})


def test_a_mailmap_can_part_two_people_who_shared_an_address(small):
    repo = release_of(small, ADA, "Bo Lund <ada@x.test>")
    small.configure(mailmap=str(small.file("mailmap", f"{BO} Bo Lund <ada@x.test>\n")))
    small.release(repo)
    assert small.counts() == {"Ada Vale": 1, "Bo Lund": 1}


def test_an_invalidated_post_stays_so_when_a_mailmap_moves_its_author(community):
    repo = release_of(community, ADA)
    posts = community.file("posts.csv", "author,title,date\nav <old@x.test>,Spam,2020-01-01\n")
    community.release(repo, posts=posts)
    community.run("invalidate", "av", "publisher", "2020-01-01", "--note", "Spam")
    community.configure(mailmap=str(community.file("mailmap", f"{ADA} <old@x.test>\n")))
    community.release(repo, posts=posts)
    assert community.counts("publisher") == {}


def test_a_name_in_chinese_finds_only_its_own_member(small):
    release_of(small, "王伟 <a@x.test>")
    assert small.member("王伟").id == 1
    small.run("explain", "汪薇", status=2)
