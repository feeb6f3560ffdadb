"""What outlives a rotation of the master key: tenants' former public keys, and callbacks' signing keys."""

from jurat.infra.migrations import execute, isolate

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    execute("""
        CREATE TABLE former_keys (
            tenant_id uuid NOT NULL REFERENCES tenants,
            id uuid NOT NULL DEFAULT gen_random_uuid(),
            sealed text NOT NULL,
            PRIMARY KEY (tenant_id, id)
        );
        -- Null while the key derives from the current master key.
        ALTER TABLE callbacks ADD sealed_key text;
    """)
    isolate(["former_keys"], rights="SELECT")
