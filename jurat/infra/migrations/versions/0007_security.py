"""Policies, grants, the audit chain's heads, guardrail events, purges and callbacks."""

from jurat.infra.migrations import execute, isolate, share_with_system

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    execute("""
        CREATE TABLE policies (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            version integer NOT NULL,
            policy text NOT NULL,
            author text NOT NULL,
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, version)
        );
        CREATE TABLE grants (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            id uuid NOT NULL,
            action_id uuid NOT NULL,
            action_hash text NOT NULL,
            tool_version text NOT NULL,
            approver text NOT NULL,
            expires_at timestamptz NOT NULL,
            revoked_at timestamptz,
            PRIMARY KEY (tenant_id, id)
        );
        CREATE INDEX ON grants (tenant_id, action_id);
        CREATE TABLE audit_heads (
            tenant_id uuid PRIMARY KEY DEFAULT current_tenant() REFERENCES tenants,
            head text NOT NULL
        );
        CREATE TABLE guardrail_events (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            id bigint GENERATED ALWAYS AS IDENTITY,
            at timestamptz NOT NULL DEFAULT now(),
            author text NOT NULL,
            source text NOT NULL,
            rule text NOT NULL,
            severity float8 NOT NULL,
            blocked boolean NOT NULL,
            PRIMARY KEY (tenant_id, id)
        );
        CREATE TABLE purges (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            id uuid NOT NULL,
            versions uuid[] NOT NULL,
            author text NOT NULL,
            reason text NOT NULL,
            confirmed jsonb NOT NULL DEFAULT jsonb_build_object(),
            waiting_for text,
            due_at timestamptz DEFAULT now(),
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, id)
        );

        CREATE TABLE callbacks (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            id uuid NOT NULL DEFAULT gen_random_uuid(),
            name text COLLATE "C" NOT NULL,
            url text NOT NULL,
            events text[] NOT NULL,
            disabled boolean NOT NULL DEFAULT false,
            PRIMARY KEY (tenant_id, id),
            UNIQUE (tenant_id, name)
        );
        -- To a callback, or by mail to a recipient.
        CREATE TABLE deliveries (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            id uuid NOT NULL DEFAULT gen_random_uuid(),
            number bigint GENERATED ALWAYS AS IDENTITY,
            callback_id uuid,
            recipient text,
            event text NOT NULL,
            body text NOT NULL,
            state text NOT NULL DEFAULT 'PENDING' CHECK (state IN ('PENDING', 'DELIVERED', 'FAILED')),
            attempts integer NOT NULL DEFAULT 0,
            detail text,
            due_at timestamptz DEFAULT now(),
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, id),
            FOREIGN KEY (tenant_id, callback_id) REFERENCES callbacks ON DELETE CASCADE,
            CHECK (num_nonnulls(callback_id, recipient) = 1 AND (due_at IS NOT NULL) = (state = 'PENDING'))
        );
        CREATE INDEX ON deliveries (tenant_id, due_at) WHERE due_at IS NOT NULL;
        CREATE INDEX ON deliveries (tenant_id, number);
    """)
    isolate(["policies", "guardrail_events"], rights="SELECT, INSERT")
    isolate(["grants"], rights="SELECT, INSERT, UPDATE (revoked_at)")
    isolate(["audit_heads", "purges"], rights="SELECT, INSERT, UPDATE")
    isolate(["callbacks", "deliveries"])
    share_with_system(["policies"])
    share_with_system(["purges", "deliveries"], rights="SELECT (tenant_id, id, due_at)")
