"""The one shape in which every reader hands over the work that a declared rule has found."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from achievements_pipeline.names import Identity
from achievements_pipeline.readers.identity.erased import Erased
from achievements_pipeline.readers.identity.signatures import UPSTREAM_LOCK, Signatures
from achievements_pipeline.rules.declared.kinds import KINDS
from achievements_pipeline.rules.declared.rule import COMMIT_KINDS, FORGE_KINDS
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.contributions import has_label, of_kind, remove_contributions, stored_labels
from achievements_pipeline.store.database import Database
from achievements_pipeline.text import without_secrets

_COLUMNS = ("signature_id", "key", "done_at", "title", "link", "author_id", "labels")


class Work(NamedTuple):
    """Someone did a piece of work."""

    who: Identity
    key: str
    """Names the work, in every reading of it."""
    date: datetime | None
    title: str = ""
    link: str = ""
    author: Identity | None = None
    """Whose work is judged, as by a review. They earn nothing by judging it themselves."""
    labels: tuple[str, ...] = ()


def _fit_to_store(work: Work, kind: str, erased: Erased) -> Work:
    """Take tokens and erased people out of someone's work. A tag stays as it is: it is the release's key."""
    if kind == "owners":  # its pattern comes as it was typed
        work = work._replace(key=without_secrets(work.key), title=without_secrets(work.title))
    if not erased.digests or kind == "tags":
        return work
    return work._replace(
        key=erased.text(work.key) if kind == "owners" else work.key,
        title=erased.text(work.title),
        labels=tuple(map(erased.label, work.labels)) if kind in FORGE_KINDS else work.labels,
    )


def replace_work(
    db: Database,
    kind: str,
    found: Iterable[Work],
    ids: Mapping[Identity, int],
    replacing: sa.ColumnElement[bool] | None,
    **shared: Any,
) -> None:
    """Store this work in place of the contributions of its kind that `replacing` selects, if any.

    `ids` gives the signatures. Someone who has none was erased, and their work is left out.
    """
    labels, erased, row = cache(stored_labels), Erased.load(db), t.contributions.c
    due = dict.fromkeys(
        (ids[work.who], *work[1:5], work.author and ids.get(work.author), labels(work.labels))
        for work in (_fit_to_store(each, kind, erased) for each in found)
        if work.who in ids
    )
    own = sa.select(*row["id", *_COLUMNS]).where(of_kind(kind))
    stored = {} if replacing is None else {(*values,): n for n, *values in db.execute(own.where(replacing))}
    if gone := [n for values, n in stored.items() if values not in due]:
        remove_contributions(db, db.among(row.id, gone))
    if new := [values for values in due if values not in stored]:
        db.execute(db.insert_rows(t.contributions, _COLUMNS, new, kind=kind, **shared))


def store_work(
    db: Database,
    slug: str,
    kind: str,
    found: Iterable[Work],
    ids: Mapping[Identity, int],
    *,
    keys: Collection[str] | None = None,
    repository_id: int | None = None,
) -> None:
    """Make an achievement's work from one repository, or from none, this. `keys` spares all other work."""
    row = t.contributions.c
    drop_other_kinds(db, slug, kind)
    its_own = has_label(slug) & (row.repository_id == repository_id) & db.among(row.key, keys)
    labelled = (work._replace(labels=(slug,)) for work in found)
    replace_work(db, kind, labelled, ids, its_own, repository_id=repository_id)


def drop_other_kinds(db: Database, slug: str, *kinds: str) -> None:
    """Remove what was read for an achievement alone, while it had another `from`."""
    others = KINDS.keys() - {*kinds, *COMMIT_KINDS}
    remove_contributions(db, of_kind(*sorted(others)), t.contributions.c.location.is_(None), has_label(slug))


def store_all(
    db: Database, settings: Settings, slug: str, kind: str, found: Sequence[Work], signed_in: str
) -> None:
    """Make this all of an achievement's work, whole or not at all."""
    with db.lock(UPSTREAM_LOCK), db.transaction():
        store_work(
            db,
            slug,
            kind,
            found,
            Signatures(db, settings).add((work.who for work in found), signed_in),
        )
