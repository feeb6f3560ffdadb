"""The text of a version with its tracked changes rejected, which comparisons cite."""

from jurat.infra.migrations import execute

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    execute("ALTER TABLE texts ADD is_rejected_form boolean NOT NULL DEFAULT false")
