"""No work is silently left unread, whatever shape a repository is in."""

import json
import os
import re
import shutil

import pytest

from achievements_pipeline.errors import PipelineError
from achievements_pipeline.readers.git import commits, log
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from tests.support.repos import ADA, BO


def with_branch(community, name):
    """Ada has a commit on main, and Bo a later one on this branch."""
    repo = community.repo()
    repo.commit(ADA)
    repo.git("checkout", "--quiet", "-b", name)
    repo.commit(BO)
    repo.git("checkout", "--quiet", "main")
    return repo


def fetched(community, origin, refspec, checkout):
    """Check out as CI does: into an empty repository, with no origin/HEAD."""
    clone = community.repo("ci")
    clone.git("fetch", "--quiet", "--no-tags", origin.path, refspec)
    clone.git("checkout", "--quiet", *checkout)
    return clone


def test_a_fix_that_only_a_release_reaches_counts(small):
    repo = with_branch(small, "release-1.x")
    repo.git("tag", "v1.0.1", "release-1.x")
    assert (small.release(repo), small.names()) == ([], ["Ada Vale", "Bo Lund"])


@pytest.mark.parametrize(("branch", "pattern"), [("devel", "devel"), ("stable-2.x", "stable-*")])
def test_a_line_of_development_gets_a_hint_and_counts_once_it_is_named(small, branch, pattern):
    repo = with_branch(small, branch)
    [hint] = small.release(repo)
    assert f'branches = ["{branch}"]' in hint
    for patterns, names in (([f"!{pattern}"], ["Ada Vale"]), ([pattern], ["Ada Vale", "Bo Lund"])):
        small.configure(branches=patterns)
        assert (small.release(repo), small.names()) == ([], names)


def test_a_feature_and_an_abandoned_line_get_no_hint(small):
    repo = with_branch(small, "devel")
    repo.commit(on="2020-01-01")
    repo.git("checkout", "--quiet", "-b", "fix-typo")
    repo.commit(on="2020-01-02")
    assert small.release(repo) == []


def test_which_tags_are_releases_by_default():
    releases = ("v1.2", "curl-8_1_0", "REL_16_1", "pkg/v1.2.0", "R_2_0", "1_2", "log4j-2_1")
    others = ("v1.2-rc1", "REL_16_BETA1", "rc-8_13_0", "backup_2020_01_02", "curl-7_9_8-pre1", "nightly")
    assert tuple(filter(Settings().release_tags.fullmatch, releases + others)) == releases


def test_a_tag_of_a_tag_is_a_release(small):
    repo = with_branch(small, "fix")
    repo.git("tag", "--message=Candidate", "candidate", "fix")
    repo.git("tag", "--message=A release", "v1.0", "candidate")
    small.release(repo)
    assert ([version.name for version in small.rows(t.versions)], len(small.names())) == (["v1.0"], 2)


@pytest.mark.parametrize("without", ["blob:none", "tree:0"])
def test_a_partial_clone_that_lacks_what_we_read_is_refused_with_the_cure(small, without):
    repo = small.repo()
    repo.commit(files={".mailmap": "#"})
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "--quiet", "--bare", f"--filter={without}", f"file://{repo}", small.folder / "part.git")
    with pytest.raises(PipelineError, match=r"partial clone.*without --filter"):
        small.release(small.folder / "part.git")


def test_a_sha256_repository_is_read_by_url_even_if_it_was_empty_at_first(small):
    repo = small.repo()
    shutil.rmtree(repo.path / ".git")
    repo.git("init", "--quiet", "--initial-branch=main", "--object-format=sha256")
    small.release(f"file://{repo}")
    sha = repo.commit()
    small.release(f"file://{repo}")
    assert [grant.dedup_info for grant in small.rows(t.grants)] == [sha] and len(sha) == 64


