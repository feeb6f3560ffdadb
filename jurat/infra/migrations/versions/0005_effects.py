"""Tool versions, secrets, data sources, prepared actions, attempts and receipts."""

from jurat.infra.migrations import execute, isolate, share_with_system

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
            key_id uuid NOT NULL,
            compensates uuid,
            tool text NOT NULL,
            tool_version text NOT NULL,
            effect_class text NOT NULL,
            hash text NOT NULL,
            arguments text NOT NULL,
            circumstances text NOT NULL,
            -- The versions whose text its arguments may hold.
            draws_on uuid[] NOT NULL,
            state text NOT NULL DEFAULT 'UNCONFIRMED' CHECK (state IN (
                'UNCONFIRMED', 'CONFIRMED_EXECUTED', 'CONFIRMED_NOT_EXECUTED', 'OUTCOME_UNKNOWN',
                'RECONCILING', 'MANUAL_RECONCILIATION')),
            -- Its run no longer wants it, so nothing more may be sent.
            withdrawn boolean NOT NULL DEFAULT false,
            -- Its run waits to hear that it is confirmed.
            awaited boolean NOT NULL DEFAULT false,
            -- When the reconciler should next look at it, how often it has, and what it last found.
            due_at timestamptz,
            looks integer NOT NULL DEFAULT 0,
            finding text,
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, id),
            FOREIGN KEY (tenant_id, compensates) REFERENCES actions
        );
        CREATE INDEX ON actions (tenant_id, run_id);
        CREATE INDEX ON actions (due_at) WHERE due_at IS NOT NULL;
        CREATE INDEX ON actions (tenant_id, created_at, id);

        CREATE TABLE action_attempts (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            action_id uuid NOT NULL,
            number integer NOT NULL,
            started_at timestamptz NOT NULL DEFAULT now(),
            deadline timestamptz NOT NULL,
            ended_at timestamptz,
            ending text CHECK (ending IN
                ('EXECUTED', 'REFUSED', 'DEFERRED', 'NOT_SENT', 'DENIED', 'MAYBE_SENT', 'NOT_FOUND')),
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
            remote_id text,
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, action_id),
            FOREIGN KEY (tenant_id, action_id, attempt) REFERENCES action_attempts,
            CHECK (num_nonnulls(result, blob, failure) = 1)
        );

        CREATE TABLE resolutions (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            action_id uuid NOT NULL,
            attempt integer NOT NULL,
            executed boolean NOT NULL,
            author text NOT NULL,
            reason text NOT NULL,
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, action_id, attempt),
            FOREIGN KEY (tenant_id, action_id, attempt) REFERENCES action_attempts
        );

        CREATE TABLE restored_runs (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            run_id uuid NOT NULL,
            began_at timestamptz NOT NULL,
            restored_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, run_id)
        );
    """)
    isolate(["tools", "secrets", "data_sources", "restored_runs"])
    # What was registered, prepared or received never changes, but a purge blanks arguments and results.
    isolate(["tool_versions", "resolutions"], rights="SELECT, INSERT")
    isolate(["receipts"], rights="SELECT, INSERT, UPDATE (result, blob, failure)")
    changing = "state, withdrawn, awaited, due_at, looks, finding, circumstances, draws_on, arguments"
    isolate(["actions"], rights=f"SELECT, INSERT, UPDATE ({changing})")
    isolate(["action_attempts"], rights="SELECT, INSERT, UPDATE (ending, ended_at, status, detail)")
    share_with_system(["actions"], rights="SELECT (tenant_id, id, due_at)")
