"""`members show`, `rename`, `different` and `suggest`, the previews, and a grant to a newcomer."""

import pytest

from achievements_pipeline.store import tables as t
from tests.support.repos import ADA, BO


def released(community, counts):
    repo = community.repo()
    repo.import_commits(counts)
    community.release(repo)
    return repo


def test_show_says_why_each_identity_belongs_and_split_takes_what_it_lists(community):
    community.configure(mailmap=str(community.file("mailmap", f"{ADA} <old@x.test>")))
    others = ("av <ADA@x.test>", "Ada Vale <at@work.test>", "x <old@x.test>", "zz <z@y.test>")
    released(community, {ADA: 3} | dict.fromkeys(others, 1))
    community.run("members", "merge", "Ada Vale", "zz")
    reasons = {
        each["identity"]: each["reason"] for each in community.json("members", "show", "av")["identities"]
    }
    assert reasons == {
        ADA: "the most used",
        others[0]: f"the same address as {ADA}",
        others[1]: f"the same full name as {ADA}",
        others[2]: f"a mailmap gives {ADA}; the same name and address as {ADA}",
        others[3]: "a person merged them",
    }
    assert "takes 1 grant" in community.run("members", "split", "av", others[2]).stdout


def test_a_new_name_is_on_every_page_until_it_is_undone(community):
    community.configure(report_dir="pages")
    repo = released(community, {ADA: 1})
    community.run("members", "rename", "Ada Vale", "Ida <b>Vale</b>")
    assert "Ada" not in community.published() and "Ida &lt;b&gt;" in community.published()
    repo.describe("wick", "Ada Vale")
    repo.git("tag", "v1.0")
    community.release(repo)
    assert community.names() == ["Ida <b>Vale</b>"]
    for wrong in ([" "], ["ida@x.test"], []):
        community.run("members", "rename", "Ada Vale", *wrong, status=2)
    community.run("members", "rename", "Ada Vale", "--undo")
    assert community.names() == ["Ada Vale"]


def test_suggestions_start_with_what_changes_a_leaderboard_most_and_can_be_dismissed(community):
    community.configure(join_by_name=False)
    pairs = {
        ("Cy Marsh", "C. Marsh"): (50, 1),
        ("Di Orr", "D. Orr"): (3, 2),
        ("Ada Vale", "A. Vale"): (30, 25),
    }
    released(
        community,
        {f"{name} <{n}@x.test>": n for two, ns in pairs.items() for name, n in zip(two, ns, strict=True)},
    )

    def listed():
        return [each["keep"]["name"] for each in community.json("members", "suggest")]

    assert listed() == ["Ada Vale", "Di Orr", "Cy Marsh"]
    community.run("members", "different", "A. Vale", "Ada Vale")
    community.run("members", "merge", "Di Orr", "A. Vale")
    assert listed() == ["Di Orr", "Cy Marsh"]


PREVIEWS = {
    "merge": ("members", "merge", "Cy Marsh", "Bo Lund"),
    "split": ("members", "split", "Ada Vale", "at@work.test"),
    "revoke": ("revoke", "Ada Vale", "commits_master", "silver", "--note", "Why"),
    "invalidate": ("invalidate", "Ada Vale", "code-commits", "{sha}", "--note", "Why"),
}


@pytest.mark.parametrize("command", PREVIEWS)
def test_a_dry_run_writes_nothing_and_foresees_the_change(community, command):
    repo = released(community, {BO: 6, "Cy Marsh <cy@x.test>": 6, ADA: 11, "Ada Vale <at@work.test>": 1})
    arguments = [word.format(sha=repo.git("rev-parse", "HEAD")) for word in PREVIEWS[command]]
    before = community.dump()
    foreseen = community.run(*arguments, "--dry-run").stdout
    assert community.dump() == before

    def changes(output):
        rows = (line.split() for line in output.splitlines() if "commits_master" in line)
        return [[word.removesuffix("s") for word in row if word != "would"] for row in rows]

    assert changes(foreseen) == changes(community.run(*arguments).stdout) != []


def test_only_a_dry_run_needs_no_note(small):
    released(small, {ADA: 1})
    small.run("revoke", "Ada Vale", "commits_master", "--dry-run")
    assert "--note" in small.run("revoke", "Ada Vale", "commits_master", status=2).stderr


def test_a_grant_makes_a_member_whom_a_later_commit_claims(community):
    repo = released(community, {ADA: 1})
    community.run("grant", BO, "mailing-list", "--note", "Helpful")
    assert (
        community.json("leaderboard", "--achievement", "mailing-list")[0]["leaders"][0]["name"] == "Bo Lund"
    )
    repo.commit("bl <bo@x.test>")
    community.release(repo)
    assert community.counts() == {"Ada Vale": 1, "Bo Lund": 1}
    community.run("members", "erase", "Bo Lund", "--apply")
    for refused in (BO, "tidy[bot] <tidy@x.test>", "Cy Marsh"):
        community.run("grant", refused, "mailing-list", "--note", "Helpful", status=2)
    assert community.names() == ["Ada Vale"]


def test_each_award_names_the_run_that_added_its_grants(community):
    runs = []
    for count in (1, 11, 1):
        community.add_commits("Ada Vale", count)
        runs.append(community.sweep("code-commits")["code-commits"].id)
    community.backfill("code-commits")
    assert [(event.threshold, event.run_id) for event in community.rows(t.badge_events)] == [
        (1, runs[0]),
        (12, runs[1]),
    ]


def test_a_name_tells_apart_the_users_of_a_shared_address(small):
    released(small, {"Ada Vale <team@x.test>": 1, "Bo Lund <team@x.test>": 1})
    for name in ("Bo Lund", "Cy Marsh"):
        small.run("grant", f"{name} <team@x.test>", "mailing-list", "--note", "Helpful")
    assert small.counts("mailing-list") == {"Bo Lund": 1, "Cy Marsh": 1}


def test_whoever_commits_under_a_members_new_name_is_suggested(small):
    released(small, {ADA: 1, "Ida Stone <ida@y.test>": 1})
    small.run("members", "rename", "Ada Vale", "Ida Stone")
    assert len(small.json("members", "suggest")) == 1
