"""Which ranks a count earns: recalculation, thresholds and earned dates."""

from datetime import date, timedelta

import pytest

from achievements_pipeline.boost.review_keys import fingerprint, review_month
from achievements_pipeline.decisions.badges.recalculation import recalculate
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import now
from tests.support.community import TESTER


def earned(community, member="Ada Vale", slug="code-commits"):
    [badge] = community.json("explain", member, "--achievement", slug)["badges"]
    return {held["rank"]: held["earned_on"] for held in badge["ranks"]}


def test_a_rank_is_lost_with_its_counts_and_returns_as_the_same_row(community):
    [sha, *_] = community.add_commits("Ada Vale", 12)
    community.backfill()
    grant = t.grants.update().where(t.grants.c.dedup_info == sha)
    community.db.execute(grant.values(is_valid=False))
    assert len(recalculate(community.db, TESTER).losses) == 1
    assert recalculate(community.db, TESTER).changes == ()
    lost = next(row for row in community.rows(t.awards) if row.revoked_at)
    assert (lost.revocation_source, lost.count_at_revocation) == ("cascade", 11)
    assert "11 is below the threshold of 12" in lost.revocation_notes

    community.db.execute(grant.values(is_valid=True))
    recalculate(community.db, TESTER)
    back = next(row for row in community.rows(t.awards) if row.id == lost.id)
    assert (back.revoked_at, back.revocation_source, back.revocation_notes, back.count_at_revocation) == (
        None,
        "",
        "",
        None,
    )
    assert back.awarded_at > lost.awarded_at
    assert [event.kind for event in community.rows(t.badge_events)] == [
        "awarded",
        "awarded",
        "lost",
        "returned",
    ]


def test_one_pair_can_be_recalculated_alone(community):
    community.add_commits("Ada Vale", 1, docs=True)
    community.add_commits("Bo Lund", 1)
    community.backfill()
    community.db.execute(t.grants.delete())
    assert community.run("recalculate", "--dry-run").stdout.count("would lose") == 3
    recalculate(community.db, TESTER, member_id=community.member("Ada Vale").id, slug="code-commits")
    assert community.ranks("Ada Vale") == []
    assert community.ranks("Ada Vale", "documentation") == community.ranks("Bo Lund") == ["bronze"]


def test_one_recalculation_is_enough_because_it_revokes_before_it_awards(community):
    community.run("tiers", "set", "commits_master", "bronze=5", "--apply")
    shas = community.add_commits("Ada Vale", 12)
    community.backfill()
    community.db.execute(
        t.awards.delete().where(t.awards.c.tier_id == community.achievement().badges[0].ladder[0].id)
    )
    community.db.execute(t.grants.delete().where(t.grants.c.dedup_info == shas[0]))
    recalculate(community.db, TESTER)
    assert community.ranks("Ada Vale") == ["bronze"]
    assert recalculate(community.db, TESTER).changes == ()


def test_a_raised_threshold_costs_nobody_a_rank_they_met(community):
    community.add_commits("Ada Vale", 12)
    community.backfill()
    community.run("tiers", "set", "commits_master", "silver=50", "--apply")
    community.add_commits("Bo Lund", 12)
    community.backfill()
    recalculate(community.db, TESTER)
    assert (community.ranks("Ada Vale"), community.ranks("Bo Lund")) == (["bronze", "silver"], ["bronze"])
    assert "under a threshold that has since changed" in community.run("explain", "Ada Vale").stdout
    [ladder] = [found for found in community.json("tiers") if found["badge"] == "commits_master"]
    assert [(rung["threshold"], rung["holders"]) for rung in ladder["rungs"][:3]] == [
        (1, 2),
        (50, 1),
        (138, 0),
    ]


def test_a_lowered_threshold_is_previewed_and_then_awarded(community):
    community.add_commits("Ada Vale", 6)
    community.backfill()
    before = community.dump()
    preview = community.run("tiers", "set", "code-commits", "Silver=6").stdout
    assert "Ada Vale" in preview and "would gain" in preview
    assert community.dump() == before
    community.run("tiers", "set", "code-commits", "silver=6", "--apply")
    assert community.ranks("Ada Vale") == ["bronze", "silver"]


@pytest.mark.parametrize(
    "assignment", ["silver=138", "silver=1", "bronze=0", "tin=3", "gold=x", "diamond=99999999999"]
)
def test_a_bad_ladder_is_refused(small, assignment):
    before = small.dump()
    small.run("tiers", "set", "commits_master", assignment, "--apply", status=2)
    assert small.dump() == before


def test_a_rank_is_earned_on_the_date_of_the_nth_evidence_whenever_it_was_loaded(community):
    community.add_commits("Ada Vale", 6, first_on="2014-03-01")
    community.backfill()
    community.db.execute(t.grants.update().values(created_at=now() - timedelta(days=7)))
    community.add_commits("Ada Vale", 7, first_on="2013-01-01")
    community.backfill()
    assert earned(community) == {"bronze": "2013-01-01", "silver": "2014-03-05"}


def test_the_earned_date_survives_removal_and_return(community):
    shas = community.add_commits("Ada Vale", 12, first_on="2014-01-01")
    community.backfill()
    restore = community.drop_commits(shas)
    community.reconcile(allow_empty=True)
    assert earned(community) == {}
    restore()
    community.backfill()
    recalculate(community.db, TESTER)
    assert earned(community) == {"bronze": "2014-01-01", "silver": "2014-01-12"}
    assert "Silver was earned on 2014-01-12" in community.run("explain", "Ada Vale").stdout


def test_a_manual_grant_counts_from_the_day_it_was_given(community):
    community.add_commits("Ada Vale", 11)
    community.backfill()
    community.run("grant", "Ada Vale", "code-commits", "--note", "A patch sent by mail")
    given_on = community.rows(t.grants)[-1].created_at.date()
    assert earned(community) == {"bronze": "2014-01-01", "silver": str(given_on)}


@pytest.mark.parametrize(
    ("text", "month"),
    [
        ("June 23 - July 7, 2026", date(2026, 6, 1)),
        ("2004 Sept 26 - Oct 5", date(2004, 9, 1)),
        ("8 - 22 Dec 2003", date(2003, 12, 1)),
        ("2005-Jun-6 to 2005-Jun-15", date(2005, 6, 1)),
        ("2024-03-05", date(2024, 3, 1)),
        ("05/03/2019 - 25/03/2019", date(2019, 3, 1)),
        ("05/03/2019", None),
        ("Aug 30 - Sep 8", None),
        ("decided in 2010", None),
    ],
)
def test_a_review_is_dated_by_the_first_month_and_year_it_names(text, month):
    assert review_month(text) == month


def test_the_fingerprint_is_the_sites():
    assert fingerprint("Wick 2!", "Zoë Łuk, Nª 1", "May 1") == "wick2|zoeukna1|may1"
