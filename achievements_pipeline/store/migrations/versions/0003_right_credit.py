"""Add, standalone, what ties a decision to an identity and a key to a commit. No existing value changes."""

import sqlalchemy as sa
from alembic import context, op

revision = "0003"
down_revision = "0002"

BIG_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _references(column: str, table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{table}.id"], deferrable=True, initially="DEFERRED")


def _create(name: str, *items: sa.schema.SchemaItem) -> None:
    op.create_table(name, sa.Column("id", BIG_ID, primary_key=True), *items, sqlite_autoincrement=True)


def upgrade() -> None:
    if context.config.attributes["is_site"]:
        return
    op.add_column("users_user", sa.Column("chosen_name", sa.Text()))
    op.add_column("pipeline_repository", sa.Column("read_by", sa.Integer()))
    op.add_column("pipeline_repository", sa.Column("moved_from", sa.Text()))
    op.add_column("libraries_commitauthor", sa.Column("tied_by", sa.String(length=20)))
    op.add_column("libraries_commitauthor", sa.Column("is_mailmapped", sa.Boolean()))
    op.add_column("libraries_commit", sa.Column("picked_from", sa.String(length=64)))
    op.add_column("libraries_commit", sa.Column("signed_off_as", sa.BigInteger()))
    _create(
        "pipeline_mailmap",
        sa.Column("repository_id", BIG_ID, nullable=False),
        *(
            sa.Column(name, sa.Text(), nullable=False)
            for name in ("used_name", "used_email", "name", "email")
        ),
        _references("repository_id", "pipeline_repository"),
    )
    _create(
        "pipeline_different",
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("other_id", sa.Integer(), nullable=False),
    )
    _create(
        "pipeline_former_commit",
        sa.Column("commit_id", sa.BigInteger(), nullable=False),
        sa.Column("sha", sa.String(length=64), nullable=False),
        sa.Column("current_sha", sa.String(length=64)),
        sa.Column("author_id", BIG_ID, nullable=False),
        sa.Column("repository_id", BIG_ID, nullable=False),
        sa.Column("committed_at", sa.DateTime(timezone=True)),
        sa.Column("subject_checksum", sa.BigInteger(), nullable=False),
        sa.Column("picked_from", sa.String(length=64)),
        _references("author_id", "libraries_commitauthor"),
        _references("repository_id", "pipeline_repository"),
    )
    _create(
        "pipeline_copy",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("original", sa.Text(), nullable=False),
        sa.Column("repository_id", BIG_ID),
        _references("repository_id", "pipeline_repository"),
    )
    op.create_index("pipeline_copy_of", "pipeline_copy", ["key"])
    # Until now only the journal knew of a merge.
    op.execute(
        "UPDATE libraries_commitauthor SET tied_by = 'merge' WHERE coalesce(user_id, former_user_id) IN "
        "(SELECT user_id FROM pipeline_member_event WHERE substr(note, 1, 11) = 'merged with')"
    )
