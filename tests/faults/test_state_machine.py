"""Random histories of evidence, runs and decisions leave the database as they leave the model."""

from collections import Counter
from contextlib import ExitStack, contextmanager
from itertools import count

import pytest
import sqlalchemy as sa
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from achievements_pipeline.decisions.badges import moderation, recalculation
from achievements_pipeline.decisions.grants import by_hand
from achievements_pipeline.decisions.grants.reconcile import ReconcileOptions, preview_reconcile
from achievements_pipeline.decisions.members.merge import merge
from achievements_pipeline.engine.badges import tiers
from achievements_pipeline.engine.badges.awards import award_pending
from achievements_pipeline.engine.grants.backfill import preview_backfill
from achievements_pipeline.people.directory import load_members
from achievements_pipeline.store import tables as t
from tests.faults import PHASES, SOAK
from tests.faults.harness import audit
from tests.faults.harness.model import RANKS, Grant, Model, Tier
from tests.support.community import TESTER

SLUG = "documentation"
THRESHOLDS = (1, 3, 7, 19, 50)
NAMES = ("Ada Vale", "Bo Lund", "Cy Marsh")

names = st.sampled_from(NAMES)
batch_sizes = st.sampled_from([3, 1000])
picks = st.integers(0, 59)
ladders = st.sets(st.integers(1, 10), min_size=5, max_size=5).map(sorted)


def _pick(choices, number):
    return sorted(choices)[number % len(choices)]


def _ranks(changes):
    return {(change.member_id, change.tier.rank, change.kind) for change in changes}


