"""What reviewers chose to do with a redline's edits, and the redlines that were sent."""

from jurat.infra.migrations import execute, isolate

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    execute("""
        CREATE TABLE redline_choices (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            matter_id uuid NOT NULL,
            document_id uuid NOT NULL,
            -- A digest of the item, the clause's words and our side. It outlives findings and versions.
            key text NOT NULL,
            -- The version whose words the choice or the draft last repeated. A renamed file outlives it.
            version_id uuid NOT NULL,
            choice text,
            draft text,
            PRIMARY KEY (tenant_id, matter_id, document_id, key),
            FOREIGN KEY (tenant_id, matter_id) REFERENCES matters ON DELETE CASCADE
        );
        CREATE TABLE redline_deliveries (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            id uuid NOT NULL,
            matter_id uuid NOT NULL,
            document text NOT NULL,
            request text NOT NULL,
            author text NOT NULL,
            run_id uuid,
            created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
            PRIMARY KEY (tenant_id, id),
            FOREIGN KEY (tenant_id, matter_id) REFERENCES matters ON DELETE CASCADE
        );
        CREATE INDEX ON redline_deliveries (matter_id, document);
    """)
    isolate(["redline_choices"])
    isolate(["redline_deliveries"], rights="SELECT, INSERT, UPDATE (run_id)")
