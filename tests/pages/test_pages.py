"""What the pages, the cards and the JSON say."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest
import sqlalchemy as sa

from achievements_pipeline.engine.sources.registry import SOURCES
from achievements_pipeline.pages.chart import Chart, lay_out
from achievements_pipeline.pages.labels import shortened
from achievements_pipeline.store import tables as t
from tests.pages.sites import (
    HOSTILE,
    address,
    build,
    card,
    change,
    data,
    enrol,
    html,
    member_page,
    rename,
    texts,
)


def card_texts(path):
    return [found.text for found in ElementTree.parse(path).iterfind(".//{*}text")]


def test_the_json_agrees_with_explain_and_the_leaderboard(community):
    ada, _, _ = enrol(community, {"Ada Vale": 14, "Bo Lund": 2, "Cy Moss": 2})

    published = data(build(community))

    [shown] = published["members"][0]["badges"]
    [told] = (badge for badge in community.json("explain", ada)["badges"] if badge["count"])
    for rank in told["ranks"]:
        del rank["is_retired"]
    assert shown.pop("page").startswith("awards/")
    assert shown == {"place": 1} | {field: told[field] for field in shown.keys() - {"place"}}
    [board] = (badge["leaderboard"] for badge in published["badges"] if badge["leaderboard"])
    [leaders] = (board["leaders"] for board in community.json("leaderboard") if board["leaders"])
    assert board == [{field: leader[field] for field in board[0]} for leader in leaders]


def test_the_front_page_and_a_badges_page_add_up(small):
    small.add_commits("Bo Lund", 2, first_on="2016-05-01")
    small.add_commits("Cy Moss", 1, first_on="2099-01-01")
    enrol(small, {"Ada Vale": 12})

    site = build(small)

    front, badge = site / "index.html", site / "badges/commits-master.html"
    assert texts(front, ".totals dd") == ["3", "4", "15"]
    assert texts(front, ".feed time") == ["1 May 2016", "12 Jan 2014"]
    assert texts(front, ".figures tbody :is(th, td:last-child)") == ["2099", "1", "2016", "1", "2014", "2"]
    assert texts(badge, ".ladder li")[:2] == ["bronze 1 commit 3 holders", "silver 12 commits 1 holder"]
    assert texts(badge, ".board tbody th") == ["Ada Vale", "Bo Lund", "Cy Moss"]


def test_the_front_page_says_what_the_site_is(small):
    enrol(small, {"Ada Vale": 1})
    assert texts(build(small) / "index.html", ".eyebrow") == ["Hall of fame"]


def test_a_catalogue_with_no_descriptions_still_says_what_earns_a_badge(small):
    for table in (t.achievements, t.badges):
        small.db.execute(table.update().values(description=""))

    badges = build(small) / "badges"

    assert texts(badges / "commits-master.html", ".lead") == [SOURCES["code-commits"].description]
    assert texts(badges / "regular.html", ".lead") == ["Mailing List Participation"]


def test_a_card_keeps_its_address_through_a_rename(small):
    small.configure(report_url="https://x.test/fame/")
    [ada] = enrol(small, {"Ada Vale": 1})
    name = address(build(small), ada)
    snippet = f"[![My badges](https://x.test/fame/cards/{name}.svg)](https://x.test/fame/members/{name}.html)"
    assert snippet in texts(member_page(build(small), ada), "code")

    rename(small, ada, "Ada Lund")
    site = build(small)

    assert snippet in texts(member_page(site, ada), "code")
    assert card_texts(card(site, ada))[1:] == ["Ada Lund", "Commits Master", "Bronze · 1 commit"]


def test_namesakes_get_a_page_each(small):
    ada, bo = enrol(small, {"Ada Vale": 3, "Bo Lund": 2})
    rename(small, bo, "Ada Vale")

    site = build(small)

    assert texts(member_page(site, ada), "h1, .count") == ["Ada Vale", "3 commits"]
    assert texts(member_page(site, bo), "h1, .count") == ["Ada Vale", "2 commits"]


def test_markup_in_names_and_labels_stays_text(small):
    [ada] = enrol(small, {"Ada Vale": 1})
    rename(small, ada, HOSTILE + "\uffff\x1b")
    change(small, t.badges, small.achievement().badges[0].id, label=HOSTILE[:30], description=HOSTILE)
    small.configure(community_name=HOSTILE, report_url='https://x.test/"><img src=x onerror=a>')

    site = build(small)

    assert texts(member_page(site, ada), "h1") == [HOSTILE]
    assert not any(html(page).select("[onerror]") for page in site.rglob("*.html"))
    assert HOSTILE.startswith(card_texts(card(site, ada))[1].removesuffix("…"))


def test_any_label_gets_a_page_of_its_own_inside_the_folder(small):
    labels = ["../../escape", "Same Name", "same_name", "", "???", "/etc/x", "a\\b:c", "文档"]
    for badge, label in zip(small.rows(t.badges), labels, strict=True):
        change(small, t.badges, badge.id, label=label)

    site = build(small)

    linked = [site / badge["page"] for badge in data(site)["badges"]]
    assert sorted(linked) == sorted((site / "badges").iterdir())
    assert len(linked) == len(labels)


def test_a_relabelled_badge_leaves_no_page_behind(small):
    build(small)
    change(small, t.badges, small.achievement().badges[0].id, label="Großer Fleiß")

    pages = {page.name for page in (build(small) / "badges").iterdir()}

    assert "grosser-fleiss.html" in pages
    assert "commits-master.html" not in pages


@pytest.mark.parametrize("commits", [{}, {"Ada Vale": 12}], ids=["empty", "filled"])
def test_every_link_leads_to_a_file_of_the_site(small, commits):
    enrol(small, commits)

    for page in build(small).rglob("*.html"):
        for element in html(page).select("[href]:not(.linkedin, [href^='https://chaoss.community/']), [src]"):
            target = (element.get("href") or element["src"]).partition("#")[0]
            assert not target or (page.parent / target).is_file(), (page, target)


def test_work_that_has_no_rank_yet_shows_its_progress(small):
    small.run("tiers", "set", "commits_master", "bronze=5", "--apply")
    ada, _ = enrol(small, {"Ada Vale": 2, "Bo Lund": 5})

    site = build(small)

    assert texts(member_page(site, ada), ".standing") == [
        "Commits Master No rank · See place Author or co-author a commit. 2 commits 3 more to reach bronze"
    ]
    assert card_texts(card(site, ada))[-1] == "2 commits"


def test_a_rank_outlives_its_ladder(small):
    [ada] = enrol(small, {"Ada Vale": 2})
    small.db.execute(t.tiers.update().values(is_active=False))

    site = build(small)

    assert texts(member_page(site, ada), ".timeline li") == ["1 Jan 2014 bronze · Commits Master 1 commit"]


def test_the_number_of_queries_does_not_grow_with_the_members(small):
    statements = []
    sa.event.listen(small.db.connection, "before_cursor_execute", lambda *call: statements.append(call[2]))

    def queries():
        statements.clear()
        build(small)
        return len(statements)

    enrol(small, {"Ada Vale": 1})
    queries()  # which makes the folder
    enrol(small, {"Bo Lund": 1})
    few = queries()
    enrol(small, {f"Person{n} Lund": n for n in range(1, 61)})

    assert queries() == few > 0
    assert len(texts(small.folder / "site/badges/commits-master.html", ".board tbody tr")) == 62


def test_the_chart_keeps_quiet_years_and_breaks_at_a_long_gap():
    years = {1970: {"bronze": 1}, 2014: {"bronze": 20, "silver": 3}, 2016: {"bronze": 2}}

    assert lay_out(years) == Chart(years=(1970, None, 2014, 2015, 2016), ticks=(30, 20, 10, 0))


def test_wide_letters_fill_a_card_sooner():
    assert [shortened(letter * 8, 8) for letter in "a李"] == ["aaaaaaaa", "李李李…"]


@pytest.mark.processes
def test_importing_the_report_does_not_load_jinja():
    code = "import sys, achievements_pipeline.pages.site; print('jinja2' in sys.modules)"

    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
