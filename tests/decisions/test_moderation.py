"""Promise 6: a person's decision outlives automation."""

import pytest

from achievements_pipeline.decisions.badges.recalculation import recalculate
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.contributions import remove_contributions
from tests.support.community import TESTER
from tests.support.repos import ADA

pytestmark = pytest.mark.usefixtures("either_programme")


def test_decisions_survive_backfill_reconcile_reimport_and_a_change_of_threshold(community):
    repo = community.repo()
    shas = repo.commits(14, ADA)
    community.release(repo)
    community.run("grant", "ada@x.test", "code-commits", "--note", "By mail")
    community.run("invalidate", "ADA@X.TEST", "code-commits", shas[0][:8], "--note", "Vendored")
    community.run("revoke", "ada vale", "commits_master", "silver", "--note", "Under review")

    remove_contributions(community.db)
    community.db.execute(t.repositories.update().values(tips=""))
    community.release(repo)
    community.reconcile()
    community.run("tiers", "set", "commits_master", "silver=10", "--apply")
    repo.commit(ADA)
    community.release(repo)
    recalculate(community.db, TESTER)
    assert (community.counts(), community.ranks("Ada Vale")) == ({"Ada Vale": 15}, ["bronze"])

    community.run("reinstate", "Ada Vale", "commits_master", "--note", "Cleared")
    assert community.ranks("Ada Vale") == ["bronze", "silver"]


def test_each_decision_records_its_note_and_actor_and_recalculates_at_once(community):
    [sha] = community.add_commits("Ada Vale", 1)
    community.backfill()
    community.run("invalidate", "Ada Vale", "code-commits", sha, "--note", "Spam'; --", "--by", "Sam")
    assert community.ranks("Ada Vale") == []
    [grant] = community.rows(t.grants)
    assert (grant.is_valid, grant.invalidation_notes, bool(grant.invalidated_at)) == (
        False,
        "Spam'; --",
        True,
    )
    community.run("revalidate", "Ada Vale", "code-commits", grant.id, "--note", "A mistake", "--by", "Kim")
    assert community.ranks("Ada Vale") == ["bronze"]
    events = [(event.kind, event.actor, event.note) for event in community.rows(t.grant_events)]
    assert events == [("invalidated", "Sam", "Spam'; --"), ("revalidated", "Kim", "A mistake")]

    community.run("revoke", "Ada Vale", "commits_master", "--note", "Conduct", "--by", "Sam")
    [award] = community.rows(t.awards)
    assert (award.revocation_source, award.revocation_notes, award.count_at_revocation) == (
        "manual",
        "Conduct",
        1,
    )
    last = community.rows(t.badge_events)[-1]
    assert (last.kind, last.actor, last.note) == ("revoked", "Sam", "Conduct")


def test_a_reinstated_rank_falls_if_its_count_has(community):
    [sha] = community.add_commits("Ada Vale", 1)
    community.backfill()
    community.run("revoke", "Ada Vale", "commits_master", "--note", "Conduct")
    community.run("invalidate", "Ada Vale", "code-commits", sha, "--note", "Spam")
    community.run("reinstate", "Ada Vale", "commits_master", "--note", "Cleared")
    assert [row.revocation_source for row in community.rows(t.awards)] == ["cascade"]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (("revoke", "Ada Vale", "commits_master", "gold"), 1, "does not hold gold"),
        (("reinstate", "Ada Vale", "commits_master"), 1, "that a person revoked"),
        (("revalidate", "Ada Vale", "code-commits", "1"), 1, "already valid"),
        (("invalidate", "Ada Vale", "code-commits", "1", "2"), 2, '"2" fits 0'),
        (("grant", "Ada Vale", "code-comits"), 2, "did you mean code-commits"),
        (("grant", "Ada Vail", "code-commits"), 2, "did you mean Ada Vale"),
        (("grant", "Ada Vale"), 2, "MEMBER SLUG"),
    ],
)
def test_a_decision_that_cannot_be_made_changes_nothing(small, arguments, status, cause):
    small.add_commits("Ada Vale", 1)
    small.add_commits("Bo Lund", 1)
    small.backfill()
    before = small.dump()
    assert cause in small.run(*arguments, "--note", "Why", status=status).stderr
    assert small.dump() == before


GRANTS = (
    "member,achievement,note\nada@x.test,mailing-list,Helped in May\nAda Vale,Mailing List,Helped in June\n"
)


def test_a_file_with_two_grants_for_one_member_gives_two_however_often_it_is_imported(community):
    community.add_commits("Ada Vale", 1)
    path = community.file("grants.csv", GRANTS)
    assert "Added 2 grants" in community.run("grant", "--from", path).stdout
    assert "Added 0 grants" in community.run("grant", "--from", path).stdout
    assert (community.counts("mailing-list"), community.ranks("Ada Vale", "mailing-list")) == (
        {"Ada Vale": 2},
        ["bronze"],
    )

    community.run("invalidate", "Ada Vale", "mailing-list", "1", "--note", "Not so")
    community.run("grant", "--from", path)
    assert community.counts("mailing-list") == {"Ada Vale": 1}


@pytest.mark.parametrize(
    "row", ["Nobody Known,mailing-list,Why", "Ada Vale,knitting,Why", "Ada Vale,mailing-list,"]
)
def test_one_bad_row_is_named_and_nothing_is_imported(small, row):
    small.add_commits("Ada Vale", 1)
    path = small.file("grants.csv", f"{GRANTS}{row}\n")
    assert f"{path}, line 4: " in small.run("grant", "--from", path, status=1).stderr
    assert small.rows(t.grants) == []