class Machine(RuleBasedStateMachine):
    """Each rule does one thing to the database and to the model."""

    def __init__(self, databases, template, steps):
        super().__init__()
        self.opened, self.steps = ExitStack(), steps
        self.community = self.opened.enter_context(databases.community(like=template))
        self.db, self.model = self.community.db, Model(THRESHOLDS)
        self.ids = {name: self.community.member(name).id for name in NAMES}
        self.source = self.community.sources[SLUG]
        self.dropped, self.serial = [], count()

    def teardown(self):
        self.opened.close()

    @property
    def achievement(self):
        return self.community.achievement(SLUG)

    def member(self, member_id):
        return load_members(self.db)[member_id]

    @initialize(ladder=ladders, sizes=st.tuples(*[st.integers(0, 6)] * len(NAMES)))
    def start(self, ladder, sizes):
        self.change_thresholds(ladder)
        for name, size in zip(NAMES, sizes, strict=True):
            self.commit(name, size)
        self.backfill(1000, leave_pending=False)

    # Evidence

    @rule(name=names, size=st.sampled_from([1, 2, 4, 22]))
    def commit(self, name, size):
        shas = self.community.add_commits(name, size, docs=True)
        # The helper's shas are random, and a history must replay exactly.
        keys = [f"{next(self.serial):040}" for _ in shas]
        ids = self.db.mapping(sa.select(*t.commits.c["sha", "id"]))
        self.db.execute(
            self.db.update_rows(t.contributions, ["key"], list(zip(map(ids.get, shas), keys, strict=True)))
        )
        self.community.judge_rows()
        self.model.evidence |= {Grant(self.ids[name], key) for key in keys}

    @precondition(lambda self: self.model.evidence)
    @rule(name=names, pick=picks)
    def credit_a_coauthor(self, name, pick):
        key = _pick(self.model.evidence, pick).key
        row = self.db.execute(sa.select(*t.contributions.c[1:]).where(t.contributions.c.key == key)).first()
        signature = self.db.scalar(sa.select(t.signatures.c.id).where(t.signatures.c.raw_name == name))
        self.db.execute(t.contributions.insert().values({**row._mapping, "signature_id": signature}))
        self.community.judge_rows()
        self.model.evidence.add(Grant(self.ids[name], key))

    @precondition(lambda self: self.model.evidence)
    @rule(size=st.sampled_from([1, 3, 21, 1000]), every=st.sampled_from([1, -1, 2]))
    def lose_commits(self, size, every):
        keys = sorted({grant.key for grant in self.model.evidence})[::every][:size]
        lost = {grant for grant in self.model.evidence if grant.key in keys}
        self.dropped.append((self.community.drop_commits(keys), lost, dict(self.ids)))
        self.model.evidence -= lost

    @precondition(lambda self: self.dropped)
    @rule()
    def restore_commits(self):
        put_back, lost, ids_then = self.dropped.pop()
        put_back()
        today = {ids_then[name]: self.ids[name] for name in NAMES}
        self.model.evidence |= {grant._replace(member=today[grant.member]) for grant in lost}

    @rule(name=names)
    def deactivate_or_activate(self, name):
        self.db.execute(
            t.members.update()
            .where(t.members.c.id == self.ids[name])
            .values(is_active=~t.members.c.is_active)
        )
        self.model.inactive ^= {self.ids[name]}

    # Runs

    @contextmanager
    def unattended(self):
        held, grants = audit.held(self.community), set(self.community.rows(t.grants))
        yield
        assert audit.held(self.community) >= held and set(self.community.rows(t.grants)) >= grants

    @rule(batch_size=batch_sizes, leave_pending=st.booleans())
    def backfill(self, batch_size, leave_pending):
        foreseen = preview_backfill(self.db, self.source)
        with self.unattended():
            entry = self.community.sweep(SLUG, batch_size=batch_size, left_to_sensor=leave_pending)[SLUG]
        assert (entry.status, entry.added, foreseen.added) == ("finished", *[self.model.backfill()] * 2)
        if not leave_pending:
            assert _ranks(self._badge_step().changes) == _ranks(foreseen.gains)

    @precondition(lambda self: self.model.pending)
    @rule()
    def award_pending_badges(self):
        self._badge_step()

    def _badge_step(self):
        with self.unattended():
            done = award_pending(self.db, TESTER)
        assert done.pairs == len(self.model.pending)
        self.model.award_pending()
        return done

    @rule(name=st.none() | names, empty=st.booleans(), shrink=st.booleans(), batch_size=batch_sizes)
    def reconcile(self, name, empty, shrink, batch_size):
        member = self.ids.get(name)
        options = {"members": member and [member], "allow_empty": empty, "allow_shrink": shrink}
        foreseen = preview_reconcile(self.db, self.source, ReconcileOptions(**options))
        done = self.community.reconcile(SLUG, batch_size=batch_size, **options)
        expected = self.model.reconcile(member, empty, shrink)
        for result in (foreseen, done):
            assert not result.error
            assert (None if result.refusal else (result.added, result.removed)) == expected
        assert _ranks(done.changes) == _ranks(foreseen.changes)

    @rule(name=st.none() | names)
    def recalculate(self, name):
        member = self.ids.get(name)
        recalculation.recalculate(self.db, TESTER, member_id=member, slug=SLUG)
        self.model.recalculate([member] if member else self.model.everyone())
        assert not recalculation.recalculate(self.db, TESTER, member_id=member, slug=SLUG).changes

    # A person's decisions

    @precondition(lambda self: set(self.ids.values()) - self.model.inactive)
    @rule(pick=picks)
    def grant(self, pick):
        member, note = _pick(set(self.ids.values()) - self.model.inactive, pick), f"Note {next(self.serial)}"
        by_hand.grant(self.db, [by_hand.ManualGrant(self.member(member), self.achievement, note)], TESTER)
        self.model.set_grant(Grant(member, note, is_manual=True), True)

    @precondition(lambda self: self.model.grants)
    @rule(pick=picks, valid=st.booleans())
    def invalidate_or_revalidate(self, pick, valid):
        grants = self.model.grants
        grant = _pick([grant for grant in grants if grants[grant] != valid] or grants, pick)
        which, valid = [str(self._grants()[grant].id)], not grants[grant]
        by_hand.set_validity(
            self.db, self.member(grant.member), self.achievement, which, "Why", TESTER, valid=valid
        )
        self.model.set_grant(grant, valid)

    @precondition(lambda self: "held" in self.model.badges.values())
    @rule(pick=picks, every_rank=st.booleans())
    def revoke(self, pick, every_rank):
        self._decide(moderation.revoke, "held", "manual", pick, every_rank)

    @precondition(lambda self: "manual" in self.model.badges.values())
    @rule(pick=picks, every_rank=st.booleans())
    def reinstate(self, pick, every_rank):
        self._decide(moderation.reinstate, "manual", "held", pick, every_rank)

    def _decide(self, decide, old, new, pick, every_rank):
        member, tier = _pick([row for row, state in self.model.badges.items() if state == old], pick)
        rank, achievement = None if every_rank else tier.rank, self.achievement
        decide(self.db, self.member(member), achievement, achievement.badges[0], rank, "Why", TESTER)
        self.model.set_rank(member, rank, old, new)

    @rule(ladder=ladders)
    def change_thresholds(self, ladder):
        thresholds, achievement = dict(zip(RANKS, ladder, strict=True)), self.achievement
        held = audit.held(self.community)
        foreseen = tiers.preview_tiers(self.db, achievement, achievement.badges[0], thresholds)
        done = tiers.set_tiers(self.db, achievement, achievement.badges[0], thresholds, TESTER)
        self.model.set_thresholds(thresholds)
        assert audit.held(self.community) >= held
        assert _ranks(done.gains) == _ranks(foreseen.gains)

    @precondition(lambda self: len(set(self.ids.values())) > 1)
    @rule(first=picks, second=picks)
    def merge_members(self, first, second):
        keep = _pick(set(self.ids.values()), first)
        other = _pick(set(self.ids.values()) - {keep}, second)
        merge(self.db, self.member(keep), self.member(other), TESTER)
        self.model.merge(keep, other)
        self.ids = {name: keep if member == other else member for name, member in self.ids.items()}

    # After every step

    def _grants(self):
        rows = self.community.rows(t.grants)
        found = {Grant(r.user_id, r.dedup_info or r.grant_notes, r.source_type == "manual"): r for r in rows}
        assert len(found) == len(rows)
        return found

    @invariant()
    def the_database_agrees_with_the_model(self):
        self.steps["steps"] += 1
        editions, tier_of = Counter(), {}
        for tier in self.achievement.badges[0].tiers:
            tier_of[tier.id] = Tier(tier.rank, tier.threshold, editions[tier.rank])
            editions[tier.rank] += 1
        awards = self.community.rows(t.awards)
        assert {grant: row.is_valid for grant, row in self._grants().items()} == self.model.grants
        assert {
            (a.user_id, tier_of[a.tier_id]): a.revocation_source or "held" for a in awards
        } == self.model.badges
        assert all(bool(a.revoked_at) == bool(a.revocation_source) for a in awards)
        assert {pair.user_id for pair in self.community.rows(t.pending_pairs)} == self.model.pending


