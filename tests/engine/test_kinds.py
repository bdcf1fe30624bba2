"""What each `from` and each `per` counts, on real repositories."""

import pytest

from achievements_pipeline.engine.sources.readiness import doubts
from achievements_pipeline.names import Identity
from achievements_pipeline.readers.identity.mentions import parse_mentions
from achievements_pipeline.store import tables as t
from tests.support.repos import ADA, BO

TALKS = """Speaker;Title;Date;Link
Ada Vale and Cy Marsh;Wicks;3 May 2020;https://x.test/1
Ada Vale;Wax;2020-05-20;
"""


def keys(community, slug):
    own = community.achievement(slug).id
    return sorted(grant.dedup_info for grant in community.rows(t.grants) if grant.achievement_id == own)


def merge_a_branch(repo, message):
    repo.git("checkout", "--quiet", "-b", "side")
    repo.commit(ADA, "Side", {"side.txt": ""})
    repo.git("checkout", "--quiet", "main")
    as_bo = {"GIT_AUTHOR_NAME": "Bo Lund", "GIT_AUTHOR_EMAIL": "bo@x.test"}
    repo.git("merge", "--quiet", "--no-ff", "--message", message, "side", **as_bo)


def test_commits_by_path_and_subject(community):
    repo = community.repo()
    repo.commit(ADA, "Fix a test", {"t/one.sh": "", "t/two.sh": ""})
    repo.commit(ADA, "Add a helper\n\nFix nothing.", {"t/helper/clock.c": ""})
    repo.commit(BO, f"Cover the lexer\n\nCo-authored-by: {ADA}", {"src/deep/lexer_test.go": ""})
    repo.commit(BO, "A subject in two lines,\nwith a fix", {"st/code.c": "", 'we"ird ü\n_test.go': ""})
    merge_a_branch(repo, "Merge the fix")
    community.declare("tests", "commits", paths=["t/", "*_test.go", "!t/helper/"])
    community.declare("fixes", "commits", subject="(?i)fix")
    community.declare("both", "commits", subject="(?i)fix", paths=["/t/"])
    community.declare("all", "commits")

    community.release(repo)

    assert community.counts("tests") == {"Ada Vale": 2, "Bo Lund": 2}
    assert community.counts("fixes") == {"Ada Vale": 1, "Bo Lund": 1}
    assert community.counts("both") == {"Ada Vale": 1}
    assert community.counts("all") == community.counts("code-commits") == {"Ada Vale": 4, "Bo Lund": 3}
    assert community.achievement("tests").badges[0].label == "tests"


def test_trailers_credit_others_once_for_each_commit(community):
    repo = community.repo()
    repo.commit("Di Okoro <7+diok@users.noreply.github.com>")
    for message in (
        f"One\n\nReviewed-by: {BO}\nAcked-by: bo <BO@x.test>",
        "Two\n\nreviewed-BY: Bo Lund, Cy Marsh\n\nA last paragraph.",
        f"Her own\n\nReviewed-by: {ADA}\nAcked-by: Ada Vale",
        "Logins\n\nAcked-by: @diok",
        "Logins\n\nAcked-by: DiOk on github",
        "Tools\n\nReviewed-by: Coverity\nAcked-by: OSS-Fuzz\nAcked-by: tidy[bot] <tidy@x.test>",
        f"Not trailers\n\n  Reviewed-by: {BO}\nUnreviewed-by: {BO}\nIt was Reviewed-by: {BO}",
    ):
        repo.commit(ADA, message)
    merge_a_branch(repo, "Merge\n\nAcked-by: Cy Marsh")
    community.declare("review", "trailers", trailers=["Reviewed-by", "Acked-by"])
    community.declare("code-review", "trailers", trailers=["Acked-by"], paths=["code.txt"])

    community.release(repo)

    assert community.counts("review") == {"Bo Lund": 2, "Cy Marsh": 2, "Di Okoro": 2}
    assert community.counts("code-review") == {"Bo Lund": 1, "Di Okoro": 2}
    assert community.names() == ["Ada Vale", "Bo Lund", "Cy Marsh", "Di Okoro"]


def login(name):
    return Identity(name, f"{name.lower()}@users.noreply.github.com")


