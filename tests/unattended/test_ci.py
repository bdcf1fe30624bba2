"""A community that keeps no database: the example jobs, and pages that are rebuilt from nothing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.report.sites import data
from tests.support.community import Community
from tests.support.repos import ADA, BO, Repo
from tests.support.servers import UNPRIVILEGED, tool

EXAMPLES = Path(__file__).parents[2] / "examples"
SITE = "https://lantern.example/fame"


def github_job():
    steps = yaml.safe_load((EXAMPLES / "github-actions.yml").read_text())["jobs"]["build"]["steps"]
    [making] = (step for step in steps if "achievements " in step.get("run", ""))
    given = {name: SITE if "base_url" in v else "" if "${{" in v else v for name, v in making["env"].items()}
    return making["run"], given, steps[0]["with"].get("fetch-depth", 1)


def gitlab_job():
    job = yaml.safe_load((EXAMPLES / "gitlab-ci.yml").read_text())["pages"]
    given = job["variables"] | {"CI_PAGES_URL": SITE, "CI_DEFAULT_BRANCH": "dev"}
    return "\n".join(job["script"]), given, int(given.get("GIT_DEPTH", 20))


def run_job(origin, folder, script, given, depth):
    """Check out as a runner does, into an empty folder, and run the script. Return it, and the site."""
    folder.mkdir()
    how = f"--depth={depth}" if depth else "--tags"
    fetch = f"git fetch -q {how} origin '+refs/heads/*:refs/remotes/origin/*'"
    checkout = (
        f"git init -q; git remote add origin file://{origin}; {fetch}; git checkout -q --detach origin/dev"
    )
    subprocess.run(["sh", "-ec", checkout], cwd=folder, check=True)
    for path in (folder, folder / ".git") if UNPRIVILEGED else ():
        shutil.chown(path, UNPRIVILEGED)
    given = given | {
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
        "GIT_CONFIG_GLOBAL": f"{folder}.gitconfig",
    }
    done = subprocess.run(
        ["sh", "-ec", script], cwd=folder, env=os.environ | given, capture_output=True, text=True, check=False
    )
    return done, folder / given["ACHIEVEMENTS_REPORT_DIR"]


@pytest.fixture
def origin(tmp_path):
    repo = Repo(tmp_path / "origin")
    repo.commit(ADA, files={"achievements.toml": 'repositories = ["."]\n'}, on="2020-01-01")
    repo.commit(BO, on="2020-02-01")
    repo.git("branch", "--move", "dev")
    repo.git("branch", "other")
    return repo


def addresses(site):
    return {each["name"]: (each["page"], each["card"]) for each in data(site)["members"]}


@pytest.mark.processes
@pytest.mark.parametrize("job", [github_job, gitlab_job])
def test_the_job_publishes_from_nothing_twice_and_every_address_lasts(origin, tmp_path, job):
    first, site = run_job(origin, tmp_path / "first", *job())
    assert first.returncode == 0, first.stderr
    origin.commit("Aa Early <aa@x.test>", on="2001-01-01")
    origin.commit("Ada Vale <ada@new.test>", on="2021-01-01")

    second, later = run_job(origin, tmp_path / "second", *job())

    assert second.returncode == 0, second.stderr
    assert addresses(later).items() > addresses(site).items() and len(addresses(site)) == 2
    page, card = addresses(later)["Bo Lund"]
    assert f"({SITE}/{card})" in (later / page).read_text() and "Bo Lund" in (later / card).read_text()


@pytest.mark.processes
def test_a_shallow_checkout_publishes_nothing(origin, tmp_path):
    done, site = run_job(origin, tmp_path / "shallow", *github_job()[:2], 1)

    assert done.returncode == 1 and "set fetch-depth" in done.stderr and not site.exists()


@pytest.mark.processes
def test_the_validators_take_both_files():
    check = (sys.executable, "-m", "check_jsonschema", "--builtin-schema")
    for *command, name in (
        (tool("actionlint"), "github-actions.yml"),
        (*check, "vendor.github-workflows", "github-actions.yml"),
        (*check, "vendor.gitlab-ci", "gitlab-ci.yml"),
    ):
        assert subprocess.run([*command, EXAMPLES / name], check=False).returncode == 0


def publish(community, *repos):
    community.release(*repos)
    community.run("report", "--out", "pages")
    return community.folder / "pages"


@pytest.mark.parametrize("how", ["merge", "mailmap"])
def test_after_a_merge_both_addresses_lead_to_the_one_who_is_kept(small, how):
    repo = small.repo()
    repo.commit("Vale Ada <other@y.test>", on="2010-01-01")
    repo.commits(2)
    pasted = [each for pair in addresses(publish(small, repo)).values() for each in pair]
    if how == "merge":
        pasted += [f"cards/{small.member('Vale Ada').id}.svg"]
        small.run("members", "merge", "Ada Vale", "Vale Ada")
        site = publish(small, repo)
    else:
        rebuilt = Community(small.folder / "rebuilt", f"sqlite:///{small.folder}/rebuilt.db")
        rebuilt.configure(
            mailmap=str(small.file("mailmap", small.run("members", "suggest", "--mailmap").stdout))
        )
        site = publish(rebuilt, repo)
        rebuilt.close()

    assert list(addresses(site)) == ["Ada Vale"] and not any(
        "ada" in each or "vale" in each for each in pasted
    )
    assert all("Ada Vale" in (site / each).read_text() for each in pasted)


def test_the_setting_hides_at_once_and_warns_of_an_entry_that_fits_no_one(small):
    repo = small.repo()
    repo.commit(ADA, "Thank Bo Lund")
    repo.commit(BO)
    card = addresses(publish(small, repo))["Bo Lund"][1]
    small.configure(hidden=["BO@x.test", "nobody@x.test"])

    small.run("report", "--out", "pages")

    assert "Lund" not in small.published() + small.run("leaderboard").stdout + small.run("thanks").stdout
    assert not (small.folder / "pages" / card).exists()
    assert "Entry 2 of the setting hidden" in small.run("backfill", "--source", "publisher").stderr


def test_a_member_is_linked_to_the_profile_that_their_own_identity_gives(small):
    repo = small.repo()
    repo.commit("Ada Vale <7+old@users.noreply.github.com>")
    repo.commit(
        "Ada Vale <7+avale@users.noreply.github.com>",
        "Trim\n\nCo-authored-by: Di Okoro <di@users.noreply.github.com>",
    )
    repo.commit(
        "Cy Moss <8+cyrus-moss@users.noreply.github.com>",
        files={".mailmap": "Cy Reed <8+cyrus-moss@users.noreply.github.com>\n"},
    )

    site = publish(small, repo)

    assert {each["name"]: each["profile"] for each in data(site)["members"]} == {
        "Ada Vale": "https://github.com/avale",
        "Cy Reed": None,
        "Di Okoro": None,
    }
    assert 'href="https://github.com/avale"' in (site / addresses(site)["Ada Vale"][0]).read_text()
    small.configure(link_profiles=False)
    assert publish(small, repo) and "avale" not in small.published()
