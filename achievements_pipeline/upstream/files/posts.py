"""Imports posts from a CSV file. A post in the file is approved, and counts from its date."""

import hashlib
from datetime import datetime
from pathlib import Path

import sqlalchemy as sa

from achievements_pipeline.csvfile import read_csv
from achievements_pipeline.names import fold, is_nobody
from achievements_pipeline.settings import Settings
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import now
from achievements_pipeline.store.database import Database
from achievements_pipeline.text import first_few
from achievements_pipeline.upstream.files.dates import read_dates
from achievements_pipeline.upstream.identity.links import refresh_links
from achievements_pipeline.upstream.identity.parsing import parse_people
from achievements_pipeline.upstream.identity.resolving import resolve_members
from achievements_pipeline.upstream.identity.signatures import UPSTREAM_LOCK, Signatures

_REQUIRED = {
    "author": ("authors",),
    "title": ("headline",),
    "date": ("published", "published at", "publish date"),
}
_OPTIONAL = {"url": ("link",)}
_COLUMNS = ("slug", "title", "external_url", "publish_at", "signature_id")
_THE_FILE = 0
"""Stands for the moderator, whom the `publisher` source asks for and a file does not have."""


def _slug(title: str, published: datetime) -> str:
    # The checksum keeps apart titles that differ only in symbols, such as "C" and "C++".
    checksum = hashlib.sha256(title.casefold().encode()).hexdigest()[:6]
    return "-".join([f"{published:%Y-%m-%d}", *fold(title)[:60].split(), checksum])


def import_posts(db: Database, path: Path, settings: Settings) -> list[str]:
    """Make the stored posts from this file equal to it, all or nothing, and return the warnings."""
    records = read_csv(path, _REQUIRED, _OPTIONAL)
    its_own = t.posts.c.file == str(path)
    if not records:
        return [f"{path} has no posts; the {db.count(t.posts, its_own):,} from before stay."]
    dates = read_dates(records, "date", settings.date_order)
    authors = [parse_people(record.required("author")) for record in records]
    titles = [record.required("title") for record in records]
    urls = [record["url"] for record in records]

    with db.lock(UPSTREAM_LOCK), db.transaction():
        stored = db.execute(sa.select(*t.posts.c[_COLUMNS], its_own.label("is_own"))).all()
        # A post keeps its key, and so its grant, when its title or date is corrected and its URL is not.
        kept = {_slug(row.title, row.publish_at): row.slug for row in stored}
        slugs = [_slug(title, published) for title, published in zip(titles, dates, strict=True)]
        gone = kept.keys() - slugs
        renamed = {row.external_url: row.slug for row in stored if _slug(row.title, row.publish_at) in gone}
        ids = Signatures(db, settings).add((person for people in authors for person in people), "csv")
        due = {
            (kept.get(slug) or (url and renamed.get(url)) or slug, title, url, published, ids[person]): None
            for slug, title, url, published, people in zip(slugs, titles, urls, dates, authors, strict=True)
            for person in people
            if person in ids
        }
        if due.keys() != {row[:-1] for row in stored if row.is_own}:
            forget_posts(db, str(path))
            db.execute(
                db.insert_rows(
                    t.posts, _COLUMNS, list(due), file=str(path), moderator_id=_THE_FILE, approved_at=now()
                )
            )
            resolve_members(db, settings)
            refresh_links(db)
    lines = [str(r.line) for r, people in zip(records, authors, strict=True) if all(map(is_nobody, people))]
    return [f"{path}, line {first_few(lines)}: the author is no person, so no one earns."] if lines else []


def forget_posts(db: Database, file: str) -> None:
    """Drop the posts that came from a file."""
    db.execute(t.posts.delete().where(t.posts.c.file == file))
