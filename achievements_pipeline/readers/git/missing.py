"""Finds the stored commits that a repository no longer has, and the new ones that are rewrites of them."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import closing, suppress
from itertools import islice

import sqlalchemy as sa

from achievements_pipeline.names import Identity
from achievements_pipeline.readers.git.history import COMMITS_AT_ONCE, History
from achievements_pipeline.readers.git.log import stream_commits
from achievements_pipeline.readers.git.program import GitError
from achievements_pipeline.readers.git.rewrites import Vanished, pair_rewrites
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.contributions import TODAYS_SHA, in_history
from achievements_pipeline.store.database import Database

_COMMITS_SHA = sa.func.coalesce(t.commits.c.current_sha, t.commits.c.sha)
_SHAS_AT_ONCE = 50_000


def unreached(db: Database, repository_id: int, history: History, tips: Sequence[str]) -> set[str]:
    """List the stored commits that these tips do not reach. The last read's tips tell that at once."""
    git = history.repository.git
    if history.known_tips and history.repository.is_whole:
        with suppress(GitError):  # they may have been pruned
            revisions = [*history.known_tips, *(f"^{tip}" for tip in tips)]
            return set(git.run("rev-list", "--stdin", lines=revisions).decode().split())
    stored = sa.select(TODAYS_SHA.label("sha")).where(in_history(repository_id))
    with (
        db.indexed(stored, "pipeline_unreached") as left,
        git.spool("rev-list", "--stdin", lines=tips) as lines,
    ):
        while shas := [line.decode().rstrip() for line in islice(lines, _SHAS_AT_ONCE)]:
            db.execute(left.delete().where(db.among(left.c.sha, shas)))
        return set(db.execute(sa.select(left.c.sha)).scalars())


def rewritten_keys(db: Database) -> dict[str, str]:
    """Return, by its sha, the key of every commit that is or was a rewrite of another."""
    found: dict[str, str] = {}
    for table, of_authors in ((t.former_commits, sa.true()), (t.commits, ~t.commits.c.is_coauthor)):
        rewrites = sa.select(*table.c["current_sha", "sha"]).where(table.c.current_sha.is_not(None))
        found |= db.mapping(rewrites.where(of_authors))
    return found


def find_rewrites(
    db: Database, repository_id: int, history: History, rewritten: Mapping[str, str]
) -> dict[str, str]:
    """Pair the new commits with those that the branches once had and now have in no form. A tag may still."""
    repository, its_own = history.repository, t.commits.c.repository_id == repository_id
    off: set[str] = set()
    if db.scalar(sa.select(t.commits.c.id).where(its_own).limit(1)):
        if not _shares_a_time(db, repository_id, history):
            return {}
        off = unreached(db, repository_id, history, repository.branch_tips or repository.tips)
    if not (vanished := _candidates(db, repository_id, off)):
        return {}
    times = {each.authored_at for each in vanished.values()}
    new = [
        c
        for c in stream_commits(repository.git, repository.tips, history.known_tips)
        if c.authored_at in times
    ]
    if not new:
        return {}
    known = set(
        db.execute(
            sa.select(_COMMITS_SHA).where(its_own, db.among(_COMMITS_SHA, [c.sha for c in new]))
        ).scalars()
    )
    alive = sa.select(t.commits.c.sha).where(its_own, ~t.commits.c.is_coauthor, ~db.among(_COMMITS_SHA, off))
    for key in db.execute(alive.where(db.among(t.commits.c.sha, vanished))).scalars():
        vanished.pop(key, None)
    strangers = [c for c in new if c.sha not in known and not vanished.pop(rewritten.get(c.sha, c.sha), None)]
    return pair_rewrites(vanished.values(), strangers)


def _shares_a_time(db: Database, repository_id: int, history: History) -> bool:
    """A rewrite keeps its author time. Where no new commit has a stored one's, git need not walk the past."""
    new = stream_commits(history.repository.git, history.repository.tips, history.known_tips)
    with closing(new):
        while times := {each.authored_at for each in islice(new, COMMITS_AT_ONCE)}:
            if None in times:
                return True
            for stored in (t.commits.c, t.former_commits.c):
                holders = sa.select(stored.repository_id).where(db.among(stored.committed_at, times))
                if repository_id in db.execute(holders).scalars().all():
                    return True
    return False


def _candidates(db: Database, repository_id: int, off_branches: Collection[str]) -> dict[str, Vanished]:
    stored = (
        [(t.commits, db.among(_COMMITS_SHA, off_branches) & ~t.commits.c.is_coauthor)] if off_branches else []
    )
    found: dict[str, Vanished] = {}
    for table, which in (*stored, (t.former_commits, sa.true())):
        rows = (
            sa.select(
                *table.c["sha", "committed_at", "subject_checksum"], *t.signatures.c["raw_name", "raw_email"]
            )
            .select_from(table.join(t.signatures, t.signatures.c.id == table.c.author_id))
            .where(table.c.repository_id == repository_id, which)
        )
        for key, at, subject, name, email in db.execute(rows.order_by(table.c.id.desc())):
            found.setdefault(key, Vanished(key, Identity(name, email), at, subject))
    return found
