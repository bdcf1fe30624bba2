"""One work under several keys. The readers list the copies; here they come to count once."""

from collections.abc import Collection

import sqlalchemy as sa

from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, Select

_is_of_a_commit = t.copies.c.repository_id.is_(None)


def has_copies(db: Database) -> bool:
    """Tell whether any are known."""
    return db.scalar(sa.select(t.copies.c.id).limit(1)) is not None


def keyed_by_work(db: Database, commits: Select) -> Select:
    """Give each copy the key of its original. The select's second column is a commit's key."""
    if not has_copies(db):
        return commits
    member, key, *others = commits.selected_columns
    joined = commits.outerjoin(t.copies, (t.copies.c.key == key) & _is_of_a_commit)
    once = sa.func.coalesce(t.copies.c.original, key, type_=sa.Text).label("key")
    return joined.with_only_columns(member, once, *others)


def originals(db: Database, keys: Collection[str]) -> dict[str, str]:
    """Return, for each of these grants' keys that names a copy, the commit or the tag that names its work."""
    if not (keys and has_copies(db)):
        return {}
    listed = db.mapping(sa.select(*t.copies.c["key", "original"]))
    copied = {key: key.rpartition("@")[2] for key in keys}  # a library's release is keyed LIBRARY@TAG
    return {key: listed[name] for key, name in copied.items() if name in listed}


def keys_of_commit(db: Database, start: str) -> set[str]:
    """Return the keys under which the commits whose shas start so are granted, if rewritten or copied."""
    is_meant = sa.or_(*(sha.startswith(start, autoescape=True) for sha in t.commits.c["sha", "current_sha"]))
    rows = keyed_by_work(db, sa.select(*t.commits.c["id", "sha"]).select_from(t.commits).where(is_meant))
    return {key for _, key in db.execute(rows)}
