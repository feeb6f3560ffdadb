"""What the metrics count across tenants."""

from jurat.infra.migrations import execute, share_with_system

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    execute("""
        GRANT SELECT (state) ON actions TO {system};
        CREATE INDEX ON actions (state)
            WHERE state IN ('OUTCOME_UNKNOWN', 'RECONCILING', 'MANUAL_RECONCILIATION');
    """)
    share_with_system(["tenant_models"], rights="SELECT (open_until)")
