"""Reading commits from real repositories."""

import shutil

import pytest

from achievements_pipeline.boost.catalogue import is_documentation
from achievements_pipeline.readers.git import commits, history, missing
from achievements_pipeline.readers.git.survey import survey_repositories
from achievements_pipeline.store import tables as t
from tests.support.repos import ADA, BO


def keys(community):
    return sorted(grant.dedup_info for grant in community.rows(t.grants))


def rebase_onto_a_new_root(repo, count):
    """Give the last commits new shas, as a rebase does."""
    old = repo.git("rev-list", "--reverse", f"--max-count={count}", "HEAD").split()
    repo.git("checkout", "--quiet", "--orphan", "rebased")
    repo.git("rm", "-rfq", ".")
    repo.commit("tidy[bot] <tidy@x.test>", files={"base.txt": old[0]})
    repo.git("cherry-pick", "--strategy-option=theirs", "--keep-redundant-commits", *old)
    repo.git("branch", "-M", "main")


def test_rebased_commits_keep_their_one_grant_through_reconcile_too(community):
    repo = community.repo()
    first = repo.commits(6)
    community.release(repo)
    for _ in range(2):
        rebase_onto_a_new_root(repo, 6)
        community.release(repo)
        assert community.reconcile().removed == 0
        assert (keys(community), community.ranks("Ada Vale")) == (sorted(first), ["bronze"])


def test_commits_of_one_second_pair_by_subject_and_the_odd_one_waits_for_a_reconcile(community):
    repo = community.repo()
    repo.commit(BO)
    _, kept = (repo.commit(ADA, subject, on="2015-01-01") for subject in ("Dropped", "Kept"))
    community.release(repo)
    repo.git("reset", "--hard", "HEAD~2")
    repo.commit(ADA, "Kept", on="2015-01-01")
    community.release(repo)
    assert community.counts()["Ada Vale"] == 2
    assert community.reconcile().removed == 1
    assert kept in keys(community)


def test_old_tags_are_walked_to_only_for_a_commit_that_may_be_a_rewrite(community, monkeypatch):
    repo, walks, walk = community.repo(), [], missing.unreached
    kept = repo.commits(2)
    repo.git("tag", "v1.0")
    community.release(repo)
    monkeypatch.setattr(missing, "unreached", lambda *given: walks.append(1) or walk(*given))

    kept.append(repo.commit())
    repo.git("tag", "v1.1")
    community.release(repo)
    assert not walks

    repo.amend()  # the tag still holds what it was
    community.release(repo)
    assert (len(walks), keys(community)) == (1, sorted(kept))


def test_a_rewrite_is_seen_after_git_has_dropped_the_old_commits(small):
    repo = small.repo()
    first = repo.commits(2)
    small.release(repo)
    rebase_onto_a_new_root(repo, 2)
    repo.git("update-ref", "-d", "ORIG_HEAD")
    repo.git("reflog", "expire", "--expire=now", "--all")
    repo.git("gc", "--quiet", "--prune=now")
    small.release(repo)
    assert keys(small) == sorted(first)


def test_a_shallow_clone_is_a_warning_and_loses_nothing(community):
    origin = community.repo("origin")
    origin.commit(files={"doc/guide.md": "one"})
    origin.commits(2)
    clone = community.folder / "clone"
    origin.git("clone", "--quiet", ".", clone)
    community.release(clone)

    origin.commit()
    shutil.rmtree(clone)
    origin.git("clone", "--quiet", "--depth=1", f"file://{origin}", clone)
    [warning] = community.release(clone)
    assert "Shallow" in warning and "clone" in warning
    assert community.reconcile().removed == 0
    assert (community.counts(), community.counts("documentation")) == ({"Ada Vale": 4}, {"Ada Vale": 1})


def test_a_deepened_clone_is_read_in_full(small):
    origin = small.repo("origin")
    origin.commits(2)
    origin.commit(files={"doc/guide.md": "one"})
    clone = small.folder / "clone"
    origin.git("clone", "--quiet", "--depth=1", f"file://{origin}", clone)
    small.release(clone)
    origin.git("-C", clone, "fetch", "--quiet", "--unshallow")
    assert small.release(clone) == []
    assert (small.counts(), small.counts("documentation"), len(small.rows(t.commits))) == (
        {"Ada Vale": 3},
        {"Ada Vale": 1},
        3,
    )


