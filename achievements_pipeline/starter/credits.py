"""The achievements for what a project credits with all-contributors."""

from collections import Counter
from collections.abc import Container, Iterable
from contextlib import suppress
from typing import Any

from achievements_pipeline.errors import PipelineError
from achievements_pipeline.readers.all_contributors import KIND, credits_at
from achievements_pipeline.readers.git.repository import Repository

_SEEN_BY = {
    "code": "code-commits", "doc": "documentation", "test": "tests", "translation": "translations",
    "infra": "ci", "review": "patch-review", "bug": "bug-reports", "ideas": "ideas", "mentoring": "mentoring",
}  # fmt: skip
"""For a type, the achievement that may count such work from the history."""
_BADGES = {
    "bug": ("bug-reports", "Bug reporter", "Report a problem"),
    "review": ("patch-review", "Reviewer", "Review someone else's work"),
    "ideas": ("ideas", "Idea giver", "Suggest or plan a change"),
    "design": ("design", "Designer", "Design something for the project"),
    "talk": ("talks", "Speaker", "Give a talk"),
    "blog": ("blog-posts", "Blogger", "Write about the project"),
    "question": ("answers", "Answerer", "Answer others' questions"),
    "example": ("examples", "Example writer", "Write an example"),
    "tutorial": ("tutorials", "Teacher", "Write a tutorial"),
    "maintenance": ("maintenance", "Maintainer", "Help to maintain the project"),
    "mentoring": ("mentoring", "Mentor", "Mentor a newcomer"),
    "translation": ("translations", "Translator", "Translate something"),
    "eventOrganizing": ("events", "Organiser", "Organise an event"),
    "financial": ("sponsoring", "Sponsor", "Support the project with money"),
}
_FEWEST_PEOPLE = 3


def credited_tables(repositories: Iterable[Repository], counted: Container[str]) -> dict[str, dict[str, Any]]:
    """Cover every type once. One that a `counted` achievement sees earns only for those with no commit."""
    people: Counter[str] = Counter()
    for repository in (each for each in repositories if each.branch_tips):
        with suppress(PipelineError):
            people.update(each.type for each in credits_at(repository, repository.tips[0]))
    seen = sorted(each for each in people if _SEEN_BY.get(each, "") in counted)
    own = [
        each
        for each, n in people.most_common()
        if each in _BADGES and each not in seen and n >= _FEWEST_PEOPLE
    ]

    def table(title: str, deed: str, types: list[str]) -> dict[str, Any]:
        return {
            "title": title,
            "description": f"{deed}, and be credited for it.",
            "from": KIND,
            "types": types,
        }

    tables = {_BADGES[each][0]: table(*_BADGES[each][1:], [each]) for each in own}
    if rest := sorted(people.keys() - {*seen, *own}):
        tables["other-help"] = table("Supporter", "Help the project in another way", rest)
    if seen:
        unseen = table("Contributor", "Do work that no commit of yours shows", seen)
        tables["other-work"] = unseen | {"skip_committers": True}
    return tables
