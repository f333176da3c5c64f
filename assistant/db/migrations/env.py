"""Alembic's entry point. `database.migrate` passes the open connection in."""

from alembic import context

context.configure(**context.config.attributes)
context.run_migrations()
