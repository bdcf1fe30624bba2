"""Add, standalone, what lists and forges need. No value changes."""

import sqlalchemy as sa
from alembic import context, op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    if context.config.attributes["is_site"]:
        return
    op.add_column("libraries_commitauthor", sa.Column("aliases", sa.Text()))
    op.add_column("pipeline_work", sa.Column("place", sa.Text()))
    op.add_column("pipeline_work", sa.Column("labels", sa.Text()))
    has_place = sa.text("place IS NOT NULL")
    op.create_index(
        "pipeline_work_in_place", "pipeline_work", ["key"], sqlite_where=has_place, postgresql_where=has_place
    )
    op.create_table(
        "pipeline_place",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("kind", sa.String(length=20), nullable=False),
        sa.Column("location", sa.Text(), nullable=False),
        sa.Column("is_default", sa.Boolean(), nullable=False),
        sa.Column("is_whole", sa.Boolean(), nullable=False),
        sa.Column("error", sa.Text(), nullable=False),
        sa.Column("bookmarks", sa.Text(), nullable=False),
        sa.UniqueConstraint("kind", "location", name="pipeline_place_once"),
        sqlite_autoincrement=True,
    )
