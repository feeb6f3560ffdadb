"""Links between documents, playbooks, evaluations, matters, and what is admitted and sent from them."""

from jurat.infra.migrations import execute, isolate, share_with_system

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    execute("""
        CREATE TABLE document_links (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            id uuid NOT NULL DEFAULT gen_random_uuid(),
            source_id uuid NOT NULL,
            relation text NOT NULL CHECK (relation IN ('amends', 'supersedes', 'duplicate')),
            -- With none, it only says that the source is an amendment of something.
            target_id uuid CHECK (target_id <> source_id AND (target_id IS NOT NULL OR relation = 'amends')),
            state text NOT NULL CHECK (state IN ('PROPOSED', 'CONFIRMED', 'REJECTED')),
            reason text NOT NULL,
            decided_by text CHECK ((decided_by IS NULL) = (state = 'PROPOSED')),
            changed_at timestamptz NOT NULL DEFAULT clock_timestamp(),
            PRIMARY KEY (tenant_id, id),
            UNIQUE NULLS NOT DISTINCT (tenant_id, source_id, relation, target_id),
            FOREIGN KEY (tenant_id, source_id) REFERENCES documents ON DELETE CASCADE,
            FOREIGN KEY (tenant_id, target_id) REFERENCES documents ON DELETE CASCADE
        );
        CREATE INDEX ON document_links (tenant_id, target_id);

        CREATE TABLE playbooks (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            name text COLLATE "C" NOT NULL,
            version integer NOT NULL,
            source text NOT NULL,
            playbook text NOT NULL,
            PRIMARY KEY (tenant_id, name, version)
        );
        CREATE TABLE learned_models (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            id uuid NOT NULL,
            number bigint GENERATED ALWAYS AS IDENTITY,
            playbook text NOT NULL,
            meanings jsonb NOT NULL,
            versions uuid[] NOT NULL,
            text_hashes text[] NOT NULL,
            score float8 NOT NULL,
            retired boolean NOT NULL,
            PRIMARY KEY (tenant_id, id)
        );
        CREATE TABLE evaluations (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            number bigint GENERATED ALWAYS AS IDENTITY,
            capability text NOT NULL,
            task text NOT NULL,
            provider text NOT NULL,
            provider_version text NOT NULL,
            grade jsonb NOT NULL,
            asks jsonb NOT NULL,
            author text NOT NULL,
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, number)
        );
        CREATE INDEX ON evaluations (tenant_id, capability, task);

        CREATE TABLE matters (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            id uuid NOT NULL DEFAULT gen_random_uuid(),
            name text COLLATE "C" NOT NULL,
            space_id uuid NOT NULL,
            terms text NOT NULL,
            -- In the order of the terms' sources. One may be deleted since, so this is no foreign key.
            collections uuid[] NOT NULL,
            -- Moves when its products are worth another look, for a cause other than its documents.
            revision bigint NOT NULL DEFAULT 0,
            looked_at text,
            -- A digest of the versions among which links were last proposed.
            related text,
            PRIMARY KEY (tenant_id, id),
            UNIQUE (tenant_id, name),
            FOREIGN KEY (tenant_id, space_id) REFERENCES spaces
        );
        CREATE TABLE matter_asks (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            matter_id uuid NOT NULL,
            kind text NOT NULL CHECK (kind IN ('question', 'claim')),
            number integer NOT NULL,
            body text NOT NULL,
            removed boolean NOT NULL DEFAULT false,
            PRIMARY KEY (tenant_id, matter_id, kind, number),
            FOREIGN KEY (tenant_id, matter_id) REFERENCES matters ON DELETE CASCADE
        );
        CREATE TABLE profiles (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            matter_id uuid NOT NULL,
            version_id uuid NOT NULL,
            digest text NOT NULL,
            date text,
            ordinal integer,
            profile text NOT NULL,
            PRIMARY KEY (tenant_id, matter_id, version_id),
            FOREIGN KEY (tenant_id, matter_id) REFERENCES matters ON DELETE CASCADE,
            FOREIGN KEY (tenant_id, version_id) REFERENCES versions ON DELETE CASCADE
        );
        CREATE INDEX ON profiles (tenant_id, version_id);
        CREATE TABLE findings (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            id uuid NOT NULL,
            number bigint GENERATED ALWAYS AS IDENTITY,
            matter_id uuid NOT NULL,
            row_id uuid,
            column_id text NOT NULL,
            place integer NOT NULL,
            inputs text NOT NULL,
            basis uuid[] NOT NULL,
            status text NOT NULL,
            conclusion text,
            provenance text NOT NULL,
            run_id uuid NOT NULL,
            current boolean NOT NULL,
            overruled boolean NOT NULL,
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, id),
            FOREIGN KEY (tenant_id, matter_id) REFERENCES matters ON DELETE CASCADE
        );
        CREATE UNIQUE INDEX one_current_finding ON findings (tenant_id, matter_id, row_id, column_id, place)
            NULLS NOT DISTINCT WHERE current;
        CREATE INDEX ON findings (tenant_id, matter_id, row_id, column_id);
        CREATE TABLE decisions (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            id uuid NOT NULL,
            number bigint GENERATED ALWAYS AS IDENTITY,
            finding_id uuid NOT NULL,
            kind text NOT NULL CHECK (kind IN ('accept', 'modify', 'reject', 'ask_more')),
            author text NOT NULL,
            reason text,
            conclusion text,
            bulk boolean NOT NULL,
            carried_from uuid,
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, id),
            FOREIGN KEY (tenant_id, finding_id) REFERENCES findings ON DELETE CASCADE
        );
        CREATE INDEX ON decisions (finding_id, number);
        CREATE FUNCTION only_erase() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            RAISE 'What a finding or a decision says can be erased, and never changed.';
        END $$;
        CREATE TRIGGER only_erase BEFORE UPDATE OF conclusion ON findings
            FOR EACH ROW WHEN (NEW.conclusion IS NOT NULL) EXECUTE FUNCTION only_erase();
        CREATE TRIGGER only_erase BEFORE UPDATE ON decisions
            FOR EACH ROW WHEN (num_nonnulls(NEW.conclusion, NEW.reason) > 0) EXECUTE FUNCTION only_erase();
        CREATE TABLE acknowledgements (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            matter_id uuid NOT NULL,
            digest text NOT NULL,
            author text NOT NULL,
            reason text NOT NULL,
            PRIMARY KEY (tenant_id, matter_id, digest),
            FOREIGN KEY (tenant_id, matter_id) REFERENCES matters ON DELETE CASCADE
        );

        -- A product and its receipt are one row, so neither can exist alone.
        CREATE TABLE products (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            matter_id uuid NOT NULL,
            version integer NOT NULL CHECK (version > 0),
            receipt_id uuid NOT NULL,
            receipt text NOT NULL,
            idempotency_key text,
            content text NOT NULL,
            basis uuid[] NOT NULL,
            purged boolean NOT NULL DEFAULT false,
            announced boolean NOT NULL DEFAULT false,
            PRIMARY KEY (tenant_id, matter_id, version),
            UNIQUE (tenant_id, receipt_id),
            UNIQUE (tenant_id, matter_id, idempotency_key),
            FOREIGN KEY (tenant_id, matter_id) REFERENCES matters
        );
        CREATE TRIGGER only_erase BEFORE UPDATE OF content ON products
            FOR EACH ROW WHEN (NOT NEW.purged) EXECUTE FUNCTION only_erase();
        CREATE TABLE citation_bindings (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            receipt_id uuid NOT NULL,
            finding_id uuid NOT NULL,
            version_id uuid NOT NULL,
            text_hash text NOT NULL,
            span int4range NOT NULL,
            quote_hash text NOT NULL,
            FOREIGN KEY (tenant_id, receipt_id) REFERENCES products (tenant_id, receipt_id) ON DELETE CASCADE,
            FOREIGN KEY (version_id, tenant_id, text_hash) REFERENCES texts
        );
        CREATE INDEX ON citation_bindings (version_id);
        CREATE INDEX ON citation_bindings (receipt_id);

        CREATE TABLE publications (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            receipt_id uuid NOT NULL,
            author text NOT NULL,
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, receipt_id),
            FOREIGN KEY (tenant_id, receipt_id) REFERENCES products (tenant_id, receipt_id)
        );
        CREATE TABLE dispatches (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            id uuid NOT NULL,
            receipt_id uuid NOT NULL,
            tool text NOT NULL,
            recipients text[] NOT NULL,
            format text NOT NULL,
            author text NOT NULL,
            key_id uuid NOT NULL,
            run_id uuid,
            notice_run_id uuid,
            recoveries integer NOT NULL DEFAULT 0,
            acknowledgement jsonb,
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, id),
            FOREIGN KEY (tenant_id, receipt_id) REFERENCES publications
        );
        CREATE INDEX ON dispatches (receipt_id);
    """)
    isolate(["document_links", "learned_models", "matters"])
    isolate(["playbooks", "citation_bindings"], rights="SELECT, INSERT, DELETE")
    isolate(["evaluations", "profiles", "acknowledgements", "publications"], rights="SELECT, INSERT")
    isolate(["matter_asks"], rights="SELECT, INSERT, UPDATE (removed)")
    isolate(["findings"], rights="SELECT, INSERT, UPDATE (current, conclusion)")
    isolate(["decisions"], rights="SELECT, INSERT, UPDATE (reason, conclusion)")
    isolate(["products"], rights="SELECT, INSERT, UPDATE (content, purged, announced)")
    isolate(
        ["dispatches"], rights="SELECT, INSERT, UPDATE (run_id, notice_run_id, recoveries, acknowledgement)"
    )
    share_with_system(["matters"], rights="SELECT (tenant_id, id, collections, revision, looked_at)")
    share_with_system(["versions"], rights="SELECT (tenant_id, document_id)")