def test_one_sha_in_two_repositories_is_one_grant(community):
    repo = community.repo()
    repo.commits(2)
    repo.git("clone", "--quiet", "--bare", ".", community.folder / "fork.git")
    community.release(repo, community.folder / "fork.git")
    assert (len(community.rows(t.commits)), community.counts()) == (4, {"Ada Vale": 2})


def test_only_the_default_and_main_branches_count(small):
    repo = small.repo()
    repo.commit()
    for branch, author in (
        ("develop", BO),
        ("trunk", "Cy Moss <cy@x.test>"),
        ("feature", "Di Orr <di@x.test>"),
    ):
        repo.git("checkout", "--quiet", "-b", branch, "main")
        repo.commit(author)
    repo.git("update-ref", "refs/pull/1/head", "HEAD")
    small.release(repo)
    assert small.names() == ["Ada Vale", "Bo Lund"]

    repo.git("checkout", "--quiet", "trunk")
    small.release(f"file://{repo}")
    assert small.names() == ["Ada Vale", "Bo Lund", "Cy Moss"]


def test_only_what_is_new_is_read_and_an_old_commit_that_is_merged_late_counts(small, monkeypatch):
    repo = small.repo()
    repo.commit()
    repo.git("checkout", "--quiet", "-b", "old")
    late = repo.commit(BO, files={"doc/old.md": "old"}, on="2001-01-01")
    repo.git("checkout", "--quiet", "main")
    repo.commits(3)
    small.release(repo)

    seen, real = [], history.spool_log
    monkeypatch.setattr(history, "spool_log", lambda git, shas: seen.append(shas) or real(git, shas))
    small.release(repo)
    assert seen == []
    repo.git(
        "merge", "--quiet", "--no-edit", "old", GIT_AUTHOR_NAME="Ada Vale", GIT_AUTHOR_EMAIL="ada@x.test"
    )
    small.release(repo)
    assert list(map(list, seen)) == [[repo.git("rev-parse", "HEAD"), late]]
    assert (small.counts(), small.counts("documentation")) == ({"Ada Vale": 5, "Bo Lund": 1}, {"Bo Lund": 1})


def test_coauthors_earn_once_and_a_quotation_earns_nothing(community):
    lines = [
        *("Squash", "", f"Co-Authored-By: {BO}\r", "* a second change", f"co-authored-by: {BO}"),
        *(
            "Co-authored-by: Bo Lund <BO@X.TEST>",
            f"Co-authored-by: {ADA}",
            "    Co-authored-by: Cy Moss <cy@x.test>",
        ),
        "Co-authored-by: Claude <noreply@anthropic.com>",
    ]
    repo = community.repo()
    repo.commit(ADA, "\n".join(lines))
    community.release(repo)
    assert community.counts() == {"Ada Vale": 1, "Bo Lund": 1}


def test_an_impossible_time_zone_and_latin_1_bytes_are_imported(community):
    repo = community.repo()
    parent = repo.commit()
    signed = b"Ren\xe9 Roy <rene@x.test> 1400000000 +51800"
    head = f"tree {repo.git('rev-parse', 'HEAD^{tree}')}\nparent {parent}\n".encode()
    raw = head + b"author " + signed + b"\ncommitter " + signed + b"\n\nCaf\xe9\n"
    repo.git(
        "update-ref",
        "HEAD",
        repo.git("hash-object", "-t", "commit", "-w", "--literally", "--stdin", stdin=raw),
    )
    community.release(repo)
    [badge] = community.json("explain", "rene@x.test", "--achievement", "code-commits")["badges"]
    assert (badge["count"], badge["ranks"][0]["earned_on"]) == (1, "2014-05-13")


def test_a_message_that_looks_like_a_log_and_a_file_with_a_non_ascii_name_are_counted_correctly(small):
    repo = small.repo()
    repo.commit(ADA, f"Revert\n\ncommit {'a' * 40}\nAuthor: {BO}\n\ndoc/fake.md\n")
    repo.commit(ADA, files={"notes/überblick.md": "text"})
    small.release(repo)
    assert (small.counts(), small.counts("documentation")) == ({"Ada Vale": 2}, {"Ada Vale": 1})


