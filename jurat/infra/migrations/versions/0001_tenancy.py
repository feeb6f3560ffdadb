"""Tenants, people, keys, the security epoch, the audit log and the outbox."""

from jurat.infra.migrations import execute, isolate, share_with_system

revision = "0001"
down_revision = None


def upgrade() -> None:
    execute("""
        GRANT USAGE ON SCHEMA public TO {app}, {system};

        -- An unset tenant raises, and so does the empty string that an earlier transaction leaves behind.
        CREATE FUNCTION current_tenant() RETURNS uuid LANGUAGE sql STABLE
            RETURN current_setting('jurat.tenant')::uuid;

        CREATE DOMAIN role_name AS text CHECK (VALUE IN ('owner', 'admin', 'member', 'viewer'));

        CREATE TABLE tenants (
            tenant_id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
            name text NOT NULL UNIQUE,
            created_at timestamptz NOT NULL DEFAULT now()
        );
        CREATE TABLE users (
            id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
            name text COLLATE "C" NOT NULL UNIQUE,
            created_at timestamptz NOT NULL DEFAULT now()
        );
        CREATE TABLE memberships (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            user_id uuid NOT NULL REFERENCES users,
            role role_name NOT NULL,
            email text,
            PRIMARY KEY (tenant_id, user_id)
        );
        CREATE TABLE spaces (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            id uuid NOT NULL DEFAULT gen_random_uuid(),
            name text COLLATE "C" NOT NULL,
            everyone boolean NOT NULL DEFAULT false,
            PRIMARY KEY (tenant_id, id),
            UNIQUE (tenant_id, name)
        );
        CREATE UNIQUE INDEX one_everyone_space ON spaces (tenant_id) WHERE everyone;
        CREATE TABLE space_members (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            user_id uuid NOT NULL,
            space_id uuid NOT NULL,
            role role_name NOT NULL,
            PRIMARY KEY (tenant_id, user_id, space_id),
            FOREIGN KEY (tenant_id, space_id) REFERENCES spaces ON DELETE CASCADE,
            FOREIGN KEY (tenant_id, user_id) REFERENCES memberships ON DELETE CASCADE
        );
        CREATE TABLE api_keys (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            id uuid NOT NULL DEFAULT gen_random_uuid(),
            user_id uuid NOT NULL,
            name text NOT NULL,
            hash bytea NOT NULL UNIQUE,
            created_at timestamptz NOT NULL DEFAULT now(),
            revoked_at timestamptz,
            PRIMARY KEY (tenant_id, id),
            FOREIGN KEY (tenant_id, user_id) REFERENCES memberships ON DELETE CASCADE
        );

        CREATE TABLE security_epochs (
            tenant_id uuid PRIMARY KEY DEFAULT current_tenant() REFERENCES tenants,
            epoch bigint NOT NULL DEFAULT 1
        );
        CREATE TABLE audit_log (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            id bigint GENERATED ALWAYS AS IDENTITY,
            at timestamptz NOT NULL DEFAULT now(),
            actor uuid,
            event text NOT NULL,
            subject uuid NOT NULL,
            detail jsonb NOT NULL,
            -- Its place in the tenant's chain, and the hash of the chain up to it.
            position bigint,
            hash text,
            PRIMARY KEY (tenant_id, id),
            UNIQUE (tenant_id, position)
        );
        CREATE INDEX unchained ON audit_log (tenant_id, id) WHERE position IS NULL;
        CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            RAISE 'the audit log is append-only';
        END $$;
        CREATE TRIGGER chained_once BEFORE UPDATE ON audit_log
            FOR EACH ROW WHEN (OLD.position IS NOT NULL) EXECUTE FUNCTION refuse_change();
        CREATE TABLE outbox (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
            topic text NOT NULL,
            subject uuid NOT NULL
        );
        CREATE INDEX ON outbox (subject);
        CREATE TABLE outbox_listeners (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            topic text NOT NULL,
            PRIMARY KEY (tenant_id, topic)
        );

        -- Users are global, yet a tenant sees only its own members.
        ALTER TABLE users ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
        CREATE POLICY own_members ON users TO {app} USING (id IN (SELECT user_id FROM memberships));
        GRANT SELECT ON users TO {app};
    """)
    isolate(["memberships", "spaces", "space_members", "api_keys", "security_epochs", "outbox"])
    isolate(["tenants"], rights="SELECT")
    isolate(["audit_log"], rights="SELECT, INSERT, UPDATE (position, hash)")
    isolate(["outbox_listeners"])
    share_with_system(["audit_log"], rights="SELECT (tenant_id, position)")
    share_with_system(["outbox"], rights="SELECT, INSERT")
    share_with_system(["tenants", "users"], rights="SELECT, INSERT")
    share_with_system(
        ["memberships", "spaces", "space_members", "api_keys", "security_epochs", "outbox_listeners"]
    )
