"""Reads GitHub through GraphQL, in which a hundred pull requests with their reviews are one request."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from typing import Any

from achievements_pipeline.readers.bookmarks import ReadError
from achievements_pipeline.readers.forges.client import Account, Bookmark, Item, Project
from achievements_pipeline.readers.forges.graphql import GraphQL, StaleCursorError, query_named

_NO_WORK = ("DUPLICATE", "NOT_PLANNED")
_OF_A_PROJECT = "query($owner: String!, $name: String!%s) { repository(owner: $owner, name: $name) { %s } }"
_AUTHOR = "{ ... on Commit { author { user { __typename login databaseId name } } } }"


class GitHub:
    """A client. `wanted` holds the kinds that will be asked for, since a token may not be allowed others."""

    def __init__(self, server: str, endpoint: GraphQL, wanted: Collection[str]) -> None:
        self.server, self._endpoint = server, endpoint
        self._wanted = {"issues": "issues" in wanted, "pulls": bool({*wanted} - {"issues"})}

    def projects(self, path: str) -> list[Project]:
        """Each comes with the time of its last changes, so that a quiet one needs no further request."""
        owner, _, name = path.partition("/")
        if name:
            nodes = [self._endpoint.ask(query_named("Project"), owner=owner, name=name, **self._wanted)]
        else:
            nodes = list(self._every("Projects", None, owner=owner, **self._wanted))
        return [Project(node["databaseId"], node["nameWithOwner"], node) for node in nodes]

    def items(self, project: Project, kinds: Sequence[str], bookmark: Bookmark) -> Iterator[list[Item]]:
        """Go from the latest change back to where the last pass began. Later changes wait in front."""
        newest = _listed(project, kinds)["nodes"]
        if bookmark.get("after"):
            try:
                yield from self._one_pass(project, kinds, bookmark)
            except StaleCursorError:
                bookmark["after"] = None
        if newest and newest[0] and newest[0]["updatedAt"] > bookmark.get("read_to", ""):
            bookmark["began_at"] = newest[0]["updatedAt"]
            yield from self._one_pass(project, kinds, bookmark)

    def has_fewer(self, project: Project, kinds: Sequence[str], count: int) -> bool:
        """Ask again before saying yes: an item may have been opened since the project was asked for."""
        return bool(
            _listed(project, kinds)["totalCount"] < count
            and _listed(self.projects(project.path)[0], kinds)["totalCount"] < count
        )

    def authors(self, project: Project, shas: Sequence[str]) -> list[Account | None]:
        """Ask for all of them in one query."""
        given = "".join(f", $c{n}: GitObjectID!" for n in range(len(shas)))
        asked = " ".join(f"c{n}: object(oid: $c{n}) {_AUTHOR}" for n in range(len(shas)))
        query = _OF_A_PROJECT % (given, asked)
        found = self._endpoint.ask(query, **_where(project), **{f"c{n}": sha for n, sha in enumerate(shas)})
        return [_account(((each or {}).get("author") or {}).get("user")) for each in found.values()]

    def _one_pass(self, project: Project, kinds: Sequence[str], bookmark: Bookmark) -> Iterator[list[Item]]:
        query, more = ("Issues", {}) if "issues" in kinds else ("Pulls", {"reviews": "reviews" in kinds})
        while True:
            nodes, after = self._page(query, bookmark.get("after"), **_where(project), **more)
            changed = [node for node in nodes if node["updatedAt"] >= bookmark.get("read_to", "")]
            items = [self._item(project, node) for node in changed]
            bookmark["after"] = after if len(changed) == len(nodes) else None
            if not bookmark["after"]:
                bookmark["read_to"] = bookmark["began_at"]
            yield items
            if not bookmark["after"]:
                return

    def _item(self, project: Project, node: Any) -> Item:
        reviews: list[Any] = []
        if first := node.get("reviews"):
            reviews, after = _nodes(first)
            if after:
                reviews += self._every("MoreReviews", after, **_where(project), number=node["number"])
        earned_at = (
            None if node.get("stateReason") in _NO_WORK else node.get("mergedAt") or node.get("createdAt")
        )
        return Item(
            *(node["number"], node["title"], node["url"], _account(node["author"])),
            earned_at=earned_at and datetime.fromisoformat(earned_at),
            labels=tuple(label["name"] for label in (node["labels"] or {}).get("nodes") or () if label),
            reviews=[
                (_account(review["author"]), datetime.fromisoformat(review["submittedAt"]))
                for review in reviews
                if review["submittedAt"] and review["state"] != "PENDING"
            ],
        )

    def _page(self, query: str, after: str | None, **variables: Any) -> tuple[list[Any], str | None]:
        found = self._endpoint.ask(query_named(query), after=after, **variables)
        if not (found := found and found.get("pullRequest", found)):
            raise ReadError("GitHub has no such owner or project; check forges")
        return _nodes(found["page"] or {"nodes": [], "pageInfo": {"hasNextPage": False}})

    def _every(self, query: str, after: str | None, **variables: Any) -> Iterator[Any]:
        while True:
            nodes, after = self._page(query, after, **variables)
            yield from nodes
            if not after:
                return


def _listed(project: Project, kinds: Sequence[str]) -> Any:
    return project.facts["issues" if "issues" in kinds else "pullRequests"]


def _where(project: Project) -> dict[str, Any]:
    return dict(zip(("owner", "name"), project.path.split("/"), strict=True))


def _nodes(page: Any) -> tuple[list[Any], str | None]:
    after = page["pageInfo"]["endCursor"] if page["pageInfo"]["hasNextPage"] else None
    return list(filter(None, page["nodes"] or ())), after


def _account(actor: Any) -> Account | None:
    # GitHub gives a deleted account's work to no one, or to its user ghost.
    if not (actor and actor.get("databaseId")) or actor["login"] == "ghost":
        return None
    login = actor["login"].removesuffix("[bot]") + "[bot]" * (actor["__typename"] == "Bot")
    return Account(actor["databaseId"], login, actor.get("name") or "")
