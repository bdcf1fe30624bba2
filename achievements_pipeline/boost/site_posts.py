"""The site's posts. One may be in `news_entry`, in Wagtail or in both, and may have been granted by hand."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date

import sqlalchemy as sa

from achievements_pipeline.engine.sources.evidence import Evidence
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import Moment, now
from achievements_pipeline.store.database import Database, Row

_POST_PAGES = sa.table("pages_postpage", sa.column("page_ptr_id", sa.Integer))
_PAGES = sa.table(
    "wagtailcore_page",
    *(sa.column(name, sa.Integer) for name in ("id", "owner_id")),
    *(sa.column(name, sa.Text) for name in ("slug", "title")),
    sa.column("live", sa.Boolean),
    sa.column("first_published_at", Moment),
)
# The site's conversion keeps an entry's title and time, but not its id or its slug. Editors may change each.
_LIKENESSES = (("title", "at"), ("slug",), ("at",), ("title",))


def site_posts(db: Database, is_published: sa.ColumnElement[bool]) -> Iterator[Evidence]:
    """Give each post once. A manual grant stands for its member's oldest earlier post that has no grant."""
    granted, by_hand = set[tuple[int, str]](), defaultdict[int, list[date]](list)
    grants = sa.select(*t.grants.c["user_id", "dedup_info", "created_at"], t.is_manual).join(t.achievements)
    for member_id, key, at, is_manual in db.execute(
        grants.where(t.achievements.c.slug == "publisher").order_by(t.grants.c.created_at)
    ):
        if is_manual:
            by_hand[member_id].append(at.date())
        else:
            granted.add((member_id, key))
    for post in sorted(_posts(db, is_published, granted), key=lambda p: (p.date or date.max, p.key)):
        days = [] if (post.member_id, post.key) in granted else by_hand[post.member_id]
        if day := next((each for each in days if post.date and post.date <= each), None):
            days.remove(day)
        else:
            yield post


def _posts(
    db: Database, is_published: sa.ColumnElement[bool], granted: Collection[tuple[int, str]]
) -> Iterator[Evidence]:
    """Yield the posts whose entry or page is published. Only an entry is a row that a grant can point at."""
    entry, page = t.posts.c, _PAGES.c
    entries = db.execute(
        sa.select(*entry["id", "author_id", "slug", "title"], entry.publish_at.label("at"))
        .add_columns(is_published.label("is_published"))
        .order_by(entry.id)
    ).all()
    of_posts = (
        sa.select(*page["id", "slug", "title"], page.owner_id.label("author_id"))
        .add_columns(page.first_published_at.label("at"), page.live.label("is_published"))
        .where(page.id == _POST_PAGES.c.page_ptr_id, page.owner_id.is_not(None))
        .order_by(page.id)
    )
    pages = db.execute(of_posts).all() if _POST_PAGES.name in db.column_names() else []

    entry_of = _entries_by_page(entries, pages)
    paired = {each.id for each in entry_of.values()}
    for post in entries:
        if post.is_published and post.id not in paired:
            yield Evidence(post.author_id, post.slug, post.id, post.at.date())
    for post in pages:
        old, is_out = entry_of.get(post.id), post.is_published and (post.at is None or post.at <= now())
        if is_out or (old and old.is_published):
            # A post keeps the key that it has earned under, also once its entry is gone.
            keys = [old.slug, f"page:{post.id}"] if old else [f"page:{post.id}", post.slug]
            is_free = old or all(each.slug != post.slug for each in entries)
            key = next((k for k in keys if is_free and (post.author_id, k) in granted), keys[0])
            at = (old or post).at
            yield Evidence(post.author_id, key, old.id if old else None, at.date() if at else None)


def _entries_by_page(entries: Sequence[Row], pages: Sequence[Row]) -> dict[int, Row]:
    """Match each page with at most one entry of its author's, the surest matches first."""
    found: dict[int, Row] = {}
    for likeness in _LIKENESSES:
        taken, columns = {each.id for each in found.values()}, ("author_id", *likeness)
        left = {tuple(getattr(each, c) for c in columns): each for each in entries if each.id not in taken}
        for page in pages:
            if page.id not in found and (entry := left.pop(tuple(getattr(page, c) for c in columns), None)):
                found[page.id] = entry
    return found
