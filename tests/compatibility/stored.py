"""Restores a database that a released commit made."""

import json
import re
import sqlite3
from contextlib import closing

from achievements_pipeline.boost.catalogue import DOCUMENTATION
from achievements_pipeline.boost.sources import documentation
from tests.compatibility import story
from tests.compatibility.record import FOLDER, HERE
from tests.support.community import Community
from tests.support.site import create_site

RELEASES = {"0001": "85c8b87", "0007": "e8db018"}
"""The commit of each released format."""
KINDS = ("sqlite", "postgresql", "site")
# These promised a grant for a change to the top-level README.md, which has never earned one.
_WRONG_RESULTS = {
    "Make a commit that changes documentation.": DOCUMENTATION,
    "One grant for each commit of a member's that changes documentation and is not a merge.": (
        documentation.__doc__
    ),
}


def corrected(text):
    """Put right what the released code got wrong."""
    for wrong, right in _WRONG_RESULTS.items():
        text = text.replace(wrong, right)
    return text


def _read(version, name, folder):
    return (HERE / RELEASES[version] / name).read_text().replace(FOLDER, str(folder))


def restore(version, kind, folder, server=None):
    """Return the community, whose database today's code has not yet opened."""
    dump = _read(version, f"{kind}.sql", folder)
    community = Community(folder, server.create_database() if server else f"sqlite:///{folder}/test.db")
    if kind == "site":
        create_site(community.url)
    else:
        community.configure(**story.SETTINGS, **story.DECLARED if version > "0001" else {})
    if server:
        server.execute(dump, community.url.rpartition("/")[2])
    else:
        with closing(sqlite3.connect(folder / "test.db")) as connection:
            connection.executescript(dump)
    return community


def released_answers(version, kind, folder):
    """Return what the released code answered, by question."""
    lines = map(json.loads, corrected(_read(version, f"{kind}.jsonl", folder)).splitlines())
    return {question if isinstance(question, str) else tuple(question): answer for question, answer in lines}


def _cut_to(released, today):
    """Drop the keys that were added since, which break no program."""
    if isinstance(released, dict) and isinstance(today, dict):
        return {key: _cut_to(released[key], today[key]) for key in released if key in today}
    if isinstance(released, list) and isinstance(today, list) and len(released) == len(today):
        return list(map(_cut_to, released, today))
    return today


def assert_the_same_answers(version, kind, community):
    """Ask today's code all that the released code was asked. Every released key must have its old value."""
    expected = released_answers(version, kind, community.folder)
    community.run("report", "--out", "pages")
    pages = community.folder / "pages"
    for was in (each for each in expected["data.json"]["members"] if each["name"] == "Hal Ness"):
        # A command added him, and his page's address confirmed a guess at his email address.
        expected["pages"] = [each for each in expected["pages"] if each not in (was["page"], was["card"])]
        was |= {"page": f"members/{was['id']}.html", "card": f"cards/{was['id']}.svg"}
    # Standalone, a rebuild gave an id's page to someone else, so those pages are no longer written.
    dropped = re.compile("" if kind == "site" else r"(?:members|cards)/\d+\.\w+").fullmatch
    for address in expected.pop("pages"):
        assert (pages / address).is_file() == (not dropped(address)), address
    for suggestion in expected.get(("members", "suggest"), ()):
        del suggestion["reason"]  # words for people, which now give all the evidence
    for question, answer in expected.items():
        found = (
            json.loads((pages / question).read_text())
            if question == "data.json"
            else community.json(*question)
        )
        if question == "data.json":
            for badge in (*answer["badges"], *found["badges"]):
                badge["leaderboard"].sort(key=lambda each: (each["place"], each["member_id"]))
                badge.pop("last_twelve_months", None)  # it depends on today's date
            for member, was in zip(found["members"], answer["members"], strict=True):
                for key in ("page", "card"):  # an address may have changed, and then the old one still serves
                    content = (pages / member[key]).read_bytes()
                    assert dropped(was[key]) or content == (pages / was[key]).read_bytes()
                    member[key] = was[key]
        assert _cut_to(answer, found) == answer, question
