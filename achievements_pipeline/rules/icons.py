"""Chooses an icon from Lucide for each achievement that names none, and no two alike."""

from collections.abc import Iterable, Mapping

_BY_WORD = {
    "commits": "code", "documentation": "book-open", "docs": "book-open",
    "tests": "flask-conical", "translations": "languages", "ci": "workflow", "fixes": "wrench",
    "review": "search-check", "reviews": "search-check", "bug": "bug", "issues": "bug",
    "testing": "list-checks", "helping": "hand-helping", "ideas": "lightbulb", "mentoring": "graduation-cap",
    "drafts": "pencil-ruler", "months": "calendar-check", "explorer": "compass", "releases": "rocket",
    "tags": "rocket", "owners": "shield-check", "pull": "git-pull-request", "list": "mail", "lists": "mail",
    "talks": "mic", "design": "palette", "authoring": "library", "maintenance": "hammer",
    "versioning": "package", "publisher": "newspaper", "security": "lock",
    "answers": "messages-square", "posts": "pen-line", "examples": "blocks", "events": "calendar-heart",
    "tutorials": "presentation", "sponsoring": "hand-coins", "help": "heart-handshake",
}  # fmt: skip
_OTHERS = (
    *("award", "heart", "zap", "flag", "sprout", "puzzle", "feather", "anchor"),
    *("flame", "key", "mountain", "telescope", "crown", "bell", "leaf", "sun"),
)


def icons_for(slugs: Iterable[str], given: Mapping[str, str]) -> dict[str, str]:
    """Take the icon that fits a word of the slug, or else the next that is free."""
    icons = {slug: icon for slug, icon in given.items() if icon}
    for slug in slugs:
        choices = [*filter(None, map(_BY_WORD.get, reversed(slug.split("-")))), *_OTHERS]
        icons.setdefault(slug, next((each for each in choices if each not in icons.values()), choices[0]))
    return icons
