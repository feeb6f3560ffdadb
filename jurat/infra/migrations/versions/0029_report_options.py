"""The title, author and appendix that a delivery's sender chose for its report."""

from jurat.infra.migrations import execute

revision = "0029"
down_revision = "0028"


def upgrade() -> None:
    execute("""
        ALTER TABLE dispatches
            ADD title text NOT NULL DEFAULT '',
            ADD report_author text NOT NULL DEFAULT '',
            ADD appendix boolean NOT NULL DEFAULT false
    """)
