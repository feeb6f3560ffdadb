"""Accounts and their logins, invitations, operators, suspension, and keys with scopes and expiry."""

from jurat.infra.migrations import execute, isolate, keep_global, share_with_system

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    execute("""
        ALTER TABLE users
            ADD operator boolean NOT NULL DEFAULT false,
            ADD disabled boolean NOT NULL DEFAULT false,
            -- They chose their own name, and nobody has checked that it is theirs.
            ADD signed_up boolean NOT NULL DEFAULT false,
            -- From their sign-up until they own it, which takes further transactions.
            ADD owed_tenant text;
        ALTER TABLE tenants ADD suspended_for text;
        ALTER TABLE api_keys
            ADD ceiling role_name NOT NULL DEFAULT 'owner',
            ADD expires_at timestamptz,
            -- What a member's logins act through. Nobody holds its secret.
            ADD for_logins boolean NOT NULL DEFAULT false;
        CREATE UNIQUE INDEX one_key_for_logins ON api_keys (tenant_id, user_id) WHERE for_logins;
        CREATE INDEX ON memberships (user_id);

        CREATE TABLE passwords (user_id uuid PRIMARY KEY REFERENCES users, hash text NOT NULL);
        CREATE TABLE identities (
            issuer text NOT NULL,
            subject text NOT NULL,
            user_id uuid NOT NULL REFERENCES users,
            PRIMARY KEY (issuer, subject)
        );
        CREATE TABLE logins (
            id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
            user_id uuid NOT NULL REFERENCES users,
            hash bytea NOT NULL UNIQUE,
            method text NOT NULL,
            created_at timestamptz NOT NULL DEFAULT now(),
            expires_at timestamptz NOT NULL
        );
        CREATE INDEX ON logins (user_id);
        CREATE TABLE login_settings (
            sole boolean PRIMARY KEY DEFAULT true CHECK (sole),
            sealed text NOT NULL
        );
        CREATE TABLE scans (scene text PRIMARY KEY, expires_at timestamptz NOT NULL, scanned_by text);
        GRANT UPDATE (operator, disabled, owed_tenant) ON users TO {system};
        GRANT UPDATE (suspended_for) ON tenants TO {system};
        GRANT UPDATE (epoch) ON security_epochs TO {system};
        GRANT INSERT ON audit_log TO {system};
        CREATE POLICY own_members ON logins TO {app} USING (user_id IN (SELECT user_id FROM memberships));
        GRANT SELECT (id, user_id, expires_at) ON logins TO {app};

        CREATE TABLE invitations (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            id uuid NOT NULL,
            hash bytea NOT NULL UNIQUE,
            key_id uuid NOT NULL,
            role role_name NOT NULL CHECK (role <> 'owner'),
            spaces jsonb NOT NULL,
            most_uses integer,
            used_by uuid[] NOT NULL DEFAULT ARRAY[]::uuid[] CHECK (cardinality(used_by) <= most_uses),
            expires_at timestamptz NOT NULL,
            PRIMARY KEY (tenant_id, id),
            FOREIGN KEY (tenant_id, key_id) REFERENCES api_keys ON DELETE CASCADE
        );
    """)
    isolate(["invitations"])
    keep_global(["passwords", "identities", "logins", "login_settings", "scans"])
    share_with_system(["invitations"], rights="SELECT (tenant_id, hash)")
