"""The register of key terms, and people's corrections of it."""

from jurat.infra.migrations import execute, isolate

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    execute("""
        -- A collection has a row here once somebody has asked for its register.
        CREATE TABLE registers (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            collection_id uuid NOT NULL,
            -- The collection's revision, and its generation's number and revision, as last grouped.
            revisions bigint[] NOT NULL,
            extractor text NOT NULL,
            contracts integer NOT NULL,
            not_contracts integer NOT NULL,
            PRIMARY KEY (tenant_id, collection_id),
            FOREIGN KEY (tenant_id, collection_id) REFERENCES collections ON DELETE CASCADE
        );
        CREATE TABLE register_profiles (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            version_id uuid NOT NULL,
            inputs text NOT NULL,
            profile text NOT NULL,
            PRIMARY KEY (version_id, tenant_id),
            FOREIGN KEY (tenant_id, version_id) REFERENCES versions ON DELETE CASCADE
        );
        -- One row for each document. The row of a family's head also holds the family's terms.
        CREATE TABLE register_entries (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            document_id uuid NOT NULL,
            collection_id uuid NOT NULL,
            version_id uuid NOT NULL,
            name text COLLATE "C" NOT NULL,
            head_id uuid NOT NULL,
            part text NOT NULL CHECK (part IN ('base', 'amends', 'duplicate', 'superseded')),
            is_confirmed boolean NOT NULL,
            is_copy_of_head boolean NOT NULL,
            lacks_base boolean NOT NULL,
            status text NOT NULL,
            why text,
            basis uuid[] NOT NULL,
            inputs text NOT NULL,
            -- Rises whenever the terms fall due, so that terms worked out before then are refused.
            serial bigint NOT NULL DEFAULT 0,
            is_due boolean NOT NULL,
            is_contract boolean NOT NULL DEFAULT true,
            terms text,
            PRIMARY KEY (document_id, tenant_id),
            FOREIGN KEY (tenant_id, collection_id) REFERENCES registers ON DELETE CASCADE,
            FOREIGN KEY (tenant_id, version_id) REFERENCES versions ON DELETE CASCADE,
            CHECK ((part = 'base') = (head_id = document_id)),
            CHECK (part = 'base' OR (terms IS NULL AND NOT is_due))
        );
        CREATE INDEX ON register_entries (collection_id, part, is_contract, name);
        CREATE INDEX ON register_entries (collection_id, name) WHERE is_due;
        CREATE INDEX ON register_entries (head_id);
        CREATE INDEX ON register_entries (version_id);
        CREATE TABLE term_corrections (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            document_id uuid NOT NULL,
            term text NOT NULL,
            value jsonb,
            -- A digest of what the contract said when it was corrected.
            replaced text NOT NULL,
            reason text NOT NULL,
            author text NOT NULL,
            created_at timestamptz NOT NULL,
            PRIMARY KEY (document_id, tenant_id, term),
            FOREIGN KEY (tenant_id, document_id) REFERENCES documents ON DELETE CASCADE
        );
    """)
    isolate(["registers", "register_profiles", "register_entries", "term_corrections"])
