"""Create the pipeline's tables and, standalone, the site's with the seeded catalogue."""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import context, op

revision = "0001"
down_revision = None

BIG_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
MOMENT = sa.DateTime(timezone=True)
RANKS = ("bronze", "silver", "gold", "platinum", "diamond")
CATALOGUE = (
    (
        "library-authoring",
        "Library Authoring",
        "library_author",
        (1, 2, 4, 7, 14),
        "Be an author of a library.",
    ),
    (
        "library-versioning",
        "Library Versioning",
        "version_author",
        (10, 27, 73, 197, 533),
        "Have a library of yours ship in a release.",
    ),
    (
        "code-commits",
        "Code Commits",
        "commits_master",
        (1, 12, 138, 1613, 18920),
        "Author or co-author a commit.",
    ),
    ("library-review", "Library Review", "reviewer", (1, 2, 3, 4, 5), "Submit a library for formal review."),
    (
        "library-maintenance",
        "Library Maintenance",
        "maintainer",
        (1, 2, 5, 10, 20),
        "Be a maintainer of a library.",
    ),
    (
        "documentation",
        "Documentation",
        "documenter",
        (1, 3, 7, 19, 50),
        "Make a commit that changes documentation.",
    ),
    (
        "mailing-list",
        "Mailing List Participation",
        "regular",
        (1, 3, 6, 15, 37),
        "Help on the mailing list, as recognised by a moderator.",
    ),
    ("publisher", "News Posts Published", "publisher", (1, 3, 7, 19, 50), "Publish a news post."),
)
CONTENT_TYPES = (
    ("libraries", "library"),
    ("libraries", "libraryversion"),
    ("libraries", "commit"),
    ("versions", "review"),
    ("news", "entry"),
)


def upgrade() -> None:
    _create_pipeline_tables()
    if not context.config.attributes["is_site"]:
        _create_standalone_tables()
        _seed_catalogue()


