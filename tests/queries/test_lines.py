"""Whom a release thanks, with packages, maintenance branches and squashed branches."""

import pytest

from achievements_pipeline.store import tables as t
from tests.support.repos import ADA, BO

CY = "Cy Moss <7+cymoss@users.noreply.github.com>"


@pytest.fixture
def repo(small):
    repo = small.repo()
    repo.commit(ADA, "Begin", {"src/a": "", "packages/plugin/a": ""})
    repo.git("tag", "v1.0.0")
    return repo


def tagged(repo, tag, author, path="src/a", message="Change"):
    sha = repo.commit(author, message, {path: str(repo.today) + tag})
    repo.git("tag", tag)
    return sha


def thanked(community, release):
    found = community.json("thanks", release)["contributors"]
    return sorted(each["name"] + "*" * each["first"] for each in found)


@pytest.mark.parametrize("read_each_time", [False, True])
def test_a_packages_tag_takes_no_one_from_the_main_line(small, repo, read_each_time):
    repo.commit(BO, "Fix", {"src/a": "fixed"})
    tagged(repo, "plugin@2.0.1", CY, "packages/plugin/a")
    if read_each_time:
        small.release(repo)
    tagged(repo, "v1.1.0", ADA)
    small.release(repo)
    assert thanked(small, "v1.1.0") == ["Ada Vale", "Bo Lund*", "Cy Moss"]
    assert thanked(small, "plugin@2.0.1") == ["Ada Vale", "Cy Moss*"]


def test_packages_that_are_tagged_on_one_commit_thank_their_own_people(small, repo):
    repo.commit(BO, files={"packages/wick/a": ""})
    tagged(repo, "@lamp/plugin@1.0.0", CY, "packages/plugin/a")
    repo.git("tag", "@lamp/wick@1.0.0")
    small.release(repo)
    assert thanked(small, "@lamp/wick@1.0.0") == ["Bo Lund*"]
    assert "`@lamp/plugin@1.0.0`: Ada Vale and" in small.run("thanks", "--short", "@lamp/plugin@1.0.0").stdout


def test_the_settings_may_name_a_packages_folder(small, repo):
    small.configure(packages={"wick": "lib/w"})
    repo.commit(BO, files={"lib/w/a": ""})
    tagged(repo, "wick-v0.3", CY)
    small.release(repo)
    assert thanked(small, "wick-v0.3") == ["Bo Lund*"]


def test_tags_that_changed_their_spelling_are_one_line(small, repo):
    tagged(repo, "lamp-1.1.0", BO)
    tagged(repo, "lamp-1.2.0+20240301", CY)
    small.release(repo)
    assert small.json("thanks", "lamp-1.1.0")["previous"] == "v1.0.0"
    assert thanked(small, "lamp-1.2.0+20240301") == ["Cy Moss*"]


@pytest.mark.parametrize("how", ["cherry-pick", "backport", "bot"])
def test_a_maintenance_release_thanks_for_its_backports_which_earn_once(small, repo, how):
    fix = tagged(repo, "v2.0.0", BO, message="Fix the wick (#7)")
    small.release(repo)
    repo.git("checkout", "--quiet", "-b", "1.0.x", "v1.0.0")
    if how == "cherry-pick":
        repo.git("cherry-pick", "-x", fix)
    elif how == "bot":
        repo.commit("picker[bot] <bot@x.test>", f"[1.0.x] Fix the wick (#9)\n\nCo-authored-by: {BO}")
    else:
        repo.commit(BO, f"[1.0] Mend it\n\n(backported from commit {fix})")
    repo.git("tag", "v1.0.1")
    repo.git("checkout", "--quiet", "main")
    small.release(repo)
    assert (thanked(small, "v2.0.0"), thanked(small, "v1.0.1")) == (["Bo Lund*"], ["Bo Lund"])
    assert small.counts()["Bo Lund"] == 1


def test_a_branch_that_is_squashed_into_a_release_earns_once_and_is_released(small, repo):
    repo.git("checkout", "--quiet", "-b", "develop")
    repo.commit(BO, "Add a wick", {"wick": ""})
    repo.commit(BO, "Add oil", {"oil": ""})
    repo.git("checkout", "--quiet", "main")
    repo.git("merge", "--quiet", "--squash", "develop")
    repo.commit(ADA, f"Release\n\nCo-authored-by: {BO}", {})
    repo.git("tag", "v1.1.0")
    small.release(repo)
    assert small.counts()["Bo Lund"] == 2
    assert "Bo Lund*" in thanked(small, "v1.1.0") and not thanked(small, "unreleased")


def test_a_wrong_clock_dates_nothing_before_the_project(small, repo):
    repo.git(
        *(
            "commit",
            "--quiet",
            "--allow-empty",
            "--message=Fix",
            f"--author={BO}",
            "--date=2000-01-01T00:00:00Z",
        ),
        GIT_COMMITTER_DATE="2021-06-01T00:00:00Z",
    )
    small.release(repo)
    years = {row.done_at.year for row in small.rows(t.contributions)}
    assert 2021 in years and 2000 not in years


def test_ranges_short_notes_mentions_and_templates(small, repo):
    repo.git("remote", "add", "origin", "https://github.com/wick/lamp.git")
    tagged(repo, "v1.1.0", BO)
    repo.commit(ADA)
    tagged(repo, "v1.2.0", CY)
    small.release(repo)
    assert thanked(small, "v1.0.0..v1.2.0") == ["Ada Vale", "Bo Lund*", "Cy Moss*"]
    assert small.run("thanks", "--short").stdout == (
        "Thank you to the 2 people who contributed to v1.2.0: Ada Vale and, for the first time, Cy Moss.\n"
    )
    assert "Cy Moss (@cymoss)" in small.run("thanks", "--short", "--mention").stdout
    template = small.file("t.j2", "{{ release }}:{% for each in contributors %} {{ each.name }}{% endfor %}")
    assert small.run("thanks", "--template", template).stdout.strip() == "v1.2.0: Ada Vale Cy Moss"
    template.write_text("{{ release.__class__.__mro__ }}")
    assert "unsafe" in small.run("thanks", "--template", template, status=2).stderr
