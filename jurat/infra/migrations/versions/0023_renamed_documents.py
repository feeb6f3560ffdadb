"""Lets corrections and decided links outlive a deleted document, whose bytes may return under a new name."""

from jurat.infra.migrations import execute, isolate

revision = "0023"
down_revision = "0022"

_TABLES = ("documents", "registers", "term_corrections")


def upgrade() -> None:
    # Row-level security would hide every row from an owner who is no superuser.
    for table in _TABLES:
        execute(f"ALTER TABLE {table} NO FORCE ROW LEVEL SECURITY")
    execute("""
        CREATE TABLE former_versions (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            version_id uuid NOT NULL,
            document_id uuid NOT NULL,
            collection_id uuid NOT NULL,
            sha256 text NOT NULL,
            -- The last document that the file has been. It may be this one, and may be deleted too.
            heir_id uuid NOT NULL,
            -- The hash of the upload that will take a deleted heir's place.
            awaits text,
            PRIMARY KEY (version_id, tenant_id),
            FOREIGN KEY (tenant_id, collection_id) REFERENCES collections ON DELETE CASCADE
        );
        CREATE INDEX ON former_versions (document_id);
        CREATE INDEX ON former_versions (heir_id);
        CREATE INDEX ON former_versions (collection_id, awaits);
        CREATE INDEX ON versions (sha256);
        ALTER TABLE document_links
            DROP CONSTRAINT document_links_tenant_id_source_id_fkey,
            DROP CONSTRAINT document_links_tenant_id_target_id_fkey;

        -- A family's head and its copies each have a row for a correction that was made on `origin_id`.
        ALTER TABLE term_corrections ADD collection_id uuid, ADD origin_id uuid;
        UPDATE term_corrections c SET collection_id = d.collection_id, origin_id = d.id FROM documents d
        WHERE (d.tenant_id, d.id) = (c.tenant_id, c.document_id);
        DELETE FROM term_corrections WHERE collection_id NOT IN (SELECT collection_id FROM registers);
        ALTER TABLE term_corrections
            DROP CONSTRAINT term_corrections_tenant_id_document_id_fkey,
            DROP CONSTRAINT term_corrections_pkey,
            ALTER collection_id SET NOT NULL,
            ADD PRIMARY KEY (document_id, tenant_id, term, origin_id),
            ADD FOREIGN KEY (tenant_id, collection_id) REFERENCES registers ON DELETE CASCADE;
        CREATE INDEX ON term_corrections (collection_id);
        CREATE INDEX ON term_corrections (origin_id);
    """)
    for table in _TABLES:
        execute(f"ALTER TABLE {table} FORCE ROW LEVEL SECURITY")
    isolate(["former_versions"])
