"""Who has done enough for a role, and whether newcomers stay."""

import csv
from datetime import UTC, date, datetime

import pytest

import achievements_pipeline as ap
from achievements_pipeline.rules.trends import activity_of
from tests.pages.sites import build, texts
from tests.support.repos import ADA, BO

CY, EVE = "Cy Moss <7+cmoss@users.noreply.github.com>", "=Eve;=Lund <eve@x.test>"
ROLE = {"within": "12 months", "needs": {"code-commits": 2}, "holders": ["@cmoss"]}


def worked(community, days):
    repo = community.repo()
    shas = {on: repo.commit(who, files={"doc/a.md": on}, on=on) for on, who in sorted(days.items())}
    community.release(repo)
    return shas


def standings(community, on):
    [found] = community.json("roles", "--on", on)
    return {
        key: {each["name"]: each["counts"]["code-commits"] for each in found[key]}
        for key in ("qualified", "close", "lapsed")
    }


def test_a_role_counts_the_valid_work_of_its_span(community):
    days = {
        "2020-06-30": BO,
        "2020-07-01": ADA,
        "2021-06-30": ADA,
        "2021-07-01": BO,
        "2019-01-01": CY,
        "2021-01-01": BO,
    }
    shas = worked(community, days)
    community.configure(roles={"voter": ROLE})
    assert standings(community, "2021-06-30") == {
        "qualified": {"Ada Vale": 2},
        "close": {"Bo Lund": 1},
        "lapsed": {"Cy Moss": 0},
    }

    community.run("invalidate", "Ada Vale", "code-commits", shas["2020-07-01"], "--note", "Spam")
    community.run("members", "hide", "Ada Vale")

    [found] = ap.roles(community.settings, "Voter", on=date(2021, 6, 30))
    assert [(each.name, each.is_hidden) for each in found.close] == [("Ada Vale", True), ("Bo Lund", False)]
    assert "The role voter: lapsed" in community.run("explain", "Cy Moss").stdout


def test_any_takes_one_of_several_and_the_csv_runs_nothing(small):
    worked(small, {"2020-01-01": EVE})
    small.configure(roles={"voter": {"any": {"publisher": 1, "documentation": 1}}})
    _, row = csv.reader(small.run("roles", "--csv").stdout.splitlines())
    assert (row[1], row[3], row[-2:]) == ("qualified", "'=Eve,=Lund", ["0", "1"])


def test_the_owners_may_be_the_holders(small):
    small.declare("owners", "owners")
    (repo := small.repo()).commit(CY, files={"CODEOWNERS": "* @cmoss"}, on="2019-01-01")
    small.release(repo)
    small.configure(roles={"owner": ROLE | {"holders": "owners"}})
    assert standings(small, "2021-01-01")["lapsed"] == {"Cy Moss": 0}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"holders": ["Nemo"]}, '"Nemo" fits no member'),
        ({"holders": ["Alex"]}, '"Alex" fits Alex (member 1)'),
        ({"holders": "owners"}, "no CODEOWNERS file was read"),
        ({"within": "a while"}, "within is wrong"),
        ({"needs": {"comits": 1}}, "comits"),
        ({"need": {}}, "did you mean needs"),
    ],
)
def test_a_wrong_role_is_named(small, change, words):
    worked(small, {"2020-01-01": "Alex <a@x.test>", "2020-01-02": "Alex <b@y.test>"})
    small.configure(roles={"voter": ROLE | {"holders": []} | change})
    assert words in small.run("roles", status=2).stderr


def test_the_trends_and_their_page_agree_and_judge_no_recent_year(community):
    now = datetime.now(UTC).year
    days = {
        "2019-12-01": ADA,
        "2019-12-31": ADA,
        "2019-06-01": BO,
        "2019-06-30": BO,
        "2021-01-01": BO,
        "2021-01-02": ADA,
    }
    worked(community, days | {"2021-01-03": CY, f"{now}-01-01": "Di Orr <di@x.test>"})

    years = [(*each.values(),) for each in community.json("trends")["years"]]

    assert years[:3] == [(2019, 2, 2, 1, 1, True), (2020, 0, 0, 0, 0, True), (2021, 3, 1, 0, 2, True)]
    assert years[-1] == (now, 1, 1, None, 1, False)
    page = build(community) / "trends.html"
    cells = texts(page, "tbody :is(th, td)")
    assert (cells[:5], cells[-5:]) == (
        [f"{now} so far", "1", "1", "too soon", "1"],
        ["2019", "2", "2", "1", "1"],
    )
    assert "Vale" not in page.read_text()


def test_the_trends_count_each_piece_of_work_once_while_any_of_its_grants_is_valid(community):
    community.declare("tests", "commits", paths=["tests/"])
    community.declare("reviews", "trailers", trailers=["Reviewed-by"])
    community.declare(
        "talks", "file", file=str(community.file("t.csv", "speaker,title,date\nBo Lund,A b,2015-02-01\n"))
    )
    repo = community.repo()
    picked = repo.commit(ADA, f"One\n\nReviewed-by: {ADA}", {"tests/a": "1"}, on="2011-01-01")
    repo.commit(ADA, f"Again\n\n(cherry picked from commit {picked})", on="2012-01-01")
    spam = repo.commit(BO, on="2013-01-01")
    repo.commit(CY, f"Two\n\nReviewed-by: {BO}\nCo-authored-by: {BO}\nReviewed-by: {ADA}", on="2014-01-01")
    community.release(repo)
    community.run("invalidate", "Bo Lund", "code-commits", spam, "--note", "Spam")
    community.run("invalidate", "Ada Vale", "code-commits", picked, "--note", "Only a test")

    years = community.json("trends")["years"]

    assert [(each["active"], each["absence_factor"]) for each in years] == [
        (1, 1),
        (0, 0),
        (0, 0),
        (3, 2),
        (1, 1),
    ]
    assert texts(build(community) / "trends.html", "tbody td:first-of-type")[:5] == ["1", "3", "0", "0", "1"]


def test_the_trends_leave_out_a_hidden_member_among_others(community):
    worked(community, {"2019-01-01": ADA, "2020-01-01": BO, "2021-01-01": CY})
    community.run("members", "hide", "Bo Lund")
    assert [each["active"] for each in community.json("trends")["years"]] == [1, 0, 1]


@pytest.mark.parametrize(
    ("later", "has_stayed"),
    [
        ("2021-01-30 23:59:59", False),
        ("2021-01-31", True),
        ("2022-01-01 23:59:59", True),
        ("2022-01-02", False),
    ],
)
def test_a_newcomer_stays_by_whole_days(later, has_stayed):
    assert activity_of([later, "2021-01-01 12:00:00"])[:2] == (2021, has_stayed)
