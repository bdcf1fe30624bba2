"""Reads GitLab, by its REST API."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from http import HTTPStatus
from typing import Any
from urllib.parse import quote, urlsplit

from achievements_pipeline.readers.bookmarks import ReadError
from achievements_pipeline.readers.forges.client import NO_WORK, Account, Bookmark, Item, Project
from achievements_pipeline.readers.web import Reply, Web, refusal

PAGE_SIZE = 100
# Tokens, deleted users and stand-ins for imported ones are not flagged, and are known only by their logins.
_NO_PERSON = re.compile(
    r"(?:project|group)_\d+_bot.*|service_account_.*|import_user_.*|.*_placeholder_\w+"
    r"|(?:(?:support|alert|automation|migration|gitlab-\w+)-bot|gitlabduo)\d*(?:_.+)?",
    re.IGNORECASE,
)
_VERDICTS = ("approved this merge request", "requested changes")
_FOR_SOMEONE_ELSE = re.compile(r"\A\*Created by:|\n ?\*By [^\n]{1,200} on [^\n]{1,100}\*\s*\Z")
"""An import marks a text so, where it gives the work to whoever ran it."""


class GitLab:
    """A client."""

    def __init__(self, server: str, web: Web, how_to_sign_in: str) -> None:
        self.server, self._web, self._how_to_sign_in = server, web, how_to_sign_in

    def projects(self, path: str) -> list[Project]:
        """A group stands for the public projects in it and in its subgroups."""
        named = quote(path.removeprefix("groups/"), safe="%")
        if "/" in path and (reply := self._get(f"projects/{named}", HTTPStatus.NOT_FOUND)).json.get("id"):
            found = [reply.json]
        else:
            is_a_group = "/" in path or self._get(
                f"groups/{named}", HTTPStatus.NOT_FOUND, with_projects="false"
            ).json.get("id")
            own = {"include_subgroups": "true", "with_shared": "false"} if is_a_group else {}
            listed = self._every(
                f"{'groups' if is_a_group else 'users'}/{named}/projects",
                visibility="public",
                order_by="id",
                sort="asc",
                **own,
            )
            found = [each for each in listed if each.get("visibility", "public") == "public"]
        return [Project(each["id"], quote(each["path_with_namespace"]), each) for each in found]

    def items(self, project: Project, kinds: Sequence[str], bookmark: Bookmark) -> Iterator[list[Item]]:
        """Go by the time of the last change. Pages by number would skip an item when another changes."""
        page = 1
        while True:
            since = {"updated_after": bookmark["since"]} if bookmark else {}
            reply = self._list(
                project, kinds, order_by="updated_at", sort="asc", per_page=PAGE_SIZE, page=page, **since
            )
            if reply is None:
                return
            items, began_at = list[Item](), bookmark.get("since")
            try:
                for each in reply.json:
                    taken = bookmark["taken"] if each["updated_at"] == bookmark.get("since") else []
                    if each["iid"] not in taken:
                        items.append(self._item(project, each, kinds))
                        bookmark |= {"since": each["updated_at"], "taken": [*taken, each["iid"]]}
            except ReadError:  # each one's reviews are requests, so a page may be more than a run can read
                if items:
                    yield items
                raise
            yield items
            if not reply.headers.get("x-next-page"):
                return
            page = page + 1 if bookmark.get("since") == began_at else 1

    def has_fewer(self, project: Project, kinds: Sequence[str], count: int) -> bool:
        """An issue that became confidential may just vanish. Past 10,000, a list has no total."""
        if not count or (reply := self._list(project, kinds, per_page=1)) is None:
            return count > 0
        if not reply.headers.get("x-total") and "issues" in kinds:
            counts = self._get(f"projects/{project.number}/issues_statistics", scope="all").json["statistics"]
            return bool(counts["counts"]["all"] < count)
        return int(reply.headers.get("x-total") or count) < count

    def authors(self, project: Project, shas: Sequence[str]) -> Iterator[Account | None]:
        """Its commits name no account."""
        return (None for _ in shas)

    def _list(self, project: Project, kinds: Sequence[str], **parameters: Any) -> Reply | None:
        """Ask for issues or merge requests, unless a public project keeps them to its members."""
        part = "issues" if "issues" in kinds else "merge_requests"
        access = project.facts.get(f"{part}_access_level")
        if access == "disabled" or (access == "private" and project.facts.get("visibility") != "private"):
            return None
        # A stranger is not told what is switched off, and is refused there.
        allowed = None if access else HTTPStatus.FORBIDDEN
        everything = {} if part == "issues" else {"state": "all"}
        reply = self._get(
            f"projects/{project.number}/{part}", allowed, scope="all", **everything, **parameters
        )
        return reply if reply.status == HTTPStatus.OK else None

    def _item(self, project: Project, item: Any, kinds: Sequence[str]) -> Item:
        if item.get("confidential"):
            return Item(item["iid"], "", "", None, None, ())
        labels = tuple(item["labels"])
        if "issues" in kinds:
            is_elsewhere = item.get("moved_to_id") or item.get("_links", {}).get("closed_as_duplicate_of")
            is_turned_down = item["state"] == "closed" and (
                is_elsewhere or any(map(NO_WORK.fullmatch, labels))
            )
            earned_at = None if is_turned_down else item["created_at"]
        else:  # an old one lacks the time of its merge
            earned_at = item["state"] == "merged" and (item.get("merged_at") or item["created_at"])
        return Item(
            *(
                item["iid"],
                item["title"],
                item["web_url"],
                self._writer(item["author"], item.get("description"), _importer(project, item)),
            ),
            earned_at=datetime.fromisoformat(earned_at) if earned_at else None,
            labels=labels,
            reviews=list(self._reviews(project, item)) if "reviews" in kinds else (),
        )

    def _reviews(self, project: Project, request: Any) -> Iterator[tuple[Account | None, datetime]]:
        """Yield verdicts, and comments on the diff. Its `reviewers` were only asked."""
        path, dated = f"projects/{project.number}/merge_requests/{request['iid']}", set()
        for note in self._every(f"{path}/notes", sort="asc", order_by="created_at"):
            is_a_review = note["body"] in _VERDICTS if note["system"] else note.get("type") == "DiffNote"
            if is_a_review and not (note.get("internal") or note.get("confidential")):
                dated.add(who := self._writer(note["author"], note["body"], _importer(project, note)))
                yield who, datetime.fromisoformat(note["created_at"])
        for approval in self._get(f"{path}/approvals", HTTPStatus.NOT_FOUND).json.get("approved_by", ()):
            if (who := self._writer(approval["user"], "", _importer(project, request))) not in dated:
                at = approval.get("approved_at") or request.get("merged_at") or request["created_at"]
                yield who, datetime.fromisoformat(at)

    def _writer(self, user: Any, text: str | None, importer: int | None) -> Account | None:
        if not user or user.get("bot") or user["id"] == importer or _FOR_SOMEONE_ELSE.search(text or ""):
            return None
        is_a_ghost = user["username"].startswith("ghost") and user.get("name") in ("Ghost", "Ghost User")
        if is_a_ghost or _NO_PERSON.fullmatch(user["username"]):
            return None
        no_reply = f"{user['id']}-{user['username']}@users.noreply.{urlsplit(self.server).hostname}"
        return Account(user["id"], user["username"], user.get("name") or "", no_reply)

    def _every(self, path: str, **parameters: Any) -> Iterator[Any]:
        page = "1"
        while page:
            reply = self._get(path, per_page=PAGE_SIZE, page=page, **parameters)
            yield from reply.json
            page = reply.headers.get("x-next-page", "")

    def _get(self, path: str, allowed: HTTPStatus | None = None, **parameters: Any) -> Reply:
        reply = self._web.ask(url := f"{self.server}/api/v4/{path}", params=parameters)
        if reply.status in (HTTPStatus.OK, allowed):
            return reply
        told = reply.json if isinstance(reply.json, dict) else {}
        if reply.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            said = self._web.quoted(told.get("message") or told.get("error") or reply.status)
            raise ReadError(f"GitLab refuses ({said}); {self._how_to_sign_in}")
        if reply.status == HTTPStatus.NOT_FOUND:
            raise ReadError(
                f"there is no such project; check forges or, if it is private, {self._how_to_sign_in}"
            )
        raise refusal(reply, url)


def _importer(project: Project, thing: Any) -> int | None:
    """An import from a file gives the work of people whom it does not find to whoever made the project."""
    return project.facts.get("creator_id") if thing.get("imported") else None
