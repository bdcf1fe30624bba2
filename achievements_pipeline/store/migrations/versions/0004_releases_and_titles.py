"""Add, standalone, each commit's title and release. No value changes: the next release fills these in."""

import sqlalchemy as sa
from alembic import context, op

revision = "0004"
down_revision = "0003"

BIG_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _create(name: str, *items: sa.schema.SchemaItem) -> None:
    op.create_table(name, sa.Column("id", BIG_ID, primary_key=True), *items, sqlite_autoincrement=True)


def _of_a_repository() -> tuple[sa.schema.SchemaItem, ...]:
    return (
        sa.Column("repository_id", BIG_ID, nullable=False),
        sa.ForeignKeyConstraint(
            ["repository_id"], ["pipeline_repository.id"], deferrable=True, initially="DEFERRED"
        ),
    )


def upgrade() -> None:
    if context.config.attributes["is_site"]:
        return
    op.add_column("pipeline_repository", sa.Column("remote", sa.Text()))
    op.add_column("pipeline_repository", sa.Column("walked", sa.Text()))
    op.add_column("versions_version", sa.Column("made_at", sa.DateTime(timezone=True)))
    _create(
        "pipeline_pin",
        *_of_a_repository(),
        sa.Column("version_id", BIG_ID, nullable=False),
        sa.Column("sha", sa.String(length=64), nullable=False),
    )
    _create(
        "pipeline_caption",
        *_of_a_repository(),
        sa.Column("key", sa.String(length=64), nullable=False),
        sa.Column("current_sha", sa.String(length=64)),
        sa.Column("done_at", sa.DateTime(timezone=True)),
        sa.Column("version_id", BIG_ID),
        sa.Column("title", sa.Text(), nullable=False),
    )
    op.create_index("pipeline_caption_of", "pipeline_caption", ["key"])
    op.create_index("pipeline_caption_in", "pipeline_caption", ["version_id", "repository_id"])
    _create(
        "pipeline_tally",
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("achievement_id", sa.BigInteger(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("day", sa.Date()),
        sa.Column("is_apart", sa.Integer(), nullable=False),
        sa.Column("grants", sa.Integer(), nullable=False),
    )
    op.create_index("ix_pipeline_tally_user_id", "pipeline_tally", ["user_id"])
    _create("pipeline_tallied", sa.Column("digest", sa.String(length=64), nullable=False))
