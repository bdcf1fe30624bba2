"""A declared achievement in the UI, the log, the members' commands and the outputs."""

import dagster as dg
import pytest

from achievements_pipeline.orchestration.build import build_definitions
from achievements_pipeline.store import tables as t
from tests.support.repos import ADA, BO

AT_WORK = "av <vale@work.test>"


def declare_all(community):
    community.file("talks.csv", "author,title,date\nZed Quill,Hello,2020-01-01\n")
    community.declare(
        "review", "trailers", trailers=["Acked-by"], title="Reviewer", description="Look *hard*."
    )
    community.declare("months", "commits", per="month")
    community.declare("releases", "tags")
    community.declare("talks", "file", file="talks.csv")


def test_a_release_sweeps_logs_and_shows_each_one(community):
    repo = community.repo()
    repo.commit(ADA, f"Change\n\nAcked-by: {BO}")
    repo.git("tag", "v1.0", "--message=Out")
    community.configure(repositories=[str(repo)])
    declare_all(community)
    community.declare("lost", "commits", paths=["nowhere/"])

    done = community.run("release", "--by", "Sam")

    assert "lost matches nothing" in done.stderr and "achievements init" not in done.output
    logged = {entry["source"]: (entry["added"], entry["status"]) for entry in community.json("log")}
    assert {logged[slug] for slug in ("review", "months", "releases", "talks")} == {(1, "finished")}
    community.run("backfill", "--source", "review")
    assert [entry["added"] for entry in community.json("log", "--source", "review")] == [0, 1]
    boards = [board["achievement"] for board in community.json("leaderboard")]
    assert boards == ["review", "months", "releases", "talks", "lost", "code-commits"]
    assert "Reviewer (review): bronze, with 1 valid grant" in community.run("explain", "Bo Lund").stdout


def test_each_has_an_asset_with_its_description_and_its_upstream(small):
    declare_all(small)
    graph = build_definitions(small.settings).resolve_asset_graph()
    review, releases = (graph.get(dg.AssetKey(name)) for name in ("review", "releases"))
    assert review.description == "Reviewer: Look `*hard*`. Be named under Acked-by in someone else's commit."
    assert releases.parent_keys == {dg.AssetKey("tags"), dg.AssetKey("decisions")}
    assert review.key in graph.get(dg.AssetKey("achievement_backfill")).parent_keys


def test_a_slug_may_be_a_name_that_dagster_python_or_a_built_in_badge_has(small):
    slugs = ("commits", "reviews", "tags", "config", "class", "2024", "reconcile", "regular", "reviewer")
    small.add_commits("Ada Vale", 1)
    for slug in slugs:
        small.declare(slug, "commits")
    dg.Definitions.validate_loadable(build_definitions(small.settings))
    small.run("backfill")
    assert [small.achievement(slug).badges[0].label for slug in slugs] == list(slugs)
    assert all(small.ranks("Ada Vale", slug) == ["bronze"] for slug in slugs)


def test_a_release_with_no_declarations_tells_of_init_and_of_tags_that_are_no_releases(small):
    repo = small.repo()
    repo.commit()
    repo.git("tag", "wick-r810")
    done = small.run("release", "--repo", repo)
    assert len([line for line in done.stdout.splitlines() if "achievements init" in line]) == 1
    assert "such as wick-r810, and no release; set release_tags" in done.stderr
    assert len(small.json("leaderboard")) == len(small.json("tiers")) == 8
    assert "mailing-list" not in small.run("leaderboard").stdout


def test_a_merge_and_a_split_leave_each_month_and_credit_with_its_owner(community):
    repo = community.repo()
    repo.commit(ADA, on="2020-01-01")
    repo.commit(AT_WORK, on="2020-01-02")
    repo.commit(AT_WORK, on="2020-02-02")
    spam = repo.commit(BO, f"Change\n\nAcked-by: {AT_WORK}", on="2020-02-03")
    repo.commit(BO, f"Change\n\nAcked-by: {AT_WORK}", on="2020-02-04")
    declare_all(community)
    community.release(repo)
    community.run("invalidate", "av", "review", spam[:8], "--note", "Spam")

    community.run("members", "merge", "Ada Vale", "av")
    community.release(repo)
    assert (community.counts("months")["Ada Vale"], community.counts("review")) == (2, {"Ada Vale": 1})

    community.run("members", "split", "Ada Vale", "vale@work.test")
    community.release(repo)
    assert community.counts("months") == {"Ada Vale": 1, "av": 2, "Bo Lund": 1}
    assert community.counts("review") == {"av": 1}
    assert [community.reconcile(slug).removed for slug in ("months", "review")] == [0, 0]


def test_an_erased_member_stays_out_when_a_new_rule_reads_the_history_again(community):
    repo = community.repo()
    repo.commit(ADA, "Change\n\nAcked-by: Zed Quill <quill@x.test>")
    repo.commit("Zed Quill <quill@x.test>", f"Change\n\nAcked-by: {BO}\nSeen-by: Zed Quill")
    repo.git("tag", "v1.0", "--message=Out", GIT_COMMITTER_NAME="zq", GIT_COMMITTER_EMAIL="quill@x.test")
    declare_all(community)
    community.release(repo)
    assert all("Zed Quill" in community.counts(slug) for slug in ("review", "months", "releases", "talks"))

    community.run("members", "erase", "Zed Quill", "--apply")
    assert "quill" not in repr(community.dump()).lower()
    community.declare("review", "trailers", trailers=["Acked-by", "Seen-by"])
    community.release(repo)

    assert "quill" not in repr(community.dump()).lower()
    assert (community.counts("review"), community.reconcile("review").removed) == ({"Bo Lund": 1}, 0)


@pytest.mark.parametrize(
    ("place", "slugs"), [("repos/project", {"review", "releases"}), ("talks.csv", {"talks"})]
)
def test_forget_drops_the_work_and_leaves_its_grants_to_a_reconcile(small, place, slugs):
    repo = small.repo()
    repo.commit(ADA, f"Change\n\nAcked-by: {BO}")
    repo.git("tag", "v1.0", "--message=Out")
    declare_all(small)
    small.release(repo)
    grants = small.rows(t.grants)

    small.run("forget", place)

    assert {slug for row in small.rows(t.contributions) for slug in row.labels.split()} == {
        "review",
        "releases",
        "talks",
    } - slugs
    assert small.rows(t.grants) == grants
    assert all(small.reconcile(slug, allow_empty=True).removed == 1 for slug in slugs)
