"""New work rewrites the files of those who did it and the shared pages, and nothing else."""

import re
from datetime import UTC, datetime

from achievements_pipeline.pages import history
from achievements_pipeline.pages.folder import LOCK, MANIFEST
from achievements_pipeline.store import tables as t
from tests.pages.sites import address, build, enrol, html, member_page, texts
from tests.support.repos import ADA, BO
from tests.support.site import ADA as ADAS_ID
from tests.support.site import BO as BOS_ID


def rewritten(community, site):
    """Build again, and name the files that are new or were written again, even with the same bytes."""

    def stamps():
        files = (path for path in site.rglob("*") if path.is_file() and path.name not in (LOCK, MANIFEST))
        return {str(path.relative_to(site)): (path.stat().st_ino, path.stat().st_mtime_ns) for path in files}

    before = stamps()
    build(community)
    return {name for name, stamp in stamps().items() if before.get(name) != stamp}


def test_being_passed_by_a_newcomer_in_a_new_release_rewrites_no_ones_files(small):
    repo = small.repo()
    for day, author in enumerate((*[ADA] * 6, BO), 1):
        repo.commit(author, on=f"2020-01-0{day}")
    repo.git("tag", "v1.0")
    small.release(repo)
    site = build(small)
    for day in range(1, 8):
        repo.commit("Cy Moss <cy@x.test>", on=f"2021-01-0{day}")
    repo.git("tag", "v2.0")
    small.release(repo)

    changed = rewritten(small, site)

    assert texts(site / "badges/commits-master.html", ".board tbody th") == ["Cy Moss", "Ada Vale", "Bo Lund"]
    cy = address(site, small.member("Cy Moss").id)
    assert {name for name in changed if name.startswith(("members/", "cards/", "work/"))} == {
        *(f"members/{cy}.html", f"cards/{cy}.svg", f"work/{cy}-commits-master-1.html")
    }


def test_a_new_day_rewrites_only_the_pages_that_tell_of_today(small, monkeypatch):
    class Earlier(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime(2014, 6, 1, tzinfo=UTC)

    enrol(small, {"Ada Vale": 7, "Bo Lund": 1})
    site = build(small)
    monkeypatch.setattr(history, "datetime", Earlier)

    assert rewritten(small, site) == {"index.html", "data.json", "trends.html", "badges/commits-master.html"}


def test_a_members_page_links_to_their_place_on_the_leaderboard(small):
    _, bo = enrol(small, {"Ada Vale": 3, "Bo Lund": 2})
    page = member_page(build(small), bo)

    file, _, row = html(page).select_one("a.place")["href"].partition("#")

    assert texts(page.parent / file, f"#{row} > *")[:2] == ["2", "Bo Lund"]


def test_on_the_site_only_the_front_page_counts_the_authors_with_no_account(site):
    site.backfill()
    site.db.execute(t.signatures.update().where(t.signatures.c.user_id == BOS_ID).values(user_id=None))

    folder = build(site)

    counting = re.compile(r"no account for \d")
    assert [page.name for page in folder.rglob("*.html") if counting.search(page.read_text())] == [
        "index.html"
    ]
    assert "no account for some commit authors" in (folder / f"members/{ADAS_ID}.html").read_text()
