"""One kind of run, set up so that it can be stopped again and again and compared with a clean run."""

from collections import Counter
from contextlib import contextmanager

from achievements_pipeline.engine.journal.read_runs import read_log
from tests.faults.harness import audit, driver, project

RUNS = {
    "first-release": (project.before_first_release, driver.release, ["release"]),
    "later-release": (project.before_later_release, driver.release, ["release"]),
    "backfill": (project.before_backfill, driver.backfill, ["backfill"]),
    "reconcile": (project.before_reconcile, driver.reconcile, ["reconcile", "--apply", "--allow-shrink"]),
}
WITH_PAGES = {
    "everything": (project.before_first_release_of_everything, driver.release, ["release"]),
    "undo": (project.before_undo, driver.undo, ["undo", "last", "--apply"]),
    "pages": (project.before_pages, driver.pages, ["report"]),
}


@contextmanager
def trial_of(run, databases, **settings):
    prepare, work, command = (RUNS | WITH_PAGES)[run]
    with databases.community() as start:
        prepare(start)
        start.configure(**settings)
        yield Trial(databases, start, work, command)


def grants_changed(community):
    return sum(entry.added + entry.removed for entry in read_log(community.db))


class Trial:
    def __init__(self, databases, start, work, command):
        self._databases, self._start = databases, start
        self.work, self.command = work, command
        self.tally = Counter()
        with self.copy() as community:
            self.before, self.changed_before = audit.state(community), grants_changed(community)
        sent = []
        with self.copy() as community:
            with driver.on_each_statement(sent.append):
                work(community)
            self.clean, self.changed_after = audit.state(community), grants_changed(community)
            audit.assert_badges_agree_with_counts(community)
            self.clean_pages = audit.pages(community) if work is driver.pages else None
        first_write = next(n for n, text in enumerate(sent, 1) if text.startswith(("BEGIN", "INSERT")))
        self._working = range(first_write, len(sent))

    def copy(self):
        return self._databases.community(like=self._start)

    def moments(self, count, random):
        """Choose statements, one from each equal stretch of the work, so that no part of it is spared."""
        size = len(self._working)
        for n in range(count):
            yield self._working[int((n + random.random()) * size / count)]
        for _ in range(10):  # on a busy machine, a few stops may all come too late
            if not self.has_landed():
                yield random.choice(self._working[: size // 2])

    def has_landed(self):
        """Tell whether a stop hit the work itself. Much of a release is reading, which has no log row."""
        if self.work in (driver.undo, driver.pages):  # neither can leave the database half done
            return self.tally["mid_run"]
        is_logged = self.tally["interrupted"] or self.work is driver.release
        return self.tally["mid_run"] and self.tally["half_done"] and is_logged

    def recover(self, community, rerun=None):
        """Check what a stopped run left, run it again, and check that this ends as a clean run does."""
        audit.assert_no_lock_stays(community)
        audit.assert_log_adds_up(community)
        left, interrupted = audit.state(community), audit.interrupted(community)
        unfinished = audit.select(community, "id FROM badges_achievementsyncrun WHERE finished_at IS NULL")
        assert [(entry.id,) for entry in interrupted] == unfinished
        if self.work not in (driver.reconcile, driver.undo):
            assert left["grants"] >= self.before["grants"] and left["awards"] >= self.before["awards"]
        self.tally.update(
            stops=1, half_done=int(left not in (self.before, self.clean)), interrupted=len(interrupted)
        )

        (rerun or self.work)(community)

        assert audit.state(community) == self.clean
        assert self.clean_pages in (None, audit.pages(community))
        assert audit.interrupted(community) == interrupted
        audit.assert_log_adds_up(community)
        audit.assert_no_lock_stays(community)

    def summary(self, noun):
        return (
            f"{noun} {self.tally['stops']}, mid-run {self.tally['mid_run']}, "
            f"half done {self.tally['half_done']}, logged as interrupted {self.tally['interrupted']}"
        )
