"""The model attempts of all tenants share a commit, with their credit."""

from jurat.infra.migrations import execute, share_with_system

revision = "0036"
down_revision = "0035"


def upgrade() -> None:
    share_with_system(["model_attempts", "wallets"], rights="SELECT, INSERT, UPDATE")
    share_with_system(["ledger"], rights="SELECT (tenant_id, key, amount), INSERT")
    execute("GRANT SELECT (amount), INSERT, DELETE ON reservations TO {system}")
