"""Generations, their backlog and manifests, and the work done on each version."""

from jurat.infra.migrations import execute, isolate, share_with_system

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    execute("""
        CREATE TABLE generations (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            id uuid NOT NULL DEFAULT gen_random_uuid(),
            collection_id uuid NOT NULL,
            number integer NOT NULL,
            state text NOT NULL
                CHECK (state IN ('DECLARED', 'PROCESSING', 'BUILT', 'SERVING', 'SUPERSEDED', 'FAILED')),
            spec jsonb NOT NULL,
            digest text NOT NULL,
            choices jsonb NOT NULL,
            revision bigint NOT NULL DEFAULT 0,
            reason text,
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, id),
            UNIQUE (tenant_id, collection_id, number),
            FOREIGN KEY (tenant_id, collection_id) REFERENCES collections
        );
        CREATE UNIQUE INDEX one_serving ON generations (tenant_id, collection_id) WHERE state = 'SERVING';
        CREATE UNIQUE INDEX one_building ON generations (tenant_id, collection_id)
            WHERE state IN ('DECLARED', 'PROCESSING', 'BUILT');

        CREATE TABLE backlog (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            document_id uuid NOT NULL,
            generation_id uuid NOT NULL,
            serial bigint NOT NULL DEFAULT 0,
            crashes integer NOT NULL DEFAULT 0,
            lease uuid,
            due_at timestamptz NOT NULL DEFAULT now(),
            delayed_by text,
            PRIMARY KEY (document_id, tenant_id, generation_id),
            FOREIGN KEY (tenant_id, generation_id) REFERENCES generations,
            FOREIGN KEY (tenant_id, document_id) REFERENCES documents
        );
        CREATE INDEX ON backlog (generation_id, due_at);
        CREATE INDEX ON backlog (lease) WHERE lease IS NOT NULL;

        CREATE TABLE texts (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            version_id uuid NOT NULL,
            text_hash text NOT NULL,
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (version_id, tenant_id, text_hash),
            FOREIGN KEY (tenant_id, version_id) REFERENCES versions
        );
        CREATE TABLE preparations (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            version_id uuid NOT NULL,
            digest text NOT NULL,
            reading text NOT NULL,
            text_hash text,
            chunks integer NOT NULL,
            gaps text[] NOT NULL,
            draft boolean NOT NULL,
            links jsonb NOT NULL,
            failure text,
            reason text,
            PRIMARY KEY (version_id, tenant_id, digest),
            FOREIGN KEY (tenant_id, version_id) REFERENCES versions,
            CHECK ((text_hash IS NULL) = (failure IS NOT NULL) AND (failure IS NULL) = (reason IS NULL))
        );

        CREATE TABLE segments (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            id uuid NOT NULL,
            generation_id uuid NOT NULL,
            retired boolean NOT NULL DEFAULT false,
            PRIMARY KEY (tenant_id, id),
            FOREIGN KEY (tenant_id, generation_id) REFERENCES generations
        );
        CREATE INDEX ON segments (generation_id);
        CREATE TABLE entries (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            version_id uuid NOT NULL,
            generation_id uuid NOT NULL,
            document_id uuid NOT NULL,
            segment_id uuid NOT NULL,
            chunks integer NOT NULL,
            live boolean NOT NULL DEFAULT true,
            PRIMARY KEY (version_id, tenant_id, generation_id),
            FOREIGN KEY (tenant_id, generation_id) REFERENCES generations,
            FOREIGN KEY (tenant_id, segment_id) REFERENCES segments,
            FOREIGN KEY (tenant_id, version_id) REFERENCES versions
        );
        CREATE UNIQUE INDEX one_live_version ON entries (document_id, generation_id) WHERE live;
        CREATE INDEX ON entries (segment_id);
        CREATE INDEX ON entries (generation_id, live);
    """)
    isolate(["generations", "backlog", "texts", "preparations", "segments", "entries"])
    share_with_system(["generations", "backlog", "segments"])