def _references(column: str, table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{table}.id"], deferrable=True, initially="DEFERRED")


def _insert(name: str, /, **values: object) -> object:
    columns = (sa.column(key, MOMENT if isinstance(v, datetime) else None) for key, v in values.items())
    table = sa.table(name, sa.column("id"), *columns)
    return op.get_bind().scalar(table.insert().values(values).returning(table.c.id))


def _seed_catalogue() -> None:
    for app_label, model in CONTENT_TYPES:
        _insert("django_content_type", app_label=app_label, model=model)
    for slug, name, label, thresholds, description in CATALOGUE:
        achievement = _insert(
            "badges_achievement", slug=slug, name=name, description=description, created_at=datetime.now(UTC)
        )
        badge = _insert("badges_badge", label=label, description=description, achievement_id=achievement)
        for rank, threshold in zip(RANKS, thresholds, strict=True):
            _insert("badges_badgetier", badge_id=badge, rank=rank, threshold=threshold, is_active=True)


def _create_pipeline_tables() -> None:
    op.create_table(
        "pipeline_badge_event",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("happened_at", MOMENT, nullable=False),
        sa.Column("kind", sa.String(length=20), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("tier_id", sa.BigInteger(), nullable=False),
        sa.Column("grant_count", sa.Integer(), nullable=False),
        sa.Column("threshold", sa.Integer(), nullable=False),
        sa.Column("run_id", sa.BigInteger()),
        sa.Column("dagster_run_id", sa.String(length=64), nullable=False),
        sa.Column("actor", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_pipeline_badge_event_user_id", "pipeline_badge_event", ["user_id"])
    op.create_table(
        "pipeline_grant_event",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("happened_at", MOMENT, nullable=False),
        sa.Column("kind", sa.String(length=20), nullable=False),
        sa.Column("grant_id", sa.BigInteger(), nullable=False),
        sa.Column("actor", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_pipeline_grant_event_grant_id", "pipeline_grant_event", ["grant_id"])
    op.create_table(
        "pipeline_pending",
        sa.Column("achievement_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("run_id", sa.BigInteger(), nullable=False),
        sa.Column("marked_at", MOMENT, nullable=False),
        sa.Column("left_to_sensor", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("achievement_id", "user_id"),
    )
    op.create_table(
        "pipeline_reading",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("happened_at", MOMENT, nullable=False),
        sa.Column("upstream", sa.String(length=64), nullable=False),
        sa.Column("dagster_run_id", sa.String(length=64), nullable=False),
        sa.Column("row_count", sa.BigInteger(), nullable=False),
        sa.Column("error", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_pipeline_reading_dagster_run_id", "pipeline_reading", ["dagster_run_id"])
    op.create_table(
        "pipeline_run",
        sa.Column("run_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("started_by", sa.String(length=20), nullable=False),
        sa.Column("actor", sa.Text(), nullable=False),
        sa.Column("dagster_run_id", sa.String(length=64), nullable=False),
        sa.Column("scope", sa.Text(), nullable=False),
        sa.Column("refusal", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("run_id"),
    )
    op.create_index("ix_pipeline_run_dagster_run_id", "pipeline_run", ["dagster_run_id"])
    op.create_table(
        "pipeline_run_change",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("run_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("added", sa.Integer(), nullable=False),
        sa.Column("removed", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_pipeline_run_change_run_id", "pipeline_run_change", ["run_id"])


def _create_standalone_tables() -> None:
    op.create_table(
        "pipeline_member_event",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("happened_at", MOMENT, nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("actor", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "badges_achievement",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("name", sa.String(length=255), nullable=False),
        sa.Column("slug", sa.String(length=255), nullable=False),
        sa.Column("description", sa.Text(), nullable=False),
        sa.Column("created_at", MOMENT, nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("slug"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "django_content_type",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("app_label", sa.String(length=100), nullable=False),
        sa.Column("model", sa.String(length=100), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "libraries_library",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("key", sa.Text()),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("key"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "pipeline_erased",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("digest", sa.String(length=64), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("digest"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "pipeline_repository",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("location", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("tips", sa.Text(), nullable=False),
        sa.Column("libraries_digest", sa.Text(), nullable=False),
        sa.Column("libraries_warnings", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("location"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "pipeline_resolution",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("digest", sa.String(length=64), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "users_user",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("email", sa.Text(), nullable=False),
        sa.Column("display_name", sa.Text()),
        sa.Column("is_active", sa.Boolean(), nullable=False),
        sa.Column("hide_badges", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "versions_review",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("submission", sa.Text(), nullable=False),
        sa.Column("submitter_raw", sa.Text(), nullable=False),
        sa.Column("review_dates", sa.Text(), nullable=False),
        sa.Column("file", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "badges_achievementsyncrun",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("source_slug", sa.String(length=255), nullable=False),
        sa.Column("mode", sa.String(length=20), nullable=False),
        sa.Column("trigger", sa.String(length=20), nullable=False),
        sa.Column("started_at", MOMENT, nullable=False),
        sa.Column("finished_at", MOMENT),
        sa.Column("added", sa.Integer(), nullable=False),
        sa.Column("removed", sa.Integer(), nullable=False),
        sa.Column("members_changed", sa.Integer(), nullable=False),
        sa.Column("refused", sa.Boolean(), nullable=False),
        sa.Column("error", sa.Text(), nullable=False),
        sa.Column("triggered_by_id", sa.Integer()),
        _references("triggered_by_id", "users_user"),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "badges_badge",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("label", sa.String(length=50), nullable=False),
        sa.Column("description", sa.Text(), nullable=False),
        sa.Column("achievement_id", BIG_ID, nullable=False),
        _references("achievement_id", "badges_achievement"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("label"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "badges_userachievement",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("created_at", MOMENT, nullable=False),
        sa.Column("is_valid", sa.Boolean(), nullable=False),
        sa.Column("invalidated_at", MOMENT),
        sa.Column("invalidation_notes", sa.Text(), nullable=False),
        sa.Column("source_type", sa.String(length=20), nullable=False),
        sa.Column("source_object_id", sa.BigInteger()),
        sa.Column("grant_notes", sa.Text(), nullable=False),
        sa.Column("achievement_id", BIG_ID, nullable=False),
        sa.Column("granted_by_id", sa.Integer()),
        sa.Column("invalidated_by_id", sa.Integer()),
        sa.Column("source_content_type_id", sa.Integer()),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("dedup_info", sa.Text()),
        _references("achievement_id", "badges_achievement"),
        _references("granted_by_id", "users_user"),
        _references("invalidated_by_id", "users_user"),
        _references("source_content_type_id", "django_content_type"),
        _references("user_id", "users_user"),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "badges_userachievement_counts", "badges_userachievement", ["achievement_id", "user_id", "is_valid"]
    )
    op.create_index(
        "unique_automatic_user_achievement_dedup",
        "badges_userachievement",
        ["user_id", "achievement_id", "dedup_info"],
        unique=True,
        sqlite_where=sa.text("dedup_info IS NOT NULL AND source_type = 'automatic'"),
        postgresql_where=sa.text("dedup_info IS NOT NULL AND source_type = 'automatic'"),
    )
    op.create_table(
        "libraries_commitauthor",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("user_id", sa.Integer()),
        sa.Column("is_bot", sa.Boolean(), nullable=False),
        sa.Column("email", sa.Text(), nullable=False),
        sa.Column("origin", sa.String(length=20), nullable=False),
        sa.Column("repository_id", BIG_ID),
        sa.Column("raw_name", sa.Text(), nullable=False),
        sa.Column("raw_email", sa.Text(), nullable=False),
        sa.Column("mapped_name", sa.Text(), nullable=False),
        sa.Column("mapped_email", sa.Text(), nullable=False),
        sa.Column("former_user_id", sa.Integer()),
        sa.Column("split_from_id", sa.Integer()),
        _references("repository_id", "pipeline_repository"),
        _references("user_id", "users_user"),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_libraries_commitauthor_repository_id", "libraries_commitauthor", ["repository_id"])
    op.create_index("ix_libraries_commitauthor_user_id", "libraries_commitauthor", ["user_id"])
    op.create_table(
        "libraries_library_authors",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("library_id", BIG_ID, nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        _references("library_id", "libraries_library"),
        _references("user_id", "users_user"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("library_id", "user_id", name="libraries_library_authors_once"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "news_entry",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("slug", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("external_url", sa.Text(), nullable=False),
        sa.Column("publish_at", MOMENT, nullable=False),
        sa.Column("author_id", sa.Integer()),
        sa.Column("moderator_id", sa.Integer()),
        sa.Column("approved_at", MOMENT),
        sa.Column("deleted_at", MOMENT),
        sa.Column("signature_id", BIG_ID),
        sa.Column("file", sa.Text(), nullable=False),
        _references("author_id", "users_user"),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "versions_version",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("release_date", sa.Date()),
        sa.Column("beta", sa.Boolean(), nullable=False),
        sa.Column("full_release", sa.Boolean(), nullable=False),
        sa.Column("repository_id", BIG_ID, nullable=False),
        _references("repository_id", "pipeline_repository"),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "badges_badgetier",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("rank", sa.String(length=20), nullable=False),
        sa.Column("threshold", sa.Integer(), nullable=False),
        sa.Column("is_active", sa.Boolean(), nullable=False),
        sa.Column("deactivated_at", MOMENT),
        sa.Column("badge_id", BIG_ID, nullable=False),
        sa.Column("deactivated_by_id", sa.Integer()),
        _references("badge_id", "badges_badge"),
        _references("deactivated_by_id", "users_user"),
        sa.CheckConstraint("threshold >= 0", name="badges_badgetier_threshold_check"),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "unique_active_badgetier_per_rank",
        "badges_badgetier",
        ["badge_id", "rank"],
        unique=True,
        sqlite_where=sa.text("is_active"),
        postgresql_where=sa.text("is_active"),
    )
    op.create_table(
        "libraries_commit",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("sha", sa.String(length=64), nullable=False),
        sa.Column("author_id", BIG_ID, nullable=False),
        sa.Column("committed_at", MOMENT),
        sa.Column("is_merge", sa.Boolean(), nullable=False),
        sa.Column("docs_files_changed", sa.Integer(), nullable=False),
        sa.Column("repository_id", BIG_ID, nullable=False),
        sa.Column("current_sha", sa.String(length=64)),
        sa.Column("is_coauthor", sa.Boolean(), nullable=False),
        sa.Column("subject_checksum", sa.BigInteger(), nullable=False),
        _references("author_id", "libraries_commitauthor"),
        _references("repository_id", "pipeline_repository"),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_libraries_commit_author_id", "libraries_commit", ["author_id"])
    op.create_index("ix_libraries_commit_repository_id", "libraries_commit", ["repository_id"])
    op.create_table(
        "libraries_libraryversion",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("library_id", BIG_ID, nullable=False),
        sa.Column("version_id", BIG_ID, nullable=False),
        sa.Column("repository_id", BIG_ID, nullable=False),
        sa.Column("stands_in", sa.Boolean(), nullable=False),
        _references("library_id", "libraries_library"),
        _references("repository_id", "pipeline_repository"),
        _references("version_id", "versions_version"),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_libraries_libraryversion_version_id", "libraries_libraryversion", ["version_id"])
    op.create_table(
        "versions_review_submitters",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("review_id", BIG_ID, nullable=False),
        sa.Column("commitauthor_id", BIG_ID, nullable=False),
        _references("commitauthor_id", "libraries_commitauthor"),
        _references("review_id", "versions_review"),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_versions_review_submitters_review_id", "versions_review_submitters", ["review_id"])
    op.create_table(
        "badges_userbadge",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("awarded_at", MOMENT, nullable=False),
        sa.Column("revoked_at", MOMENT),
        sa.Column("revocation_notes", sa.Text(), nullable=False),
        sa.Column("revocation_source", sa.String(length=20), nullable=False),
        sa.Column("count_at_revocation", sa.Integer()),
        sa.Column("badge_id", BIG_ID, nullable=False),
        sa.Column("revoked_by_id", sa.Integer()),
        sa.Column("tier_id", BIG_ID, nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        _references("badge_id", "badges_badge"),
        _references("revoked_by_id", "users_user"),
        _references("tier_id", "badges_badgetier"),
        _references("user_id", "users_user"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("badge_id", "user_id", "tier_id", name="unique_user_badge_tier"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_badges_userbadge_user_id", "badges_userbadge", ["user_id"])
    op.create_table(
        "libraries_libraryversion_authors",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("libraryversion_id", BIG_ID, nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        _references("libraryversion_id", "libraries_libraryversion"),
        _references("user_id", "users_user"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("libraryversion_id", "user_id", name="libraries_libraryversion_authors_once"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "libraries_libraryversion_maintainers",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("libraryversion_id", BIG_ID, nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        _references("libraryversion_id", "libraries_libraryversion"),
        _references("user_id", "users_user"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("libraryversion_id", "user_id", name="libraries_libraryversion_maintainers_once"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "pipeline_credit",
        sa.Column("id", BIG_ID, nullable=False),
        sa.Column("libraryversion_id", BIG_ID, nullable=False),
        sa.Column("signature_id", BIG_ID, nullable=False),
        sa.Column("role", sa.String(length=20), nullable=False),
        _references("libraryversion_id", "libraries_libraryversion"),
        _references("signature_id", "libraries_commitauthor"),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_pipeline_credit_libraryversion_id", "pipeline_credit", ["libraryversion_id"])
