"""Imports formal reviews from a CSV file."""

from collections.abc import Iterable
from pathlib import Path

import sqlalchemy as sa

from achievements_pipeline.csvfile import read_csv
from achievements_pipeline.names import Identity
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database
from achievements_pipeline.upstream.identity.links import refresh_links
from achievements_pipeline.upstream.identity.parsing import parse_people
from achievements_pipeline.upstream.identity.resolving import resolve_members
from achievements_pipeline.upstream.identity.signatures import UPSTREAM_LOCK, Signatures

_REQUIRED = {
    "submission": ("library", "title"),
    "submitters": ("submitter", "submitter(s)"),
    "review_dates": ("review date", "dates", "date"),
}
_OPTIONAL = {"result": ("results", "outcome")}


def submitters_text(written: str, signatures: Signatures) -> str:
    """Return the submitters as written or, if one of them was erased, the names of the others."""
    people = parse_people(written)
    kept = [person for person in people if not signatures.is_erased(person)]
    return written if kept == people else " and ".join(person.name for person in kept)


def import_reviews(db: Database, path: Path, settings: Settings) -> list[str]:
    """Make the stored reviews from this file equal to it, all or nothing, and return the warnings."""
    held = [
        record
        for record in read_csv(path, _REQUIRED, _OPTIONAL)
        if parse_people(record["submitters"]) and record.cells.get("result") != ""
    ]
    its_own = t.reviews.c.file == str(path)
    if not held:
        before = db.count(t.reviews, its_own)
        return [f"{path} has no finished review with a submitter; the {before:,} from before stay."]

    with db.lock(UPSTREAM_LOCK), db.transaction():
        signatures = Signatures(db, settings)
        due = {
            (record.required("submission"), submitters, record["review_dates"]): parse_people(
                record["submitters"]
            )
            for record in held
            if (submitters := submitters_text(record["submitters"], signatures))
        }
        columns = ("submission", "submitter_raw", "review_dates")
        rows = db.execute(sa.select(*t.reviews.c["id", *columns]).where(its_own))
        stored = {tuple(review): review_id for review_id, *review in rows}
        gone = [review_id for review, review_id in stored.items() if review not in due]
        if new := [review for review in due if review not in stored]:
            insert = db.insert_rows(t.reviews, columns, new, file=str(path))
            added = db.execute(insert.returning(*t.reviews.c["id", *columns])).all()
            _add_submitters(db, signatures, [(review_id, due[tuple(review)]) for review_id, *review in added])
            resolve_members(db, settings)
            refresh_links(db)
        delete_reviews(db, gone)
    return []


def _add_submitters(db: Database, signatures: Signatures, reviews: list[tuple[int, list[Identity]]]) -> None:
    ids = signatures.add((person for _, people in reviews for person in people), "csv")
    rows = [(review_id, ids[person]) for review_id, people in reviews for person in people if person in ids]
    db.execute(db.insert_rows(t.review_submitters, ("review_id", "commitauthor_id"), rows))


def delete_reviews(db: Database, ids: Iterable[int]) -> None:
    """Delete reviews with their submitters. Their grants wait for a reconcile."""
    if doomed := list(ids):
        db.execute(t.review_submitters.delete().where(db.among(t.review_submitters.c.review_id, doomed)))
        db.execute(t.reviews.delete().where(db.among(t.reviews.c.id, doomed)))


def forget_reviews(db: Database, file: str) -> None:
    """Drop the reviews that came from a file."""
    delete_reviews(db, db.execute(sa.select(t.reviews.c.id).where(t.reviews.c.file == file)).scalars())
