"""The built-in sources, which give the same grants on the site as its own engine does."""

from collections.abc import Callable, Iterator

import sqlalchemy as sa

from achievements_pipeline.boost.catalogue import SUB_LIBRARIES
from achievements_pipeline.boost.review_keys import fingerprint, other_letters, review_month
from achievements_pipeline.boost.site import Site
from achievements_pipeline.boost.site_posts import site_posts
from achievements_pipeline.engine.sources.evidence import Condition, Evidence, Source
from achievements_pipeline.engine.sources.matching import matching
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import now
from achievements_pipeline.store.contributions import of_kind
from achievements_pipeline.store.database import Database, Select

_NO_TEXT = sa.cast(sa.null(), sa.Text)
_library_key = sa.func.coalesce(
    sa.func.nullif(t.libraries.c.key, ""),
    sa.literal("library-") + sa.cast(t.libraries.c.id, sa.Text),
    type_=sa.Text,
)
_is_library = _library_key.not_in(SUB_LIBRARIES)
_released_libraries = t.library_versions.join(t.libraries).join(t.versions)


def library_authoring(db: Database) -> Select:
    """One grant for each library that a member is an author of."""
    authors = t.library_authors
    first_credit = (
        sa.select(
            t.library_versions.c.library_id,
            t.version_authors.c.user_id,
            sa.func.min(t.versions.c.release_date).label("date"),
        )
        .select_from(t.version_authors.join(t.library_versions).join(t.versions))
        .group_by(t.library_versions.c.library_id, t.version_authors.c.user_id)
        .subquery()
    )
    same_credit = (first_credit.c.library_id == authors.c.library_id) & (
        first_credit.c.user_id == authors.c.user_id
    )
    return (
        sa.select(authors.c.user_id, _library_key, t.libraries.c.id, first_credit.c.date)
        .select_from(authors.join(t.libraries).outerjoin(first_credit, same_credit))
        .where(_is_library)
    )


def library_maintenance(db: Database) -> Select:
    """One grant for each library that a member has maintained, in any version."""
    return (
        sa.select(t.version_maintainers.c.user_id, _library_key, t.libraries.c.id, t.versions.c.release_date)
        .select_from(_released_libraries.join(t.version_maintainers))
        .where(_is_library)
    )


def library_versioning(db: Database) -> Select:
    """One grant for each release or beta of each library that a member is an author of."""
    key = _library_key + "@" + t.versions.c.name
    return (
        sa.select(t.version_authors.c.user_id, key, t.library_versions.c.id, t.versions.c.release_date)
        .select_from(_released_libraries.join(t.version_authors))
        .where(_is_library, t.versions.c.full_release | t.versions.c.beta)
    )


def code_commits(db: Database, which: Condition) -> Select:
    """One grant for each commit that a member authored or co-authored, merges included."""
    return matching(db, which, of_kind("commits"), of_commits=True)


def documentation(db: Database, which: Condition) -> Select:
    """One grant for each commit, but no merge, that changes documentation outside the top-level README.md."""
    return code_commits(db, which).where(
        t.contributions.c.docs_files_changed > 0, ~t.contributions.c.is_merge
    )


def library_review(db: Database) -> Iterator[Evidence]:
    """One grant for each formal review that a member submitted, whatever its result."""
    submitted = (
        sa.select(t.signatures.c.user_id, *t.reviews.c["id", "submission", "submitter_raw", "review_dates"])
        .select_from(t.reviews.join(t.review_submitters).join(t.signatures))
        .where(t.signatures.c.user_id.is_not(None))
    )
    reviews = db.execute(submitted.order_by(t.reviews.c.id)).all()
    marks = (
        {}
        if isinstance(db.host, Site)
        else {r.id: other_letters(r.submission, r.review_dates) for r in reviews}
    )
    # A grant from before keys had that mark goes on standing for the first review that it fits.
    granted = (
        sa.select(t.grants.c.dedup_info).join(t.achievements).where(t.achievements.c.slug == "library-review")
    )
    held = set(db.execute(granted).scalars()) if any(marks.values()) else set()
    first: dict[str, str] = {}
    for member_id, review_id, submission, submitters, dates in sorted(
        reviews, key=lambda r: bool(marks.get(r.id))
    ):
        key, mark = fingerprint(submission, submitters, dates), marks.get(review_id, "")
        has_its_own = bool(mark) and key + mark in held
        is_as_granted = not has_its_own and first.setdefault(key, mark) == mark and key in held
        yield Evidence(member_id, key if is_as_granted else key + mark, review_id, review_month(dates))


def publisher(db: Database) -> Select | Iterator[Evidence]:
    """One grant for each post of a member's that is approved, published and not deleted."""
    post = t.posts.c
    is_published = sa.and_(
        post.moderator_id.is_not(None),
        post.approved_at <= now(),
        post.publish_at <= now(),
        post.deleted_at.is_(None),
    )
    if isinstance(db.host, Site):
        return site_posts(db, is_published)
    return sa.select(post.author_id, post.slug, post.id, post.publish_at).where(is_published)


def titled_rows(model: str) -> Select | None:
    """Select `id`, a title and a link from the table that a built-in source points at."""
    shipped = t.libraries.c.name + " in " + t.versions.c.name
    return {
        "libraries.library": sa.select(*t.libraries.c["id", "name"], _NO_TEXT),
        "libraries.libraryversion": sa.select(t.library_versions.c.id, shipped, _NO_TEXT).select_from(
            t.library_versions.join(t.libraries).join(t.versions)
        ),
        "versions.review": sa.select(*t.reviews.c["id", "submission"], _NO_TEXT),
        "news.entry": sa.select(*t.posts.c["id", "title", "external_url"]),
    }.get(model)


_LIBRARIES, _COMMITS = ("libraries", "authors"), ("commits", "authors")


def _of_commits(slug: str, contributions: Callable[[Database, Condition], Select]) -> Source:
    def find(db: Database, which: Condition | None = None) -> Select:
        rows = contributions(db, sa.true() if which is None else which)
        return rows.with_only_columns(*rows.selected_columns["member_id", "key", "id", "date"])

    description = contributions.__doc__ or ""
    return Source(
        slug, _COMMITS, "libraries.commit", description, find, contributions=contributions, find_among=find
    )


BUILT_IN = (
    Source.of("library-authoring", library_authoring, reads=_LIBRARIES, points_at="libraries.library"),
    Source.of("library-maintenance", library_maintenance, reads=_LIBRARIES, points_at="libraries.library"),
    Source.of(
        "library-versioning", library_versioning, reads=_LIBRARIES, points_at="libraries.libraryversion"
    ),
    _of_commits("code-commits", code_commits),
    _of_commits("documentation", documentation),
    Source.of("library-review", library_review, reads=("reviews",), points_at="versions.review"),
    Source.of("publisher", publisher, reads=("posts",), points_at="news.entry"),
)
