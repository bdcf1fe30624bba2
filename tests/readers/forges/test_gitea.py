"""Against a real Gitea. The tests share one server, and none changes `lantern/wick`."""

import os
import time

import pytest
import requests

from achievements_pipeline.readers.forges import gitea as client
from tests.pages.sites import HOSTILE, all_text, build, data, texts
from tests.readers.forges.gitea import Gitea
from tests.readers.lists.mail import mbox, message
from tests.support.servers import web_server

pytestmark = [pytest.mark.processes, pytest.mark.xdist_group("gitea")]

WICK = "lantern/wick"
KINDS = ("pull-requests", "reviews", "issues")
COUNTS = {
    "pull-requests": {"ada": 1, "Bo Lund": 1},
    "reviews": {"ada": 2, "Bo Lund": 1, "Cy Moss": 1},
    "issues": {"ada": 4, "Cy Moss": 2},
}


@pytest.fixture(scope="module")
def gitea():
    with Gitea() as server:
        people = {"ada": "", "bo": "Bo Lund", "cy": "Cy Moss", "di": "Di Okoro", "gone": "Gus Thorn"}
        for login, name in people.items():
            server.user(login, name)
        server.api("POST", "orgs", username="lantern")
        server.project(WICK, *people)
        bug, duplicate = (
            server.api("POST", f"repos/{WICK}/labels", name=name, color="#ee0701")["id"]
            for name in ("Bug", "duplicate")
        )
        for by in ("ada", "ada", "ada", "ada", "gone", "cy"):
            server.issue(WICK, by)
        server.issue(WICK, "cy", HOSTILE, labels=[bug])
        server.issue(WICK, "bo", labels=[duplicate], closed=True)

        first = server.pull(WICK, "ada", "trim", author={"name": "Ada Vale", "email": "ada@x.test"})
        server.api("POST", f"repos/{WICK}/pulls/{first}/requested_reviewers", "ada", reviewers=["di"])
        reviews = ("ada COMMENT", "di PENDING", "bo REQUEST_CHANGES", "bo APPROVED", "gone APPROVED")
        for each in (*reviews, "ada COMMENT", "cy COMMENT"):
            server.review(WICK, first, *each.split())
        second, third, _ = (server.pull(WICK, "bo", branch) for branch in ("light", "dim", "snuff"))
        for number in (second, third):
            server.review(WICK, number, "ada")
        for number in (first, second):
            server.merge(WICK, number)
        server.api("DELETE", "admin/users/gone?purge=true")
        time.sleep(client.SLACK.total_seconds() + 1)  # or every run would read the latest changes again
        yield server


def release(community, *places, **keys):
    for kind in KINDS:
        community.declare(kind, kind, forges=list(places), **keys)
    warnings = community.read()
    return warnings, {slug: entry.error for slug, entry in community.sweep(*KINDS).items()}


def counts(community):
    return {kind: community.counts(kind) for kind in KINDS}


class Relay:
    """Passes requests on to the server, and from some point on answers as a gateway whose server is gone."""

    def __init__(self, gitea):
        self.gitea, self.asked, self.lasts = gitea, [], 10**6
        self.then = 200, {"Content-Length": 100}, b"[{"

    def __call__(self, request):
        self.asked.append(request.path)
        if len(self.asked) > self.lasts:
            return self.then
        reply = requests.get(self.gitea.url + request.path)
        return reply.status_code, {"X-Total-Count": reply.headers.get("X-Total-Count", 0)}, reply.content


def test_every_page_is_read_and_only_real_work_counts(community, gitea):
    assert release(community, f"{gitea.url}/{WICK}") == ([], dict.fromkeys(KINDS, ""))

    assert counts(community) == COUNTS
    community.declare("bugs", "issues", forges=[f"{gitea.url}/{WICK}.git"], labels=["bug"])
    community.declare("others", "issues", forges=[f"{gitea.url}/{WICK}/issues"], labels=["!BUG"])
    community.backfill("bugs", "others")
    assert (community.counts("bugs"), community.counts("others")) == (
        {"Cy Moss": 1},
        {"ada": 4, "Cy Moss": 1},
    )


