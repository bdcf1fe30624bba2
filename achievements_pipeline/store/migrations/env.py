"""Alembic's entry point: migrates the connection that `upgrade` hands over."""

from alembic import context

from achievements_pipeline.store.migrations import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
