"""Add jobs and their steps, what an undo needs, and a mark on shallow clones. No value changes."""

import sqlalchemy as sa
from alembic import context, op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    big_id, moment = sa.BigInteger().with_variant(sa.Integer(), "sqlite"), sa.DateTime(timezone=True)
    op.add_column("pipeline_run_change", sa.Column("granted_at", moment))
    op.add_column("pipeline_run", sa.Column("undone_by", sa.BigInteger()))
    op.create_table(
        "pipeline_job",
        sa.Column("id", big_id, primary_key=True),
        sa.Column("dagster_run_id", sa.String(length=64), nullable=False, unique=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("trigger", sa.String(length=20), nullable=False),
        sa.Column("started_by", sa.String(length=20), nullable=False),
        sa.Column("actor", sa.Text(), nullable=False),
        sa.Column("started_at", moment, nullable=False),
        sa.Column("awaits", sa.Text(), nullable=False),
        sa.Column("known", sa.Text(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "pipeline_step",
        sa.Column("id", big_id, primary_key=True),
        sa.Column("job_id", sa.BigInteger(), nullable=False, index=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("process", sa.Text(), nullable=False),
        sa.Column("finished_at", moment),
        sa.Column("error", sa.Text(), nullable=False),
        sa.Column("warnings", sa.Text(), nullable=False),
        sqlite_autoincrement=True,
    )
    if not context.config.attributes["is_site"]:
        op.add_column("pipeline_repository", sa.Column("is_shallow", sa.Boolean()))
