"""Let SQLite count a member's work from an index alone."""

from alembic import context, op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    """PostgreSQL limits the size of an index's row, and a key or a list of labels has no limit."""
    if not context.config.attributes["is_site"] and op.get_bind().dialect.name == "sqlite":
        columns = ["signature_id", "kind", "done_at", "key", "labels", "author_id"]
        columns += ["docs_files_changed", "is_merge"]
        op.drop_index("pipeline_contribution_by", "pipeline_contribution")
        op.create_index("pipeline_contribution_covering", "pipeline_contribution", columns)
