"""The struck and hidden spans of each text, which files have hidden text, and names in one form."""

from jurat.infra.migrations import execute

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    execute("""
        -- Each span is [kind, start, end].
        ALTER TABLE texts ADD omitted jsonb NOT NULL DEFAULT '[]';
        ALTER TABLE preparations ADD has_hidden_text boolean NOT NULL DEFAULT false,
            ADD has_omitted_text boolean NOT NULL DEFAULT false;
        -- A column, since row-level security keeps a query from using an index on the expression.
        ALTER TABLE documents ADD composed_name text COLLATE "C"
            GENERATED ALWAYS AS (normalize(name, NFC)) STORED;
        CREATE INDEX ON documents (collection_id, composed_name) WHERE deleted_at IS NULL;
    """)
