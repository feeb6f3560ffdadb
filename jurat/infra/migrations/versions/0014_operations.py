"""What the metrics count across tenants, and deliveries that a restore has put in doubt."""

from jurat.infra.migrations import execute, share_with_system

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    execute("""
        ALTER TABLE dispatches ADD restored boolean NOT NULL DEFAULT false;
        GRANT UPDATE (restored) ON dispatches TO {app};
        GRANT SELECT (state) ON actions TO {system};
        CREATE INDEX ON actions (state)
            WHERE state IN ('OUTCOME_UNKNOWN', 'RECONCILING', 'MANUAL_RECONCILIATION');
    """)
    share_with_system(["tenant_models"], rights="SELECT (open_until)")
