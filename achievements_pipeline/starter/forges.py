"""Which of the repositories' forges `init` reads, and which it only points at."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import urlsplit

from achievements_pipeline.readers.git.history import remote_of
from achievements_pipeline.readers.git.repository import Repository
from achievements_pipeline.weblinks import Forge, project_page

SECONDS_TO_READ = 60
FORGE_TABLES: dict[str, dict[str, Any]] = {
    "pull-requests": {
        "title": "Pull request author",
        "description": "Open a pull request, and see it merged.",
        "from": "pull-requests",
    },
    "pull-request-reviews": {
        "title": "Pull request reviewer",
        "description": "Review someone else's pull request.",
        "from": "reviews",
    },
    "issues": {
        "title": "Issue reporter",
        "description": "Open an issue that is no duplicate, and is not turned down.",
        "from": "issues",
    },
}
OWNERS_TABLE = {"title": "Code owner", "description": "Look after a part of the project.", "from": "owners"}


def forge_pages(roots: Iterable[Repository]) -> list[str]:
    """List the repositories' web addresses, but for those on a forge that we cannot read."""
    pages = (project_page(each.location) or project_page(remote_of(each)) for each in roots)
    return [page for page in dict.fromkeys(pages) if page and not _is_another_forge(page)]


def _is_another_forge(page: str) -> bool:
    link = Forge("", page).tag("v1")
    return bool(link) and not any(each in link for each in ("/releases/tag/", "/-/tags/"))


def is_github(page: str) -> bool:
    """Tell whether it needs a token for any question."""
    return (host := urlsplit(page).netloc) == "github.com" or host.endswith(".ghe.com")


def advice(pages: list[str]) -> str:
    """Say what the achievements that are commented out need."""
    if all(map(is_github, pages)):
        if others := {urlsplit(page).netloc for page in pages} - {"github.com"}:
            return (
                f"These need a token in the variable GITHUB_TOKEN, and https://{min(others)} in "
                "GITHUB_SERVER_URL. Set them, and take away the # signs."
            )
        return "These need a token in the variable GITHUB_TOKEN. Set it, and take away the # signs."
    return (
        "These work where the forge is GitHub, GitLab, Gitea or Forgejo, and may need a token in the "
        "variable GITHUB_TOKEN, GITLAB_TOKEN or GITEA_TOKEN. Take away the # signs to use them."
    )
