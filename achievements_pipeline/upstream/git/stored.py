"""What the database holds of each repository."""

import sqlalchemy as sa

from achievements_pipeline.rules.declared.rule import COMMIT_KINDS
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, Row
from achievements_pipeline.upstream.git.survey import Survey


def stored_repositories(db: Database, survey: Survey) -> dict[str, Row]:
    """Return each surveyed repository's row by location, adding the rows that are missing."""
    stored = {row.location: row for row in db.execute(sa.select(t.repositories))}
    if new := [(r.location, r.name) for r in survey.repositories.values() if r.location not in stored]:
        blank = {"tips": "", "libraries_digest": "", "libraries_warnings": ""}
        db.execute(db.insert_rows(t.repositories, ("location", "name"), new, **blank))
        return stored_repositories(db, survey)
    return stored


def set_tips(db: Database, repository_id: int, tips: str) -> None:
    """Note the branch tips of a complete read."""
    db.execute(t.repositories.update().where(t.repositories.c.id == repository_id).values(tips=tips))


def forget_commits(db: Database, repository_id: int) -> None:
    """Drop a repository's commits, so that any later read is whole. Their grants wait for a reconcile."""
    with db.transaction():
        db.execute(t.commits.delete().where(t.commits.c.repository_id == repository_id))
        its_work = (t.work.c.repository_id == repository_id) & t.work.c.kind.in_(COMMIT_KINDS)
        db.execute(t.work.delete().where(its_work))
        set_tips(db, repository_id, "")