def test_from_init_to_the_pages_someone_who_commits_reviews_and_posts_is_one_member(new, gitea):
    new.run("init", f"{gitea.url}/{WICK}.git", "--force")
    new.file("dev.mbox", mbox(message(1), message(2, "Bo Lund <lund@elsewhere.test>")))
    with new.config.open("a") as file:
        file.write('[achievements.posts]\nfrom = "lists"\narchives = ["dev.mbox"]\nranks = [1]\n')

    new.run("release")

    thanked = {each["name"]: each["counts"] for each in new.json("thanks")["contributors"]}
    assert thanked["Ada Vale"].items() >= {
        "code-commits": 1, "pull-requests": 1, "pull-request-reviews": 2, "issues": 4, "posts": 1
    }.items()  # fmt: skip
    assert sorted(thanked) == ["Ada Vale", "Bo Lund", "Cy Moss", "keeper"] and "posts" in thanked["Bo Lund"]
    site = new.folder / "hall-of-fame"
    [cy] = (each["page"] for each in data(site)["members"] if each["name"] == "Cy Moss")
    assert HOSTILE in texts(site / cy, ".work-items a")
    assert "@" not in new.published("hall-of-fame").replace("@media", "")


def test_a_server_that_goes_away_half_way_leaves_what_was_read_and_is_read_on(small, gitea):
    with web_server(relay := Relay(gitea)) as server:
        release(small, place := f"{server}/{WICK}")
        whole = len(relay.asked)
        small.run("forget", place)
        relay.asked, relay.lasts = [], whole - 2

        [warning], errors = release(small, place)

        assert "was cut short" in warning and not any(errors.values())
        assert "has not seen all of" in small.reconcile("issues", allow_shrink=True).refusal
        relay.asked, relay.lasts = [], 0
        assert all("does not answer" in error for error in release(small, place)[1].values())
        relay.asked, relay.lasts = [], whole
        assert release(small, place)[0] == []
    assert next(path for path in relay.asked if "type=issues" in path).count("page=2")
    assert counts(small) == COUNTS and not any(small.reconcile(kind).removed for kind in KINDS)


def test_a_renamed_account_stays_one_member_and_its_old_login_is_someone_elses(small, gitea):
    gitea.user("ed")
    gitea.api("POST", "orgs", username="lamp")
    for name in "abcd":
        gitea.project(f"lamp/{name}", "ed", private=name == "a")
        gitea.issue(f"lamp/{name}", "ed")
    number = gitea.pull("lamp/b", "ed", "polish")
    os.environ["GITEA_TOKEN"] = gitea.token("ed", "read:repository,read:issue,read:user")
    release(small, f"{gitea.url}/lamp")
    assert small.counts("issues") == {"ed": 3}

    gitea.api("POST", "admin/users/ed/rename", new_username="edda")
    gitea.api("PATCH", "repos/lamp/c", name="renamed")
    gitea.api(
        "POST",
        "admin/users",
        username="ed",
        email="other@x.test",
        password="long enough 1",
        must_change_password=False,
    )
    for by in ("edda", "ed"):
        gitea.issue("lamp/renamed", by)
    gitea.review("lamp/b", number, "cy")
    release(small, f"{gitea.url}/lamp")

    assert counts(small) == {"pull-requests": {}, "reviews": {"Cy Moss": 1}, "issues": {"edda": 4, "ed": 1}}
    assert release(small, f"{gitea.url}/lamp/a")[0] == [] and small.counts("issues")["edda"] == 1
    assert os.environ["GITEA_TOKEN"] not in str(small.dump())


