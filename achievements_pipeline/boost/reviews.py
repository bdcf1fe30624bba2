"""Imports formal reviews from a CSV file."""

from collections.abc import Container, Iterable, Sequence
from pathlib import Path

import sqlalchemy as sa

from achievements_pipeline.csvfile import Record, read_csv, read_each
from achievements_pipeline.names import Identity
from achievements_pipeline.readers.files.entries import warn_of_doubtful
from achievements_pipeline.readers.identity.cells import people_in, plain_cell
from achievements_pipeline.readers.identity.signatures import UPSTREAM_LOCK, Signatures
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.changes import note_changes
from achievements_pipeline.store.database import Database
from achievements_pipeline.text import without_secrets

_REQUIRED = {
    "submission": ("library", "title"),
    "submitters": ("submitter", "submitter(s)"),
    "review_dates": ("review date", "dates", "date"),
}
_COLUMNS = ("submission", "submitter_raw", "review_dates")
_OPTIONAL = {"result": ("results", "outcome")}


def submitters_text(written: str, signatures: Signatures) -> str:
    """Return the submitters as written or, if one of them was erased, the names of the others."""
    people = people_in(plain_cell(written))
    kept = [person for person in people if not signatures.is_erased(person)]
    return written if kept == people else " and ".join(person.name for person in kept)


def import_reviews(db: Database, path: Path, settings: Settings) -> list[str]:
    """Make the stored reviews from this file equal to it, all or nothing, and return the warnings."""
    warnings: list[str] = []
    records = read_csv(path, _REQUIRED, _OPTIONAL, encoding=settings.encoding, warn=warnings.append)
    held = [
        (record, people)
        for record in records
        if record.cells.get("result") != "" and (people := people_in(plain_cell(record.typed["submitters"])))
    ]
    its_own = t.reviews.c.file == str(path)
    if not held:
        before = db.count(t.reviews, its_own)
        return [f"{path} has no finished review with a submitter; the {before:,} from before stay."]
    read_each(held, lambda each: each[0].required("submission"))
    warn_of_doubtful([record for record, _ in held], "submitters", warnings.append)

    with db.lock(UPSTREAM_LOCK), db.transaction():
        signatures = Signatures(db, settings)
        ids = signatures.add((person for _, people in held for person in people), "csv")

        def title(cell: str) -> str:
            return signatures.erased.text(without_secrets(cell))

        due: dict[tuple[str, ...], set[int]] = {
            (
                title(record["submission"]),
                _as_stored(record, people, ids),
                title(record["review_dates"]),
            ): signed
            for record, people in held
            if (signed := {ids[person] for person in people if person in ids})
        }
        stored = _stored(db, its_own)
        gone = [review_id for review, (review_id, signed) in stored.items() if due.get(review) != signed]
        if new := [
            review for review, signed in due.items() if review not in stored or stored[review][1] != signed
        ]:
            insert = db.insert_rows(t.reviews, _COLUMNS, new, file=str(path))
            added = db.execute(insert.returning(*t.reviews.c["id", *_COLUMNS])).all()
            rows = [(review_id, n) for review_id, *review in added for n in sorted(due[tuple(review)])]
            db.execute(db.insert_rows(t.review_submitters, ("review_id", "commitauthor_id"), rows))
            note_changes(db, {n for _, n in rows})
        delete_reviews(db, gone)
    return warnings


def _as_stored(record: Record, people: Sequence[Identity], signed: Container[Identity]) -> str:
    """Return the submitters as they were written or, if one of them was erased, the names of the others."""
    kept = [person for person in people if person in signed]
    return (
        without_secrets(record["submitters"])
        if kept == people
        else " and ".join(person.name for person in kept)
    )


def _stored(db: Database, which: sa.ColumnElement[bool]) -> dict[tuple[str, ...], tuple[int, set[int]]]:
    """Return each review's id and its submitters' signatures."""
    rows = sa.select(
        t.reviews.c.id, t.review_submitters.c.commitauthor_id, *t.reviews.c[_COLUMNS]
    ).select_from(t.reviews.outerjoin(t.review_submitters))
    found: dict[tuple[str, ...], tuple[int, set[int]]] = {}
    for review_id, signature_id, *review in db.execute(rows.where(which)):
        found.setdefault(tuple(review), (review_id, set()))[1].add(signature_id)
    return found


def delete_reviews(db: Database, ids: Iterable[int]) -> None:
    """Delete reviews with their submitters. Their grants wait for a reconcile."""
    if doomed := list(ids):
        row = t.review_submitters.c
        signed = t.review_submitters.delete().where(db.among(row.review_id, doomed))
        note_changes(db, set(db.execute(signed.returning(row.commitauthor_id)).scalars()))
        db.execute(t.reviews.delete().where(db.among(t.reviews.c.id, doomed)))


def forget_reviews(db: Database, file: str) -> None:
    """Drop the reviews that came from a file."""
    delete_reviews(db, db.execute(sa.select(t.reviews.c.id).where(t.reviews.c.file == file)).scalars())