@pytest.mark.parametrize(
    ("value", "people"),
    [
        (f"{ADA} {BO}", [("Ada Vale", "ada@x.test"), ("Bo Lund", "bo@x.test")]),
        ("Ada Vale, @bo and cy on GitHub", [("Ada Vale", ""), login("bo"), login("cy")]),
        ("github user 'Wick7'", [login("Wick7")]),
        ("https://github.com/wick", [login("wick")]),
        ("Ada Vale (@ada)", [("Ada Vale", login("ada").email)]),
        ("Ada Vale (Wick Ltd)", [("Ada Vale", "")]),
        ("Ada Vale of Wick Ltd", [("Ada Vale", "")]),
        ("House of Wicks", [("House of Wicks", "")]),
        ("wick on #lantern", [("wick", "")]),
        ("ada@x.test (message 5)", [("", "ada@x.test")]),
        ("Ada van der Vale", [("Ada van der Vale", "")]),
        ("李四", [("李四", "")]),
        *(
            (text, [])
            for text in ("", "many people", "https://x.test/bug/5", "#123", "perl 5.13", "test 305")
        ),
    ],
)
def test_the_people_in_a_trailer(value, people):
    assert list(parse_mentions(value)) == people


def test_a_trailer_neither_fuses_nor_renames_members(small):
    repo = small.repo()
    repo.commit(ADA)
    repo.commit(BO)
    for value in ("Ada Vale <bo@x.test>", *["Boo Lundd <bo@x.test>"] * 3):
        repo.commit("Cy Marsh <cy@x.test>", f"Change\n\nAcked-by: {value}")
    small.declare("review", "trailers", trailers=["Acked-by"])
    small.release(repo)
    assert (small.names(), small.counts("review")) == (["Ada Vale", "Bo Lund", "Cy Marsh"], {"Bo Lund": 4})


def test_tags_credit_whoever_annotated_a_release(community):
    repo = community.repo()
    repo.commit(ADA, files={".mailmap": f"{BO} <old@x.test>\n"})
    as_bo = {"GIT_COMMITTER_NAME": "b", "GIT_COMMITTER_EMAIL": "old@x.test"}
    for tag in ("v1.0", "v1.1-rc1"):
        repo.git("tag", tag, "--message=Out", GIT_COMMITTER_DATE="2016-03-04T23:30:00-05:00", **as_bo)
    repo.commit(BO)
    repo.git("tag", "v1.1")
    community.declare("releases", "tags")

    community.release(repo)

    assert (community.counts("releases"), keys(community, "releases")) == ({"Bo Lund": 1}, ["project:v1.0"])
    [badge] = community.json("explain", "Bo Lund", "--achievement", "releases")["badges"]
    assert badge["ranks"][0]["earned_on"] == "2016-03-05"


def test_a_file_gives_a_grant_for_each_person_in_each_row_that_is_due(community):
    community.file("talks.csv", TALKS + "Ada Vale;Some day;2999-01-01;\n")
    community.declare("talks", "file", file="talks.csv")
    community.declare("seasons", "file", file="talks.csv", per="year")
    community.release()
    assert community.counts("talks") == {"Ada Vale": 2, "Cy Marsh": 1}
    assert community.counts("seasons") == {"Ada Vale": 1, "Cy Marsh": 1}

    community.file("talks.csv", TALKS.replace("Wicks", "On wicks"))
    community.release()
    assert (community.counts("talks")["Ada Vale"], community.reconcile("talks").removed) == (2, 0)


def test_a_broken_file_fails_its_own_achievement_and_loses_nothing(small):
    small.add_commits("Ada Vale", 1)
    small.file("talks.csv", TALKS)
    small.declare("talks", "file", file="talks.csv")
    small.release()
    small.file("talks.csv", TALKS.replace("3 May 2020", "soon"))

    small.read()

    entries = small.sweep()
    assert "talks.csv, line 2" in entries["talks"].error and entries["code-commits"].status == "finished"
    assert "line 2" in small.reconcile("talks", allow_empty=True, allow_shrink=True).refusal
    assert small.counts("talks") == {"Ada Vale": 2, "Cy Marsh": 1}


