"""The page of a badge that someone holds, the emblems, and the community's look."""

import io
from urllib.parse import parse_qs, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from lucide.jinja import lucide
from PIL import Image
from playwright.sync_api import expect

from achievements_pipeline.rules import icons
from tests.pages.sites import all_text, contents, data, html, texts
from tests.support.repos import ADA, BO

URL = "https://wick.test/fame/"
SCRIPTED = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10" onload="alert(1)"><script>alert(2)</script>'
    '<image href="https://elsewhere.test/a.png"/><path d="M0 0h20v10H0z" fill="red"/></svg>'
)


@pytest.fixture
def wick(small):
    small.source = repo = small.repo()
    repo.git("remote", "add", "origin", "https://github.com/lantern/wick.git")
    repo.import_commits({ADA: 3, "Ada Marwick <ada@x.test>": 1, BO: 1})
    repo.git("tag", "v1.0")
    small.configure(repositories=[str(repo)], report_dir="site", report_url=URL, community_name="Wick")
    small.declare("wicks", "commits", ranks=[1, 3], icon="Flame")
    return small


def published(community):
    community.publish()
    return community.folder / "site"


def award(site, name):
    [member] = [each for each in data(site)["members"] if each["name"] == name]
    return next(site / each["page"] for each in member["badges"] if each["badge"] == "wicks")


def test_an_award_says_who_what_and_when_and_is_ready_to_share(wick):
    site = published(wick)
    path = award(site, "Ada Vale")
    page, link = html(path), URL + str(path.relative_to(site))
    [hero] = texts(path, ".award")
    assert all(each in hero for each in ("Wick thanks", "Ada Vale", "Wicks, Silver", "takes 3 commits"))
    fields = parse_qs(urlsplit(page.select_one(".linkedin")["href"]).query)
    assert (fields["name"], fields["certUrl"]) == (["Wicks, Silver"], [link])
    assert f"[Ada Vale](<{link}>)" in wick.run("thanks", "--link").stdout
    for each in (path, site / data(site)["members"][0]["page"], site / "releases/v1.0.html"):
        picture = html(each).select_one('[property="og:image"]')["content"]
        assert Image.open(site / picture.removeprefix(URL)).size == (1200, 630)
        assert html(each).select_one(".contact a")["href"] == "https://github.com/lantern/wick/issues"


def test_an_award_stays_the_same_when_others_earn_it(wick):
    site = published(wick)
    before = award(site, "Ada Vale").read_bytes()
    wick.source.import_commits({"Cy Moss <cy@x.test>": 9})
    assert award(published(wick), "Ada Vale").read_bytes() == before


def test_emblems_differ_without_colour(wick):
    emblems = [each for name, each in contents(published(wick) / "emblems").items() if name.endswith(".png")]
    shapes = {
        Image.open(io.BytesIO(each)).convert("L").point(lambda n: n > 250).tobytes() for each in emblems
    }
    assert len(shapes) == len(emblems) > 2


def test_a_users_drawing_is_published_as_pixels_alone(wick):
    wick.configure(logo=str(wick.file("logo.svg", SCRIPTED)), contact="fame@wick.test")
    wick.declare("oil", "commits", ranks=[1], image="logo.svg")
    site = published(wick)
    assert "alert(" not in all_text(site) and "elsewhere.test" not in all_text(site)
    assert Image.open(site / "emblems/oil-bronze.png").getpixel((180, 170)) == (255, 0, 0, 255)
    assert html(site / "index.html").select_one(".contact a")["href"] == "mailto:fame@wick.test"


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"accent": "greenish"}, "no colour"),
        ({"logo": "achievements.toml"}, "shows nothing"),
        ({"logo": "gone.png"}, "Cannot read"),
        ({"home_url": "javascript:alert(1)"}, "no web address"),
        ({"achievements": {"wicks": {"from": "commits", "ranks": [1, 3], "icon": "flaem"}}}, "Lucide lacks"),
    ],
)
def test_a_wrong_look_is_refused_and_the_pages_stay(wick, settings, words):
    before = contents(site := published(wick))
    wick.configure(**settings)
    assert words in wick.run("report", status=2).stderr
    assert contents(site) == before


def test_the_lists_agree_with_their_totals_and_name_each_person_once(wick):
    site = published(wick)
    release = site / "releases/v1.0.html"
    assert texts(release, "h1") == ["Wick v1.0"]
    assert texts(release, ".totals dd") == ["2", "2", str(len(texts(release, "#ranks li a")))]
    assert len({each["id"] for each in html(release).select("#people li")}) == 2
    assert texts(site / "index.html", ".feed bdi") == ["Bo Lund", "Ada Vale"]


def test_a_search_knows_no_spelling_that_was_replaced(wick):
    assert "Marwick" in (published(wick) / "assets/members.js").read_text()
    wick.run("members", "rename", "Ada Vale", "Ada Reed")
    assert "Marwick" not in all_text(wick.folder / "site")


@pytest.mark.processes
def test_a_search_finds_other_spellings_and_reaches_every_hit(wick, tab):
    wick.source.import_commits({f"Di Lamp{'x' * n} <{n}@y.test>": 1 for n in range(0, 60, 4)})
    wick.configure(join_by_name=False)
    tab.goto((published(wick) / "index.html").as_uri())
    tab.get_by_label("Find a member").fill("marwick")
    expect(tab.locator(".search li")).to_contain_text(["Ada Vale"])
    tab.get_by_label("Find a member").fill("di lamp")
    tab.get_by_role("button", name="Show all").press("Enter")
    expect(tab.locator(".search li")).to_have_count(15)


@pytest.mark.processes
@pytest.mark.parametrize(("accent", "theme", "width"), [("#fffbd0", "light", 360), ("#001", "dark", 1200)])
def test_axe_finds_nothing_whatever_the_accent(wick, tab, accent, theme, width):
    wick.configure(accent=accent, home_url="wick.test")
    site = published(wick)
    tab.emulate_media(color_scheme=theme)
    tab.set_viewport_size({"width": width, "height": 800})
    others = (
        "index.html",
        "members.html",
        "releases.html",
        "trends.html",
        "releases/v1.0.html",
        "badges/wicks.html",
    )
    for page in (*others, data(site)["members"][0]["page"], award(site, "Ada Vale")):
        tab.goto((site / page).as_uri())
        assert (page, Axe().run(tab, options={"preload": False}).generate_snapshot()) == (page, "")
        assert tab.evaluate("document.documentElement.scrollWidth") <= width
    expect(tab.locator(".rarity")).to_have_text("Held by 1 of 2 members")


def test_every_icon_that_we_choose_exists():
    slugs = [*icons._BY_WORD, *(f"other{n}" for n in range(20))]
    assert all(lucide(name) for name in {*icons._BY_WORD.values(), *icons.icons_for(slugs, {}).values()})
