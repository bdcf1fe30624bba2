"""Alembic migrations. On the site they touch only the `pipeline_*` tables."""

from pathlib import Path

from achievements_pipeline.store.database import Database

VERSION_TABLE = "pipeline_alembic_version"

REVISIONS = ("0001", "0002", "0003", "0004", "0005", "0006", "0007", "0008", "0009", "0010")
"""Oldest first. Listed here so that opening a current database need not import Alembic."""

SCRIPTS = Path(__file__).parent


def upgrade(db: Database) -> None:
    """Apply the missing migrations, in the caller's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": db.connection, "is_site": not db.host.reads_inputs})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, "head")
