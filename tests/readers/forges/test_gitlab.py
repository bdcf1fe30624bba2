"""GitLab, on a loopback server that follows its published REST API."""

import json
import re
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest

from achievements_pipeline.readers.forges import gitlab
from tests.support.servers import web_server

ADA, BO, CY, GHOST, TOKEN = (
    {"id": n, "username": login, "name": name}
    for n, (login, name) in enumerate(
        [
            ("avale", "Ada Vale"),
            ("blund", "Bo Lund"),
            ("cmoss", "Cy Moss"),
            ("ghost", "Ghost User"),
            ("project_1_bot_0a", "Key"),
        ],
        1,
    )
)


class Server:
    """One public project in a subgroup, and a private one beside it."""

    def __init__(self):
        self.rows, self.asked, self.allowance, self.clock = {"issues": [], "merge_requests": []}, [], 1000, 0
        access = {"issues_access_level": "enabled", "merge_requests_access_level": "enabled"}
        self.projects = [
            {"id": n, "path_with_namespace": f"lantern/oil/{name}", "visibility": visibility} | access
            for n, name, visibility in ((1, "wick", "public"), (2, "vault", "private"))
        ]

    def add(self, part, author, **fields):
        iid = len(self.rows[part]) + 1
        row = {
            "iid": iid,
            "title": f"Item {iid}",
            "author": author,
            "labels": [],
            "state": "opened",
            "notes": [],
        }
        self.rows[part].append(
            row | {"web_url": f"https://x.test/{iid}", "created_at": "2024-01-01T00:00:00.000Z"}
        )
        self.change(part, iid, **fields)

    def change(self, part, iid, **fields):
        self.clock += 1  # five at a time share a second
        self.rows[part][iid - 1] |= fields | {"updated_at": f"2024-02-01T00:00:{self.clock // 5:02}.000Z"}

    def answer(self, request):
        address, is_signed = urlsplit(request.path), request.headers.get("authorization") == "Bearer glpat-x"
        path, asked = address.path.removeprefix("/api/v4/"), dict(parse_qsl(address.query))
        self.asked.append((path, is_signed))
        self.allowance -= 1
        if self.allowance < 0:
            return 429, {"Retry-After": 3600}, b"Retry later"
        if not is_signed and (path == "version" or path.endswith("notes")):
            return 401, {}, b'{"message":"401 Unauthorized"}'
        found, headers = self.find(path, asked, is_signed), {}
        if isinstance(found, list):
            page, size = int(asked.get("page", 1)), int(asked.get("per_page", 20))
            headers = {"X-Total": len(found), "X-Next-Page": page + 1 if found[page * size :] else ""}
            found = found[(page - 1) * size : page * size]
        return (
            404 if found is None else 200,
            headers,
            json.dumps({"message": "404 Not Found"} if found is None else found).encode(),
        )

    def find(self, path, asked, is_signed):
        if path == "groups/lantern%2Foil/projects":
            return [each for each in self.projects if asked.get("visibility") in (None, each["visibility"])]
        if found := re.fullmatch(r"projects/1/(issues|merge_requests)", path):
            rows = (each for each in self.rows[found[1]] if is_signed or not each.get("confidential"))
            rows = (each for each in rows if each["updated_at"] >= asked.get("updated_after", ""))
            return sorted(rows, key=lambda each: each["updated_at"])
        if found := re.fullmatch(r"projects/1/merge_requests/(\d+)/(notes|approvals)", path):
            row = self.rows["merge_requests"][int(found[1]) - 1]
            return row["notes"] if found[2] == "notes" else {"approved_by": row.get("approved_by", [])}
        return next(
            (each for each in self.projects if unquote(path) == f"projects/{each['path_with_namespace']}"),
            None,
        )


@pytest.fixture
def server(small, monkeypatch):
    monkeypatch.setattr(gitlab, "PAGE_SIZE", 3)
    monkeypatch.setenv("GITLAB_TOKEN", "glpat-x")
    with web_server((server := Server()).answer) as server.url:
        for kind in ("issues", "pull-requests", "reviews"):
            small.declare(kind, kind, forges=[f"{server.url}/lantern/oil"])
        yield server


def note(author, body="Hm", **fields):
    return {"author": author, "body": body, "system": False, "created_at": "2024-01-02T00:00:00Z"} | fields


def test_merged_requests_reviews_and_issues_earn(small, server):
    approval = note(BO, "approved this merge request", system=True)
    others = [
        note(CY),
        note(CY, type="DiffNote", internal=True),
        note(ADA, type="DiffNote"),
        note(TOKEN, type="DiffNote"),
    ]
    server.add(
        "merge_requests", ADA, state="merged", merged_at="2024-01-03T00:00:00Z", notes=[approval, *others]
    )
    server.add("merge_requests", ADA, state="closed", reviewers=[CY], approved_by=[{"user": BO}])
    for author in (CY, GHOST, TOKEN):
        server.add("issues", author)
    server.projects[0]["creator_id"] = BO["id"]
    server.add("issues", BO, imported=True)
    server.add("issues", ADA, description="Hm\n\n *By Di Orr on 2020-01-01 (imported from GitLab)*")
    server.add("issues", CY, confidential=True, title="Secret")
    server.add("issues", CY, state="closed", _links={"closed_as_duplicate_of": "https://x.test/1"})
    repo = small.repo()
    repo.commit("owl <1-avale@users.noreply.127.0.0.1>")

    assert small.release(repo) == []

    counts = [small.counts(kind) for kind in ("pull-requests", "reviews", "issues", "code-commits")]
    assert counts == [{"Ada Vale": 1}, {"Bo Lund": 2}, {"Cy Moss": 1}, {"Ada Vale": 1}]
    assert "Secret" not in str(small.dump()) and not any(
        path.startswith("projects/2") for path, _ in server.asked
    )


def test_a_limit_only_pauses_it_and_then_it_reads_only_what_is_new(small, server):
    for _ in range(11):
        server.add("merge_requests", ADA, state="merged", notes=[note(BO, type="DiffNote")])
    server.allowance = 18
    assert "cut short" in small.read()[0]
    server.allowance = 1000
    assert small.release() == []
    server.add("merge_requests", CY, state="merged")
    small.release()
    assert small.counts("pull-requests") == {"Ada Vale": 11, "Cy Moss": 1} and small.counts("reviews") == {
        "Bo Lund": 11
    }
    assert sum(path.endswith("notes") for path, _ in server.asked) <= 13


@pytest.mark.parametrize("how", ["with a token", "without", "for members only"])
def test_what_becomes_confidential_is_dropped(small, server, monkeypatch, how):
    if how == "without":
        monkeypatch.delenv("GITLAB_TOKEN")
    server.add("issues", CY, title="Secret")
    small.release()
    assert "Secret" in str(small.dump())
    if how == "for members only":
        server.projects[0]["issues_access_level"] = "private"
    else:
        server.clock += 5
        server.change("issues", 1, confidential=True)
    small.release()
    assert "Secret" not in str(small.dump())


def test_a_token_for_another_server_is_not_sent_and_the_refusal_says_so(small, server, monkeypatch):
    monkeypatch.setenv("GITLAB_SERVER_URL", "https://gitlab.x.test")
    server.add("merge_requests", ADA)
    [warning] = small.read()
    assert f"set GITLAB_SERVER_URL to {server.url}" in warning
    assert not any(is_signed for _, is_signed in server.asked)
