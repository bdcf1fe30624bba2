"""The achievements that a history may support, as tables of the settings file that lack only their ranks."""

import re
from collections import Counter
from collections.abc import Sequence, Set
from typing import Any, NamedTuple

from achievements_pipeline.boost.catalogue import LIBRARIES_FILE, LIBRARY_TABLES
from achievements_pipeline.names import fold
from achievements_pipeline.people.bots import Bots, is_called_a_bot
from achievements_pipeline.rules.declared.patterns import Paths
from achievements_pipeline.starter.overview import WEBLATE_SUBJECT, Overview
from achievements_pipeline.starter.paths import Layout
from achievements_pipeline.starter.translations import LIST_OF_LANGUAGES, translation_paths

Table = dict[str, Any]
_MOST_KEYS, _FEWEST_USES, _FEWEST_OF_AN_UNKNOWN_KEY = 12, 3, 20


class _Family(NamedTuple):
    slug: str
    title: str
    description: str
    unit: str
    words: str
    """A key that has one of these belongs to the family."""


_FAMILIES = (
    _Family(
        "patch-review",
        "Reviewer",
        "Review someone else's patch, and be credited in its commit.",
        "review",
        "reviewed acked approved reviewer reviewers",
    ),
    _Family(
        "bug-reports",
        "Bug reporter",
        "Report a problem, and be credited in the commit that fixes it.",
        "report",
        "reported reporter reporters noticed found spotted pointed discovered detected bisected",
    ),
    _Family(
        "patch-testing",
        "Tester",
        "Test someone else's patch, and be credited in its commit.",
        "test",
        "tested tester testers verified",
    ),
    _Family(
        "helping",
        "Helper",
        "Help with someone else's patch, and be credited in its commit.",
        "assist",
        "helped help assisted improved thanks advised developed",
    ),
    _Family(
        "ideas",
        "Idea giver",
        "Suggest a change, and be credited in the commit that makes it.",
        "idea",
        "suggested requested inspired proposed idea",
    ),
    _Family("mentoring", "Mentor", "Mentor the author of a commit.", "mentored commit", "mentored"),
    _Family(
        "first-drafts",
        "Groundwork",
        "Write a patch that someone else turns into a commit.",
        "draft",
        "patch original originally",
    ),
)
# These tell how a commit travelled or was paid for, or count as commits already.
_NO_WORK = re.compile(
    r"sign|author|sponsor|generat|commit|merg|submit|push|caus|introduc|fund|cherry|request"
)
_NOT_FROM_WEBLATE = {"subject": f"^(?!{WEBLATE_SUBJECT})"}
"""One such commit may have dozens of authors, and a change to the source language among their work."""
_BOT_WORD = re.compile(
    r"(?i:(?:^|[ _-])(?:(?:ro)?bot|automation|autobuild\w*|workflow|pipeline)(?:$|[ _-]))|\bCI\b"
)


def _commits(title: str, description: str, **rule: Any) -> Table:
    return {"title": title, "description": description, "from": "commits", **rule}


def candidates(overview: Overview, *, has_several_repositories: bool) -> dict[str, Table]:
    """List, by slug, all that is worth counting."""
    layout, translations = Layout(overview.paths), translation_paths(overview.paths)
    if not any(map(Paths(translations).__contains__, overview.todays_paths)):
        translations = []  # the project has given them up, or moved them elsewhere
    by_path = {
        "documentation": _commits("Documenter", "Improve the documentation.", paths=layout.documentation()),
        "tests": _commits("Test writer", "Add or improve a test.", paths=layout.tests()),
        "translations": _commits(
            "Translator",
            "Add or improve a translation.",
            paths=[each for each in translations if each != LIST_OF_LANGUAGES],
            most_languages=2,
        ),
        "ci": _commits("CI keeper", "Keep continuous integration running.", paths=layout.ci()),
    }
    explorer = _commits("Explorer", "Commit to a repository. Each counts once.", per="repository")
    return {
        "code-commits": committer(translations)
        | (_NOT_FROM_WEBLATE if translations and overview.uses_weblate else {}),
        **{slug: table for slug, table in by_path.items() if table["paths"]},
        "fixes": _commits(
            "Fixer",
            "Write a commit whose subject says that it is a fix.",
            subject=r"(?i)\b(bug|hot)?fix(e[sd])?\b",
            unit=["fix", "fixes"],
        ),
        **_from_trailers(overview.trailers, overview.recent_trailers),
        "active-months": _commits(
            "Regular", "Keep coming back: each month with a commit counts.", per="month"
        ),
        **({"explorer": explorer} if has_several_repositories else {}),
        "releases": {"title": "Release maker", "description": "Make a release, and tag it.", "from": "tags"},
        **(LIBRARY_TABLES if LIBRARIES_FILE in overview.paths else {}),
    }


def committer(translations: Sequence[str]) -> Table:
    """A rule with paths leaves merges out. Translations have a badge of their own."""
    others = [each[1:] if each.startswith("!") else f"!{each}" for each in translations]
    but = "Merges and translations" if translations else "Merges"
    return _commits("Committer", f"Write or co-write a commit. {but} do not count.", paths=["*", *others])


def _from_trailers(uses: Counter[str], recent: Set[str]) -> dict[str, Table]:
    """Leave out a custom that the project has given up, since a newcomer could not earn by it."""
    tables: dict[str, Table] = {}
    known: set[str] = set()
    for family in _FAMILIES:
        own = Counter(
            {k: n for k, n in uses.items() if set(re.split("[ _-]", k)) & set(family.words.split())}
        )
        known |= own.keys()
        usual = [key for key, n in own.most_common(_MOST_KEYS) if n >= min(_FEWEST_USES, own.total() / 20)]
        if usual and not recent.isdisjoint(own):
            tables[family.slug] = _credits(family.title, family.description, usual) | {"unit": family.unit}
    for key, count in uses.most_common(_MOST_KEYS * 2):
        is_plain = re.fullmatch(r"[a-z-]{3,40}-by", key) and not _NO_WORK.search(key)
        if is_plain and key in recent - known and count >= _FEWEST_OF_AN_UNKNOWN_KEY:
            description = f"Be named under {key.capitalize()} in someone else's commit."
            tables[fold(key).replace(" ", "-")] = _credits(fold(key).capitalize(), description, [key])
    return tables


def _credits(title: str, description: str, keys: list[str]) -> Table:
    trailers = [key.capitalize() for key in keys]
    return {"title": title, "description": description, "from": "trailers", "trailers": trailers}


def likely_bots(overview: Overview) -> list[str]:
    """List the authors that call themselves bots, and that are not known as such already."""
    usual = Bots()
    unknown = {who.name for who in overview.authors if who not in usual and not is_called_a_bot(who)}
    return sorted(name for name in unknown if _BOT_WORD.search(name) and "*" not in name)
