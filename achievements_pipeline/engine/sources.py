"""The registry of sources. An entry here gets its asset, its `--source` value and its place in the sweep.

A source's evidence is the one statement of what it supports: backfill, reconcile, explain and the pages
all read it. It uses only the columns that the site's tables and ours both have.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from achievements_pipeline.engine.catalogue import normal_slug
from achievements_pipeline.engine.reviews import fingerprint, review_month
from achievements_pipeline.errors import UsageError
from achievements_pipeline.store import tables as t
from achievements_pipeline.store.columns import now
from achievements_pipeline.store.database import Database, Select
from achievements_pipeline.text import did_you_mean, printable


class Evidence(NamedTuple):
    """A member did a piece of work. The key names the work, not its row, and may be given many times."""

    member_id: int
    key: str
    row_id: int
    date: date | None


Finder = Callable[[Database], Select | Iterable[Evidence]]


@dataclass(frozen=True)
class Source:
    """Where an achievement's automatic grants come from."""

    slug: str
    reads: tuple[str, ...]
    """The upstream assets that fill its tables."""
    points_at: str
    """The Django model of the evidence's row, as `app_label.model`."""
    description: str
    find: Finder

    @property
    def asset_name(self) -> str:
        """The key of the source's Dagster asset."""
        return self.slug.replace("-", "_")

    def evidence(self, db: Database) -> sa.FromClause:
        """Return the evidence as a table with the columns of `Evidence`, inactive members included."""
        found = self.find(db)
        if isinstance(found, sa.Select):
            named = zip(found.selected_columns, Evidence._fields, strict=True)
            return found.with_only_columns(*(column.label(name) for column, name in named)).subquery()
        kinds = (sa.Integer(), sa.Text(), sa.BigInteger(), sa.Date())
        return db.inline(dict(zip(Evidence._fields, kinds, strict=True)), list(found))


SOURCES: dict[str, Source] = {}


def source(slug: str, *, reads: tuple[str, ...], points_at: str) -> Callable[[Finder], Finder]:
    """Register a function that gives (member, key, row, date), as a select or as `Evidence`."""

    def register(find: Finder) -> Finder:
        SOURCES[slug] = Source(slug, reads, points_at, find.__doc__ or "", find)
        return find

    return register


def find_source(typed: str) -> Source:
    """Return the source that a person means."""
    if found := SOURCES.get(normal_slug(typed)):
        return found
    raise UsageError(
        f"There is no source {printable(typed)}{did_you_mean(typed, SOURCES)}; "
        f"choose from {', '.join(SOURCES)}."
    )


def chosen_sources(named: Iterable[str], left_out: Iterable[str] = ()) -> list[Source]:
    """Return the named sources or, when none is named, all but those that the settings leave out."""
    wanted = {find_source(slug).slug for slug in named} or SOURCES.keys() - {
        find_source(s).slug for s in left_out
    }
    return [entry for entry in SOURCES.values() if entry.slug in wanted]


# These are parts of another library. Other keys with a slash, such as numeric/odeint, are libraries.
SUB_LIBRARIES = tuple(
    f"{parent}/{part}"
    for parent, parts in {
        "algorithm": "minmax string",
        "bind": "mem_fn ref",
        "functional": "factory forward hash overloaded_function",
        "math": "common_factor octonion quaternion special_functions statistical_distributions",
        "utility": "call_traits compressed_pair enable_if identity_type in_place_factories operators "
        "ostream_string result_of string_ref string_view swap value_initialized",
    }.items()
    for part in parts.split()
)

_library_key = sa.func.coalesce(
    sa.func.nullif(t.libraries.c.key, ""),
    sa.literal("library-") + sa.cast(t.libraries.c.id, sa.Text),
    type_=sa.Text,
)
_is_library = _library_key.not_in(SUB_LIBRARIES)
_released_libraries = t.library_versions.join(t.libraries).join(t.versions)


@source("library-authoring", reads=("libraries", "authors"), points_at="libraries.library")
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


@source("library-maintenance", reads=("libraries", "authors"), points_at="libraries.library")
def library_maintenance(db: Database) -> Select:
    """One grant for each library that a member has maintained, in any version."""
    return (
        sa.select(t.version_maintainers.c.user_id, _library_key, t.libraries.c.id, t.versions.c.release_date)
        .select_from(_released_libraries.join(t.version_maintainers))
        .where(_is_library)
    )


@source("library-versioning", reads=("libraries", "authors"), points_at="libraries.libraryversion")
def library_versioning(db: Database) -> Select:
    """One grant for each release or beta of each library that a member is an author of."""
    key = _library_key + "@" + t.versions.c.name
    return (
        sa.select(t.version_authors.c.user_id, key, t.library_versions.c.id, t.versions.c.release_date)
        .select_from(_released_libraries.join(t.version_authors))
        .where(_is_library, t.versions.c.full_release | t.versions.c.beta)
    )


@source("code-commits", reads=("commits", "authors"), points_at="libraries.commit")
def code_commits(db: Database) -> Select:
    """One grant for each commit that a member authored or co-authored, merges included."""
    return sa.select(
        t.signatures.c.user_id, t.commits.c.sha, t.commits.c.id, t.commits.c.committed_at
    ).select_from(t.commits.join(t.signatures))


@source("documentation", reads=("commits", "authors"), points_at="libraries.commit")
def documentation(db: Database) -> Select:
    """One grant for each commit of a member's that changes documentation and is not a merge."""
    return (
        sa.select(t.signatures.c.user_id, t.commits.c.sha, t.commits.c.id, t.commits.c.committed_at)
        .select_from(t.commits.join(t.signatures))
        .where(t.commits.c.docs_files_changed > 0, ~t.commits.c.is_merge)
    )


@source("library-review", reads=("reviews",), points_at="versions.review")
def library_review(db: Database) -> Iterator[Evidence]:
    """One grant for each formal review that a member submitted, whatever its result."""
    submitted = (
        sa.select(t.signatures.c.user_id, *t.reviews.c["id", "submission", "submitter_raw", "review_dates"])
        .select_from(t.reviews.join(t.review_submitters).join(t.signatures))
        .where(t.signatures.c.user_id.is_not(None))
    )
    for member_id, review_id, submission, submitters, dates in db.execute(submitted):
        yield Evidence(member_id, fingerprint(submission, submitters, dates), review_id, review_month(dates))


@source("publisher", reads=("posts",), points_at="news.entry")
def publisher(db: Database) -> Select:
    """One grant for each post of a member's that is approved, published and not deleted."""
    post = t.posts.c
    return sa.select(post.author_id, post.slug, post.id, post.publish_at).where(
        post.moderator_id.is_not(None),
        post.approved_at <= now(),
        post.publish_at <= now(),
        post.deleted_at.is_(None),
    )
