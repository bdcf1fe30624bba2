"""A small database shaped like the site's: no defaults, deferred keys, and ids and rows of its own."""

from datetime import UTC, date, datetime

import sqlalchemy as sa

from achievements_pipeline.store import tables as t

LONG_AGO = datetime(2020, 5, 1, tzinfo=UTC)
FAR_AHEAD = datetime(2999, 1, 1, tzinfo=UTC)
SLUGS = (
    *("publisher", "documentation", "code-commits", "library-review"),
    *("library-versioning", "library-maintenance", "library-authoring", "mailing-list"),
)
CONTENT_TYPES = {
    91: "news.entry",
    17: "libraries.commit",
    44: "versions.review",
    5: "libraries.library",
    63: "libraries.libraryversion",
}

ADA, BO, CY, INACTIVE = 11, 12, 13, 14
EXPECTED = {
    "code-commits": {(ADA, "a1"), (ADA, "a2"), (ADA, "merge"), (BO, "b1")},
    "documentation": {(ADA, "a2")},
    "library-authoring": {(ADA, "wick"), (BO, "library-2"), (CY, "library-3"), (BO, "numeric/odeint")},
    "library-maintenance": {(BO, "wick")},
    "library-versioning": {(ADA, "wick@v1"), (ADA, "wick@v2.beta")},
    "library-review": {(ADA, "wick|adavale|june32019")},
    "publisher": {(CY, "published")},
}
"""The (member, key) of every grant that the rows below support."""


def site_tables():
    """Django's tables: those that we read, without the columns that only our own databases have."""
    metadata = sa.MetaData()
    for table in t.metadata.sorted_tables:
        if table.name.startswith("pipeline_"):
            continue
        columns = [
            sa.Column(
                column.name,
                column.type,
                *(
                    sa.ForeignKey(key.target_fullname, deferrable=True, initially="DEFERRED")
                    for key in column.foreign_keys
                ),
                primary_key=column.primary_key,
                nullable=column.nullable,
            )
            for column in table.c
            if not column.info.get("standalone")
        ]
        sa.Table(table.name, metadata, *columns)
    sa.Table("django_migrations", metadata, sa.Column("id", sa.Integer, primary_key=True))
    return metadata


INDEXES = (
    "CREATE UNIQUE INDEX site_dedup ON badges_userachievement (user_id, achievement_id, dedup_info)"
    " WHERE dedup_info IS NOT NULL AND source_type = 'automatic'",
    "CREATE UNIQUE INDEX site_award ON badges_userbadge (badge_id, user_id, tier_id)",
    "CREATE UNIQUE INDEX site_tier ON badges_badgetier (badge_id, rank) WHERE is_active",
)


def _post(slug, **unusual):
    usual = {"title": slug, "external_url": "", "publish_at": LONG_AGO, "author_id": CY, "moderator_id": ADA}
    return {"slug": slug, "approved_at": LONG_AGO, "deleted_at": None} | usual | unusual


ROWS = {
    "django_content_type": (
        "id app_label model",
        [(n, *name.split(".")) for n, name in CONTENT_TYPES.items()],
    ),
    "users_user": (
        "id email display_name is_active hide_badges",
        [
            (ADA, "Ada@x.test", "Ada Vale", True, False),
            (BO, "bo@x.test", "Bo Lund", True, True),
            (CY, "cy@x.test", None, True, False),
            (INACTIVE, "di@x.test", "Di Moss", False, False),
        ],
    ),
    "badges_achievement": (
        "id slug name description created_at",
        [(n, s, s, "", LONG_AGO) for n, s in enumerate(SLUGS, 31)],
    ),
    "badges_badge": (
        "id label description achievement_id",
        [(n + 20, f"{s}_badge", "", n) for n, s in enumerate(SLUGS, 31)],
    ),
    "badges_badgetier": (
        "badge_id rank threshold is_active",
        [(n, rank, needs, True) for n in range(51, 59) for rank, needs in (("bronze", 1), ("silver", 3))],
    ),
    "libraries_commitauthor": (
        "id name user_id is_bot",
        [
            (1, "Ada Vale", ADA, False),
            (2, "build bot", BO, True),
            (3, "A. Vale", None, False),
            (4, "Di", INACTIVE, False),
        ],
    ),
    "libraries_commit": (
        "sha author_id committed_at is_merge docs_files_changed",
        [
            *[("a1", 1, LONG_AGO, False, 0)] * 2,
            ("a2", 1, LONG_AGO, False, 2),
            ("merge", 1, LONG_AGO, True, 1),
            ("b1", 2, LONG_AGO, False, 0),
            ("unlinked", 3, LONG_AGO, False, 1),
            ("inactive", 4, LONG_AGO, False, 1),
        ],
    ),
    "libraries_library": (
        "id name key",
        [
            (1, "Wick", "wick"),
            (2, "No key", None),
            (3, "Empty key", ""),
            (4, "Part", "utility/swap"),
            (5, "Odeint", "numeric/odeint"),
        ],
    ),
    "libraries_library_authors": (
        "library_id user_id",
        [(1, ADA), (1, INACTIVE), (2, BO), (3, CY), (4, ADA), (5, BO)],
    ),
    "versions_version": (
        "id name release_date beta full_release",
        [
            (1, "v1", date(2019, 8, 1), False, True),
            (2, "v2.beta", None, True, False),
            (3, "develop", None, False, False),
        ],
    ),
    "libraries_libraryversion": ("id library_id version_id", [(1, 1, 1), (2, 1, 2), (3, 1, 3), (4, 4, 1)]),
    "libraries_libraryversion_authors": ("libraryversion_id user_id", [(n, ADA) for n in (1, 2, 3, 4)]),
    "libraries_libraryversion_maintainers": ("libraryversion_id user_id", [(1, BO), (3, BO), (4, BO)]),
    "versions_review": (
        "id submission submitter_raw review_dates",
        [(1, "Wick", "Ada Vale", "June 3, 2019"), (2, "wick", "Ada Valé", "June 3 2019")],
    ),
    "versions_review_submitters": ("review_id commitauthor_id", [(1, 1), (2, 1), (1, 3)]),
}
POSTS = [
    _post("published"),
    _post("unmoderated", moderator_id=None),
    _post("unapproved", approved_at=None),
    _post("scheduled", publish_at=FAR_AHEAD),
    _post("deleted", deleted_at=LONG_AGO),
]


def create_site(url):
    """Fill an empty PostgreSQL database."""
    metadata = site_tables()
    with sa.create_engine(url, poolclass=sa.NullPool).begin() as connection:
        metadata.create_all(connection)
        for statement in INDEXES:
            connection.exec_driver_sql(statement)
        for name, (columns, rows) in ROWS.items():
            connection.execute(
                metadata.tables[name].insert(), [dict(zip(columns.split(), row, strict=True)) for row in rows]
            )
        connection.execute(metadata.tables["news_entry"].insert(), POSTS)
