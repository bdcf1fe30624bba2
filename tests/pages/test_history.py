"""The pages of releases, years and work, the last twelve months, and the feed."""

from datetime import UTC, datetime, timedelta
from xml.etree import ElementTree

from tests.pages.sites import (
    HOSTILE,
    address,
    build,
    contents,
    data,
    enrol,
    html,
    member_page,
    rename,
    texts,
)
from tests.queries.test_thanks import two_releases
from tests.support.repos import ADA, BO


def test_a_releases_page_tells_what_thanks_tells(community):
    two_releases(community).commit(ADA)
    community.release(community.folder / "repos/project")

    site = build(community)

    page = site / "releases/v2.0.html"
    assert texts(page, "#first-timers li") == ["Bo Lund", "Cy Moss"]
    assert texts(page, "#people :is(bdi, small)") == [
        *("Bo Lund", "Committer 2", "Ada Vale", "Committer 1", "Cy Moss", "Reviewer 1")
    ]
    assert texts(page, ".pager a") == ["← v1.0", "Not yet released →"]
    assert [
        (each["release"], each["contributors"], each["first_timers"]) for each in data(site)["releases"]
    ] == [*(("v1.0", 1, 1), ("v2.0", 3, 2))]
    summary = html(page).select_one("meta[property='og:description']")["content"]
    assert summary == "3 people contributed to Our community in v2.0, 2 for the first time. Thank you!"


def test_a_years_page_has_its_people_and_first_timers(small):
    small.add_commits("Ada Vale", 3, first_on="2015-12-30")
    small.add_commits("Bo Lund", 2, first_on="2016-05-01")
    small.backfill()

    site = build(small)

    assert texts(site / "years/2016.html", "#first-timers li, #people :is(bdi, small)") == [
        *("Bo Lund", "Bo Lund", "Code Commits 2", "Ada Vale", "Code Commits 1")
    ]
    assert texts(member_page(site, 1), ".activity tbody :is(th, td)") == ["Jan 2016", "1", "Dec 2015", "2"]


def test_any_tag_gets_a_page_of_its_own_inside_the_folder(small):
    small.configure(release_tags=".+")
    repo, tags = small.repo(), ["a/v1", "a-v1", "A-V1", "unreleased", "<b>", "版"]
    for tag in tags:
        repo.commit(ADA)
        repo.git("tag", tag)
    small.release(repo)

    site = build(small)

    assert [texts(site / each["page"], "h1")[0] for each in data(site)["releases"]] == [
        f"Our community {tag}" for tag in tags
    ]
    assert len(list((site / "releases").iterdir())) == len(tags)


def test_a_newcomer_can_lead_the_last_twelve_months(small):
    small.add_commits("Bo Lund", 2, first_on=f"{datetime.now(UTC) - timedelta(30):%F}")
    small.add_commits("Cy Moss", 3, first_on="2099-01-01")
    enrol(small, {"Ada Vale": 12})

    page = build(small) / "badges/commits-master.html"

    assert texts(page, ".recent tbody :is(th, td)") == ["1", "Bo Lund", "2"]
    assert texts(page, ".board tbody th")[0] == "Ada Vale"


def test_much_work_is_dealt_out_and_new_work_changes_one_sheet(small):
    [ada] = enrol(small, {"Ada Vale": 1150})
    before = contents(build(small) / "work")
    small.add_commits("Ada Vale", 1, first_on="2020-01-01")
    small.backfill()

    site = build(small)

    work_pages = sorted((site / "work").iterdir())
    assert [len(texts(each, ".work-items li")) for each in work_pages] == [500, 500, 151]
    assert [each.read_bytes() == before[each.name] for each in work_pages] == [True, True, False]
    assert len(texts(member_page(site, ada), ".work-items li")) == 5


def test_the_feed_has_each_rank_under_an_id_that_lasts(small):
    small.configure(report_url="https://x.test/fame")
    ada, bo = enrol(small, {"Ada Vale": 12, "Bo Lund": 1})

    def entries():
        found = ElementTree.parse(build(small) / "ranks.atom").iterfind("{http://www.w3.org/2005/Atom}entry")
        return {e.findtext("{*}id"): (e.findtext("{*}title"), e.find("{*}link").get("href")) for e in found}

    before = entries()
    rename(small, ada, HOSTILE)
    small.run("members", "hide", bo)

    assert len(before) == 3 and entries().keys() < before.keys()
    assert list(entries().values()) == [
        (
            f"{HOSTILE} earned {rank} as Commits Master",
            f"https://x.test/fame/members/{address(small.folder / 'site', ada)}.html",
        )
        for rank in ("silver", "bronze")
    ]


def test_a_rank_under_an_earlier_threshold_is_said_to_be(small):
    [ada] = enrol(small, {"Ada Vale": 14})
    small.run("tiers", "set", "commits_master", "silver=50", "--apply")

    site = build(small)

    assert texts(member_page(site, ada), ".kept") == [
        "Earned silver under an earlier threshold of 12. It now takes 50."
    ]
    assert "1 under an earlier threshold" in texts(site / "badges/commits-master.html", ".ladder li")[1]


def test_a_tie_for_first_is_told(small):
    enrol(small, {"Ada Vale": 2, "Bo Lund": 2, "Cy Moss": 1})

    assert texts(build(small) / "index.html", ".leader") == [
        "3 members, led by Ada Vale and Bo Lund, who tie"
    ]


def test_a_commit_that_earns_two_achievements_is_one_contribution(small):
    small.declare("regular", "commits", per="month")
    small.add_commits("Ada Vale", 2, docs=True)
    small.backfill()

    totals = data(build(small))["totals"]

    assert (totals["grants"], totals["contributions"]) == (5, 2)


def test_documenter_says_that_the_top_level_readme_earns_nothing(small):
    repo = small.repo()
    repo.commit(ADA, files={"README.md": "Read me"})
    repo.commit(BO, files={"wick/README.md": "Read me"})
    small.release(repo)

    assert small.counts("documentation") == {"Bo Lund": 1}
    assert "other than the top-level README.md" in texts(build(small) / "badges/documenter.html", ".lead")[0]


def test_no_progress_line_gives_a_revoked_rank_away(small):
    [ada] = enrol(small, {"Ada Vale": 140})
    small.run("revoke", "Ada Vale", "commits_master", "gold", "--note", "Under review")

    page = member_page(build(small), ada)

    assert not html(page).select("progress") and "to reach" not in page.read_text()


def test_how_many_members_are_taken_at_once_changes_no_page(small, monkeypatch):
    repo = small.repo()
    for year, author in enumerate(("Cy Moss <cy@x.test>", ADA, "Bo Lund <bo@x.test>", ADA), 2010):
        repo.commit(author, on=f"{year}-01-01")
    repo.git("tag", "v1.0")
    small.release(repo)
    build(small, "whole")
    monkeypatch.setattr("achievements_pipeline.queries.granted._MEMBERS_AT_ONCE", 1)

    build(small, "parts")

    whole, parts = (
        {f.relative_to(at): f.read_bytes() for f in at.rglob("*.*")}
        for at in map(small.folder.joinpath, ("whole", "parts"))
    )
    assert whole == parts
