"""Collections, documents, immutable versions, metadata fields and pins."""

from jurat.infra.migrations import execute, isolate, share_with_system

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    execute("""
        CREATE TABLE collections (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            id uuid NOT NULL DEFAULT gen_random_uuid(),
            name text COLLATE "C" NOT NULL,
            space_id uuid NOT NULL,
            revision bigint NOT NULL DEFAULT 0,
            deletions bigint NOT NULL DEFAULT 0,
            classification text NOT NULL DEFAULT 'internal',
            created_at timestamptz NOT NULL DEFAULT now(),
            deleted_at timestamptz,
            PRIMARY KEY (tenant_id, id),
            FOREIGN KEY (tenant_id, space_id) REFERENCES spaces
        );
        CREATE UNIQUE INDEX collection_names ON collections (tenant_id, name) WHERE deleted_at IS NULL;

        CREATE TABLE documents (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            id uuid NOT NULL DEFAULT gen_random_uuid(),
            collection_id uuid NOT NULL,
            name text COLLATE "C" NOT NULL,
            version_id uuid,
            metadata jsonb NOT NULL DEFAULT jsonb_build_object(),
            sealed_password text,
            source text,
            fingerprint text,
            excluded_reason text,
            no_recall_reason text,
            unsearched boolean GENERATED ALWAYS AS (
                excluded_reason IS NOT NULL OR no_recall_reason IS NOT NULL) STORED,
            unsent_reason text,
            -- The collection's, when this row last changed.
            revision bigint NOT NULL,
            deleted_at timestamptz,
            PRIMARY KEY (tenant_id, id),
            FOREIGN KEY (tenant_id, collection_id) REFERENCES collections,
            CHECK ((version_id IS NULL) = (deleted_at IS NOT NULL))
        );
        CREATE UNIQUE INDEX document_names ON documents (tenant_id, collection_id, name)
            WHERE deleted_at IS NULL;
        CREATE INDEX hidden_documents ON documents (tenant_id, collection_id)
            WHERE deleted_at IS NOT NULL OR unsearched;
        CREATE INDEX ON documents (collection_id, revision);
        CREATE FUNCTION stamp_revision() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            SELECT revision INTO NEW.revision FROM collections
            WHERE (tenant_id, id) = (NEW.tenant_id, NEW.collection_id);
            RETURN NEW;
        END $$;
        CREATE TRIGGER stamp_revision BEFORE INSERT OR UPDATE ON documents
            FOR EACH ROW EXECUTE FUNCTION stamp_revision();
        CREATE INDEX ON documents (tenant_id, version_id);

        CREATE TABLE versions (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            id uuid NOT NULL,
            document_id uuid NOT NULL,
            number integer NOT NULL,
            sha256 text NOT NULL,
            size bigint NOT NULL,
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, id),
            UNIQUE (document_id, tenant_id, number),
            FOREIGN KEY (tenant_id, document_id) REFERENCES documents
        );
        ALTER TABLE documents ADD FOREIGN KEY (tenant_id, version_id) REFERENCES versions
            DEFERRABLE INITIALLY DEFERRED;

        CREATE TABLE metadata_fields (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            collection_id uuid NOT NULL,
            name text NOT NULL,
            type text NOT NULL CHECK (type IN ('text', 'number', 'boolean', 'date', 'list')),
            PRIMARY KEY (tenant_id, collection_id, name),
            FOREIGN KEY (tenant_id, collection_id) REFERENCES collections ON DELETE CASCADE
        );

        CREATE TABLE pins (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            version_id uuid NOT NULL,
            kind text NOT NULL CHECK (kind IN ('hold', 'retention', 'citation')),
            until timestamptz CHECK ((until IS NOT NULL) = (kind = 'retention')),
            name text COLLATE "C" NOT NULL,
            reason text NOT NULL,
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, version_id, kind, name),
            FOREIGN KEY (tenant_id, version_id) REFERENCES versions
        );
    """)
    isolate(["collections", "documents", "metadata_fields"])
    # No UPDATE: this is what makes a version immutable.
    isolate(["versions", "pins"], rights="SELECT, INSERT, DELETE")
    share_with_system(["collections", "documents"])
