"""Stores each commit's title. `shipping` then adds its release."""

from collections.abc import Mapping

import sqlalchemy as sa

from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.upstream.git.history import History
from achievements_pipeline.upstream.identity.signatures import Signatures


def store_captions(
    db: Database, repository_id: int, history: History, signatures: Signatures, rewritten: Mapping[str, str]
) -> None:
    """Add the new commits' captions, and drop those of commits that are gone. An erasure's edits stay."""
    row = t.captions.c
    its_own = sa.select(row.id, row.key, sa.func.coalesce(row.current_sha, row.key))
    stored = {(key, sha): n for n, key, sha in db.execute(its_own.where(row.repository_id == repository_id))}
    if history.reachable is not None and (
        gone := [n for (_, sha), n in stored.items() if sha not in history.reachable]
    ):
        db.execute(t.captions.delete().where(db.among(row.id, gone)))
    new = [
        (key, None if key == each.sha else each.sha, each.authored_at, signatures.without_erased(each.title))
        for each in reversed(history.commits)
        for key in dict.fromkeys(rewritten.get(sha, sha) for sha in (each.sha, *each.squashed.values()))
        if (key, each.sha) not in stored
    ]
    columns = ("key", "current_sha", "done_at", "title")
    db.execute(db.insert_rows(t.captions, columns, new, repository_id=repository_id))
    db.execute(
        t.repositories.update().where(t.repositories.c.id == repository_id).values(remote=history.remote)
    )
