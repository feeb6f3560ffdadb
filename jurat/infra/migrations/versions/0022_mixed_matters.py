"""Notes, the types of a matter's contracts, and the decision that came before a finding."""

from jurat.infra.migrations import execute

revision = "0022"
down_revision = "0021"

_TABLES = ("matters", "findings", "decisions")


def upgrade() -> None:
    execute("""
        ALTER TABLE documents ADD is_note boolean NOT NULL DEFAULT false;
        -- A profile with no language has still to be classified.
        ALTER TABLE profiles ADD contract_type text, ADD language text CHECK (language IN ('en', 'zh'));
        GRANT UPDATE (contract_type, language) ON profiles TO {app};
        -- The last decision on what a finding replaces, unless it was carried over.
        ALTER TABLE findings ADD previous_id uuid;
    """)
    # Row-level security would hide every row from an owner who is no superuser.
    for table in _TABLES:
        execute(f"ALTER TABLE {table} NO FORCE ROW LEVEL SECURITY")
    # A clause's finding now depends on the party. Those that exist count as made for the matter's own.
    execute("""
        UPDATE findings f SET inputs = inputs || chr(10) || (m.terms::json ->> 'party') FROM matters m
        WHERE (m.tenant_id, m.id) = (f.tenant_id, f.matter_id) AND strpos(column_id, ':') = 0
          AND m.terms::json ->> 'party' <> '';
        UPDATE findings f SET previous_id = (
            SELECT d.id FROM findings was JOIN decisions d ON d.finding_id = was.id
            WHERE (was.tenant_id, was.matter_id, was.row_id, was.column_id)
                = (f.tenant_id, f.matter_id, f.row_id, f.column_id)
              AND was.number < f.number AND d.kind <> 'ask_more' ORDER BY d.number DESC LIMIT 1)
        WHERE current AND overruled;
    """)
    for table in _TABLES:
        execute(f"ALTER TABLE {table} FORCE ROW LEVEL SECURITY")