def test_only_grant_gives_one_that_is_by_hand(community):
    community.add_commits("Ada Vale", 1, docs=True)
    community.declare("mentor", "hand", title="Mentor")
    community.declare("documentation", "hand")
    assert "bronze" in community.run("grant", "Ada Vale", "mentor", "--note", "A summer").stdout
    community.backfill()
    assert (community.counts("mentor"), community.counts("documentation")) == ({"Ada Vale": 1}, {})
    assert "only `achievements grant`" in community.run("backfill", "--source", "mentor", status=2).stderr


def test_months_and_years_are_in_utc_and_dated_by_their_first_work(community):
    repo = community.repo()
    for when in ("2015-12-31T23:30:00-02:00", "2016-01-20T12:00:00Z", "2016-03-01T00:30:00+02:00"):
        as_ada = {"GIT_AUTHOR_NAME": "Ada Vale", "GIT_AUTHOR_EMAIL": "ada@x.test", "GIT_AUTHOR_DATE": when}
        repo.git("commit", "--quiet", "--allow-empty", f"--message=Fix\n\nAcked-by: {BO}", **as_ada)
    community.declare("months", "commits", per="month")
    community.declare("years", "trailers", trailers=["Acked-by"], per="year")

    community.release(repo)

    assert (keys(community, "months"), keys(community, "years")) == (["2016-01", "2016-02"], ["2016"])
    [badge] = community.json("explain", "Ada Vale", "--achievement", "months")["badges"]
    assert [rank["earned_on"] for rank in badge["ranks"]] == ["2016-01-01", "2016-02-29"]


def test_repositories_narrow_a_rule_and_each_can_count_once(community):
    wick, flame = community.repo("wick"), community.repo("flame")
    wick.commits(2, ADA)
    flame.commit(ADA, "Light it")
    flame.commit(BO, "Light it")
    wick.git("clone", "--quiet", "--bare", ".", fork := community.folder / "repos/fork.git")
    community.declare("explorer", "commits", per="repository")
    community.declare("by-name", "commits", repositories=["Flame"])
    community.declare("by-path", "commits", repositories=["repos/wick"], paths=["*"])

    community.release(wick, flame)
    community.release(wick, flame, fork)

    assert community.counts("explorer") == {"Ada Vale": 2, "Bo Lund": 1}
    assert community.counts("by-name") == {"Ada Vale": 1, "Bo Lund": 1}
    assert community.counts("by-path") == {"Ada Vale": 2}


@pytest.mark.parametrize(
    ("kind", "rule", "warning"),
    [
        ("commits", {"paths": ["tset/"]}, "matches nothing, so no one earns it; check paths"),
        ("trailers", {"trailers": ["Akced-by"]}, "matches nothing, so no one earns it; check trailers"),
        ("tags", {}, "check release_tags, and that the tags are annotated"),
        ("commits", {"repositories": ["projetc"]}, "repositories names projetc (did you mean project?)"),
    ],
)
def test_a_rule_that_matches_nothing_is_a_warning(small, kind, rule, warning):
    repo = small.repo()
    repo.commit()
    small.declare("mine", kind, **rule)
    small.declare("sound", "commits", paths=["code.txt"])
    small.release(repo)
    [said] = doubts(small.db, small.sources["mine"])
    assert warning in said and doubts(small.db, small.sources["sound"]) == []


@pytest.mark.parametrize("subject", ["^(a|aa)+$", "^(a|aa){1,99}$", "(?:a|aa)(?:(?R)|$)"])
def test_a_pattern_that_runs_away_is_stopped_and_costs_only_its_own_achievement(small, subject):
    repo = small.repo()
    repo.commit(ADA, "a" * 60 + "!")
    small.declare("slow", "commits", subject=subject)
    small.declare("quick", "commits", subject="!")
    small.read(repo)
    entries = small.sweep()
    assert "subject takes too long" in entries["slow"].error
    assert (entries["quick"].added, entries["code-commits"].added) == (1, 1)


def test_a_shallow_clone_credits_no_one_with_the_files_of_its_cut_off_commit(small):
    repo = small.repo()
    repo.commit(ADA, "Test", {"t/one.sh": ""})
    repo.commit(BO)
    repo.git("clone", "--quiet", "--depth=1", repo.path.as_uri(), clone := small.folder / "clone")
    small.declare("tests", "commits", paths=["t/"])
    small.release(clone)
    assert (small.counts("tests"), small.counts()) == ({}, {"Bo Lund": 1})
