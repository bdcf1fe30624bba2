"""Builds a community's site and reads it back."""

import json

from bs4 import BeautifulSoup

from achievements_pipeline.pages.site import write_site
from achievements_pipeline.store import tables as t

HOSTILE = "<img src=x onerror=alert(1)> & \"Co\" '李' </script>"


def enrol(community, commits):
    """Give each name so many commits, and the badges for them. Return the members' ids."""
    for name, count in commits.items():
        community.add_commits(name, count)
    community.backfill("code-commits")
    return [community.member(name).id for name in commits]


def change(community, table, row_id, **values):
    community.db.execute(table.update().where(table.c.id == row_id).values(values))


def rename(community, member_id, name):
    change(community, t.members, member_id, display_name=name)


def build(community, folder="site"):
    if not community.db.count(t.sync_runs):
        community.backfill()
    return write_site(community.db, community.folder / folder, community.settings).front_page.parent


def contents(folder):
    """Every file's bytes, by relative name."""
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def all_text(folder):
    files = contents(folder).items()
    return "\n".join(
        f"{name}\n{'' if name.endswith('.png') else content.decode()}" for name, content in files
    )


def data(folder):
    return json.loads((folder / "data.json").read_bytes())


def html(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def texts(path, selector):
    return [" ".join(found.get_text().split()) for found in html(path).select(selector)]


def address(site, member_id):
    """What a member's page and card are called."""
    return next(each["card"] for each in data(site)["members"] if each["id"] == member_id)[
        len("cards/") : -len(".svg")
    ]


def member_page(site, member_id):
    return site / f"members/{address(site, member_id)}.html"


def card(site, member_id):
    return site / f"cards/{address(site, member_id)}.svg"
