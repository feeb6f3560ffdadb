"""A model's context size, and the extra parameters of its requests."""

from jurat.infra.migrations import execute

revision = "0030"
down_revision = "0029"


def upgrade() -> None:
    for table in ("tenant_models", "operator_models"):
        execute(f"""
            ALTER TABLE {table}
                ADD context_tokens integer,
                ADD parameters jsonb NOT NULL DEFAULT jsonb_build_object()
        """)
