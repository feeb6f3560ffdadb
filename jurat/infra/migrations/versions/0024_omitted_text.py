"""The struck and hidden spans of each text, and which files have hidden text."""

from jurat.infra.migrations import execute

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    execute("""
        -- Each span is [kind, start, end].
        ALTER TABLE texts ADD omitted jsonb NOT NULL DEFAULT '[]';
        ALTER TABLE preparations ADD has_hidden_text boolean NOT NULL DEFAULT false;
    """)
