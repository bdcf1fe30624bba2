"""Promises 1 to 3, 8 and 9, and what a backfill does with the cases that broke other products."""

from dataclasses import replace

import pytest
import sqlalchemy as sa

from achievements_pipeline.decisions.badges.recalculation import recalculate
from achievements_pipeline.engine.badges.awards import award_pending
from achievements_pipeline.engine.grants import backfill
from achievements_pipeline.engine.journal.read_runs import read_log
from achievements_pipeline.engine.sources.registry import SOURCES
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import now
from tests.support.community import TESTER

pytestmark = pytest.mark.usefixtures("either_programme")


def test_each_tier_reached_gets_its_own_award(community):
    community.add_commits("Ada Vale", 12)
    community.add_commits("Bo Lund", 11)
    added, awarded = community.backfill()
    assert (added, awarded.pairs) == (23, 2)
    assert community.ranks("Ada Vale") == ["bronze", "silver"]
    assert community.ranks("Bo Lund") == ["bronze"]


def test_unattended_work_removes_nothing_when_a_source_shrinks(community):
    shas = community.add_commits("Ada Vale", 100)
    community.backfill()
    before = community.rows(t.grants), community.rows(t.awards)
    for gone in (shas[3:], shas):
        community.drop_commits(gone)
        community.backfill()
        assert (community.rows(t.grants), community.rows(t.awards)) == before


def test_the_badge_step_does_not_revoke_a_pending_pair_that_is_below_its_rank(community):
    community.add_commits("Ada Vale", 12)
    community.backfill()
    community.db.execute(t.grants.update().values(is_valid=False))
    community.add_commits("Ada Vale", 1)
    assert community.backfill()[1].pairs == 1
    assert community.ranks("Ada Vale") == ["bronze", "silver"]


def test_a_repeat_adds_nothing_and_recalculates_nothing(community):
    community.add_commits("Ada Vale", 3, docs=True)
    assert community.backfill()[0] == 6
    added, awarded = community.backfill()
    assert (added, awarded.pairs) == (0, 0)


def test_only_the_changed_pair_is_pending_and_recalculated(community):
    community.add_commits("Ada Vale", 11, docs=True)
    community.add_commits("Bo Lund", 2)
    community.backfill()
    community.add_commits("Ada Vale", 1)
    community.sweep()
    pending = [(row.user_id, row.achievement_id) for row in community.rows(t.pending_pairs)]
    assert pending == [(community.member("Ada Vale").id, community.achievement().id)]
    awarded = award_pending(community.db, TESTER)
    assert (awarded.pairs, [change.tier.rank for change in awarded.changes]) == (1, ["silver"])
    assert community.rows(t.pending_pairs) == []


def test_a_failed_batch_leaves_no_grant_without_its_pending_pair_and_logs_what_was_written(
    community, monkeypatch
):
    community.add_commits("Ada Vale", 2)
    community.add_commits("Bo Lund", 2)
    real, calls = backfill.mark_pending, iter([True, False])

    def fail_in_the_second_batch(*arguments, **options):
        if not next(calls):
            raise RuntimeError("x" * 3000)
        real(*arguments, **options)

    monkeypatch.setattr(backfill, "mark_pending", fail_in_the_second_batch)
    entry = community.sweep("code-commits", batch_size=2)["code-commits"]
    assert (entry.status, entry.added, entry.members_changed, len(entry.error)) == ("failed", 2, 1, 2000)
    assert community.counts() == {"Ada Vale": 2}
    assert [row.user_id for row in community.rows(t.pending_pairs)] == [community.member("Ada Vale").id]


