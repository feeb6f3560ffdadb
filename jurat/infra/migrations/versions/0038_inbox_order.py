"""An index from which the inbox reads a page in order, without sorting every request."""

from jurat.infra.migrations import execute

revision = "0038"
down_revision = "0037"


def upgrade() -> None:
    execute("CREATE INDEX ON requests (tenant_id, kind, created_at, id)")
