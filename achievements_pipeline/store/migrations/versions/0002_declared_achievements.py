"""Add, standalone, the tables of declared achievements. No existing row changes."""

import sqlalchemy as sa
from alembic import context, op

revision = "0002"
down_revision = "0001"

BIG_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _references(column: str, table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{table}.id"], deferrable=True, initially="DEFERRED")


def _create(name: str, *items: sa.schema.SchemaItem) -> None:
    op.create_table(name, sa.Column("id", BIG_ID, primary_key=True), *items, sqlite_autoincrement=True)


def upgrade() -> None:
    if context.config.attributes["is_site"]:
        return
    _create(
        "pipeline_declaration",
        sa.Column("slug", sa.Text(), nullable=False, unique=True),
        sa.Column("written", sa.Text(), nullable=False),
    )
    _create(
        "pipeline_rule_mark",
        sa.Column("achievement", sa.Text(), nullable=False),
        sa.Column("location", sa.Text(), nullable=False),
        sa.Column("digest", sa.String(length=64), nullable=False),
        sa.Column("is_whole", sa.Boolean(), nullable=False),
        sa.Column("error", sa.Text(), nullable=False),
        sa.UniqueConstraint("achievement", "location", name="pipeline_rule_mark_once"),
    )
    _create(
        "pipeline_work",
        sa.Column("achievement", sa.Text(), nullable=False),
        sa.Column("kind", sa.String(length=20), nullable=False),
        sa.Column("repository_id", BIG_ID),
        sa.Column("signature_id", BIG_ID, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("done_at", sa.DateTime(timezone=True)),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("link", sa.Text(), nullable=False),
        sa.Column("author_id", BIG_ID),
        _references("repository_id", "pipeline_repository"),
        _references("signature_id", "libraries_commitauthor"),
    )
    op.create_index("ix_pipeline_work_signature_id", "pipeline_work", ["signature_id"])
    op.create_index("pipeline_work_of_rule", "pipeline_work", ["achievement", "repository_id"])
