"""Writes a proposal as a settings file that explains itself."""

import textwrap
from typing import Any

import tomlkit
from tomlkit.items import Array, Item

from achievements_pipeline.rules.declared.kinds import KINDS
from achievements_pipeline.starter.forges import FORGE_TABLES, advice
from achievements_pipeline.starter.proposal import Proposal
from achievements_pipeline.text import counted, printable

_WIDTH = 90
_OPENING = """\
# What this community values. The words, rules and ladders are a first guess from its history: edit them.
#
#   achievements backfill --dry-run    shows who would earn what
#   achievements release               applies this file, to old work too
#   achievements tiers reset SLUG      takes back the ranks that only an earlier ladder gave

"""
_ACHIEVEMENTS = f"""\
# `ranks` has one to five thresholds: bronze, silver, gold, platinum, diamond.
# `from` is one of {", ".join(KINDS)}.
# The manual's "Design your badges" has recipes. `icon` is a name from https://lucide.dev/icons.
"""
_CLOSING = """
# A mailing list's archive: an mbox, a Maildir, a public-inbox, or the address of Pipermail or HyperKitty.
# [achievements.list-posts]
# title = "Correspondent"
# from = "lists"
# archives = ["mail/dev.mbox"]
# ranks = [1, 10, 50]

# Any other work can come from a CSV file with the columns author, title and date.
# [achievements.talks]
# title = "Speaker"
# description = "Give a talk about the project."
# from = "file"
# file = "talks.csv"
# ranks = [1, 3, 10]

# `achievements roles` lists who has done enough for a role, and which of its holders have lapsed.
# [roles.voter]
# within = "12 months"
# needs = { code-commits = 10 }
# holders = []
"""
_OWN_LANGUAGES = (
    "These authors also import or tidy others' translations, so they earn only by these languages."
)
_UNCOUNTED = [1, 5, 25, 100]
_PATTERNS = ("release_tags", "subject")


def settings_text(proposal: Proposal) -> str:
    """Return the file's text."""
    releases = proposal.releases
    notes = {
        "release_tags": f"Which tags are releases: {len(releases):,} today.",
        "bots": "Names or addresses that earn nothing, beside the usual bots. Only * is special.",
        "report_dir": "Every release rewrites the pages in this folder.",
        "only_declared": "There are no achievements but those below.",
    }
    document = tomlkit.document()
    for key, value in proposal.values.items():
        if key in notes:
            document.add(tomlkit.nl()).add(tomlkit.comment(printable(notes[key])))
        if key != "achievements":
            document.add(key, _item(key, value))
    parts = [_OPENING, document.as_string(), "\n", _ACHIEVEMENTS]
    for slug, values in proposal.values["achievements"].items():
        table = tomlkit.document()
        for key, value in values.items():
            if key == "own_languages":
                table.add(tomlkit.comment(_OWN_LANGUAGES))
                for name, codes in value.items():
                    table.add(tomlkit.key([key, name]), codes)
            else:
                table.add(key, _item(key, value))
        holders = [proposal.earners[slug].reaching(threshold) for threshold in values["ranks"]]
        higher = (f"{count:,}" for count in holders[1:])
        held_by = ", ".join([counted(holders[0], "holder"), *higher])
        parts.append(f"\n[achievements.{slug}]\n{table.as_string().rstrip()}  # today: {held_by}\n")
    if pages := list(proposal.unread_forges):
        parts.append("\n" + _commented(textwrap.fill(advice(pages), _WIDTH)))
        for slug in (each for each in FORGE_TABLES if each not in proposal.earners):
            text = tomlkit.dumps(
                {"achievements": {slug: FORGE_TABLES[slug] | {"forges": pages, "ranks": _UNCOUNTED}}}
            )
            parts.append("#\n" + _commented(text))
    return "".join([*parts, _CLOSING])


def _commented(text: str) -> str:
    return "".join(f"# {line}\n" for line in text.strip().splitlines())


def _item(key: str, value: Any) -> Item:
    if key in _PATTERNS and "'" not in value:
        return tomlkit.string(value, literal=True)
    item: Item = tomlkit.item(value)
    return item.multiline(True) if isinstance(item, Array) and len(item.as_string()) > _WIDTH else item
