"""Refresh tokens that rotate, owners who can log in, and keys that a password reset revokes."""

from jurat.infra.migrations import execute

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    execute("""
        -- `hash` is of a login's first refresh token, which is the current one until these are set.
        ALTER TABLE logins ADD current_hash bytea, ADD rotated_at timestamptz;

        -- A tenant may know which of its members have a way to log in, and nothing more of it.
        CREATE POLICY own_members ON passwords TO {app} USING (user_id IN (SELECT user_id FROM memberships));
        CREATE POLICY own_members ON identities TO {app} USING (user_id IN (SELECT user_id FROM memberships));
        GRANT SELECT (user_id) ON passwords, identities TO {app};
        CREATE INDEX ON identities (user_id);

        GRANT UPDATE (revoked_at) ON api_keys TO {system};
        GRANT SELECT (key_id, expires_at), UPDATE (expires_at) ON invitations TO {system};
    """)
