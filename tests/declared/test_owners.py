"""Achievements from CODEOWNERS."""

import pytest

from achievements_pipeline.upstream.owners.codeowners import parse_codeowners
from tests.support.repos import ADA


@pytest.mark.parametrize(
    ("text", "owned"),
    [
        ("* @Ada bo@x.test @lantern/docs @@maintainer # and @cy", {"* @ada", "* bo@x.test"}),
        ("\ufeff# @cy\r\n\r\n/a\\ b/\t@ada\r\n", {"/a\\ b/ @ada"}),
        ("/docs/ @ada\n/docs/ @bo\n/docs/old/", {"/docs/ @bo"}),
        (
            "[Docs][2] @ada\n/docs/\n*.md @bo\n!/old\n^[Other part]\n/docs/ @cy\n/x",
            {"/docs/ @ada", "*.md @bo", "/docs/ @cy"},
        ),
        ("[Rr]eadme.md @ada", {"[Rr]eadme.md @ada"}),
    ],
)
def test_githubs_and_gitlabs_syntax(text, owned):
    assert set(map(" ".join, parse_codeowners(text))) == owned


def test_an_owner_earns_for_each_pattern_from_when_they_were_first_named(community):
    community.declare("keeper", "owners")
    repo = community.repo()
    repo.commit("Bo Lund <7+bo@users.noreply.github.com>", files={"CODEOWNERS": "* @cy"})
    repo.commit(ADA, files={".github/CODEOWNERS": "/wick/ @Bo\n"}, on="2020-01-01")
    repo.commit(
        ADA, files={".github/CODEOWNERS": "/wick/ ada@x.test @bo\n/glass/ @bo @a/team"}, on="2021-01-01"
    )

    community.release(repo)

    assert community.counts("keeper") == {"Ada Vale": 1, "Bo Lund": 2}
    told = community.json("explain", "Bo Lund", "--achievement", "keeper")["evidence"]
    assert [(each["title"], each["date"]) for each in told] == [
        ("/wick/", "2020-01-01"),
        ("/glass/", "2021-01-01"),
    ]

    repo.commit(ADA, files={".github/CODEOWNERS": "/wick/ ada@x.test @bo\n"})
    community.release(repo)
    assert community.counts("keeper")["Bo Lund"] == 2 and community.reconcile("keeper").removed == 1


def test_init_proposes_owners_and_points_at_a_forge_that_needs_a_token(new):
    repo = new.repo()
    repo.git("remote", "add", "origin", "git@github.com:lantern/wick.git")
    repo.commit(ADA, files={"CODEOWNERS": "* ada@x.test"})

    new.run("init", repo, "--force")

    assert "code-owners" in new.settings.achievements and "issues" not in new.settings.achievements
    head, _, rest = new.config.read_text().partition("take away the # signs.")
    commented, _, _ = rest.partition("\n\n")
    new.config.write_text(head + commented.replace("\n# ", "\n"))
    assert "GITHUB_TOKEN" in head
    assert new.sources["issues"].rule.forges == ("https://github.com/lantern/wick",)
