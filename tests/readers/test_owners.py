"""Achievements from CODEOWNERS."""

import pytest

from achievements_pipeline.readers.owners.codeowners import GITEA, GITHUB, GITLAB
from tests.support.repos import ADA


@pytest.mark.parametrize(
    ("dialect", "text", "owned"),
    [
        (GITHUB, "* @Ada bo@x.test @lantern/docs @@maintainer # and @cy", {"* @ada", "* bo@x.test"}),
        (GITHUB, "\ufeff# @cy\r\n\r\n/a\\ b/\t@ada\r\n", {"/a\\ b/ @ada"}),
        (GITHUB, "/docs/ @ada\n/docs/ @bo\n/docs/old/\n!/x @cy\n[Docs] @cy\n/y", {"/docs/ @bo"}),
        (
            GITLAB,
            "[Docs][2] @ada\n/docs/\n*.md @bo\n!/old\n/old @bo\n^[Other part]\n/docs/ @cy\n/x",
            {"/docs/ @ada", "*.md @bo", "/docs/ @cy"},
        ),
        (GITLAB, "[Rr]eadme.md @ada # and @cy", {"[Rr]eadme.md @ada", "[Rr]eadme.md @cy"}),
        (
            GITEA,
            "a.* @ada\na.* bo cy@x.test @lantern/docs#@cy\n!a\\#.* @di\n[ab] @di",
            {"a.* @ada", "a.* @bo", "!a\\#.* @di", "[ab] @di"},
        ),
    ],
)
def test_each_forges_syntax(dialect, text, owned):
    assert set(map(" ".join, dialect.parse(text))) == owned


@pytest.mark.parametrize(
    ("host", "files", "owners"),
    [
        ("gitlab.com", {".github/CODEOWNERS": "* @cy", "CODEOWNERS": "* @fhart @docs-team @lantern"}, 1),
        ("git.x.test", {".github/CODEOWNERS": "* @cy", ".gitlab/CODEOWNERS": "* @fhart @docs-team"}, 1),
        ("git.x.test", {"CODEOWNERS": "[Docs] @fhart @docs-team\n/docs/"}, 1),
        ("codeberg.org", {".github/CODEOWNERS": "* @cy", ".forgejo/CODEOWNERS": ".* @fhart"}, 1),
        ("gitea.com", {"CODEOWNERS": "!docs/.* @fhart"}, 1),
        ("git.x.test", {"CODEOWNERS": "!docs/.* @fhart"}, 1),
        ("github.com", {".github/CODEOWNERS": "* @fhart", ".gitlab/CODEOWNERS": "* @cy"}, 1),
        ("github.com", {".gitlab/CODEOWNERS": "* @cy"}, 0),
    ],
)
def test_the_file_is_read_as_the_repositorys_forge_reads_it(small, host, files, owners):
    small.declare("keeper", "owners")
    repo = small.repo()
    repo.git("remote", "add", "origin", f"git@{host}:lantern/wick.git")
    repo.commit("Flo Hart <123-fhart@users.noreply.gitlab.com>", files=files)

    small.release(repo)

    assert list(small.counts("keeper").values()) == [1] * owners
    assert set(small.names()) <= {"Flo Hart", "fhart"}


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
    assert community.counts("keeper")["Bo Lund"] == 1 and community.reconcile("keeper").removed == 1


def test_init_proposes_owners_and_points_at_a_forge_that_needs_a_token(new):
    repo = new.repo()
    repo.git("remote", "add", "origin", "git@github.com:lantern/wick.git")
    repo.commit(ADA, files={"CODEOWNERS": "* ada@x.test bo@x.test"})
    repo.commit("Bo Lund <bo@x.test>")

    new.run("init", repo, "--force")

    assert "code-owners" in new.settings.achievements and "issues" not in new.settings.achievements
    head, _, rest = new.config.read_text().partition("take away the # signs.")
    commented, _, _ = rest.partition("\n\n")
    new.config.write_text(head + commented.replace("\n# ", "\n"))
    assert "GITHUB_TOKEN" in head
    assert new.sources["issues"].rule.forges == ("https://github.com/lantern/wick",)
