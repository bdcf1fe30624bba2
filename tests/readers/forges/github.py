"""A server that executes GitHub's published schema, with the paging, limits and errors of its docs."""

import json
import time
from datetime import UTC, datetime, timedelta
from functools import cache

from graphql import GraphQLError, build_schema, execute_sync, parse, validate, value_from_ast_untyped

from tests.support.servers import tool

TOKEN = "ghs_invented"


@cache
def schema():
    return build_schema(tool("github.graphql").read_text(), assume_valid=True, no_location=True)


@cache
def checked(query):
    document = parse(query)
    return document, validate(schema(), document)


def user(number, login, name=None, kind="User"):
    return {"__typename": kind, "databaseId": number, "login": login, "name": name}


def refusal(kind, message):
    return GraphQLError(message, extensions={"type": kind})


def connection(rows):
    """Page by the sort key, as GitHub's cursors do."""

    def resolve(_, first=None, after=None, orderBy=None, privacy=None, **__):  # noqa: N803
        if first is None or not 1 <= first <= 100:
            raise refusal("EXCESSIVE_PAGINATION", "You must provide a `first` between 1 and 100.")
        keyed = [(n, row) for n, row in enumerate(rows) if not (privacy and row["isPrivate"])]
        if orderBy and orderBy["field"] == "UPDATED_AT":
            assert orderBy["direction"] == "DESC"
            keyed = [(-row["tick"], row) for row in reversed(rows)]
        if after and not after.startswith("cursor"):
            raise refusal("INVALID_CURSOR_ARGUMENTS", "That does not appear to be a valid cursor.")
        rest = [each for each in keyed if each[0] > int(after[6:])] if after else keyed
        end = f"cursor{rest[:first][-1][0]}" if rest else None
        return {
            "totalCount": len(keyed),
            "nodes": [row for _, row in rest[:first]],
            "pageInfo": {"hasNextPage": len(rest) > first, "endCursor": end},
        }

    return resolve


def price(document, variables):
    """Return the requests and the nodes that GitHub would count, with every list as long as is asked."""
    fragments = {each.name.value: each for each in document.definitions if each.kind == "fragment_definition"}

    def walk(node, times):
        requests = nodes = 0
        for each in node.selection_set.selections if node.selection_set else ():
            given = [a for part in (each, *each.directives) for a in getattr(part, "arguments", None) or ()]
            values = {a.name.value: value_from_ast_untyped(a.value, variables) for a in given}
            if values.get("if", True):
                inner = fragments[each.name.value] if each.kind == "fragment_spread" else each
                more = walk(inner, times * values.get("first", 1))
                requests += more[0] + times * ("first" in values)
                nodes += more[1] + times * values.get("first", 0)
        return requests, nodes

    return walk(next(each for each in document.definitions if each.kind == "operation_definition"), 1)


class GitHub:
    """Call it with a request. `mishaps` are functions that may answer the next requests instead."""

    def __init__(self):
        schema()  # without it, skip the test here: a server's thread cannot
        self.projects, self.commits, self.asked, self.mishaps = {}, {}, [], []
        self.points, self.reset, self.slow_from, self._tick = 1000, time.time() + 3600, 101, 0

    def project(self, name, *, private=False):
        pulls, issues = [], []
        facts = {
            "databaseId": len(self.projects) + 1,
            "nameWithOwner": f"lantern/{name}",
            "isPrivate": private,
        }
        lists = {
            "pullRequests": connection(pulls),
            "issues": connection(issues),
            "all": {"pulls": pulls, "issues": issues},
        }
        self.projects[name] = (
            facts
            | lists
            | {
                "pullRequest": lambda _, number: next(each for each in pulls if each["number"] == number),
                "object": lambda _, oid: (
                    (oid in self.commits and {"__typename": "Commit", "author": {"user": self.commits[oid]}})
                    or None
                ),
            }
        )

    def add(self, kind, author, project="wick", *, labels=(), reviews=(), **more):
        rows = self.projects[project]["all"]
        number, submitted = sum(map(len, rows.values())) + 1, []
        item = {
            "number": number,
            "title": "Trim",
            "url": f"https://x.test/{number}",
            "author": author,
            "rows": rows[kind],
        }
        item |= {
            "labels": connection([{"name": each} for each in labels]),
            "reviews": connection(submitted),
            "submitted": submitted,
        }
        rows[kind].append(item)
        self.touch(item, reviews)
        item |= {"createdAt": item["updatedAt"], "mergedAt": item["updatedAt"]} | more
        return item

    def touch(self, item, reviews=(), **changes):
        self._tick += 1
        now = f"{datetime(2020, 1, 1, tzinfo=UTC) + timedelta(minutes=self._tick):%FT%TZ}"
        item |= {"tick": self._tick, "updatedAt": now} | changes
        for author, state in reviews:
            item["submitted"].append(
                {"author": author, "state": state, "submittedAt": None if state == "PENDING" else now}
            )
        if item["rows"][-1] is not item:
            item["rows"].sort(key=lambda each: each["tick"])

    def __call__(self, request):
        if request.path != "/api/graphql":
            return 404, {}, b""
        self.asked.append(sent := json.loads(request.body))
        if request.headers["Authorization"] != f"Bearer {TOKEN}":
            return self.answer(401, {"message": "Bad credentials"})
        if self.mishaps and (mishap := self.mishaps.pop(0)) and (answer := mishap(sent)):
            return answer
        document, errors = checked(sent["query"])
        assert not errors, errors
        requests, nodes = price(document, sent["variables"])
        assert nodes <= 500_000
        if self.points <= 0 and time.time() < self.reset:
            return self.answer(
                200, {"errors": [{"type": "RATE_LIMITED", "message": "API rate limit exceeded"}]}
            )
        self.points = max((self.points or 1000) - max(round(requests / 100), 1), 0)
        if sent["variables"].get("size", 0) >= self.slow_from:
            return self.answer(
                502, {"data": None, "errors": [{"message": "This may be the result of a timeout."}]}
            )
        root = {"repository": self._repository, "repositoryOwner": self._owner}
        result = execute_sync(schema(), document, root, variable_values=sent["variables"]).formatted
        for error in result.get("errors", ()):
            assert "extensions" in error, error
            error |= error.pop("extensions")
        return self.answer(200, result)

    def answer(self, status, body, **headers):
        limit = {"x-ratelimit-remaining": self.points, "x-ratelimit-reset": int(self.reset)}
        return status, limit | headers, json.dumps(body).encode()

    def _repository(self, _, owner, name, **__):
        if owner != "lantern" or name not in self.projects:
            raise refusal("NOT_FOUND", "Could not resolve to a Repository with that name.")
        return self.projects[name]

    def _owner(self, _, login):
        owned = {"__typename": "Organization", "repositories": connection(list(self.projects.values()))}
        return owned if login == "lantern" else None
