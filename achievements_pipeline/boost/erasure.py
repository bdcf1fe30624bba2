"""Takes an erased member out of formal reviews, and out of the keys that are made of them."""

import sqlalchemy as sa

from achievements_pipeline.boost.review_keys import fingerprint, other_letters
from achievements_pipeline.boost.reviews import delete_reviews, submitters_text
from achievements_pipeline.decisions.grants.transfer import change_key
from achievements_pipeline.readers.identity.erased import Erased
from achievements_pipeline.readers.identity.signatures import Signatures
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.database import Database, Select


def reviews_by(db: Database, signatures: Select) -> set[int]:
    """List the reviews that these signatures submitted."""
    row = t.review_submitters.c
    return set(db.execute(sa.select(row.review_id).where(row.commitauthor_id.in_(signatures))).scalars())


def take_name_out_of_reviews(db: Database, review_ids: set[int], signatures: Signatures) -> None:
    """A shared review names its submitters, and so does the key of each of their grants."""
    for review in db.execute(sa.select(t.reviews).where(db.among(t.reviews.c.id, review_ids))).all():
        others = submitters_text(review.submitter_raw, signatures)
        if not others:
            delete_reviews(db, [review.id])
            continue
        db.execute(t.reviews.update().where(t.reviews.c.id == review.id).values(submitter_raw=others))
        old, new = (
            fingerprint(review.submission, by, review.review_dates) for by in (review.submitter_raw, others)
        )
        for mark in {"", other_letters(review.submission, review.review_dates)}:
            change_key(db, old + mark, new + mark)


def scrub_reviews(db: Database, erased: Erased) -> None:
    """Make the titles and dates of others' reviews what they would be if they were read now."""
    for review in db.execute(sa.select(t.reviews)).all():
        was = (review.submission, review.review_dates)
        if (now := (erased.text(was[0]), erased.text(was[1]))) != was:
            db.execute(db.update_rows(t.reviews, ("submission", "review_dates"), [(review.id, *now)]))
            old, new = (fingerprint(title, review.submitter_raw, dates) for title, dates in (was, now))
            change_key(db, old + other_letters(*was), new + other_letters(*now))
            change_key(db, old, new)
