"""Mends the author times that a wrong clock gave."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import datetime, timedelta

import sqlalchemy as sa

from achievements_pipeline.readers.git.log import A_SLOW_CLOCK, Commit
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database

_SAME_MISTAKE = timedelta(60)


def with_plausible_times(db: Database, repository_id: int, commits: Sequence[Commit]) -> list[Commit]:
    """Take the commit time where a commit was authored long after that, or years before any other.

    An old patch, or a history that was converted later, keeps its times: other work follows it soon.
    """
    if not any(each.committed_at for each in commits):
        return list(commits)
    times = sorted(filter(None, (each.authored_at for each in commits)))

    sound = [each.authored_at for each in commits if each.authored_at and not each.committed_at]

    def is_alone(at: datetime) -> bool:
        first, last, stored = at + _SAME_MISTAKE, at + A_SLOW_CLOCK, t.commits.c
        if bisect_left(times, first) < bisect_left(times, last) or times[0] < at - _SAME_MISTAKE:
            return False
        others = sa.select(stored.id).where(stored.repository_id == repository_id, stored.committed_at < last)
        return min(sound, default=last) >= last and db.scalar(others.limit(1)) is None

    def is_wrong(commit: Commit) -> bool:
        at, committed = commit.authored_at, commit.committed_at
        return bool(
            at and committed and (is_alone(at) and has_others if at < committed else committed > times[0])
        )

    # Where all were committed long after, it is no clock's fault.
    has_others = not all(each.committed_at for each in commits) or bool(
        db.scalar(sa.select(t.commits.c.id).where(t.commits.c.repository_id == repository_id).limit(1))
    )
    return [each._replace(authored_at=each.committed_at) if is_wrong(each) else each for each in commits]
