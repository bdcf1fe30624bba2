"""Sends queries to GitHub, and does what its docs ask when it answers with a limit or an error."""

import re
from collections.abc import Callable
from functools import cache
from http import HTTPStatus
from importlib.resources import files
from typing import Any

from achievements_pipeline.readers.bookmarks import ReadError, UnreachableError
from achievements_pipeline.readers.web import Reply, Web, refusal

LARGEST_PAGE = 100
_TOO_SLOW = (HTTPStatus.BAD_GATEWAY, HTTPStatus.GATEWAY_TIMEOUT)
_FORBIDDEN = {"FORBIDDEN", "INSUFFICIENT_SCOPES"}
_PAGES_BEFORE_GROWING = 10


class StaleCursorError(ReadError):
    """GitHub no longer knows a cursor that it gave."""


@cache
def query_named(name: str) -> str:
    """Return a query with the fragments that it uses. GraphQL refuses one that is not used."""
    text = files(__package__).joinpath("queries.graphql").read_text(encoding="utf-8")
    parts = {found[1]: found[0] for found in re.finditer(r"(?ms)^(\w+ \w+).*?^\}", text)}
    used = [f"query {name}"]
    for each in used:
        used += sorted({f"fragment {inner}" for inner in re.findall(r"\.\.\.(\w+)", parts[each])} - set(used))
    return "\n".join(map(parts.__getitem__, used))


class GraphQL:
    """GitHub's endpoint."""

    def __init__(self, web: Web, url: str, warn: Callable[[str], None]) -> None:
        self._web, self._url, self._warn = web, url, warn
        self._size, self._good_pages = LARGEST_PAGE, 0
        self._spent: Reply | None = None

    def ask(self, query: str, **variables: Any) -> Any:
        """Return the value of the query's one field. One with a `$size` asks for less until it works."""
        is_paged = "$size" in query
        while True:
            reply = self._send(query, variables | ({"size": self._size} if is_paged else {}))
            body = reply.json if isinstance(reply.json, dict) else {}
            errors, value = body.get("errors") or [], next(iter((body.get("data") or {}).values()), None)
            said = self._web.quoted(errors[0].get("message") if errors else body.get("message", ""))
            if _is_limit(reply, errors, said):
                self._spent = None
                self._web.wait_out_limit(reply)
            elif reply.status == HTTPStatus.OK and "data" in body and not errors:
                self._good_pages += 1
                if not self._good_pages % _PAGES_BEFORE_GROWING:
                    self._size = min(self._size * 2, LARGEST_PAGE)
                return value
            else:
                _refuse_if_lasting(reply, errors, said, self._url, has_value=value is not None)
                if is_paged and self._size > 1:
                    self._size, self._good_pages = self._size // 2, 0
                elif value is None:
                    raise UnreachableError(f"GitHub cannot answer ({said or f'HTTP {reply.status}'})")
                else:
                    self._warn(f"GitHub gave only a part of one answer ({said}); the rest is left out.")
                    return value

    def _send(self, query: str, variables: dict[str, Any]) -> Reply:
        if self._spent:  # asking on with no points left can get a token banned
            self._web.wait_out_limit(self._spent)
        reply = self._web.ask(self._url, json={"query": query, "variables": variables})
        self._spent = reply if reply.headers.get("x-ratelimit-remaining") == "0" else None
        return reply


def _is_limit(reply: Reply, errors: list[Any], said: str) -> bool:
    is_refused = bool(errors) or reply.status == HTTPStatus.FORBIDDEN
    return any(str(error.get("type")).startswith("RATE_LIMIT") for error in errors) or (
        is_refused and ("retry-after" in reply.headers or "rate limit" in said.lower())
    )


def _refuse_if_lasting(reply: Reply, errors: list[Any], said: str, url: str, *, has_value: bool) -> None:
    """Raise for what a smaller page will not mend."""
    kinds = {error.get("type") for error in errors}
    if reply.status == HTTPStatus.UNAUTHORIZED:
        raise ReadError(f"GitHub refuses the token ({said}); put a valid one in GITHUB_TOKEN")
    if reply.status == HTTPStatus.FORBIDDEN or (kinds & _FORBIDDEN and not has_value):
        raise ReadError(f"GitHub refuses ({said}); let the token read contents, issues and pull requests")
    if "INVALID_CURSOR_ARGUMENTS" in kinds:
        raise StaleCursorError(f"GitHub refuses its own cursor ({said})")
    if "NOT_FOUND" in kinds and not has_value:
        raise ReadError("GitHub has no such project, or the token cannot see it; check forges")
    if reply.status not in (HTTPStatus.OK, *_TOO_SLOW):
        raise refusal(reply, url)
    if any("extensions" in error and "locations" in error for error in errors) and not has_value:
        raise ReadError(f"GitHub does not take our query ({said}); its server may be too old")