def test_a_users_git_configuration_changes_nothing(small):
    repo = small.repo()
    repo.commit("Zoë Vale <zoe@x.test>", files={"doc/guide.md": "one"})
    for name, value in {
        "log.showRoot": "false",
        "i18n.logOutputEncoding": "latin1",
        "color.ui": "always",
    }.items():
        repo.git("config", name, value)
    small.release(repo)
    assert small.counts("documentation") == {"Zoë Vale": 1}


@pytest.mark.parametrize(
    ("path", "counts"),
    {
        ".github/doc/a.md": False,
        "doc/html/index.md": False,
        "doc/build.JSON": False,
        "doc/Jamfile.v2": False,
        "doc/example.cpp": True,
        "a/docs/b/c.png": True,
        "ReadMe.md": False,
        "sub/README.md": True,
        "guide.qbk": True,
        "example/doc_a.cpp": False,
        "xmldoc/a.xml": False,
        "doc": False,
    }.items(),
)
def test_what_is_documentation(path, counts):
    assert is_documentation(path.encode()) == counts


def test_a_run_leaves_alone_the_repositories_that_it_does_not_name_or_cannot_read(community):
    one, other = community.repo("one"), community.repo("other")
    one.commit(ADA)
    other.commit(BO)
    community.release(one, other)
    community.release(one)
    shutil.rmtree(other.path / ".git")
    [warning] = community.release(one, other)
    assert "other" in warning
    assert (community.reconcile().removed, community.counts()) == (0, {"Ada Vale": 1, "Bo Lund": 1})


def test_a_setting_leaves_a_repositorys_commits_out(small):
    one, other = small.repo("one"), small.repo("other")
    one.commit(ADA)
    other.commit(BO)
    small.configure(skip_commits_of=["Other.git"])
    small.release(one, other)
    assert small.counts() == {"Ada Vale": 1}


def test_a_local_repository_is_never_written_to(small):
    repo = small.repo()
    repo.commits(2)

    def files():
        return {path: path.stat().st_mtime_ns for path in repo.path.rglob("*")}

    before = files()
    small.release(repo)
    assert files() == before


def test_a_url_is_mirrored_and_then_fetched_even_after_a_killed_fetch(small):
    repo = small.repo()
    repo.commit()
    small.release(f"file://{repo}")
    [mirror] = small.settings.home.glob("mirrors/*.git")
    (mirror / "refs/heads/main.lock").touch()
    repo.commit()
    assert small.release(f"file://{repo}") == []
    assert small.counts() == {"Ada Vale": 2}


def test_a_repository_and_a_file_can_be_forgotten(community):
    repo = community.repo()
    repo.describe("wick", "Ada Vale")
    repo.git("tag", "v1.0")
    repo.commit()
    posts = community.file("posts.csv", "author,title,date\nAda Vale,Hello,2020-01-01\n")
    community.release(repo, posts=posts)
    old = repo.path
    shutil.rmtree(old)
    assert str(old) in community.run("forget").stdout
    assert "Forgot 3 rows" in community.run("forget", old).stdout
    assert "Forgot 1 row" in community.run("forget", "posts.csv").stdout
    community.run("forget", old, status=2)
    assert community.counts() == {"Ada Vale": 2}
    removed = [
        community.reconcile(slug, allow_empty=True).removed for slug in ("code-commits", "library-versioning")
    ]
    assert removed == [2, 1]


def test_skipping_reaches_a_repository_that_is_no_longer_listed_and_a_typo_is_a_warning(small):
    one, other = small.repo("one"), small.repo("other")
    one.commit(ADA)
    other.commit(BO)
    small.release(one, other)
    small.configure(skip_commits_of=["other", "onee"])
    [warning] = small.release(one)
    assert ("onee" in warning, small.reconcile().removed) == (True, 1)


def test_a_slow_run_does_not_drop_the_commits_that_a_faster_one_stored(small):
    repo = small.repo()
    repo.commit()
    slow = survey_repositories([str(repo)], small.settings)
    repo.commit()
    small.release(repo)
    commits.import_commits(small.db, slow, small.settings, print)
    assert len(small.rows(t.commits)) == 2