def test_a_wrong_token_or_project_fails_only_the_forges_achievements(small, gitea):
    small.add_commits("Ada Vale", 1)
    os.environ["GITEA_TOKEN"] = token = "f" * 40
    small.declare("issues", "issues", forges=[f"{gitea.url}/{WICK}"])

    said = small.run("release", status=1).output

    assert "put a valid token in GITEA_TOKEN" in " ".join(said.split()) and small.counts() == {"Ada Vale": 1}
    stored = (path.read_bytes() for path in small.folder.rglob("*") if path.is_file())
    assert token not in said and not any(token.encode() in each for each in stored)
    del os.environ["GITEA_TOKEN"]
    assert "no such project" in release(small, f"{gitea.url}/lantern/none")[1]["issues"]


@pytest.mark.parametrize("visibility", ["private", "limited"])
def test_the_projects_of_an_owner_that_is_not_public_are_read_only_if_named(small, gitea, visibility):
    gitea.api("POST", "orgs", username=(owner := f"{visibility}-org"), visibility=visibility)
    gitea.project(f"{owner}/plans")
    gitea.issue(f"{owner}/plans", "keeper", "Buy the rival")
    os.environ["GITEA_TOKEN"] = gitea._admin
    with pytest.MonkeyPatch.context() as patch:  # as if it had been public
        patch.setattr(client, "_is_public", lambda _: True)
        release(small, f"{gitea.url}/{owner}")
    small.backfill("issues")
    assert "Buy the rival" in all_text(build(small))

    warnings, _ = release(small, f"{gitea.url}/{owner}")

    assert "is private or gone" in warnings[0] and "has no public project" in warnings[1]
    assert "Buy the rival" not in all_text(build(small)) + str(small.dump())
    release(small, f"{gitea.url}/{owner}/plans")
    assert "Buy the rival" in all_text(build(small))


def test_what_was_migrated_is_not_the_work_of_whoever_moved_it(small, gitea):
    old = {"poster_id": 77, "poster_name": "olga", "title": "Old", "state": "closed"}
    old |= dict.fromkeys(("created", "updated", "closed"), "2019-05-05T10:00:00Z")
    branch = {"ref": "main", "sha": "a" * 40, "repo_name": "moved", "owner_name": "lantern"}
    merged = {"merged": True, "merged_time": old["closed"], "head": branch, "base": branch}
    review = {"issue_index": 2, "reviewer_id": 78, "reviewer_name": "pia", "state": "APPROVED"}
    gitea.migrate(
        "lantern/moved",
        repo={"original_url": "https://old.x.test/lantern/moved"},
        issue=[old | {"number": 1}],
        pull_request=[old | merged | {"number": 2, "foreignindex": 2, "patch_url": "empty.patch"}],
        **{"reviews/2": [review | {"created_at": old["closed"]}]},
    )
    gitea.issue("lantern/moved", "ada")
    assert len(gitea.api("GET", "repos/lantern/moved/issues?state=all")) == 3
    assert gitea.api("GET", "repos/lantern/moved/pulls/2/reviews")[0]["user"]["login"] == "keeper"

    release(small, f"{gitea.url}/lantern/moved")

    assert counts(small) == {"pull-requests": {}, "reviews": {}, "issues": {"ada": 1}}


def test_a_deleted_issue_leaves_the_pages_though_a_new_one_has_come(small, gitea):
    gitea.project("lantern/spam")
    gitea.issue("lantern/spam", "ada")
    number = gitea.issue("lantern/spam", "ada", "Cheap pills")
    release(small, f"{gitea.url}/lantern/spam")
    gitea.api("DELETE", f"repos/lantern/spam/issues/{number}")
    gitea.issue("lantern/spam", "ada")

    release(small, f"{gitea.url}/lantern/spam")

    assert "Cheap pills" not in str(small.dump()) and small.reconcile("issues").removed == 1


def test_an_allowance_that_is_less_than_a_page_of_pull_requests_still_reads_all(small, gitea):
    with web_server(relay := Relay(gitea)) as server:
        relay.lasts, relay.then = 7, (429, {"Retry-After": 3600}, b"")
        for _ in range(8):
            relay.asked = []
            release(small, f"{server}/{WICK}")

    assert counts(small) == COUNTS
