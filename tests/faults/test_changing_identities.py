"""The model test of who is who: real repositories, mailmaps and settings change under people's decisions."""

from collections import Counter, defaultdict
from contextlib import ExitStack
from itertools import count

import sqlalchemy as sa
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from achievements_pipeline.store import tables as t
from tests.faults import PHASES, SOAK
from tests.faults.harness.decisions import Decisions

AUTHORS = {
    "ada@x.test": "Ada Vale",
    "at@work.test": "Ada Vale",
    "bo@x.test": "Bo Lund",
    "cy@x.test": "cmarsh",
}
PROPER = ("Ida Stone <ida@y.test>", "Ada Vale <ada@x.test>", "Bo Lund <bo@x.test>")

addresses = st.sampled_from(sorted(AUTHORS))
places = st.sampled_from([0, 1])


class Machine(RuleBasedStateMachine):
    """Each change of the inputs is followed by a release, unless another change comes first."""

    def __init__(self, databases, template, steps):
        super().__init__()
        self.opened, self.steps, self.serial = ExitStack(), steps, count()
        self.community = self.opened.enter_context(databases.community(like=template))
        self.repos = [self.community.repo(name) for name in "ab"]
        self.model, self.mailmaps = Decisions(), defaultdict(dict)

    def teardown(self):
        self.opened.close()

    def members_of(self):
        found = defaultdict(set)
        signed = sa.select(*t.signatures.c["raw_email", "user_id"]).where(t.signatures.c.user_id.is_not(None))
        for address, member in self.community.db.execute(signed):
            found[address].add(member)
        return found

    def holders(self):
        return {award.user_id for award in self.community.rows(t.awards) if not award.revoked_at}

    def whose(self, address):
        """Return the address's member, if it has one, and all of that member's addresses."""
        members_of = self.members_of()
        member = min(members_of[address], default=None)
        return member, {each for each, members in members_of.items() if member in members}

    def write(self, place, author, files=None):
        sha = self.repos[place].commit(author, f"Change {next(self.serial)}", files)
        self.model.work_of[sha] = sha

    @initialize()
    def start(self):
        for place in (0, 1):
            for address in sorted(AUTHORS)[place:]:
                self.write(place, f"{AUTHORS[address]} <{address}>")
        self.release()

    def release(self, is_due=True):
        if not is_due:
            return
        community, self.steps["releases"] = self.community, self.steps["releases"] + 1
        grants, holders = set(community.rows(t.grants)), self.holders()
        community.read(*self.repos)
        community.backfill("code-commits")
        assert set(community.rows(t.grants)) >= grants and self.holders() >= holders
        members_of = self.members_of()
        self.model.check_members(members_of, {m.id for m in community.rows(t.members) if m.hide_badges})
        self.model.check_new_holders(members_of, self.holders() - holders)
        self.model.check_grants(
            [(g.user_id, g.dedup_info, g.is_valid) for g in community.rows(t.grants)],
            set().union(*members_of.values()),
        )
        stored = repr(community.dump()) if self.model.erased else ""
        assert not [address for address in self.model.erased if address in stored]

    # The inputs

    @rule(place=places, address=addresses)
    def commit(self, place, address):
        self.write(place, f"{AUTHORS[address]} <{address}>")
        self.release()

    @rule(place=places, is_due=st.booleans())
    def amend(self, place, is_due):
        work = self.model.work_of[self.repos[place].git("rev-parse", "HEAD")]
        self.model.work_of[self.repos[place].amend(f"Amended {next(self.serial)}")] = work
        self.release(is_due)

    @rule(place=st.none() | places, address=addresses, proper=st.sampled_from([*PROPER, None]))
    def edit_a_mailmap(self, place, address, proper):
        self.mailmaps[place][address] = proper
        lines = "".join(f"{who} <{used}>\n" for used, who in self.mailmaps[place].items() if who)
        if place is None:
            self.community.configure(mailmap=str(self.community.file("mailmap", lines)))
        else:
            self.write(place, "tidy[bot] <tidy@x.test>", {".mailmap": lines})
        self.release()

    @rule(bots=st.lists(addresses, max_size=1))
    def edit_the_bot_list(self, bots):
        self.community.configure(bots=bots)
        self.release()

    @rule(place=places, is_due=st.booleans())
    def move(self, place, is_due):
        self.repos[place].move(f"moved-{next(self.serial)}")
        self.release(is_due)

    @rule(place=places, is_due=st.booleans())
    def forget(self, place, is_due):
        if f"{self.repos[place]} " in self.community.run("forget").stdout:
            self.community.run("forget", self.repos[place])
        self.release(is_due)

    @rule(skipped=st.lists(places, max_size=1))
    def skip_commits(self, skipped):
        self.community.configure(skip_commits_of=[self.repos[place].path.name for place in skipped])
        self.release()

    @rule()
    def reconcile(self):
        self.community.reconcile(allow_empty=True, allow_shrink=True)

    # A person's decisions

    @rule(address=addresses)
    def hide(self, address):
        member, theirs = self.whose(address)
        if member:
            self.community.run("members", "hide", member)
            self.model.hidden |= theirs

    @rule(address=addresses)
    def revoke(self, address):
        member, theirs = self.whose(address)
        if member in self.holders():
            self.community.run("revoke", member, "commits_master", "--note", "Why")
            self.model.barred |= theirs

    @rule(place=places)
    def invalidate(self, place):
        work = self.model.work_of[self.repos[place].git("rev-parse", "HEAD")]
        for grant in self.community.rows(t.grants):
            if grant.is_valid and self.model.work_of[grant.dedup_info] == work:
                note = f"As {' and '.join(sorted(AUTHORS.keys() - self.model.erased))} say"
                self.community.run("invalidate", grant.user_id, "code-commits", grant.id, "--note", note)
                self.model.invalidated.add(work)

    @rule(one=addresses, other=addresses)
    def merge(self, one, other):
        (keep, mine), (gone, theirs) = self.whose(one), self.whose(other)
        if keep and gone and keep != gone:
            self.community.run("members", "merge", keep, gone)
            self.model.merge(mine | theirs)

    @rule(address=addresses)
    def split(self, address):
        member, theirs = self.whose(address)
        if member and len(theirs) > 1:
            self.community.run("members", "split", member, f"{AUTHORS[address]} <{address}>")
            self.model.split(address, theirs - {address})
            self.model.barred.discard(address)

    @rule(address=addresses)
    def erase(self, address):
        member, theirs = self.whose(address)
        if member and not self.model.erased:
            self.community.run("members", "erase", member, "--apply")
            self.model.erased |= theirs
            self.release()


def test_decisions_outlive_every_change_in_who_is_who(databases, summarise):
    examples, steps = 100 if SOAK else 4, Counter()
    with databases.community() as template:
        template.follow()
        run_state_machine_as_test(
            lambda: Machine(databases, template, steps),
            settings=settings(max_examples=examples, stateful_step_count=30, phases=PHASES),
        )
    assert steps["releases"] > examples
    summarise(f"{examples} histories, {steps['releases']} releases")
