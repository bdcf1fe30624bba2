"""Add, standalone, what lets a run pass over all that has not changed. No value changes."""

import sqlalchemy as sa
from alembic import context, op

revision = "0007"
down_revision = "0006"

# The columns on which evidence, grants and ranks depend. Where none is named, all do.
_WATCHED = {
    "users_user": ("is_active",),
    "libraries_commitauthor": ("user_id",),
    "versions_version": ("name", "release_date", "beta", "full_release", "made_at"),
    **dict.fromkeys(("libraries_commit", "pipeline_former_commit", "pipeline_work", "pipeline_copy"), ()),
    **dict.fromkeys(
        ("pipeline_caption", "pipeline_pin", "libraries_library", "libraries_libraryversion"), ()
    ),
    **dict.fromkeys(("libraries_library_authors", "libraries_libraryversion_authors"), ()),
    **dict.fromkeys(
        ("libraries_libraryversion_maintainers", "badges_userachievement", "badges_userbadge"), ()
    ),
}


def upgrade() -> None:
    if context.config.attributes["is_site"]:
        return
    big_id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    revisions = op.create_table(
        "pipeline_revision",
        sa.Column("id", big_id, primary_key=True),
        sa.Column("name", sa.Text(), nullable=False, unique=True),
        sa.Column("edits", sa.BigInteger(), nullable=False),
        sa.Column("seen", sa.BigInteger(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "pipeline_memo",
        sa.Column("id", big_id, primary_key=True),
        sa.Column("name", sa.Text(), nullable=False, unique=True),
        sa.Column("kept", sa.Text(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_pipeline_tally_position", "pipeline_tally", ["position"])
    op.create_index("pipeline_commit_at", "libraries_commit", ["committed_at"])
    op.create_index("pipeline_work_of_kind", "pipeline_work", ["kind", "achievement", "signature_id"])
    for name, table, column, condition in (
        ("pipeline_commit_rewritten", "libraries_commit", "current_sha", "current_sha IS NOT NULL"),
        ("pipeline_caption_rewritten", "pipeline_caption", "current_sha", "current_sha IS NOT NULL"),
        ("pipeline_commit_picked", "libraries_commit", "picked_from", "picked_from IS NOT NULL"),
        ("pipeline_grant_by_hand", "badges_userachievement", "achievement_id", "source_type = 'manual'"),
        (
            "pipeline_grant_invalid",
            "badges_userachievement",
            "achievement_id",
            "is_valid = 0" if op.get_bind().dialect.name == "sqlite" else "NOT is_valid",
        ),
    ):
        op.create_index(
            name, table, [column], sqlite_where=sa.text(condition), postgresql_where=sa.text(condition)
        )
    if op.get_bind().dialect.name != "sqlite":
        return
    op.bulk_insert(revisions, [{"name": table, "edits": 0, "seen": 0} for table in _WATCHED])
    for table, columns in _WATCHED.items():
        count = f"UPDATE pipeline_revision SET edits = edits + 1 WHERE name = '{table}' AND seen >= old.id"
        differs = " OR ".join(f"old.{column} IS NOT new.{column}" for column in columns) or "1"
        op.execute(f"CREATE TRIGGER {table}_edited AFTER UPDATE ON {table} WHEN {differs} BEGIN {count}; END")
        op.execute(f"CREATE TRIGGER {table}_deleted AFTER DELETE ON {table} BEGIN {count}; END")