def test_a_git_that_wants_bare_repositories_named_reads_them(small):
    repo = with_branch(small, "fix")
    repo.git("clone", "--quiet", "--bare", ".", small.folder / "bare.git")
    os.environ["GIT_CONFIG_GLOBAL"] = str(small.file("gitconfig", "[safe]\nbareRepository = explicit\n"))
    assert (small.release(f"file://{repo}", small.folder / "bare.git"), len(small.rows(t.commits))) == ([], 2)


def test_a_checkout_of_a_tag_is_read_and_loses_nothing_that_was_read_before(small):
    origin = small.repo()
    origin.commit(ADA)
    origin.git("tag", "v1.0")
    origin.commit(BO)
    clone = fetched(small, origin, "refs/tags/v1.0:refs/tags/v1.0", ["v1.0"])
    small.release(clone)
    assert small.names() == ["Ada Vale"]
    clone.git("fetch", "--quiet", origin.path, "main:refs/remotes/origin/main")
    small.release(clone)
    clone.git("update-ref", "-d", "refs/remotes/origin/main")
    small.release(clone)
    assert (small.names(), small.reconcile().removed) == (["Ada Vale", "Bo Lund"], 0)


def test_without_origins_head_an_unmerged_branch_does_not_count(small):
    origin = with_branch(small, "fix")
    origin.git("branch", "--move", "main", "trunk")
    clone = fetched(small, origin, "refs/heads/*:refs/remotes/origin/*", ["-b", "fix", "origin/fix"])
    small.release(clone)
    assert small.names() == ["Ada Vale"]


def test_where_no_branch_is_plainly_the_default_the_refusal_names_the_setting(small):
    origin = with_branch(small, "fix")
    origin.git("branch", "--move", "main", "lantern")
    clone = fetched(small, origin, "refs/heads/*:refs/remotes/origin/*", ["-b", "fix", "origin/fix"])
    with pytest.raises(PipelineError, match="fix, lantern; name it in the setting branches"):
        small.release(clone)
    small.configure(branches=["lantern"])
    small.release(clone)
    assert small.names() == ["Ada Vale"]


@pytest.mark.parametrize("ref", ["remotes/pull/1/merge", "remotes/origin/pr/1", "heads/pr-1"])
def test_a_checkout_of_a_pull_request_is_refused_with_the_cure(small, ref):
    clone = fetched(small, with_branch(small, "fix"), f"fix:refs/{ref}", [ref.partition("/")[2]])
    with pytest.raises(PipelineError, match="pull request; fetch its branches"):
        small.release(clone)


def test_a_checkout_of_another_users_is_refused_with_gits_own_cure(small):
    repo = with_branch(small, "fix")
    os.environ["GIT_TEST_ASSUME_DIFFERENT_OWNER"] = "1"
    with pytest.raises(PipelineError, match=re.escape(f"git config --global --add safe.directory {repo}`")):
        small.release(repo)


def test_a_url_that_was_shallow_is_read_whole_once_it_is(small):
    origin, served = small.repo(), small.folder / "served.git"
    origin.commits(3)
    origin.git("clone", "--quiet", "--bare", "--depth=1", f"file://{origin}", served)
    assert [len(small.release(f"file://{served}")) for _ in range(2)] == [1, 1]
    origin.git("-C", served, "fetch", "--quiet", "--unshallow")
    assert (small.release(f"file://{served}"), small.counts()) == ([], {"Ada Vale": 3})


def test_grafts_cut_nothing(small):
    repo = small.repo()
    (repo.path / ".git/info").mkdir()
    (repo.path / ".git/info/grafts").write_text(repo.commits(3)[-1] + "\n")
    assert (small.release(repo), small.counts()) == ([], {"Ada Vale": 3})


