"""Rebuilds a community from its history and its files alone, and compares the pages."""

import json
import re
import shutil
from contextlib import closing
from itertools import count

from tests.pages.sites import contents
from tests.support.community import Community


def rebuilt(community, **settings):
    """Run a release as a new machine would: same settings and file of decisions, and no database."""
    folder = next(each for n in count() if not (each := community.folder / f"rebuilt-{n}").exists())
    with closing(Community(folder, f"sqlite:///{folder}/new.db")) as new:
        written = {name: value for name, value in community.written.items() if name != "database_url"}
        new.configure(**written | {"home": str(community.settings.home)} | settings)
        for file in (*community.folder.glob("*.csv"), *community.folder.glob("decisions.toml")):
            shutil.copy(file, folder)
        new.publish()
    return new


def pages(community, folder="pages"):
    """Every file of the site, without what may differ: row ids, and the feed's times and order."""
    found = {n: text.decode("latin-1") for n, text in contents(community.folder / folder).items()}
    page_of = {each["id"]: each["page"] for each in json.loads(found["data.json"])["members"]}
    row_id = re.compile(r'(?:(?<="id":)|(?<="member_id":))\d+')
    found["data.json"] = row_id.sub(lambda number: f'"{page_of[int(number[0])]}"', found["data.json"])
    found["ranks.atom"] = "\n".join(sorted(re.sub(r"<updated>.*", "", found["ranks.atom"]).splitlines()))
    return found


def assert_a_rebuild_gives_the_same_pages(community):
    ours, theirs = pages(community), pages(new := rebuilt(community))
    assert json.loads(theirs["data.json"]) == json.loads(ours["data.json"])
    assert theirs.keys() == ours.keys()
    for name, text in ours.items():
        assert theirs[name] == text, name
    return new
