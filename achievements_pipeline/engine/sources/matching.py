"""The one select from the contributions, from which every source that reads them starts."""

import sqlalchemy as sa

from achievements_pipeline.engine.sources.copies import keyed_by_work
from achievements_pipeline.engine.sources.evidence import Condition
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.contributions import TODAYS_SHA
from achievements_pipeline.store.database import Database, Select

_row = t.contributions.c


def matching(db: Database, *which: Condition, of_commits: bool) -> Select:
    """Select `member_id`, `key`, `id`, `date`, `title`, `link`, `sha`, `repository_id`, and its releases."""
    sha = TODAYS_SHA if of_commits else sa.cast(sa.null(), sa.Text)
    rows = (
        sa.select(t.signatures.c.user_id.label("member_id"), *_row["key", "id"], _row.done_at.label("date"))
        .add_columns(
            *_row["title", "link"], sha.label("sha"), *_row["repository_id", "version_id", "later_versions"]
        )
        .select_from(t.contributions.join(t.signatures))
        .where(*which)
    )
    return keyed_by_work(db, rows) if of_commits else rows
