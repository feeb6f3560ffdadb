"""Alembic's entry point. `migrate` supplies the connection and holds the transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