def test_a_pair_stays_pending_if_its_badges_cannot_be_written(community, monkeypatch):
    community.add_commits("Ada Vale", 1)
    community.sweep()
    monkeypatch.setattr("achievements_pipeline.engine.badges.awards.record_events", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        award_pending(community.db, TESTER)
    assert (len(community.rows(t.pending_pairs)), community.rows(t.awards)) == (1, [])


def test_a_rerun_awards_the_badges_that_a_dead_run_left(community):
    community.add_commits("Ada Vale", 12)
    community.sweep("code-commits")
    assert community.ranks("Ada Vale") == []
    assert community.backfill("publisher")[0] == 0
    assert community.ranks("Ada Vale") == ["bronze", "silver"]


def test_each_source_is_logged_and_each_award_has_an_event(community):
    community.add_commits("Ada Vale", 12)
    community.add_commits("Bo Lund", 1)
    community.backfill(*SOURCES, batch_size=5)
    entries = {entry.source: entry for entry in read_log(community.db)}
    assert len(community.rows(t.sync_runs)) == len(entries) == len(SOURCES)
    commits = entries["code-commits"]
    assert (commits.added, commits.members_changed, commits.status, commits.actor) == (
        13,
        2,
        "finished",
        "tester",
    )
    events = [(e.kind, e.grant_count, e.threshold, e.run_id) for e in community.rows(t.badge_events)]
    assert sorted(events) == [("awarded", n, needs, commits.id) for n, needs in ((1, 1), (12, 1), (12, 12))]


def test_the_number_of_statements_does_not_grow_with_members(community):
    statements = []
    sa.event.listen(community.db.connection, "before_cursor_execute", lambda *call: statements.append(call))

    def statements_for(names):
        shas = [sha for name in names for sha in community.add_commits(name, 12)]
        community.add_commits("Keeps Working", 1)
        community.drop_commits(shas[::12])()
        statements.clear()
        community.backfill()
        community.db.execute(t.grants.update().where(t.grants.c.id % 2 == 0).values(is_valid=False))
        assert len(recalculate(community.db, TESTER).losses) >= len(names)
        assert not any(is_many for *_, is_many in statements)
        return len(statements)

    statements_for(["First Sweep"])
    assert statements_for(["One A", "Two B"]) >= statements_for([f"Member{n} C" for n in range(60)])


def test_recreated_commit_rows_change_no_grant_and_no_award(community):
    shas = community.add_commits("Ada Vale", 12)
    community.backfill()
    before = community.rows(t.grants), community.rows(t.awards)
    community.drop_commits(shas)()
    community.backfill()
    community.reconcile()
    assert (community.rows(t.grants), community.rows(t.awards)) == before


def test_a_source_with_keyless_grants_is_refused_until_it_is_reconciled(community):
    community.add_commits("Ada Vale", 3)
    community.backfill()
    community.db.execute(t.grants.update().values(dedup_info=None))
    entry = community.sweep()["code-commits"]
    assert (entry.status, entry.added) == ("refused", 0)
    assert "reconcile --source code-commits" in entry.refusal
    community.reconcile()
    assert community.backfill()[0] == 0
    assert community.counts() == {"Ada Vale": 3}


def test_a_source_whose_sql_fails_is_logged_and_leaves_the_session_usable(community, monkeypatch):
    broken = sa.select(*(sa.literal_column(f"no_such_column_{n}", sa.Integer) for n in range(4)))
    monkeypatch.setitem(
        SOURCES, "library-authoring", replace(SOURCES["library-authoring"], find=lambda db: broken)
    )
    community.add_commits("Ada Vale", 1)
    entries = community.sweep()
    assert "no_such_column" in entries["library-authoring"].error
    assert (entries["code-commits"].status, entries["code-commits"].added) == ("finished", 1)


def test_an_achievement_may_feed_several_badges_or_none(community):
    db, commits = community.db, community.achievement()
    documenter = community.achievement("documentation").badges[0]
    db.execute(t.badges.update().where(t.badges.c.id == documenter.id).values(achievement_id=commits.id))
    community.add_commits("Ada Vale", 3, docs=True)
    added, awarded = community.backfill()
    assert (added, sorted(change.tier.rank for change in awarded.changes)) == (
        6,
        ["bronze", "bronze", "silver"],
    )
    explained = community.json("explain", "Ada Vale", "--achievement", "documentation")["badges"]
    assert [(badge["badge"], badge["count"]) for badge in explained] == [(None, 3)]


def test_a_grant_that_another_writer_adds_meanwhile_is_skipped_and_not_counted(community, monkeypatch):
    [sha, *_] = community.add_commits("Ada Vale", 3)
    real, db = backfill.batches, community.db

    def after_the_other_writer(*arguments):
        theirs = {"source_type": "automatic", "is_valid": True, "grant_notes": "", "invalidation_notes": ""}
        pair = {"user_id": 1, "achievement_id": community.achievement().id}
        db.execute(t.grants.insert().values(dedup_info=sha, created_at=now(), **pair, **theirs))
        return real(*arguments)

    monkeypatch.setattr(backfill, "batches", after_the_other_writer)
    assert (community.backfill("code-commits")[0], community.counts()) == (2, {"Ada Vale": 3})
