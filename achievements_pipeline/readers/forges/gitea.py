"""Reads Gitea, and Forgejo, which has the same API."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from itertools import count
from typing import Any
from urllib.parse import quote

from achievements_pipeline.readers.bookmarks import ReadError
from achievements_pipeline.readers.forges.client import NO_WORK, Account, Bookmark, Item, Project
from achievements_pipeline.readers.web import Reply, Web, refusal

PAGE_SIZE = 50
_SUBMITTED = ("APPROVED", "REQUEST_CHANGES", "COMMENT")
SLACK = timedelta(seconds=5)  # a change is dated before it is committed


class Gitea:
    """A client."""

    def __init__(self, server: str, web: Web, how_to_sign_in: str) -> None:
        self.server, self._web, self._how_to_sign_in = server, web, how_to_sign_in

    def projects(self, path: str) -> list[Project]:
        """A token would list an owner's private projects too."""
        if "/" in path:
            found = [self._get(f"repos/{path}").json]
        else:
            found = [each for each in self._every(f"users/{path}/repos") if _is_public(each)]
        return [Project(each["id"], quote(each["full_name"]), each) for each in found]

    def items(self, project: Project, kinds: Sequence[str], bookmark: Bookmark) -> Iterator[list[Item]]:
        """Finish a pass that was cut short, and then make one over all that has changed since it began."""
        if _has_tracker(project, kinds):
            for _ in range(2 if "page" in bookmark else 1):
                yield from self._one_pass(project, kinds, bookmark)

    def has_fewer(self, project: Project, kinds: Sequence[str], count: int) -> bool:
        """A list comes with its length."""
        if not (count and _has_tracker(project, kinds)):
            return count > 0
        reply = self._get(f"repos/{project.path}/issues", **_all_of(kinds), limit=1)
        return int(reply.headers.get("x-total-count", count)) < count

    def authors(self, project: Project, shas: Sequence[str]) -> Iterator[Account | None]:
        """Ask for each, without the diff."""
        bare = dict.fromkeys(("stat", "files", "verification"), "false")
        paths = (f"repos/{project.path}/git/commits/{sha}" for sha in shas)
        replies = (self._get(path, may_lack=True, **bare) for path in paths)
        return (_account(each.json["author"]) if each.status == HTTPStatus.OK else None for each in replies)

    def _one_pass(self, project: Project, kinds: Sequence[str], bookmark: Bookmark) -> Iterator[list[Item]]:
        """The list of pull requests ignores `since`, and that of issues has them too.

        Pages go by number, from the newest item. A new one repeats an item; a deleted one would hide one.
        """
        asked: dict[str, Any] = _all_of(kinds) | {"limit": PAGE_SIZE}
        asked |= {"since": bookmark["since"]} if "since" in bookmark else {}
        while True:
            page = bookmark.get("page", 1)
            reply = self._get(f"repos/{project.path}/issues", page=page, **asked)
            listed, total = reply.json, int(reply.headers.get("x-total-count", 0))
            if page == 1:
                bookmark.setdefault("began_at", (_clock(reply) - SLACK).strftime("%Y-%m-%dT%H:%M:%SZ"))
                bookmark["size"] = len(listed)  # a server may have a lower limit
            elif (gone := bookmark["total"] - total) > 0:
                bookmark |= {"page": max(page - 1 - gone // bookmark["size"], 1), "total": total}
                continue
            items, taken = list[Item](), bookmark.pop("taken", [])
            try:
                for each in (each for each in listed if each["number"] not in taken):
                    items.append(self._item(project, each, kinds))
            except ReadError:
                # Each pull request's reviews are a request, so one page may be more than a run can read.
                bookmark |= {"page": page, "total": total, "taken": taken + [each.number for each in items]}
                if items:
                    yield items
                raise
            if listed and page * bookmark["size"] < total:
                bookmark |= {"page": page + 1, "total": total}
                yield items
            else:
                since = bookmark["began_at"]
                bookmark.clear()
                bookmark["since"] = since
                yield items
                return

    def _item(self, project: Project, issue: Any, kinds: Sequence[str]) -> Item:
        labels = tuple(label["name"] for label in issue["labels"] or ())
        if pull := issue.get("pull_request"):
            earned_at = pull["merged_at"] if pull["merged"] else None
        else:
            is_turned_down = issue["state"] == "closed" and any(map(NO_WORK.fullmatch, labels))
            earned_at = None if is_turned_down else issue["created_at"]
        path = f"repos/{project.path}/pulls/{issue['number']}/reviews"
        author = None if _is_migrated(project, issue["created_at"]) else _account(issue["user"])
        return Item(
            *(issue["number"], issue["title"], issue["html_url"], author),
            earned_at=earned_at and datetime.fromisoformat(earned_at),
            labels=labels,
            reviews=[
                (_account(review["user"]), datetime.fromisoformat(review["submitted_at"]))
                for review in (self._every(path, may_lack=True) if "reviews" in kinds else ())
                if review["state"] in _SUBMITTED and not _is_migrated(project, review["submitted_at"])
            ],
        )

    def _every(self, path: str, *, may_lack: bool = False) -> Iterator[Any]:
        """Pending reviews are dropped after paging, so a short page, or an empty one, may not be the last."""
        size = PAGE_SIZE
        for page in count(1):
            reply = self._get(path, may_lack=may_lack, page=page, limit=PAGE_SIZE)
            if reply.status != HTTPStatus.OK:
                return
            yield from (listed := reply.json or [])
            total = int(reply.headers.get("x-total-count", 0))
            if page == 1 and len(listed) < min(total, PAGE_SIZE):
                size = min(size, self._largest_page())
            if page * size >= total:
                return

    def _largest_page(self) -> int:
        return int(self._get("settings/api").json["max_response_items"]) or PAGE_SIZE

    def _get(self, path: str, *, may_lack: bool = False, **parameters: Any) -> Reply:
        reply = self._web.ask(url := f"{self.server}/api/v1/{path}", params=parameters)
        said = self._web.quoted(reply.json.get("message", "")) if isinstance(reply.json, dict) else ""
        if reply.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            raise ReadError(f"the forge refuses ({said or reply.status}); {self._how_to_sign_in}")
        if reply.status == HTTPStatus.NOT_FOUND and not may_lack:
            raise ReadError(
                f"there is no such project; check forges or, if it is private, {self._how_to_sign_in}"
            )
        if reply.status not in (HTTPStatus.OK, HTTPStatus.NOT_FOUND):
            raise refusal(reply, url)
        return reply


def _is_public(facts: Any) -> bool:
    """A project is not marked as private where only its owner is private, or limited to those who sign in."""
    is_owner_public = facts["owner"].get("visibility", "public") == "public"
    return is_owner_public and not (facts["private"] or facts.get("internal"))


def _is_migrated(project: Project, made_at: str) -> bool:
    """What is older than its project came from elsewhere. The API gives it to whoever moved the project."""
    return datetime.fromisoformat(made_at) < datetime.fromisoformat(project.facts["created_at"])


def _has_tracker(project: Project, kinds: Sequence[str]) -> bool:
    if "issues" in kinds:
        return bool(project.facts["has_issues"] and not project.facts.get("external_tracker"))
    return bool(project.facts["has_pull_requests"])


def _all_of(kinds: Sequence[str]) -> dict[str, Any]:
    return {"state": "all", "type": "issues" if "issues" in kinds else "pulls"}


def _clock(reply: Reply) -> datetime:
    """Return the server's time, since ours may differ."""
    return parsedate_to_datetime(reply.headers["date"]) if "date" in reply.headers else datetime.now(UTC)


def _account(user: Any) -> Account | None:
    """A deleted user, and the server's own, have no id above zero."""
    if not user or user["id"] <= 0:
        return None
    return Account(user["id"], user["login"], user.get("full_name") or "", user.get("email") or "")