@pytest.mark.parametrize("how", ["move", "copy", "url"])
def test_a_repository_at_a_new_address_is_the_same_one(community, how):
    community.declare("releases", "tags")
    community.declare("everywhere", "commits", per="repository")
    repo = community.repo()
    repo.describe("wick", "Ada Vale")
    repo.git("tag", "--message=A release", "v1.0")
    repo.commit()
    community.release(repo)
    old, before = repo.path, community.rows(t.grants)
    repo.path = (shutil.move if how == "move" else shutil.copytree)(old, old.with_name("renamed"))
    repo.amend()
    address = f"file://{repo}" if how == "url" else str(repo)
    community.configure(repositories=[address])
    community.release(address)
    assert (community.rows(t.grants), len(community.rows(t.repositories))) == (before, 1)
    assert "has moved" in community.run("forget", old).stdout


def test_a_fork_and_a_stranger_replace_nothing(small):
    repo, stranger = with_branch(small, "fix"), small.repo("stranger")
    stranger.commit(BO)
    repo.git("clone", "--quiet", "--bare", ".", small.folder / "fork.git")
    small.release(repo)
    small.release(small.folder / "fork.git")
    shutil.rmtree(repo.path)
    small.release(stranger)
    assert len(small.rows(t.repositories)) == 3


@pytest.mark.parametrize(
    ("name", "others", "shown"),
    [
        ("René Roy".encode("latin-1"), {}, "René Roy"),
        ("Łucja Weiß".encode().decode("latin-1").encode(), {"Łucja Weiß <l@y.test>": 1}, "Łucja Weiß"),
        ("佐々木".encode("shift_jis"), {"Rene Roy <r@x.test>": 1}, "Rene Roy"),
    ],
)
def test_a_name_in_old_bytes_is_right_or_comes_from_other_commits(small, name, others, shown):
    repo = small.repo()
    signed = name + b" <r@x.test> 1400000000 +0000"
    commit = b"commit refs/heads/main\nauthor %s\ncommitter %s\ndata 1\n%%d\n" % (signed, signed)
    repo.git("fast-import", "--quiet", stdin=commit % 1 + commit % 2)
    repo.import_commits(others)
    small.release(repo)
    assert small.names() == [shown]


@pytest.mark.parametrize(("count_copies", "names"), [(False, ["Ada Vale", "Bo Lund"]), (True, ["Ada Vale"])])
def test_what_a_submodules_tag_reaches_counts_unless_commits_count_as_on_the_site(small, count_copies, names):
    small.configure(count_copies=count_copies)
    part, whole = with_branch(small, "fix"), small.repo("whole")
    part.git("tag", "v1.0", "fix")
    whole.release("v1.0", {"project": part.git("rev-parse", "fix")})
    small.release(whole)
    assert small.names() == names


def test_a_tag_on_unfinished_work_ships_nothing(small):
    repo = with_branch(small, "fix")
    for tag in ("pr_12_3", "archive/try-python-3.12"):
        repo.git("tag", tag, "fix")
    small.release(repo)
    assert small.names() == ["Ada Vale"]


@pytest.mark.parametrize("name", ["Jörg Lund", "Ада Вейл"])
@pytest.mark.parametrize("decision", [None, "hide", "erase"])
def test_a_name_that_was_stored_garbled_keeps_its_member_and_decisions(small, monkeypatch, name, decision):
    repo = small.repo()
    repo.import_commits({f"{name.encode().decode('latin-1')} <>": 2})
    with monkeypatch.context() as older:
        older.setattr(log, "_author", log._author.__wrapped__)
        older.setattr("ftfy.fix_encoding", str)
        small.release(repo)
    [member] = small.rows(t.members)
    assert member.display_name != name
    if decision:
        small.run("members", decision, str(member.id), *(["--apply"] if decision == "erase" else []))
    monkeypatch.setattr(commits, "READER", commits.READER + 1)

    small.release(repo)

    badges = json.loads(small.run("leaderboard", "--json").stdout)
    shown = {(each["member_id"], each["name"]) for badge in badges for each in badge["leaders"]}
    assert shown == (set() if decision else {(member.id, name)})