@pytest.mark.parametrize(
    ("databases", "rules"),
    [
        ("sqlite", "built-in"),
        ("sqlite", "declared"),
        ("postgresql", "built-in"),
        pytest.param("postgresql", "declared", marks=pytest.mark.soak),
    ],
    indirect=["databases"],
)
def test_the_engine_follows_the_model(databases, rules, summarise):
    examples, steps = 60 if SOAK else 5, Counter()
    with databases.community() as template:
        if rules == "declared":
            template.declare_the_built_in_rules()
        for name in NAMES:
            template.add_commits(name, 0)
        run_state_machine_as_test(
            lambda: Machine(databases, template, steps),
            settings=settings(max_examples=examples, stateful_step_count=40, phases=PHASES),
        )
    assert steps["steps"] > examples
    summarise(f"{examples} histories, {steps['steps']} steps")


def test_a_merge_keeps_a_revocation_of_a_rank_that_the_other_holds_under_an_older_threshold(community):
    community.add_commits("Ada Vale", 3, docs=True)
    community.backfill()
    db, docs = community.db, community.achievement(SLUG)
    tiers.set_tiers(db, docs, docs.badges[0], {"silver": 4}, TESTER)
    community.add_commits("Bo Lund", 4, docs=True)
    community.backfill()
    ada, bo = community.member("Ada Vale"), community.member("Bo Lund")
    moderation.revoke(db, bo, docs, docs.badges[0], "silver", "Copied", TESTER)

    merge(db, ada, bo, TESTER)

    assert community.ranks(str(ada.id), SLUG) == ["bronze", "gold"]
    assert [event.kind for event in community.rows(t.badge_events)].count("revoked") == 2


def test_a_preview_of_new_thresholds_includes_what_the_old_ones_still_owe(small):
    small.add_commits("Ada Vale", 3, docs=True)
    small.sweep(SLUG)
    docs = small.achievement(SLUG)

    foreseen = tiers.preview_tiers(small.db, docs, docs.badges[0], {"silver": 5})

    assert [(gain.tier.rank, gain.tier.threshold) for gain in foreseen.gains] == [
        ("bronze", 1),
        ("silver", 3),
    ]
