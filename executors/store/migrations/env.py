"""Alembic's entry point. `database.open_migrated` passes the open connection in."""

from alembic import context

context.configure(**context.config.attributes)
context.run_migrations()
