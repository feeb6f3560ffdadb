"""The capability that each learned model serves."""

from jurat.infra.migrations import execute

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    execute("""
        ALTER TABLE learned_models ADD capability text NOT NULL DEFAULT 'clause_review'
            CHECK (capability IN ('clause_review', 'statement_check'));
        ALTER TABLE learned_models ALTER capability DROP DEFAULT;
    """)
