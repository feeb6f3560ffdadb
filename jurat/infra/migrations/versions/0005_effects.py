"""Tool versions, secrets, data sources, prepared actions, attempts and receipts."""

from jurat.infra.migrations import execute, isolate

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    execute("""
        CREATE TABLE tool_versions (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            id uuid NOT NULL DEFAULT gen_random_uuid(),
            name text COLLATE "C" NOT NULL,
            number integer NOT NULL,
            -- Not jsonb, which would reorder a schema's properties and refuse NUL.
            definition json NOT NULL,
            request bytea,
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, name, number),
            UNIQUE (tenant_id, request)
        );

        CREATE TABLE tools (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            name text COLLATE "C" NOT NULL,
            number integer NOT NULL,
            -- Versions before this one belong to a tool of the same name that was deleted.
            oldest integer NOT NULL,
            PRIMARY KEY (tenant_id, name),
            FOREIGN KEY (tenant_id, name, number) REFERENCES tool_versions
        );

        CREATE TABLE secrets (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            id uuid NOT NULL DEFAULT gen_random_uuid(),
            name text COLLATE "C" NOT NULL,
            sealed text NOT NULL,
            updated_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, name)
        );

        CREATE TABLE data_sources (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            id uuid NOT NULL DEFAULT gen_random_uuid(),
            name text COLLATE "C" NOT NULL,
            space_id uuid NOT NULL,
            description text NOT NULL,
            sealed_login text NOT NULL,
            PRIMARY KEY (tenant_id, name),
            FOREIGN KEY (tenant_id, space_id) REFERENCES spaces
        );

        CREATE TABLE actions (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            id uuid NOT NULL,
            run_id uuid NOT NULL,
            position text NOT NULL,
            user_id uuid NOT NULL REFERENCES users,
            tool text NOT NULL,
            tool_version text NOT NULL,
            effect_class text NOT NULL,
            hash text NOT NULL,
            arguments text NOT NULL,
            state text NOT NULL DEFAULT 'UNCONFIRMED' CHECK (state IN
                ('UNCONFIRMED', 'CONFIRMED_EXECUTED', 'CONFIRMED_NOT_EXECUTED', 'OUTCOME_UNKNOWN')),
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, id)
        );
        CREATE INDEX ON actions (tenant_id, run_id);
        CREATE INDEX ON actions (tenant_id, created_at, id);

        CREATE TABLE action_attempts (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            action_id uuid NOT NULL,
            number integer NOT NULL,
            started_at timestamptz NOT NULL DEFAULT now(),
            deadline timestamptz NOT NULL,
            ending text CHECK (ending IN
                ('EXECUTED', 'REFUSED', 'DEFERRED', 'NOT_SENT', 'DENIED', 'MAYBE_SENT')),
            status integer,
            detail text,
            PRIMARY KEY (tenant_id, action_id, number),
            FOREIGN KEY (tenant_id, action_id) REFERENCES actions
        );

        CREATE TABLE receipts (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            action_id uuid NOT NULL,
            attempt integer NOT NULL,
            result text,
            blob text,
            failure text,
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, action_id),
            FOREIGN KEY (tenant_id, action_id, attempt) REFERENCES action_attempts,
            CHECK (num_nonnulls(result, blob, failure) = 1)
        );
    """)
    isolate(["tools", "secrets", "data_sources"])
    # What was registered, prepared or received never changes.
    isolate(["tool_versions", "receipts"], rights="SELECT, INSERT")
    isolate(["actions"], rights="SELECT, INSERT, UPDATE (state)")
    isolate(["action_attempts"], rights="SELECT, INSERT, UPDATE (ending, status, detail)")
