"""Who reviews each contract of a matter, and people's comments on it."""

from jurat.infra.migrations import execute, isolate

revision = "0028"
down_revision = "0027"


def upgrade() -> None:
    execute("""
        -- Neither table refers to `documents`, since a renamed file outlives its document.
        CREATE TABLE assignments (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            matter_id uuid NOT NULL,
            document_id uuid NOT NULL,
            -- Null once it is cleared, so that the row does not fall back to a relative's reviewer.
            reviewer text,
            assigned_by text NOT NULL,
            assigned_at timestamptz NOT NULL,
            PRIMARY KEY (tenant_id, matter_id, document_id),
            FOREIGN KEY (tenant_id, matter_id) REFERENCES matters ON DELETE CASCADE
        );
        CREATE TABLE comments (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            id uuid NOT NULL,
            matter_id uuid NOT NULL,
            document_id uuid NOT NULL,
            -- With `document_id`, a cell of the grid, which outlives its findings.
            column_id text,
            -- The versions that it may quote.
            basis uuid[] NOT NULL,
            author text NOT NULL,
            -- Null once it is removed, so that a late retry does not bring it back.
            text text,
            created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
            edited_at timestamptz,
            PRIMARY KEY (tenant_id, id),
            FOREIGN KEY (tenant_id, matter_id) REFERENCES matters ON DELETE CASCADE
        );
        CREATE INDEX ON comments (matter_id, created_at);
    """)
    isolate(["assignments", "comments"])
